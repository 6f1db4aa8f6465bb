// The sides that the benchmarks compare.
#pragma once

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const bench_side ours_iterate, ours_fragmented, arrays_iterate;
extern const bench_side ours_two_threads, ours_one_thread;
extern const bench_side ours_behaviour, pointers_behaviour;
extern const bench_side ours_swarm, arrays_swarm;
extern const bench_side ours_script, lua_script;
extern const bench_side ours_create, entt_create;
extern const bench_side ours_bulk_create, entt_bulk_create;
extern const bench_side ours_destroy, entt_destroy;
extern const bench_side ours_add_remove, ours_deferred, entt_add_remove;
extern const bench_side ours_random_get, ours_plain_get, entt_random_get;
extern const bench_side ours_hierarchy, entt_hierarchy;
extern const bench_side ours_hierarchy_sparse, entt_hierarchy_sparse;
extern const bench_side ours_checkpoint, memcpy_checkpoint;
extern const bench_side ours_checkpoint_sparse, memcpy_checkpoint_sparse;
extern const bench_side ours_restore, entt_restore;
extern const bench_side ours_physics, jolt_physics;
extern const bench_side ours_rollback, ours_bare_ticks;
extern const bench_side ours_scene_json, ours_scene_cooked, cjson_scene_json;
extern const bench_side ours_stream, ours_laps, ours_laps_of_a_tenth, ours_many_laps;
extern const bench_side ours_draw, bare_draw;
extern const bench_side ours_editor_frame, ours_small_editor_frame;
extern const bench_side ours_editor_edits, ours_small_editor_edits;
extern const bench_side whole_actors, tenths_actors, whole_archetypes, tenths_archetypes;
extern const bench_side whole_depth, tenths_depth, whole_messages, tenths_messages;
extern const bench_side whole_timers, tenths_timers, whole_scripts, tenths_scripts;
extern const bench_side whole_undo, tenths_undo, whole_recording, tenths_recording;
extern const bench_side ours_long_timeline, ours_short_timeline;
extern const bench_side ours_reload_c, compiler_reload;
extern const bench_side ours_reload_lua, tick_reload;

#ifdef __cplusplus
}
#endif

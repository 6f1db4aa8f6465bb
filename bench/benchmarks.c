// The list of benchmarks. docs/performance.md describes each.
#include "sides.h"

enum {
    MILLION = 1000000
};

// clang-format off
const benchmark benchmarks[] = {
    {"iterate", "entity", MILLION, BENCH_STEADY, 201,
     &ours_iterate, &arrays_iterate, "plain arrays", 1.1},
    {"fragmented", "entity", MILLION, BENCH_STEADY, 201,
     &ours_fragmented, &arrays_iterate, "plain arrays", 1.15},
    {"create", "entity", MILLION, BENCH_FRESH, 21,
     &ours_create, &entt_create, "EnTT", 0.6},
    {"bulk_create", "entity", MILLION, BENCH_FRESH, 21,
     &ours_bulk_create, &entt_bulk_create, "EnTT", 0.15},
    {"destroy", "entity", MILLION, BENCH_FRESH, 21,
     &ours_destroy, &entt_destroy, "EnTT", 0.4},
    {"add_remove", "entity", MILLION, BENCH_STEADY, 31,
     &ours_add_remove, &entt_add_remove, "EnTT", 0.8},
    {"deferred", "entity", MILLION, BENCH_STEADY, 31,
     &ours_deferred, &entt_add_remove, "EnTT, immediate", 1.5},
    {"random_get", "entity", MILLION, BENCH_STEADY, 41,
     &ours_random_get, &entt_random_get, "EnTT storage", 1.2},
    {"hierarchy", "node", 100000, BENCH_STEADY, 201,
     &ours_hierarchy, &entt_hierarchy, "EnTT, sorted by depth", 0.5},
    {"hierarchy_sparse", "node", 100000, BENCH_STEADY, 501,
     &ours_hierarchy_sparse, &entt_hierarchy_sparse, "EnTT, dirty flags", 0.6},
    {"checkpoint", "entity", 100000, BENCH_STEADY, 301,
     &ours_checkpoint, &memcpy_checkpoint, "memcpy", 1.3},
    {"restore", "entity", 100000, BENCH_STEADY, 101,
     &ours_restore, &entt_restore, "EnTT snapshot loader", 0.1},
    {"checkpoint_sparse", "entity", MILLION, BENCH_STEADY, 101,
     &ours_checkpoint_sparse, &memcpy_checkpoint_sparse, "memcpy of all", 0.05},
    {"memory", "entity", MILLION, BENCH_RESIDENT, 1,
     &ours_create, &entt_create, "EnTT", 0.9},
    {"threads", "entity", 100000, BENCH_STEADY, 61,
     &ours_two_threads, &ours_one_thread, "ours, 1 thread", 0.56},
    {"physics", "box", 2000, BENCH_STEADY, 151,
     &ours_physics, &jolt_physics, "bare Jolt step", 1.1},
    {"rollback", "rollback", 10000, BENCH_WHOLE, 61,
     &ours_rollback, &ours_bare_ticks, "the 8 bare ticks", 1.25},
    {"scene_json", "actor", 100000, BENCH_FRESH, 7,
     &ours_scene_json, &cjson_scene_json, "cJSON, parse only", 1.0},
    {"scene_cooked", "actor", 100000, BENCH_FRESH, 7,
     &ours_scene_cooked, &ours_scene_json, "ours, from JSON", 0.1},
    {"behaviour", "actor", 100000, BENCH_STEADY, 501,
     &ours_behaviour, &pointers_behaviour, "function pointers", 1.5},
    {"swarm", "row", MILLION, BENCH_STEADY, 201,
     &ours_swarm, &arrays_swarm, "plain arrays", 1.15},
    {"script", "actor", 10000, BENCH_STEADY, 501,
     &ours_script, &lua_script, "bare Lua call", 1.2},
#ifdef BENCH_REPRISE
    {"draw", "cube", 10000, BENCH_STEADY, 101,
     &ours_draw, &bare_draw, "bare upload and draw", 2.0},
    {"stream", "tick", MILLION, BENCH_WORST, 7,
     &ours_stream, NULL, "the median tick", 2.0},
    {"stream_memory", "game", MILLION, BENCH_FOOTPRINT, 1,
     &ours_laps, &ours_laps_of_a_tenth, "a tenth of the world", 1.1},
    {"stream_laps", "game", 100000, BENCH_FOOTPRINT, 1,
     &ours_many_laps, &ours_laps, "2 laps, and not 20", 1.1},
    {"editor_frame", "frame", 100000, BENCH_WHOLE, 301,
     &ours_editor_frame, &ours_small_editor_frame, "a hundredth of the actors", 2.0},
    {"editor_edit", "round", 100000, BENCH_WHOLE, 101,
     &ours_editor_edits, &ours_small_editor_edits, "a hundredth of the actors", 2.0},
    {"batch", "step", 64, BENCH_PYTHON, 9,
     NULL, NULL, "InvertedPendulum-v5", 0.33},
    {"batch_cheetah", "step", 64, BENCH_PYTHON, 9,
     NULL, NULL, "HalfCheetah-v5", 0.33},
    {"reload_c", "save", 1, BENCH_SLOW, 21,
     &ours_reload_c, &compiler_reload, "bare compile and link", 1.3},
    {"reload_lua", "save", 1, BENCH_TICKS, 51,
     &ours_reload_lua, &tick_reload, "one tick", 3.0},
#endif
};
// clang-format on

const size_t benchmark_count = RP_COUNT(benchmarks);

// A game that uses every gameplay feature at once, and counts each use for its tests.
#pragma once

#include <reprise/reprise.h>

// clang-format off
#define Used_FIELDS(F) \
    F(u32, awake, 0) F(u32, on_enable, 0) F(u32, start, 0) F(u32, fixed_update, 0) \
    F(u32, late_update, 0) F(u32, on_collision, 0) F(u32, trigger_enter, 0) \
    F(u32, trigger_exit, 0) F(u32, on_animation_event, 0) F(u32, on_message, 0) \
    F(u32, on_changed, 0) F(u32, on_disable, 0) F(u32, on_destroy, 0) F(u32, every, 0) \
    F(u32, by_distance, 0) F(u32, far_band, 0) F(u32, timer, 0) F(u32, system_message, 0) \
    F(u32, frozen_tick, 0) F(u32, slow_tick, 0) F(u32, found, 0) F(u32, path, 0) \
    F(u32, retired, 0) F(u32, split, 0) F(u32, prefab, 0) F(u32, reparented, 0) \
    F(u32, ray, 0) F(u32, shape_cast, 0) F(u32, overlap, 0) F(u32, joint_moved, 0) \
    F(u32, jumped, 0) F(u32, landed, 0) F(u32, boom_shortened, 0) F(u32, tool, 0) \
    F(u32, footstep, 0) F(u32, transition, 0) F(u32, clip_once, 0) F(u32, root_motion, 0) \
    F(u32, socket_moved, 0) F(u32, socket_changed, 0) F(u32, burst, 0) F(u32, sun_moved, 0) \
    F(u32, emitter_started, 0)
// clang-format on
RP_RESOURCE(Used);

#define USE(cx, feature) (RP_EDIT_RESOURCE((cx)->world, Used)->feature++)

#define Damage_FIELDS(F) F(f32, amount, 1) F(string, cause, "")
RP_MESSAGE(Damage);
RP_EMPTY_MESSAGE(Beat);
RP_EMPTY_MESSAGE(Report);

#define Spark_FIELDS(F) F(vec3, position, {0}) F(vec3, velocity, {0}) F(f32, life, 1)
RP_SWARM_DECLARE(Spark);

// What physics keeps in the world's rows. Jolt can be made again from these alone, bit for bit.
//
// Every active actor with an rp_physics has a slot: its row in the first two types, and the index
// of its body in Jolt.
#pragma once

#include "reprise/component.h"

// clang-format off
/// An actor's rp_physics as Jolt was given it: scaled, within limits, and zero where a field means
/// nothing for this type of body. A vacant slot is all zero. It has no padding.
#define rp_body_config_FIELDS(F) \
    F(entity, entity, {0}) \
    F(bool, exists, false, .doc = "Whether Jolt has a body in this slot") \
    F(u8, sequence, 0, .doc = "Part of Jolt's id, so a new shape finds no cached contacts") \
    F(u8, problem, 0, .doc = "What was last warned of") \
    F(bool, is_trigger, false) \
    F(u32, layer, 0) \
    F(u32, mask, 0) \
    F(u32, body_type, 0) \
    F(u32, shape, 0) \
    F(vec3, half_size, {0, 0, 0}, .doc = "If round, x is the radius and y half the straight part") \
    F(f32, mass, 0) \
    F(f32, friction, 0) \
    F(f32, restitution, 0) \
    F(f32, linear_damping, 0) \
    F(f32, angular_damping, 0) \
    F(f32, gravity_scale, 0) \
    F(vec3, own_velocity, {0, 0, 0}, .doc = "What a kinematic body adds to its transform's motion") \
    F(vec3, own_angular_velocity, {0, 0, 0})
RP_COMPONENT_DECLARE(rp_body_config);

/// Where Jolt has the body, and the actor's world transform when the two last agreed. Those differ
/// by rounding under a parent, and only the second can tell whether the game has moved the actor.
#define rp_body_motion_FIELDS(F) \
    F(vec3, position, {0, 0, 0}) \
    F(quat, rotation, {0, 0, 0, 0}) \
    F(vec3, velocity, {0, 0, 0}) \
    F(vec3, angular_velocity, {0, 0, 0}) \
    F(vec3, actor_position, {0, 0, 0}) \
    F(quat, actor_rotation, {0, 0, 0, 0})
RP_COMPONENT_DECLARE(rp_body_motion);

/// Two slots whose bodies touch, the lower first. The rows are sorted. Jolt forgets the contacts of
/// sleeping bodies and reports them as new when they wake, so it cannot say what began to touch.
#define rp_touch_FIELDS(F) F(u32, first, 0) F(u32, second, 0)
RP_COMPONENT_DECLARE(rp_touch);

/// A piece of the solver's state: what only Jolt can read about awake bodies and their contacts.
#define rp_solver_row_FIELDS(F) F(array(u64, 8), words, {0})
RP_COMPONENT_DECLARE(rp_solver_row);
// clang-format on

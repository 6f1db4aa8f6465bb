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
    F(vec3, own_angular_velocity, {0, 0, 0}) \
    F(vec3, center, {0, 0, 0}, .doc = "Of mass, on the body's axes. Zero unless it is dynamic") \
    F(u8, is_2d, 0) \
    F(u8, is_continuous, 0) \
    F(u8, locked_rotation, 0) \
    F(u8, unused, 0) \
    F(list(u32), parts, {0}, .doc = "Each rp_part. If there are any, they are the shape") \
    F(list(vec3), points, {0}, .doc = "Those of each part in turn") \
    F(list(u32), triangles, {0}, .doc = "Likewise")
RP_COMPONENT_DECLARE(rp_body_config);

/// Where Jolt has the body's centre of mass, and the actor's world transform when the two last
/// agreed. Neither gives the other without rounding, and only the second can tell whether the game
/// has moved the actor.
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
/// The rest is for the exit, by when a slot may be vacant.
#define rp_touch_FIELDS(F) \
    F(u32, first, 0) \
    F(u32, second, 0) \
    F(entity, first_actor, {0}) \
    F(entity, second_actor, {0}) \
    F(u32, is_trigger, 0)
RP_COMPONENT_DECLARE(rp_touch);

/// An actor's rp_joint as Jolt was given it, in radians and metres. The rows are sorted by the
/// index of `entity`, which is also the order in which Jolt solves them. It has no padding.
#define rp_joint_config_FIELDS(F) \
    F(entity, entity, {0}) \
    /* What it was bound from. */ \
    F(entity, body, {0}) \
    F(entity, other, {0}) \
    F(u32, joint_type, 0) \
    F(vec3, anchor, {0, 0, 0}) \
    F(vec3, axis, {0, 0, 0}) \
    F(vec3, other_anchor, {0, 0, 0}) \
    /* Where it is on each body, from the actor's origin. A frame's X is the axis. */ \
    F(u32, is_bound, 0) \
    F(vec3, point, {0, 0, 0}) \
    F(quat, frame, {0, 0, 0, 0}) \
    F(vec3, other_point, {0, 0, 0}) \
    F(quat, other_frame, {0, 0, 0, 0}) \
    F(f32, length, 0) \
    /* The bodies that it holds in Jolt. */ \
    F(u32, is_connected, 0) \
    F(u32, slot, 0) \
    F(u32, other_slot, 0, .doc = "RP_NO_SLOT for the world") \
    F(u32, sequences, 0, .doc = "Of both bodies, so that a rebuilt one shows") \
    F(u32, bodies_collide, 0) \
    /* What can change in a constraint that exists. */ \
    F(f32, min, 0) \
    F(f32, max, 0) \
    F(u32, motor, 0) \
    F(f32, target, 0) \
    F(f32, max_force, 0) \
    F(f32, frequency, 0) \
    F(f32, damping, 0) \
    F(u32, problem, 0, .doc = "What was last warned of")
RP_COMPONENT_DECLARE(rp_joint_config);

/// A piece of the solver's state: what only Jolt can read about awake bodies and their contacts.
#define rp_solver_row_FIELDS(F) F(array(u64, 8), words, {0})
RP_COMPONENT_DECLARE(rp_solver_row);
// clang-format on

/// One collider of a body that has several, or a mesh. It has no padding.
typedef struct rp_part {
    rp_entity actor;   ///< Null for the body's own collider.
    uint64_t geometry; ///< Names a mesh's or a hull's points and triangles, by their content.
    uint32_t point_count, index_count;
    uint32_t shape;
    rp_vec3 half_size; ///< As in rp_body_config. For a mesh or a hull, the box to fall back on.
    rp_vec3 scale;     ///< Of the points.
    rp_vec3 position;
    rp_quat rotation;
} rp_part;

typedef struct rp_slot_pair {
    uint32_t first, second;
} rp_slot_pair;

// The character controller: an upright capsule that walks, climbs steps and slides along walls.
// It goes where it is told to. For gravity, acceleration and jumps, see motor.h.
#pragma once

#include "reprise/world.h"

// clang-format off
/// The capsule is centred on the actor. Its radius and height are multiplied by the actor's world
/// scale, as a collider's are. The transient fields say what the last move found.
#define rp_character_FIELDS(F) \
    F(f32, radius, 0.5f, .unit = "m", .range = {0.01, 1000}) \
    F(f32, height, 2, .unit = "m", .range = {0.02, 1000}, .doc = "Both caps included") \
    F(f32, step_height, 0.35f, .unit = "m", .range = {0, 1000}, \
      .doc = "The tallest ledge that it walks onto") \
    F(f32, slope_limit, 50, .unit = "degrees", .range = {0, 85}, \
      .doc = "The steepest ground that it stands on") \
    F(f32, snap_distance, 0.4f, .unit = "m", .range = {0, 1000}, \
      .doc = "How far it follows ground that drops away in one move") \
    F(f32, push_strength, 600, .unit = "N", .range = {0, 1e9}, \
      .doc = "The most force that it puts on a dynamic body in its way") \
    F(bool, is_2d, false, .doc = "Moves in X and Y, as a 2D body. The actor's Z is ignored") \
    F(vec3, velocity, {0, 0, 0}, .unit = "m/s", .transient = true, \
      .doc = "What was asked for, less what walls, ceilings and the ground took") \
    F(bool, grounded, false, .transient = true) \
    F(entity, ground, {0}, .transient = true, .doc = "The actor that it stands on") \
    F(vec3, ground_point, {0, 0, 0}, .unit = "m", .transient = true) \
    F(vec3, ground_normal, {0, 0, 0}, .transient = true) \
    F(vec3, ground_velocity, {0, 0, 0}, .unit = "m/s", .transient = true, \
      .doc = "At which the ground carried it") \
    F(vec3, ground_position, {0, 0, 0}, .unit = "m", .transient = true, \
      .doc = "Of the ground's body, so that the next move can tell how it has moved") \
    F(quat, ground_rotation, {0, 0, 0, 1}, .transient = true) \
    F(entity, wall, {0}, .transient = true, .doc = "The actor that it walked into") \
    F(vec3, wall_normal, {0, 0, 0}, .transient = true) \
    F(entity, ceiling, {0}, .transient = true, .doc = "The actor that stopped it rising")
// clang-format on
RP_COMPONENT_DECLARE(rp_character);

/// Moves an actor that has an rp_character at `velocity` for `dt` seconds, at once, and along with
/// the ground that it stood on. Call it once a tick, in `update`. With a `dt` of 0 nothing happens.
///
/// It also makes the actor's rp_physics a kinematic capsule of the same size, adding one if there
/// is none. That body enters triggers and is seen by casts, and its `layer` and `mask` decide what
/// blocks the character.
///
/// Fails for an actor with no rp_character, and for numbers that are not finite or out of range.
RP_API rp_status rp_character_move(rp_world *world, rp_entity actor, rp_vec3 velocity, float dt);

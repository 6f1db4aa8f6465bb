// The character motor: from where someone wants to go to a velocity, with gravity and jumps.
// It reads no input and knows no camera. Use it as a component, or as a plain value.
//
// With a null motor nothing changes and the result is all zero. Functions that take a world report
// it.
#pragma once

#include "reprise/world.h"

// clang-format off
#define rp_motor_FIELDS(F) \
    F(f32, max_speed, 6, .unit = "m/s", .range = {0, 500}, .doc = "At full deflection") \
    F(f32, acceleration, 50, .unit = "m/s^2", .range = {0, 1e6}, .doc = "On the ground") \
    F(f32, deceleration, 60, .unit = "m/s^2", .range = {0, 1e6}, \
      .doc = "On the ground, with no wish to move") \
    F(f32, air_acceleration, 15, .unit = "m/s^2", .range = {0, 1e6}) \
    F(f32, gravity, 22, .unit = "m/s^2", .range = {0, 1e4}) \
    F(f32, terminal_speed, 50, .unit = "m/s", .range = {0, 500}, .doc = "The fastest fall") \
    F(f32, ground_stick, 2, .unit = "m/s", .range = {0, 500}, \
      .doc = "How fast it presses down while on the ground") \
    F(f32, jump_speed, 8, .unit = "m/s", .range = {0, 500}) \
    F(u32, max_jumps, 1, .doc = "Between landings. The first must be from the ground.") \
    F(f32, coyote_time, 0.12f, .unit = "s", .range = {0, 10}, \
      .doc = "How long after leaving the ground a jump still counts as from it") \
    F(f32, jump_buffer, 0.12f, .unit = "s", .range = {0, 10}, \
      .doc = "How long a jump that is asked for too early is remembered") \
    F(vec3, velocity, {0, 0, 0}, .unit = "m/s", .transient = true) \
    F(vec3, drift, {0, 0, 0}, .unit = "m/s", .transient = true, \
      .doc = "What it keeps, in the air, of a moving platform's velocity") \
    F(f32, air_time, 0, .unit = "s", .transient = true, .doc = "0 on the ground") \
    F(f32, buffer_left, 0, .unit = "s", .transient = true) \
    F(u32, jumps_used, 0, .transient = true)
// clang-format on
RP_COMPONENT_DECLARE(rp_motor);

/// What a player or an AI wants in one step.
typedef struct rp_motor_intent {
    /// A direction in the world, whose Y is ignored. Its length, up to 1, is the share of
    /// max_speed.
    rp_vec3 move;
    bool jump; ///< Was pressed in this step.
} rp_motor_intent;

typedef struct rp_motor_result {
    rp_vec3 velocity; ///< To move at during this step.
    bool jumped;
    bool landed;         ///< This is the first step on the ground after some in the air.
    float landing_speed; ///< At which it was falling, if so.
} rp_motor_result;

/// A value with every default.
RP_API rp_motor rp_motor_make(void);

/// Advances the motor by `dt` seconds, and touches nothing else. With a `dt` of 0 it only remembers
/// a jump. Numbers that are not finite count as 0.
RP_API rp_motor_result rp_motor_step(rp_motor *motor, rp_motor_intent intent, bool grounded,
                                     float dt);

/// Steps the motor and moves an actor that has an rp_character. If that move fails, as
/// rp_character_move says, the result is all zero and the motor is as it was.
RP_API rp_motor_result rp_motor_drive(rp_motor *motor, rp_world *world, rp_entity actor,
                                      rp_motor_intent intent, float dt);

/// Steps the motor and moves any actor's transform, through whatever is there. The caller says
/// whether it is `grounded`, and then it does not sink.
RP_API rp_motor_result rp_motor_drive_transform(rp_motor *motor, rp_world *world, rp_entity actor,
                                                rp_motor_intent intent, bool grounded, float dt);

/// Adds to the velocity, in m/s: a knock, a dash or a launch pad. An upward one ends any fall
/// first, and takes the place of the jump from the ground.
RP_API void rp_motor_add_impulse(rp_motor *motor, rp_vec3 impulse);

/// Turns `yaw` the short way, by at most `max_turn`, to face along `direction`. Angles are in
/// degrees, and the result is from -180 to 180. With no horizontal direction there is no turn.
RP_API float rp_yaw_towards(float yaw, rp_vec3 direction, float max_turn);

/// Registers `character`, `motor` and `camera_rig`, so that scenes and saves can name them.
RP_API rp_status rp_kit_install(rp_world *world);

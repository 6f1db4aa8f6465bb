// From what a game wrote, which may be anything, to what Jolt can safely be given.
#pragma once

#include "physics/records.h"
#include "reprise/physics.h"

/// Saves store these numbers.
typedef enum rp_body_problem {
    RP_PROBLEM_NONE,
    RP_PROBLEM_CHOICE,
    RP_PROBLEM_POSE,
    RP_PROBLEM_SIZE_NOT_FINITE,
    RP_PROBLEM_MESH,
    RP_PROBLEM_SIZE,
    RP_PROBLEM_MASS,
    RP_PROBLEM_NUMBER,
    RP_PROBLEM_VELOCITY,
} rp_body_problem;

/// The cause, what was done about it, and the fix.
const char *rp_body_problem_text(rp_body_problem problem);

/// Everything but `entity` and `sequence`, which are left zero.
rp_body_config rp_body_config_resolve(const rp_physics *physics, const rp_transform *transform);

/// Whether a record that came from a file is one that could have been resolved.
bool rp_body_config_is_sound(const rp_body_config *config);
bool rp_body_pose_is_sound(const rp_body_motion *motion);

/// Shortens `velocity` to `max`, or zeroes it if it is not finite. False if either was needed.
bool rp_velocity_limit(rp_vec3 *velocity, float max);

rp_physics_settings rp_physics_settings_limit(rp_physics_settings settings);

static inline bool rp_vec3_is_same(rp_vec3 a, rp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool rp_vec3_is_none(rp_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool rp_quat_is_same(rp_quat a, rp_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

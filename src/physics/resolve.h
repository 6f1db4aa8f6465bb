// From what a game wrote, which may be anything, to what Jolt can safely be given.
#pragma once

#include "base/vectors.h"
#include "physics/problems.h"
#include "physics/records.h"
#include "reprise/math.h"
#include "reprise/physics.h"

#define RP_MAX_DISTANCE 1e7f
#define RP_MAX_FORCE 1e10f

/// Everything but `entity`, `sequence` and what rp_parts_resolve adds, which are left zero.
rp_body_config rp_body_config_resolve(const rp_physics *physics, const rp_transform *transform);

/// Sets the part's shape and half size, and notes any problem in `body`. A mesh or a hull gets the
/// size of the box to fall back on. False if a size is not finite.
bool rp_collider_resolve(rp_body_config *body, const rp_collider *collider, rp_vec3 scale,
                         rp_part *part);

/// Keeps the first problem.
void rp_body_note(rp_body_config *config, rp_body_problem problem);

/// Zeroes what a body's locks, and being 2D, do not allow.
void rp_body_lock(const rp_body_config *config, rp_vec3 *velocity, rp_vec3 *angular_velocity);

/// Where Jolt has a body whose actor has this transform in the world.
rp_vec3 rp_body_position(const rp_body_config *config, const rp_transform *transform);

/// Whether a record that came from a file is one that could have been resolved.
bool rp_body_config_is_sound(const rp_world *world, const rp_body_config *config);
bool rp_body_pose_is_sound(const rp_body_motion *motion);

/// Shortens `velocity` to `max`, or zeroes it if it is not finite. False if either was needed.
bool rp_velocity_limit(rp_vec3 *velocity, float max);

rp_physics_settings rp_physics_settings_limit(rp_physics_settings settings);

static inline bool rp_quat_is_same(rp_quat a, rp_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/// NaN counts as 0.
static inline float rp_nearest_within(float value, float min, float max) {
    return rp_clamp(rp_is_nan(value) ? 0 : value, min, max);
}

static inline float rp_quat_square(rp_quat q) {
    return (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
}

static inline bool rp_quat_is_unit(rp_quat q) {
    return rp_is_within(rp_quat_square(q), 0.99f, 1.01f);
}

static inline bool rp_is_same_bits(const void *a, const void *b, size_t size) {
    return __builtin_memcmp(a, b, size) == 0;
}

static inline bool rp_layers_agree(const rp_body_config *a, const rp_body_config *b) {
    return (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0;
}

// Vectors, rotations, colours and transforms. Right-handed, +Y up, forward -Z.
//
// Everything here gives the same bits on every machine, provided that the including file is
// compiled with -ffp-contract=off, as game modules and users of the CMake targets are.
#pragma once

#include "reprise/base.h"

typedef struct rp_vec2 {
    float x, y;
} rp_vec2;

typedef struct rp_vec3 {
    float x, y, z;
} rp_vec3;

typedef struct rp_vec4 {
    float x, y, z, w;
} rp_vec4;

/// A rotation, as a quaternion of length 1.
typedef struct rp_quat {
    float x, y, z, w;
} rp_quat;

/// An sRGB colour with straight alpha, each channel from 0 to 1.
typedef struct rp_color {
    float r, g, b, a;
} rp_color;

/// Scales, then rotates, then moves.
typedef struct rp_transform {
    rp_vec3 position;
    rp_quat rotation;
    rp_vec3 scale;
} rp_transform;

static inline rp_vec3 rp_vec3_make(float x, float y, float z) {
    rp_vec3 v = {x, y, z};
    return v;
}

static inline rp_vec3 rp_vec3_add(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rp_vec3 rp_vec3_subtract(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// Axis by axis.
static inline rp_vec3 rp_vec3_multiply(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline rp_vec3 rp_vec3_scale(rp_vec3 v, float factor) {
    return rp_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

static inline float rp_vec3_dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec3 rp_vec3_cross(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float rp_vec3_length(rp_vec3 v) {
    return __builtin_sqrtf(rp_vec3_dot(v, v));
}

static inline float rp_vec3_distance(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_length(rp_vec3_subtract(a, b));
}

/// `v` at length 1, or zero if it has no direction.
static inline rp_vec3 rp_vec3_normalize(rp_vec3 v) {
    float length = rp_vec3_length(v);
    return length > 0 ? rp_vec3_make(v.x / length, v.y / length, v.z / length)
                      : rp_vec3_make(0, 0, 0);
}

/// `a` at `t` = 0, `b` at `t` = 1.
static inline rp_vec3 rp_vec3_lerp(rp_vec3 a, rp_vec3 b, float t) {
    return rp_vec3_add(a, rp_vec3_scale(rp_vec3_subtract(b, a), t));
}

static inline rp_quat rp_quat_identity(void) {
    rp_quat q = {0, 0, 0, 1};
    return q;
}

static inline rp_quat rp_quat_inverse(rp_quat q) {
    rp_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

/// The rotation `b` followed by `a`.
static inline rp_quat rp_quat_multiply(rp_quat a, rp_quat b) {
    rp_quat q = {
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
        (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
        (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
    };
    return q;
}

static inline rp_vec3 rp_quat_rotate(rp_quat q, rp_vec3 v) {
    rp_vec3 axis = {q.x, q.y, q.z};
    rp_vec3 half = rp_vec3_cross(axis, v);
    rp_vec3 twice = rp_vec3_add(half, half);
    return rp_vec3_add(rp_vec3_add(v, rp_vec3_scale(twice, q.w)), rp_vec3_cross(axis, twice));
}

/// Where something with this rotation looks: its -Z axis.
static inline rp_vec3 rp_quat_forward(rp_quat q) {
    return rp_quat_rotate(q, rp_vec3_make(0, 0, -1));
}

/// `q` at length 1, or the identity if it has no length.
RP_API rp_quat rp_quat_normalize(rp_quat q);

/// A turn about `axis`, which need not have length 1, counter-clockwise seen from its tip.
RP_API rp_quat rp_quat_from_axis_angle(rp_vec3 axis, float radians);

/// From pitch, yaw and roll in degrees, composed as Ry(yaw) Rx(pitch) Rz(roll).
RP_API rp_quat rp_quat_from_euler(rp_vec3 degrees);

/// Pitch (-90 to 90), yaw and roll in degrees. Looking straight up or down, roll is 0.
RP_API rp_vec3 rp_quat_to_euler(rp_quat q);

/// The rotation with no roll whose forward is `direction`. The identity for a zero direction.
RP_API rp_quat rp_quat_look(rp_vec3 direction);

/// From `a` to `b` the short way round, at an even angular speed.
RP_API rp_quat rp_quat_slerp(rp_quat a, rp_quat b, float t);

/// At `position`, with no rotation and a scale of 1.
static inline rp_transform rp_transform_at(rp_vec3 position) {
    rp_transform transform = {position, {0, 0, 0, 1}, {1, 1, 1}};
    return transform;
}

/// Takes a point from the transform's own space to the space around it.
static inline rp_vec3 rp_transform_point(rp_transform transform, rp_vec3 point) {
    rp_vec3 scaled = rp_vec3_multiply(transform.scale, point);
    return rp_vec3_add(transform.position, rp_quat_rotate(transform.rotation, scaled));
}

/// A child's world transform. Scales multiply axis by axis, so no parent can shear a child.
static inline rp_transform rp_transform_compose(rp_transform parent, rp_transform local) {
    rp_transform world = {
        rp_transform_point(parent, local.position),
        rp_quat_multiply(parent.rotation, local.rotation),
        rp_vec3_multiply(parent.scale, local.scale),
    };
    return world;
}

/// Finds the `local` that composes with `parent` to `world`. False, with `local` untouched, if
/// there is none because an axis of the parent's scale is zero, or too near it.
RP_API bool rp_transform_relative(rp_transform parent, rp_transform world, rp_transform *local);

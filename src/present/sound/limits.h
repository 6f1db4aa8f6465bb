// Game code can put anything in a field.
#pragma once

#include "base/memory.h"
#include "reprise/vector.h"

#include <math.h>

/// NaN becomes `low`.
static inline float rp_limit(float value, float low, float high) {
    return value > low ? RP_MIN(value, high) : low;
}

/// Whether it has a finite position, and a rotation that is near enough to length 1.
static inline bool rp_pose_is_sound(const rp_transform *pose) {
    rp_quat q = pose->rotation;
    float length = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
    return length > 0.5f && length < 2 && rp_vec3_dot(pose->position, pose->position) < INFINITY;
}

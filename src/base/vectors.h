// Small questions about vectors, which the public API has no need of.
#pragma once

#include "reprise/math.h"
#include "reprise/vector.h"

static inline bool rp_is_within(float value, float min, float max) {
    return value >= min && value <= max;
}

static inline bool rp_vec3_is_same(rp_vec3 a, rp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool rp_vec3_is_none(rp_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool rp_vec3_is_within(rp_vec3 v, float min, float max) {
    return rp_is_within(v.x, min, max) && rp_is_within(v.y, min, max) &&
           rp_is_within(v.z, min, max);
}

static inline bool rp_vec3_all_finite(rp_vec3 v) {
    return rp_is_finite(v.x) && rp_is_finite(v.y) && rp_is_finite(v.z);
}

static inline rp_vec4 rp_vec3_extend(rp_vec3 v, float w) {
    return (rp_vec4){v.x, v.y, v.z, w};
}

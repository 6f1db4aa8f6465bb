// What the motor and the camera rig do with numbers that a game gave them.
#pragma once

#include "reprise/math.h"
#include "reprise/vector.h"

/// Beyond any use, and small enough that sums and squares stay finite.
#define RP_KIT_LIMIT 1e9f

/// 0 if `x` is not finite, and otherwise the nearest number within RP_KIT_LIMIT.
static inline float rp_tame(float x) {
    return rp_is_finite(x) ? rp_clamp(x, -RP_KIT_LIMIT, RP_KIT_LIMIT) : 0;
}

static inline rp_vec3 rp_tame_vec3(rp_vec3 v) {
    return rp_vec3_make(rp_tame(v.x), rp_tame(v.y), rp_tame(v.z));
}

/// The same for a time, a speed or a length, which is never negative.
static inline float rp_tame_amount(float x) {
    return rp_max(0, rp_tame(x));
}

/// The same angle, from -180 to 180 degrees.
static inline float rp_wrap_degrees(float angle) {
    return rp_abs(angle) <= 180 ? angle : rp_mod(rp_tame(angle) + 180, 360) - 180;
}

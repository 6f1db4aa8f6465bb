// rp_transform_compose for eight actors at once. Both versions do the same operations in the same
// order, so they give the same bits.
#pragma once

#include "reprise/vector.h"

enum {
    RP_LANES = 8
};

typedef struct rp_lanes {
    const rp_transform *parents[RP_LANES];
    const rp_transform *locals[RP_LANES];
    rp_transform *worlds[RP_LANES];
} rp_lanes;

static inline void rp_compose_portable(const rp_lanes *lanes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *lanes->worlds[i] = rp_transform_compose(*lanes->parents[i], *lanes->locals[i]);
    }
}

#ifdef __AVX2__

#include <immintrin.h>

#define RP_WIDE static inline __attribute__((always_inline))

_Static_assert(sizeof(rp_transform) == 10 * sizeof(float), "the loads below assume ten floats");

typedef struct rp_wide_vec3 {
    __m256 x, y, z;
} rp_wide_vec3;

typedef struct rp_wide_transform {
    rp_wide_vec3 position, axis;
    __m256 w;
    rp_wide_vec3 scale;
} rp_wide_transform;

/// Transposes the 4 by 4 block in each half of four vectors.
RP_WIDE void rp_wide_transpose(__m256 rows[4]) {
    __m256 low01 = _mm256_unpacklo_ps(rows[0], rows[1]);
    __m256 low23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    __m256 high01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    __m256 high23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    rows[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    rows[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    rows[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

/// Floats `first` to `first + 3` of eight transforms, one vector for each.
RP_WIDE void rp_wide_gather(const rp_transform *const from[RP_LANES], int first, __m256 to[4]) {
    for (int i = 0; i < 4; i++) {
        to[i] =
            _mm256_loadu2_m128((const float *)from[i + 4] + first, (const float *)from[i] + first);
    }
    rp_wide_transpose(to);
}

RP_WIDE void rp_wide_scatter(rp_transform *const to[RP_LANES], int first, __m256 a, __m256 b,
                             __m256 c, __m256 d) {
    __m256 rows[4] = {a, b, c, d};
    rp_wide_transpose(rows);
    for (int i = 0; i < 4; i++) {
        _mm256_storeu2_m128((float *)to[i + 4] + first, (float *)to[i] + first, rows[i]);
    }
}

RP_WIDE rp_wide_transform rp_wide_load(const rp_transform *const from[RP_LANES]) {
    __m256 a[4], b[4], c[4];
    rp_wide_gather(from, 0, a);
    rp_wide_gather(from, 4, b);
    rp_wide_gather(from, 6, c);
    return (rp_wide_transform){{a[0], a[1], a[2]}, {a[3], b[0], b[1]}, b[2], {b[3], c[2], c[3]}};
}

RP_WIDE rp_wide_vec3 rp_wide_add(rp_wide_vec3 a, rp_wide_vec3 b) {
    return (rp_wide_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

RP_WIDE rp_wide_vec3 rp_wide_multiply(rp_wide_vec3 a, rp_wide_vec3 b) {
    return (rp_wide_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

RP_WIDE rp_wide_vec3 rp_wide_scale(rp_wide_vec3 v, __m256 factor) {
    return (rp_wide_vec3){v.x * factor, v.y * factor, v.z * factor};
}

RP_WIDE rp_wide_vec3 rp_wide_cross(rp_wide_vec3 a, rp_wide_vec3 b) {
    return (rp_wide_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

RP_WIDE void rp_compose_lanes(const rp_lanes *lanes) {
    rp_wide_transform a = rp_wide_load(lanes->parents);
    rp_wide_transform b = rp_wide_load(lanes->locals);

    rp_wide_vec3 scaled = rp_wide_multiply(a.scale, b.position);
    rp_wide_vec3 scale = rp_wide_multiply(a.scale, b.scale);
    rp_wide_vec3 half = rp_wide_cross(a.axis, scaled);
    rp_wide_vec3 twice = rp_wide_add(half, half);
    rp_wide_vec3 rotated =
        rp_wide_add(rp_wide_add(scaled, rp_wide_scale(twice, a.w)), rp_wide_cross(a.axis, twice));
    rp_wide_vec3 position = rp_wide_add(a.position, rotated);

    rp_wide_vec3 axis =
        rp_wide_add(rp_wide_add(rp_wide_scale(b.axis, a.w), rp_wide_scale(a.axis, b.w)),
                    rp_wide_cross(a.axis, b.axis));
    __m256 w = (a.w * b.w - a.axis.x * b.axis.x) - (a.axis.y * b.axis.y + a.axis.z * b.axis.z);

    rp_wide_scatter(lanes->worlds, 0, position.x, position.y, position.z, axis.x);
    rp_wide_scatter(lanes->worlds, 4, axis.y, axis.z, w, scale.x);
    rp_wide_scatter(lanes->worlds, 6, w, scale.x, scale.y, scale.z);
}

#else

static inline void rp_compose_lanes(const rp_lanes *lanes) {
    rp_compose_portable(lanes, RP_LANES);
}

#endif

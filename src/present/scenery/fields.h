// From the fields of the scenery's components to what a frame may hold.
#pragma once

#include "present/gather.h"

/// An active actor that has a component, where it is shown.
typedef struct rp_placed {
    rp_entity entity;
    uint64_t uid;
    rp_transform pose; ///< Finite, with a rotation of length 1.
    const void *component;
} rp_placed;

typedef struct rp_placed_walk {
    const rp_gathering *gathering;
    rp_iterator rows;
    size_t size;
    uint32_t next;
} rp_placed_walk;

rp_status rp_placed_start(rp_placed_walk *walk, const rp_gathering *gathering, const rp_type *type);

/// False when there are no more. It passes over an actor whose pose makes no sense.
bool rp_placed_next(rp_placed_walk *walk, rp_placed *actor);

/// A box of `size` or a sphere of `radius` around an actor, stretched by its scale.
rp_drawn_volume rp_volume_around(const rp_transform *pose, bool is_round, rp_vec3 size,
                                 float radius);

/// Finds a texture, and has the frame hold it.
rp_status rp_find_picture(const rp_gathering *gathering, rp_asset address,
                          rp_drawn_picture *picture);

/// Alpha is left out.
rp_vec3 rp_linear_rgb(rp_color color);

static inline float rp_luminance(rp_vec3 linear) {
    return rp_vec3_dot(linear, rp_vec3_make(0.2126f, 0.7152f, 0.0722f));
}

/// For a field with no range. NaN becomes 0.
static inline float rp_finite(float value) {
    return isnan(value) ? 0 : rp_limit(value, -1e9f, 1e9f);
}

static inline rp_vec3 rp_finite_vec3(rp_vec3 v) {
    return rp_vec3_make(rp_finite(v.x), rp_finite(v.y), rp_finite(v.z));
}

static inline rp_vec3 rp_limit_vec3(rp_vec3 v, float low, float high) {
    return rp_vec3_make(rp_limit(v.x, low, high), rp_limit(v.y, low, high),
                        rp_limit(v.z, low, high));
}

// The spheres that things are culled by.
#pragma once

#include "present/frame.h"

typedef struct rp_ball {
    rp_vec3 centre;
    float radius;
} rp_ball;

/// Around a box with this middle and half size, once that is transformed.
static inline rp_ball rp_ball_around(rp_vec3 centre, rp_vec3 reach, const rp_transform *transform) {
    bool is_centred = centre.x == 0 && centre.y == 0 && centre.z == 0;
    return (rp_ball){is_centred ? transform->position : rp_transform_point(*transform, centre),
                     rp_vec3_length(rp_vec3_multiply(reach, transform->scale))};
}

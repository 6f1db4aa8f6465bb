// The geometry of a view: its matrix, and the planes that bound it.
#pragma once

#include "present/frame.h"
#include "reprise/present.h"

/// From the world to OpenGL's clip space, column by column.
typedef struct rp_matrix {
    float m[16];
} rp_matrix;

rp_matrix rp_view_matrix(const rp_view *view);

/// What a camera sees, in a picture of these proportions.
rp_view rp_view_of_camera(const rp_camera *camera, rp_transform pose, rp_vec2 size);

/// A cascade of the sun's shadows: a box around a sphere that reaches `distance` in front of the
/// camera. Its size does not change as the camera turns, and it moves by whole texels, so the edges
/// of shadows hold still.
rp_view rp_view_of_sun(const rp_view *camera, rp_quat rotation, float distance);

/// Where `point` is in the picture, from -1 to 1 with Y up. False if it is behind the view.
bool rp_view_project(const rp_view *view, rp_vec3 point, rp_vec2 *projected);

enum {
    RP_FRUSTUM_PLANES = 8 ///< Six, and two that keep nothing out, to fill a vector register.
};

/// Planes of unit length that face inwards.
typedef struct rp_frustum {
    float x[RP_FRUSTUM_PLANES], y[RP_FRUSTUM_PLANES], z[RP_FRUSTUM_PLANES], w[RP_FRUSTUM_PLANES];
} rp_frustum;

rp_frustum rp_view_frustum(const rp_view *view);

/// False if the sphere is wholly outside one plane, or if any number is NaN.
static inline bool rp_frustum_touches(const rp_frustum *frustum, rp_vec3 centre, float radius) {
    int32_t inside = -1;
    // Unrolled, the loop would be eight scalar tests and not one vector test.
#pragma GCC unroll 1
    for (int i = 0; i < RP_FRUSTUM_PLANES; i++) {
        float distance = (frustum->x[i] * centre.x + frustum->y[i] * centre.y) +
                         (frustum->z[i] * centre.z + frustum->w[i]);
        inside &= -(distance >= -radius);
    }
    return inside != 0;
}

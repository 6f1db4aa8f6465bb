// The geometry of a view.
#include "present/view.h"

#include <math.h>

typedef struct axes {
    rp_vec3 right, up, forward;
} axes;

static axes axes_of(const rp_view *view) {
    return (axes){rp_quat_rotate(view->rotation, rp_vec3_make(1, 0, 0)),
                  rp_quat_rotate(view->rotation, rp_vec3_make(0, 1, 0)),
                  rp_quat_forward(view->rotation)};
}

/// Makes a row give `offset`, plus the dot product of `axis` and a point as seen from `origin`.
static void set_row(rp_matrix *matrix, int row, rp_vec3 axis, rp_vec3 origin, float offset) {
    matrix->m[row] = axis.x;
    matrix->m[row + 4] = axis.y;
    matrix->m[row + 8] = axis.z;
    matrix->m[row + 12] = offset - rp_vec3_dot(axis, origin);
}

rp_matrix rp_view_matrix(const rp_view *view) {
    axes a = axes_of(view);
    rp_vec3 origin = view->position;
    float depth = view->far_plane - view->near_plane;
    float middle = (view->far_plane + view->near_plane) / depth;
    rp_matrix matrix;
    set_row(&matrix, 0, rp_vec3_scale(a.right, 1 / view->extent.x), origin, 0);
    set_row(&matrix, 1, rp_vec3_scale(a.up, 1 / view->extent.y), origin, 0);
    if (view->orthographic) {
        set_row(&matrix, 2, rp_vec3_scale(a.forward, 2 / depth), origin, -middle);
        set_row(&matrix, 3, rp_vec3_make(0, 0, 0), origin, 1);
    } else {
        set_row(&matrix, 2, rp_vec3_scale(a.forward, middle), origin,
                -2 * view->near_plane * (view->far_plane / depth));
        set_row(&matrix, 3, a.forward, origin, 0);
    }
    return matrix;
}

rp_view rp_view_of_sun(const rp_view *camera, rp_quat rotation, float distance) {
    float radius = 0.56f * distance;
    if (camera->orthographic) {
        radius = fmaxf(radius, 1.1f * hypotf(camera->extent.x, camera->extent.y));
    }
    rp_vec3 ahead = rp_vec3_scale(rp_quat_forward(camera->rotation), 0.48f * distance);
    rp_vec3 centre =
        rp_quat_rotate(rp_quat_inverse(rotation), rp_vec3_add(camera->position, ahead));
    float step = 2 * radius / RP_SHADOW_GRID;
    centre.x = roundf(centre.x / step) * step;
    centre.y = roundf(centre.y / step) * step;
    // It reaches far towards the sun, since what casts a shadow here may be high above.
    return (rp_view){.position = rp_quat_rotate(rotation, centre),
                     .rotation = rotation,
                     .orthographic = true,
                     .extent = {radius, radius},
                     .near_plane = -6 * radius,
                     .far_plane = 2 * radius};
}

bool rp_view_project(const rp_view *view, rp_vec3 point, rp_vec2 *projected) {
    rp_vec3 seen =
        rp_quat_rotate(rp_quat_inverse(view->rotation), rp_vec3_subtract(point, view->position));
    if (!(seen.z < 0)) {
        return false;
    }
    float spread = view->orthographic ? 1 : -seen.z;
    *projected = (rp_vec2){seen.x / (view->extent.x * spread), seen.y / (view->extent.y * spread)};
    return true;
}

/// A plane that `origin` is `inside` metres inside of.
static void set_plane(rp_frustum *frustum, int index, rp_vec3 normal, rp_vec3 origin,
                      float inside) {
    normal = rp_vec3_normalize(normal);
    frustum->x[index] = normal.x;
    frustum->y[index] = normal.y;
    frustum->z[index] = normal.z;
    frustum->w[index] = inside - rp_vec3_dot(normal, origin);
}

rp_frustum rp_view_frustum(const rp_view *view) {
    axes a = axes_of(view);
    rp_frustum frustum = {0};
    for (int i = 0; i < 4; i++) {
        rp_vec3 inwards = rp_vec3_scale(i < 2 ? a.right : a.up, i % 2 ? -1.0f : 1.0f);
        float extent = i < 2 ? view->extent.x : view->extent.y;
        if (view->orthographic) {
            set_plane(&frustum, i, inwards, view->position, extent);
        } else {
            rp_vec3 leaning = rp_vec3_add(inwards, rp_vec3_scale(a.forward, extent));
            set_plane(&frustum, i, leaning, view->position, 0);
        }
    }
    set_plane(&frustum, 4, a.forward, view->position, -view->near_plane);
    set_plane(&frustum, 5, rp_vec3_scale(a.forward, -1), view->position, view->far_plane);
    return frustum;
}

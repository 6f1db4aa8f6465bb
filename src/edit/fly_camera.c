// The editor's own camera.
#include "edit/sight.h"

#include <math.h>

#define SLOPE 0.5f // Half the height of the view, 1 m ahead: 53 degrees from bottom to top.

rp_quat rp_fly_rotation(const rp_fly_camera *camera) {
    return rp_quat_from_euler(rp_vec3_make(camera->pitch, camera->yaw, 0));
}

rp_vec3 rp_fly_pivot(const rp_fly_camera *camera) {
    return rp_vec3_add(camera->position,
                       rp_vec3_scale(rp_quat_forward(rp_fly_rotation(camera)), camera->distance));
}

rp_view rp_fly_view(const rp_fly_camera *camera, float aspect) {
    float half_height = camera->is_orthographic ? SLOPE * camera->distance : SLOPE;
    float near_plane = fminf(fmaxf(camera->distance / 100, 0.02f), 2);
    return (rp_view){
        .position = camera->position,
        .rotation = rp_fly_rotation(camera),
        .orthographic = camera->is_orthographic,
        .extent = {half_height * aspect, half_height},
        .near_plane = near_plane,
        .far_plane = fmaxf(4000, camera->distance * 10),
    };
}

rp_fly_camera rp_fly_like(const rp_view *view, float distance) {
    rp_vec3 angles = rp_quat_to_euler(rp_quat_look(rp_quat_forward(view->rotation)));
    return (rp_fly_camera){view->position, angles.x, angles.y,
                           view->orthographic ? view->extent.y / SLOPE : distance,
                           view->orthographic};
}

rp_fly_camera rp_fly_looking(rp_vec3 from, rp_vec3 at) {
    rp_view view = {.position = from, .rotation = rp_quat_look(rp_vec3_subtract(at, from))};
    return rp_fly_like(&view, fmaxf(rp_vec3_distance(from, at), 0.1f));
}

void rp_fly_frame(rp_fly_camera *camera, rp_box box) {
    float radius = fminf(fmaxf(rp_vec3_distance(box.low, box.high) / 2, 1), 1e6f);
    camera->distance = 1.2f * radius * sqrtf(1 + 1 / (SLOPE * SLOPE));
    camera->position =
        rp_vec3_subtract(rp_vec3_lerp(box.low, box.high, 0.5f),
                         rp_vec3_scale(rp_quat_forward(rp_fly_rotation(camera)), camera->distance));
}

rp_sight_line rp_view_line(const rp_view *view, rp_vec2 point) {
    rp_vec3 across = rp_quat_rotate(
        view->rotation, rp_vec3_make(point.x * view->extent.x, point.y * view->extent.y, 0));
    rp_vec3 forward = rp_quat_forward(view->rotation);
    return view->orthographic
               ? (rp_sight_line){rp_vec3_add(view->position, across), forward}
               : (rp_sight_line){view->position, rp_vec3_normalize(rp_vec3_add(forward, across))};
}

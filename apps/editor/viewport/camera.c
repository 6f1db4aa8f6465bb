// The editor's camera, and the geometry between the screen and the world.
#include "editor/app.h"
#include "present/view.h"

#include <SDL_scancode.h>

enum {
    FRAMED_ACTORS = 1000
};

#define DEGREES_A_PIXEL 0.25f

bool ed_project(const ed_sight *sight, rp_vec3 point, rp_vec2 *on_screen) {
    rp_vec2 unit = {0};
    bool is_in_front = rp_view_project(&sight->view, point, &unit);
    *on_screen = (rp_vec2){sight->rect.x + (unit.x + 1) / 2 * sight->rect.width,
                           sight->rect.y + (1 - unit.y) / 2 * sight->rect.height};
    return is_in_front && rp_abs(unit.x) < 100 && rp_abs(unit.y) < 100;
}

rp_sight_line ed_line_through(const ed_sight *sight, rp_vec2 on_screen) {
    gui_rect rect = sight->rect;
    return rp_view_line(&sight->view,
                        (rp_vec2){(on_screen.x - rect.x) / RP_MAX(rect.width, 1) * 2 - 1,
                                  1 - (on_screen.y - rect.y) / RP_MAX(rect.height, 1) * 2});
}

float ed_pixel_size(const ed_sight *sight, rp_vec3 point) {
    const rp_view *view = &sight->view;
    float depth = view->orthographic ? 1
                                     : rp_vec3_dot(rp_vec3_subtract(point, view->position),
                                                   rp_quat_forward(view->rotation));
    return 2 * view->extent.y * depth / RP_MAX(sight->rect.height, 1);
}

bool ed_meet_plane(rp_sight_line line, rp_vec3 origin, rp_vec3 normal, rp_vec3 *point) {
    float slope = rp_vec3_dot(line.direction, normal);
    float distance = rp_abs(slope) > 0.01f
                         ? rp_vec3_dot(rp_vec3_subtract(origin, line.origin), normal) / slope
                         : -1;
    *point = rp_vec3_add(line.origin, rp_vec3_scale(line.direction, distance));
    return distance > 0;
}

static void shift(rp_fly_camera *camera, rp_vec3 in_view) {
    camera->position =
        rp_vec3_add(camera->position, rp_quat_rotate(rp_fly_rotation(camera), in_view));
}

static void turn_about_pivot(rp_fly_camera *camera, float pitch, float yaw) {
    rp_vec3 pivot = rp_fly_pivot(camera);
    camera->pitch = rp_clamp(pitch, -90, 90);
    camera->yaw = yaw;
    camera->position = rp_vec3_add(camera->position, rp_vec3_subtract(pivot, rp_fly_pivot(camera)));
}

static float key_axis(int positive, int negative) {
    return (float)gui_is_key_down(positive) - (float)gui_is_key_down(negative);
}

static void fly(ed_app *app, rp_vec2 motion) {
    rp_fly_camera *camera = &app->viewport.camera;
    float *speed = &app->preferences.fly_speed;
    *speed = rp_clamp(*speed * rp_pow(1.25f, gui_wheel()), 0.1f, 2000);
    camera->pitch = rp_clamp(camera->pitch - motion.y * DEGREES_A_PIXEL, -90, 90);
    camera->yaw -= motion.x * DEGREES_A_PIXEL;
    float step = *speed * RP_MIN(app->input.seconds, 0.1f) * (app->input.shift ? 4.0f : 1.0f);
    rp_vec3 way = {key_axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
                   key_axis(SDL_SCANCODE_E, SDL_SCANCODE_Q),
                   key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W)};
    shift(camera, rp_vec3_make(way.x * step, 0, way.z * step));
    camera->position.y += way.y * step;
    app->viewport.was_steered |= rp_vec3_length(way) > 0;
    app->is_busy = true;
}

void ed_steer_camera(ed_app *app, bool is_held) {
    ed_viewport *viewport = &app->viewport;
    rp_fly_camera *camera = &viewport->camera;
    rp_vec2 motion = gui_pointer_motion();
    if (is_held && gui_is_down(GUI_RIGHT)) {
        fly(app, motion);
    } else if (is_held && gui_is_down(GUI_MIDDLE)) {
        float size = ed_pixel_size(&viewport->sight, rp_fly_pivot(camera));
        shift(camera, rp_vec3_make(-motion.x * size, motion.y * size, 0));
    } else if (is_held && app->input.alt) {
        turn_about_pivot(camera, camera->pitch - motion.y * DEGREES_A_PIXEL,
                         camera->yaw - motion.x * DEGREES_A_PIXEL);
    } else if (viewport->is_hovered && gui_wheel() != 0) {
        float distance = rp_clamp(camera->distance * rp_pow(0.85f, gui_wheel()), 0.1f, 1e5f);
        shift(camera, rp_vec3_make(0, 0, distance - camera->distance));
        camera->distance = distance;
    }
}

static void frame_selection(ed_app *app) {
    rp_box box = RP_NO_BOX;
    size_t count = RP_MIN(app->selection.uids.count, FRAMED_ACTORS);
    for (size_t i = 0; i < count; i++) {
        rp_entity actor = ed_selected_at(app, i);
        if (!rp_entity_is_null(actor)) {
            rp_box own = rp_actor_tree_box(ed_world(app), actor, FRAMED_ACTORS / count);
            rp_box_include(&box, own.low);
            rp_box_include(&box, own.high);
        }
    }
    rp_fly_frame(&app->viewport.camera, box);
}

void ed_run_view_command(ed_app *app, ed_command command) {
    rp_fly_camera *camera = &app->viewport.camera;
    if (ed_host(app) && !app->play.is_free) {
        ed_command_run(app, ED_FREE_CAMERA);
    }
    if (command == ED_FRAME) {
        frame_selection(app);
    } else {
        turn_about_pivot(camera, command == ED_LOOK_FROM_TOP ? -90 : 0,
                         command == ED_LOOK_FROM_SIDE ? 90 : 0);
    }
}

void ed_place_camera(ed_app *app) {
    rp_world *world = ed_world(app);
    rp_fly_camera *camera = &app->viewport.camera;
    rp_iterator cameras = RP_EACH(world, RP_READ(rp_camera));
    *camera = rp_fly_looking(rp_vec3_make(7, 6, 10), rp_vec3_make(0, 0.5f, 0));
    if (!rp_iterator_next(&cameras)) {
        return;
    }
    rp_view view = rp_view_of_camera(
        cameras.columns[0], rp_actor_world_transform(world, cameras.entities[0]), (rp_vec2){1, 1});
    *camera = rp_fly_like(&view, 10);
    // A step back and up, from where that camera can be seen too.
    if (!camera->is_orthographic) {
        turn_about_pivot(camera, RP_MIN(camera->pitch - 12, -20), camera->yaw + 20);
        shift(camera, rp_vec3_make(0, 0, 6));
        camera->distance += 6;
    }
}

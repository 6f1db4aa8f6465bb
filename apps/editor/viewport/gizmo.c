// Moving, turning and scaling the selection by its handles. Each step of a drag is worked out from
// where the drag began, so no error adds up.
#include "editor/app.h"
#include "editor/viewport/handles.h"

#include <SDL_scancode.h>
#include <stdio.h>

static bool frame_now(const ed_app *app, rp_transform *frame) {
    rp_entity actor = ed_primary(app);
    if (rp_entity_is_null(actor) || !ed_is_editing(app)) {
        return false;
    }
    *frame = rp_actor_world_transform(ed_world(app), actor);
    if (!app->preferences.is_local && app->viewport.gizmo.tool != ED_SCALE) {
        frame->rotation = rp_quat_identity();
    }
    return true;
}

static void grab(ed_app *app) {
    ed_gizmo *gizmo = &app->viewport.gizmo;
    gizmo->is_held = true;
    gizmo->has_moved = false;
    gizmo->press = gizmo->last = gui_pointer();
    gizmo->turned = 0;
    gizmo->actors.count = 0;
    for (size_t i = 0; i < app->selection.uids.count && gizmo->is_held; i++) {
        rp_entity actor = ed_selected_at(app, i);
        if (!rp_entity_is_null(actor) && !ed_has_selected_ancestor(app, actor)) {
            ed_held_actor held = {ed_uid_of(app, actor),
                                  rp_actor_world_transform(ed_world(app), actor),
                                  RP_GET(ed_world(app), actor, rp_transform)->scale};
            gizmo->is_held = RP_ARRAY_PUSH(&app->services->allocator, &gizmo->actors, held);
        }
    }
}

static float snapped(const ed_app *app, float value, float step) {
    return app->preferences.snaps != app->input.control ? rp_round(value / step) * step : value;
}

static const char *id_json(ed_app *app, const ed_held_actor *held) {
    return ed_quote(app, ed_id_of(app, rp_actor_find_uid(ed_world(app), held->uid)));
}

// The plane in which the pointer moves a handle.
static rp_vec3 normal_of_drag(const ed_app *app) {
    const ed_gizmo *gizmo = &app->viewport.gizmo;
    rp_vec3 axis = ed_axis_of(&gizmo->frame, (gizmo->handle - ED_AXIS) % 3);
    rp_vec3 ahead = ed_line_through(&app->viewport.sight, gizmo->press).direction;
    return gizmo->handle == ED_CENTRE  ? rp_quat_forward(app->viewport.sight.view.rotation)
           : gizmo->handle >= ED_PLANE ? axis
                                       : rp_vec3_normalize(rp_vec3_subtract(
                                             ahead, rp_vec3_scale(axis, rp_vec3_dot(ahead, axis))));
}

static void move(ed_app *app) {
    ed_gizmo *gizmo = &app->viewport.gizmo;
    rp_vec3 normal = normal_of_drag(app), origin = gizmo->frame.position, from, to, shift = {0};
    if (!ed_meet_plane(ed_line_through(&app->viewport.sight, gizmo->press), origin, normal,
                       &from) ||
        !ed_meet_plane(ed_line_through(&app->viewport.sight, gui_pointer()), origin, normal, &to)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        rp_vec3 axis = ed_axis_of(&gizmo->frame, i);
        // Along the world's axes it is the place that snaps, and along an actor's own the way.
        float start = app->preferences.is_local ? 0 : rp_vec3_dot(origin, axis);
        float way = rp_round(rp_vec3_dot(rp_vec3_subtract(to, from), axis) * 1000) / 1000;
        if (gizmo->handle >= ED_PLANE ? gizmo->handle != ED_PLANE + i
                                      : gizmo->handle == ED_AXIS + i) {
            shift = rp_vec3_add(
                shift,
                rp_vec3_scale(axis, snapped(app, start + way, app->preferences.move_step) - start));
        }
    }
    snprintf(gizmo->reading, sizeof gizmo->reading, "%.3f m", rp_vec3_length(shift));
    for (size_t i = 0; i < gizmo->actors.count; i++) {
        const ed_held_actor *held = &gizmo->actors.items[i];
        ed_edit(app, "set_transform", "\"id\": %s, \"space\": \"world\", \"position\": %s",
                id_json(app, held), ed_vec3_json(app, rp_vec3_add(held->world.position, shift)));
    }
}

static void rotate(ed_app *app, rp_vec2 centre) {
    ed_gizmo *gizmo = &app->viewport.gizmo;
    rp_vec3 axis = ed_axis_of(&gizmo->frame, gizmo->handle - ED_AXIS),
            pivot = gizmo->frame.position;
    rp_vec2 from = {gizmo->last.x - centre.x, gizmo->last.y - centre.y},
            to = {gui_pointer().x - centre.x, gui_pointer().y - centre.y};
    float clockwise = rp_atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    gizmo->turned += rp_vec3_dot(axis, ed_line_through(&app->viewport.sight, centre).direction) > 0
                         ? clockwise
                         : -clockwise;
    float degrees =
        snapped(app, rp_round(rp_degrees(gizmo->turned) * 10) / 10, app->preferences.turn_step);
    rp_quat turn = rp_quat_from_axis_angle(axis, rp_radians(degrees));
    snprintf(gizmo->reading, sizeof gizmo->reading, "%.1f°", degrees);
    for (size_t i = 0; i < gizmo->actors.count; i++) {
        const ed_held_actor *held = &gizmo->actors.items[i];
        rp_quat q = rp_quat_multiply(turn, held->world.rotation);
        rp_vec3 arm = rp_vec3_subtract(held->world.position, pivot);
        const char *position =
            rp_vec3_length(arm) > 0
                ? ed_format(app, ", \"position\": %s",
                            ed_vec3_json(app, rp_vec3_add(pivot, rp_quat_rotate(turn, arm))))
                : "";
        ed_edit(app, "set_transform", "\"id\": %s, \"space\": \"world\", \"rotation\": %s%s",
                id_json(app, held), ed_floats_json(app, (const float[]){q.x, q.y, q.z, q.w}, 4),
                position);
    }
}

static float scaled(const ed_app *app, float scale, float factor, int axis) {
    int handle = app->viewport.gizmo.handle;
    if (handle != ED_CENTRE && handle != ED_AXIS + axis) {
        return scale;
    }
    // Snapping each axis by itself would change the proportions.
    float step = app->preferences.scale_step;
    float result = handle == ED_CENTRE ? scale * snapped(app, factor, step)
                                       : snapped(app, scale * factor, step);
    return result != 0 ? rp_round(result * 1e4f) / 1e4f : scale < 0 ? -step : step;
}

static void scale(ed_app *app, rp_vec2 centre) {
    ed_gizmo *gizmo = &app->viewport.gizmo;
    rp_vec2 arm = {gizmo->press.x - centre.x, gizmo->press.y - centre.y};
    rp_vec2 way = {gui_pointer().x - gizmo->press.x, gui_pointer().y - gizmo->press.y};
    float factor = gizmo->handle == ED_CENTRE ? rp_exp2((way.x - way.y) / (7 * gui_em()))
                                              : 1 + (way.x * arm.x + way.y * arm.y) /
                                                        RP_MAX(arm.x * arm.x + arm.y * arm.y, 1);
    factor = RP_MAX(rp_round(factor * 100) / 100, 0.01f);
    snprintf(gizmo->reading, sizeof gizmo->reading, "× %.2f", factor);
    for (size_t i = 0; i < gizmo->actors.count; i++) {
        const ed_held_actor *held = &gizmo->actors.items[i];
        rp_vec3 size = {scaled(app, held->scale.x, factor, 0),
                        scaled(app, held->scale.y, factor, 1),
                        scaled(app, held->scale.z, factor, 2)};
        ed_edit(app, "set_transform", "\"id\": %s, \"scale\": %s", id_json(app, held),
                ed_vec3_json(app, size));
    }
}

static void drag(ed_app *app) {
    ed_gizmo *gizmo = &app->viewport.gizmo;
    rp_vec2 centre, pointer = gui_pointer();
    gizmo->has_moved |= gui_has_dragged(GUI_LEFT);
    if (!gizmo->has_moved || (pointer.x == gizmo->last.x && pointer.y == gizmo->last.y) ||
        !ed_project(&app->viewport.sight, gizmo->frame.position, &centre)) {
        return;
    }
    app->requests.is_drag = true;
    if (gizmo->tool == ED_MOVE) {
        move(app);
    } else {
        (gizmo->tool == ED_ROTATE ? rotate : scale)(app, centre);
    }
    gizmo->last = pointer;
}

bool ed_steer_gizmo(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    ed_gizmo *gizmo = &viewport->gizmo;
    if (gizmo->is_held) {
        bool is_cancelled = gui_was_key_pressed(SDL_SCANCODE_ESCAPE);
        gizmo->is_held = gui_is_down(GUI_LEFT) && !is_cancelled && ed_is_editing(app);
        if (gizmo->is_held) {
            drag(app);
        }
        app->requests.cancels_drag |= is_cancelled;
        return true;
    }
    bool is_pressed = gui_was_pressed(GUI_LEFT);
    bool may_point =
        viewport->is_hovered && !app->input.alt && (is_pressed || !gui_is_any_active());
    gizmo->handle = may_point && frame_now(app, &gizmo->frame)
                        ? ed_handle_at(&viewport->sight, gizmo->tool, &gizmo->frame, gui_pointer())
                        : ED_NO_HANDLE;
    if (gizmo->handle && is_pressed) {
        grab(app);
    }
    return gizmo->is_held;
}

void ed_draw_gizmo(ed_app *app) {
    rp_transform frame;
    if (frame_now(app, &frame)) {
        ed_draw_handles(app, app->viewport.gizmo.tool, &frame, app->viewport.gizmo.handle);
    }
}

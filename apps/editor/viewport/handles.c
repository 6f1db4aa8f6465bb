// Each handle is a line of points on the screen, both for drawing and for pointing at.
#include "editor/viewport/handles.h"

#include "editor/app.h"

enum {
    RING_POINTS = 49
};

#define REACH 5.5f // In heights of the text.

typedef struct shape {
    rp_vec2 points[RING_POINTS];
    size_t count; ///< 0 if the handle is not shown.
} shape;

// How long the axes are in the world. They keep their size on the screen.
static float gizmo_reach(const ed_sight *sight, const rp_transform *frame) {
    return REACH * gui_em() * ed_pixel_size(sight, frame->position);
}

// Adds the point that is so far along the two axes after `axis`, and along that.
static bool add_point(shape *outline, const ed_sight *sight, const rp_transform *frame, int axis,
                      rp_vec3 amounts) {
    rp_vec3 way =
        rp_vec3_add(rp_vec3_add(rp_vec3_scale(ed_axis_of(frame, (axis + 1) % 3), amounts.x),
                                rp_vec3_scale(ed_axis_of(frame, (axis + 2) % 3), amounts.y)),
                    rp_vec3_scale(ed_axis_of(frame, axis), amounts.z));
    return ed_project(sight,
                      rp_vec3_add(frame->position, rp_vec3_scale(way, gizmo_reach(sight, frame))),
                      &outline->points[outline->count++]);
}

static rp_vec3 towards_eye(const ed_sight *sight, const rp_transform *frame) {
    return sight->view.orthographic
               ? rp_vec3_scale(rp_quat_forward(sight->view.rotation), -1)
               : rp_vec3_normalize(rp_vec3_subtract(sight->view.position, frame->position));
}

static shape shape_of(const ed_sight *sight, ed_tool tool, const rp_transform *frame, int handle) {
    int axis = (handle - ED_AXIS) % 3;
    rp_vec3 eye = towards_eye(sight, frame);
    float facing = rp_abs(rp_vec3_dot(eye, ed_axis_of(frame, axis)));
    float first = rp_vec3_dot(eye, ed_axis_of(frame, (axis + 1) % 3)),
          second = rp_vec3_dot(eye, ed_axis_of(frame, (axis + 2) % 3));
    shape outline = {0};
    bool is_shown = false;
    if (handle == ED_CENTRE) {
        is_shown = tool != ED_ROTATE && add_point(&outline, sight, frame, 0, (rp_vec3){0});
    } else if (handle >= ED_PLANE) {
        is_shown = tool == ED_MOVE && facing > 0.15f;
        for (int corner = 0; corner < 4; corner++) {
            rp_vec3 amounts = {(corner == 1 || corner == 2 ? 0.48f : 0.26f) *
                                   (first < 0 ? -1.0f : 1.0f),
                               (corner >= 2 ? 0.48f : 0.26f) * (second < 0 ? -1.0f : 1.0f), 0};
            is_shown &= add_point(&outline, sight, frame, axis, amounts);
        }
    } else if (tool == ED_ROTATE) {
        // The near half, or all of a ring that faces the eye.
        float span = facing > 0.9f ? 2 * RP_PI : 1.1f * RP_PI, middle = rp_atan2(second, first);
        is_shown = true;
        for (int i = 0; i < RING_POINTS; i++) {
            float angle = middle + span * ((float)i / (RING_POINTS - 1) - 0.5f);
            is_shown &= add_point(&outline, sight, frame, axis,
                                  rp_vec3_make(0.9f * rp_cos(angle), 0.9f * rp_sin(angle), 0));
        }
    } else {
        is_shown = facing < 0.98f &&
                   add_point(&outline, sight, frame, axis, rp_vec3_make(0, 0, 0.14f)) &&
                   add_point(&outline, sight, frame, axis, rp_vec3_make(0, 0, 1));
    }
    outline.count = is_shown ? outline.count : 0;
    return outline;
}

static float distance_to_segment(rp_vec2 point, rp_vec2 from, rp_vec2 to) {
    rp_vec2 way = {to.x - from.x, to.y - from.y}, offset = {point.x - from.x, point.y - from.y};
    float along = rp_clamp(
        (offset.x * way.x + offset.y * way.y) / RP_MAX(way.x * way.x + way.y * way.y, 1e-6f), 0, 1);
    return rp_hypot(offset.x - along * way.x, offset.y - along * way.y);
}

static float distance_to(const shape *outline, bool is_filled, rp_vec2 point) {
    float nearest = 1e9f;
    size_t on_left = 0;
    for (size_t i = 0; i < outline->count; i++) {
        rp_vec2 from = outline->points[i],
                to = outline->points[is_filled ? (i + 1) % outline->count
                                               : RP_MIN(i + 1, outline->count - 1)];
        nearest = RP_MIN(nearest, distance_to_segment(point, from, to));
        on_left += (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
    }
    return is_filled && outline->count > 0 && on_left % outline->count == 0 ? 0 : nearest;
}

int ed_handle_at(const ed_sight *sight, ed_tool tool, const rp_transform *frame, rp_vec2 point) {
    float nearest = 0.6f * gui_em();
    int found = ED_NO_HANDLE;
    for (int handle = ED_AXIS; handle <= ED_CENTRE; handle++) {
        shape outline = shape_of(sight, tool, frame, handle);
        float distance = distance_to(&outline, handle >= ED_PLANE && handle < ED_CENTRE, point);
        if (distance < nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}

static void draw_tip(ed_tool tool, rp_vec2 from, rp_vec2 to, gui_color color) {
    float size = 0.36f * gui_em(), length = RP_MAX(rp_hypot(to.x - from.x, to.y - from.y), 1);
    rp_vec2 way = {(to.x - from.x) / length * size, (to.y - from.y) / length * size};
    const rp_vec2 arrow[] = {{to.x + 1.6f * way.x, to.y + 1.6f * way.y},
                             {to.x - way.x - way.y, to.y - way.y + way.x},
                             {to.x - way.x + way.y, to.y - way.y - way.x}};
    if (tool == ED_MOVE) {
        gui_fill_convex(arrow, 3, color);
    } else {
        gui_fill_rect((gui_rect){to.x - size, to.y - size, 2 * size, 2 * size}, color, 1);
    }
}

void ed_draw_handles(ed_app *app, ed_tool tool, const rp_transform *frame, int lit) {
    static const char *const names[] = {"", "x", "y", "z", "yz", "zx", "xy", "centre"};
    static const gui_color colors[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z};
    float width = gui_em() / 5.5f;
    rp_vec2 centre;
    if (tool == ED_ROTATE && ed_project(&app->viewport.sight, frame->position, &centre)) {
        gui_fill_circle(centre, 0.9f * REACH * gui_em(), GUI_FADED(GUI_GAP, 70));
    }
    for (int handle = ED_CENTRE; handle >= ED_AXIS; handle--) {
        shape outline = shape_of(&app->viewport.sight, tool, frame, handle);
        gui_color color = handle == lit         ? GUI_RGB(0xffe566u)
                          : handle == ED_CENTRE ? GUI_TEXT
                                                : colors[(handle - ED_AXIS) % 3];
        if (outline.count == 0) {
            continue;
        }
        rp_vec2 first = outline.points[0],
                other = outline.points[tool == ED_ROTATE ? 14 : outline.count / 2];
        if (handle == ED_CENTRE) {
            gui_fill_circle(first, 2.2f * width, GUI_FADED(GUI_GAP, 160));
            gui_fill_circle(first, 1.7f * width, color);
        } else if (handle >= ED_PLANE) {
            gui_fill_convex(outline.points, 4, GUI_FADED(color, 150));
            other = (rp_vec2){(first.x + other.x) / 2, (first.y + other.y) / 2};
        } else {
            gui_draw_path(outline.points, outline.count, GUI_FADED(GUI_GAP, 90), width + 2);
            gui_draw_path(outline.points, outline.count, color, width);
        }
        if (handle < ED_PLANE && tool != ED_ROTATE) {
            draw_tip(tool, first, other, color);
        }
        ed_mark_point(app, "handle", names[handle], other);
    }
}

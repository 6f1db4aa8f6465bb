// The picture of the world, and all that is done and drawn in it.
#pragma once

#include "edit/sight.h"
#include "editor/gui/gui.h"
#include "editor/picture.h"

static inline rp_vec3 ed_unit_axis(int index) {
    return rp_vec3_make((float)(index == 0), (float)(index == 1), (float)(index == 2));
}

/// A view, and where on the screen it is shown.
typedef struct ed_sight {
    rp_view view;
    gui_rect rect;
} ed_sight;

typedef enum ed_tool {
    ED_MOVE,
    ED_ROTATE,
    ED_SCALE,
} ed_tool;

typedef struct ed_held_actor {
    uint64_t uid;
    rp_transform world; ///< As both were when the drag began.
    rp_vec3 scale;
} ed_held_actor;

typedef struct ed_gizmo {
    ed_tool tool;
    int handle; ///< That is pointed at or held. See handles.h.
    bool is_held, has_moved;
    rp_transform frame;  ///< Where it was when the drag began.
    rp_vec2 press, last; ///< Of the pointer.
    float turned;        ///< Radians.
    char reading[64];
    RP_ARRAY(ed_held_actor) actors;
} ed_gizmo;

typedef struct ed_viewport {
    rp_fly_camera camera;
    ed_sight sight;
    rp_view game_view; ///< As of the last frame of Play.
    rp_lens lens;
    RP_ARRAY(rp_frame_line) lines;
    ed_gizmo gizmo;
    bool is_hovered;

    bool was_steered; ///< Since a button went down, so letting go of it is no click.

    ed_picture picture, preview;
    uint64_t drawn, previewed; ///< Hashes of what they show.
    double drawn_at;           ///< When that last changed.
    double refreshed_at;       ///< When the picture was last drawn.
    bool is_rough;             ///< It was drawn for speed.
} ed_viewport;

// viewport.c

/// Takes the mouse and the keys. Call it before the requests are served, and the next after.
void ed_steer_viewport(ed_app *app);
void ed_show_viewport(ed_app *app);
void ed_viewport_free(ed_app *app);

// camera.c

/// False if the point is behind the view.
bool ed_project(const ed_sight *sight, rp_vec3 point, rp_vec2 *on_screen);
rp_sight_line ed_line_through(const ed_sight *sight, rp_vec2 on_screen);

/// How long something at this point is that covers one pixel.
float ed_pixel_size(const ed_sight *sight, rp_vec3 point);

/// False if the line does not reach the plane.
bool ed_meet_plane(rp_sight_line line, rp_vec3 origin, rp_vec3 normal, rp_vec3 *point);

void ed_steer_camera(ed_app *app, bool is_held);
void ed_run_view_command(ed_app *app, ed_command command);

/// At the scene's own camera, if it has one.
void ed_place_camera(ed_app *app);

// gizmo.c

/// Returns whether the pointer is the gizmo's.
bool ed_steer_gizmo(ed_app *app);
void ed_draw_gizmo(ed_app *app);

// outlines.c. These add to the viewport's lines.

void ed_add_line(ed_app *app, rp_vec3 from, rp_vec3 to, gui_color color, bool is_on_top);
void ed_add_grid(ed_app *app);
void ed_add_outlines(ed_app *app);
void ed_add_frustum(ed_app *app, const rp_view *view, float depth, gui_color color);

// icons.c

void ed_draw_icons(ed_app *app);

/// Null if the pointer is at none.
rp_entity ed_icon_at(ed_app *app, rp_vec2 point);

// cells.c

void ed_add_cell_lines(ed_app *app);
void ed_draw_cells(ed_app *app);

// placing.c

/// The items of a menu that adds actors in view.
void ed_show_add_menu(ed_app *app);

/// Puts an item of the catalogue under a point of the screen, or with null in the middle of the
/// view.
void ed_place_item(ed_app *app, size_t index, const rp_vec2 *point);

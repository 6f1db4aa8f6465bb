// The handles of the gizmo: where they are on the screen, and drawing them.
#pragma once

#include "editor/viewport/viewport.h"

enum {
    ED_NO_HANDLE,
    ED_AXIS, ///< This and the next two. For turning, they are the rings about the axes.
    ED_PLANE = ED_AXIS + 3, ///< Likewise, each across its axis.
    ED_CENTRE = ED_PLANE + 3,
};

/// A unit axis of the gizmo.
static inline rp_vec3 ed_axis_of(const rp_transform *frame, int index) {
    return rp_quat_rotate(frame->rotation, ed_unit_axis(index));
}

int ed_handle_at(const ed_sight *sight, ed_tool tool, const rp_transform *frame, rp_vec2 point);
void ed_draw_handles(ed_app *app, ed_tool tool, const rp_transform *frame, int lit);

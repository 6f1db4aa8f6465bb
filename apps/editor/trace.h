// What `reprise edit --trace` writes, for programs that drive the window: the editor's state, and
// where each widget is.
#pragma once

#include "base/buffer.h"
#include "editor/commands.h"
#include "reprise/vector.h"

typedef struct ed_trace {
    const char *path; ///< Null for none.
    rp_buffer marks;
    uint64_t hash; ///< Of what was last written.
    uint64_t
        echoes; ///< Presses of the Pause key, by which a program knows that its events have come.
} ed_trace;

/// Notes the middle of the last widget, or a point, as "kind:name".
void ed_mark(ed_app *app, const char *kind, const char *name);
void ed_mark_point(ed_app *app, const char *kind, const char *name, rp_vec2 point);

void ed_trace_frame(ed_app *app);

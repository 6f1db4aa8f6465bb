// What the engine itself draws over a game's picture.
#pragma once

#include "reprise/canvas.h"
#include "reprise/profiler.h"

/// The tree of zones, with their smoothed times.
void rp_overlay_draw_profile(rp_canvas *canvas, rp_profiler *profiler);

void rp_overlay_draw_pause(rp_canvas *canvas, uint64_t tick);

/// The sign of replaying forward, from tick `start` to tick `end`.
void rp_overlay_draw_retrace(rp_canvas *canvas, uint64_t start, uint64_t tick, uint64_t end);

/// A word in a corner.
void rp_overlay_draw_status(rp_canvas *canvas, const char *text);

/// A line in red, at the bottom.
void rp_overlay_draw_warning(rp_canvas *canvas, const char *text);

typedef struct rp_problems {
    const char *reload; ///< Lines that say why a reload failed. Empty if none did.
    const char *(*fault)(const void *user, size_t index); ///< Null past the last.
    const void *user;
    const char *folders[2]; ///< Left off the start of a line. Each may be null.
} rp_problems;

/// Draws nothing if there are none.
void rp_overlay_draw_problems(rp_canvas *canvas, rp_problems problems);

// What the engine itself draws over a game's picture.
#pragma once

#include "reprise/canvas.h"
#include "reprise/profiler.h"

/// The tree of zones, with their smoothed times.
void rp_overlay_draw_profile(rp_canvas *canvas, rp_profiler *profiler);

void rp_overlay_draw_pause(rp_canvas *canvas, uint64_t tick);

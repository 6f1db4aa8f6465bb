// Chooses a quality that keeps a window playable, from how long its frames take to draw.
#pragma once

#include "render/renderer.h"

/// Start one with the quality to try first.
typedef struct rp_governor {
    rp_effort quality;
    int slow_frames, quick_frames; ///< In a row.
    int rises;
} rp_governor;

void rp_governor_observe(rp_governor *governor, double seconds);

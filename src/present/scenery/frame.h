// The scenery of a frame, as plain data.
#pragma once

#include "base/array.h"

/// A zeroed one is empty.
typedef struct rp_frame_scenery {
    char unused;
} rp_frame_scenery;

/// Empties it, keeping its memory.
void rp_frame_scenery_clear(rp_frame_scenery *scenery);
void rp_frame_scenery_free(const rp_allocator *allocator, rp_frame_scenery *scenery);

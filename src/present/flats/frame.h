// The flats of a frame, as plain data.
#pragma once

#include "base/array.h"

/// A zeroed one is empty.
typedef struct rp_frame_flats {
    char unused;
} rp_frame_flats;

/// Empties it, keeping its memory.
void rp_frame_flats_clear(rp_frame_flats *flats);
void rp_frame_flats_free(const rp_allocator *allocator, rp_frame_flats *flats);

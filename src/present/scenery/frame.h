// The scenery of a frame, as plain data.
#pragma once

#include "base/array.h"
#include "reprise/vector.h"

/// What the post pass does to the picture. A zeroed one changes nothing.
typedef struct rp_frame_look {
    float exposure;   ///< In stops: light is multiplied by 2 to this power.
    float bloom;      ///< Its usual strength is multiplied by 1 plus this.
    float saturation; ///< -1 is grey.
    float contrast;   ///< About middle grey. The slope is 1 plus this.
    rp_vec3 tint;     ///< Linear light is multiplied by 1 plus this.
} rp_frame_look;

/// A zeroed one is empty.
typedef struct rp_frame_scenery {
    rp_frame_look look;
} rp_frame_scenery;

/// Empties it, keeping its memory.
void rp_frame_scenery_clear(rp_frame_scenery *scenery);
void rp_frame_scenery_free(const rp_allocator *allocator, rp_frame_scenery *scenery);

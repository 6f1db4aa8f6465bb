// What a canvas is.
#pragma once

#include "present/frame.h"
#include "reprise/canvas.h"

struct rp_canvas {
    const rp_allocator *allocator;
    rp_frame *frame; ///< Its size and camera are set.
    bool failed;     ///< Memory ran out, and something is missing.
};

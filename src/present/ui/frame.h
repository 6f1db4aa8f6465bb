// What is drawn over the picture, as plain data.
#pragma once

#include "base/array.h"
#include "reprise/vector.h"

typedef enum rp_canvas_kind {
    RP_CANVAS_RECTANGLE,
    RP_CANVAS_TEXT,
} rp_canvas_kind;

/// In pixels from the top left.
typedef struct rp_canvas_item {
    rp_canvas_kind kind;
    rp_vec2 position;
    rp_vec2 pivot; ///< The point of the item that is at `position`, from 0 to 1 on each axis.
    rp_vec2 size;  ///< For text, `y` is the height of a line.
    float radius;
    rp_color color;
    bool shadow;
    size_t text; ///< Where its terminated text starts in the frame's.
} rp_canvas_item;

/// A zeroed one is empty.
typedef struct rp_frame_canvas {
    RP_ARRAY(rp_canvas_item) items;
    RP_ARRAY(char) text;
} rp_frame_canvas;

/// Empties it, keeping its memory.
void rp_frame_canvas_clear(rp_frame_canvas *canvas);
void rp_frame_canvas_free(const rp_allocator *allocator, rp_frame_canvas *canvas);

// What is drawn over the picture, as plain data.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "reprise/vector.h"

typedef enum rp_canvas_kind {
    RP_CANVAS_RECTANGLE,
    RP_CANVAS_TEXT,
    RP_CANVAS_IMAGE,
} rp_canvas_kind;

/// Each is drawn over those before it.
typedef enum rp_canvas_layer {
    RP_LAYER_HUD,
    RP_LAYER_MENUS,
    RP_LAYER_OVERLAY,
    RP_LAYER_COUNT,
} rp_canvas_layer;

/// In pixels from the top left.
typedef struct rp_canvas_item {
    rp_canvas_kind kind;
    rp_vec2 position;
    rp_vec2 pivot; ///< The point of the item that is at `position`, from 0 to 1 on each axis.
    rp_vec2 size;  ///< For text, `y` is the height of a line.
    rp_color color;
    rp_canvas_layer layer;
    rp_vec2 rows; ///< The top and the bottom of what shows of it. Two zeros are no limit.
    /// A font or a texture, which the frame holds. Null is the built-in font, or the chequer.
    const rp_asset_data *asset;
    union {
        struct {
            float radius, outline, blur;
        };
        struct {
            size_t text; ///< Where its terminated text starts in the frame's.
            float wrap;  ///< In line heights. 0 is no limit.
            bool shadow;
        };
        struct {
            rp_vec4 region; ///< Left, top, right and bottom, from 0 to 1.
            bool is_pixelated;
        };
    };
} rp_canvas_item;

/// A zeroed one is empty.
typedef struct rp_frame_canvas {
    RP_ARRAY(rp_canvas_item) items;
    RP_ARRAY(char) text;
} rp_frame_canvas;

/// Empties it, keeping its memory.
void rp_frame_canvas_clear(rp_frame_canvas *canvas);
void rp_frame_canvas_free(const rp_allocator *allocator, rp_frame_canvas *canvas);

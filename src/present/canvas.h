// What a canvas is.
#pragma once

#include "present/frame.h"
#include "present/ui/fonts.h"
#include "reprise/canvas.h"

enum {
    RP_NESTED_OPACITIES = 32 ///< Deeper ones are counted, and have no effect.
};

/// The members from `failed` on start as zero.
struct rp_canvas {
    const rp_allocator *allocator;
    rp_frame *frame;       ///< Its size and camera are set.
    const rp_world *world; ///< Where assets are found. If null, all are missing.
    rp_fonts *fonts;       ///< For measuring. If null, each measure opens its font again.
    bool failed;           ///< Memory ran out, and something is missing.
    rp_canvas_layer layer;
    rp_vec2 rows; ///< As an item's, but in units.
    float opacities[RP_NESTED_OPACITIES];
    size_t opacity_count;
};

/// Where a point is, from 0 to 1 on each axis.
rp_vec2 rp_anchor_fraction(rp_anchor anchor);

/// `given`, unless it is all zero.
static inline rp_color rp_color_or(rp_color given, rp_color usual) {
    return given.r == 0 && given.g == 0 && given.b == 0 && given.a == 0 ? usual : given;
}

/// NaN gives `low`.
static inline float rp_canvas_clamp(float value, float low, float high) {
    return value > low ? RP_MIN(value, high) : low;
}

/// What the pushes so far come to.
float rp_canvas_opacity(const rp_canvas *canvas);

/// The size at which an image is drawn.
rp_vec2 rp_canvas_image_size(rp_canvas *canvas, rp_image image);

/// As rp_canvas_image, with `edge_scale` units to a texel of its border.
void rp_canvas_scaled_image(rp_canvas *canvas, rp_image image, float edge_scale);

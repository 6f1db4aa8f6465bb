// The canvas: text, shapes and images that a frame hook draws over the picture, later ones on top.
//
//     static void score_frame(rp_frame_context *cx, const Score *self) {
//         rp_text_style style = {.anchor = RP_ANCHOR_TOP_RIGHT, .offset = {-24, 16}, .size = 40};
//         rp_canvas_format(cx->canvas, style, "%d points", self->points);
//     }
//
// The picture is RP_CANVAS_HEIGHT units high, whatever its size in pixels. X goes right and Y goes
// down. Whatever is given a number that is not finite is left out.
#pragma once

#include "reprise/vector.h"

#define RP_CANVAS_HEIGHT 720.0f

typedef struct rp_canvas rp_canvas;

/// One of nine points of the picture, or of something drawn on it.
typedef enum rp_anchor {
    RP_ANCHOR_DEFAULT,
    RP_ANCHOR_TOP_LEFT,
    RP_ANCHOR_TOP,
    RP_ANCHOR_TOP_RIGHT,
    RP_ANCHOR_LEFT,
    RP_ANCHOR_CENTER,
    RP_ANCHOR_RIGHT,
    RP_ANCHOR_BOTTOM_LEFT,
    RP_ANCHOR_BOTTOM,
    RP_ANCHOR_BOTTOM_RIGHT,
} rp_anchor;

/// Every member may be left out.
typedef struct rp_text_style {
    rp_anchor anchor; ///< The point of the picture that `offset` starts from: top left by default.
    rp_vec2 offset;
    rp_anchor align; ///< The point of the text that goes there: the same as `anchor` by default.
    float size;      ///< The height of a line: 24 by default.
    rp_color color;  ///< All zero means white.
    bool shadow;     ///< A soft dark edge, to be read against anything.
    float width;     ///< Longer lines wrap, between words where they can. 0 is no limit.
    /// The address of a font asset. The built-in font stands in for it, and for what it lacks.
    const char *font;
} rp_text_style;

/// Draws UTF-8 text. A newline starts another line, and lines are aligned as the whole is. Bytes
/// that are not UTF-8 show as replacement characters.
RP_API void rp_canvas_text(rp_canvas *canvas, rp_text_style style, const char *text);
RP_API void rp_canvas_format(rp_canvas *canvas, rp_text_style style, const char *format, ...)
    RP_PRINTF(3, 4);

/// The width and height that the text would take.
RP_API rp_vec2 rp_canvas_measure(rp_canvas *canvas, rp_text_style style, const char *text);

/// Placed as text is.
typedef struct rp_rectangle {
    rp_anchor anchor;
    rp_vec2 offset;
    rp_anchor align;
    rp_vec2 size;
    float radius; ///< Of the corners. Half the size makes a circle.
    rp_color color;
    float outline; ///< Draws only a band of this width, inside the edge.
    float blur;    ///< The width of a soft edge, as for a shadow.
} rp_rectangle;

RP_API void rp_canvas_rectangle(rp_canvas *canvas, rp_rectangle rectangle);

/// Placed as text is. All but the texture may be left out.
typedef struct rp_image {
    const char *texture; ///< An address. One that is missing is drawn as a magenta chequer.
    rp_anchor anchor;
    rp_vec2 offset;
    rp_anchor align;
    rp_vec2 size;   ///< A side that is 0 keeps the proportions. With both, a texel is a unit.
    rp_vec4 region; ///< Left, top, width and height in texels: the whole texture by default.
    /// The left, top, right and bottom edges, in texels, that keep a unit a texel while the rest
    /// stretches.
    rp_vec4 border;
    rp_color tint; ///< All zero means white.
    bool is_pixelated;
} rp_image;

RP_API void rp_canvas_image(rp_canvas *canvas, rp_image image);

/// Multiplies the opacity of all that is drawn, panels and menus too, until the matching pop.
RP_API void rp_canvas_push_opacity(rp_canvas *canvas, float opacity);
RP_API void rp_canvas_pop_opacity(rp_canvas *canvas);

/// The picture's width and height in units.
RP_API rp_vec2 rp_canvas_size(const rp_canvas *canvas);

/// Finds where a point of the world is in the picture, as an offset from the top left. It may lie
/// beyond the edges. False, with `offset` untouched, if the point is behind the camera.
RP_API bool rp_canvas_project(const rp_canvas *canvas, rp_vec3 point, rp_vec2 *offset);

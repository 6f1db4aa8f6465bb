// The flats of a frame, as plain data: sprites, world text and debug lines.
#pragma once

#include "assets/data.h"
#include "base/array.h"

/// In the order in which they are drawn.
typedef enum rp_flat_layer {
    RP_FLAT_CUTOUT,
    RP_FLAT_BLENDED,
    RP_FLAT_ON_TOP,
} rp_flat_layer;

/// Flats of one look and one asset are drawn together.
typedef enum rp_flat_look {
    RP_FLAT_TEXT = 1,
    RP_FLAT_TEXTURED = 2,
    RP_FLAT_PIXELATED = 4,
    RP_FLAT_LIT = 8,
} rp_flat_look;

/// A sprite or a text. Its numbers are finite.
typedef struct rp_flat {
    const rp_asset_data *asset; ///< Held by the frame. Null is the chequer, or the built-in font.
    /// A sprite's top left corner and its sides. A text's origin, and one line height each way.
    rp_vec3 origin, right, down;
    union {
        rp_vec4 region; ///< Left, top, right and bottom in the texture, from 0 to 1.
        struct {
            rp_vec2 pivot;
            float width;    ///< In line heights.
            uint32_t start; ///< In the frame's letters.
        } text;
    };
    uint8_t color[4], outline[4]; ///< sRGB.
    uint8_t look;
} rp_flat;

#define RP_FLAT_MOST_LIFT 16

/// A flat's place in the order of drawing.
typedef struct rp_flat_turn {
    uint64_t key; ///< From the top: its layer, its order, then whatever breaks ties.
    uint32_t flat;
    uint32_t lift; ///< How many different orders the frame has below its own, or the most.
} rp_flat_turn;

static inline rp_flat_layer rp_flat_layer_of(rp_flat_turn turn) {
    return (rp_flat_layer)(turn.key >> 62);
}

typedef struct rp_frame_line {
    rp_vec3 from, to;
    uint8_t color[4]; ///< sRGB.
    bool is_on_top;
} rp_frame_line;

/// A zeroed one is empty.
typedef struct rp_frame_flats {
    RP_ARRAY(rp_flat) items;
    RP_ARRAY(rp_flat_turn) turns; ///< One for each item, sorted by key.
    RP_ARRAY(char) letters;
    RP_ARRAY(rp_frame_line) lines;
} rp_frame_flats;

/// Empties it, keeping its memory.
void rp_frame_flats_clear(rp_frame_flats *flats);
void rp_frame_flats_free(const rp_allocator *allocator, rp_frame_flats *flats);

/// Each channel as rp_unit_to_byte gives it.
void rp_flat_paint(uint8_t bytes[static 4], rp_color color);

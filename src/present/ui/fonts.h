// Open fonts: the measures and the outlines of their letters. Lengths are in line heights, with Y
// down. Each thread that works with text has fonts of its own.
#pragma once

#include "assets/data.h"

enum {
    RP_OPEN_FONTS = 16, ///< Beyond these, the one that was used longest ago is closed.
    RP_FIELD_REACH = 8, ///< In texels, on each side of an outline.
};

typedef struct rp_font rp_font;

/// Start one as `{.allocator = allocator}`. It takes no memory until it is used.
typedef struct rp_fonts {
    rp_allocator allocator;
    struct rp_font_library *library;
} rp_fonts;

void rp_fonts_free(rp_fonts *fonts);

/// The font of an asset, which is retained while it is open, or for null the built-in one. It lasts
/// until the next call. Null if memory ran out.
rp_font *rp_fonts_open(rp_fonts *fonts, const rp_asset_data *asset);

/// True once for a font whose file cannot be used. The built-in one has all its letters.
bool rp_font_take_failure(rp_font *font);

typedef struct rp_letter {
    rp_font *font;   ///< The one that was asked, or the built-in one.
    uint32_t number; ///< In that font. 0 is an empty box.
    float advance;
} rp_letter;

rp_letter rp_font_letter(rp_font *font, uint32_t character);

/// What to add to the first one's advance when the second follows it.
float rp_letter_kerning(rp_letter first, rp_letter second);

/// From the top of a line to its baseline.
float rp_font_ascent(const rp_font *font);

/// Never 0, and the same for the same letter on any thread.
uint64_t rp_letter_key(rp_letter letter);

/// A byte a texel: 128 on the outline, and more inside it.
typedef struct rp_letter_field {
    const uint8_t *texels; ///< In rows from the top. They last until the next letter is drawn.
    int width, height;
    int left, top; ///< From the pen, on the baseline.
} rp_letter_field;

/// Draws a letter's distance field, with lines `line_texels` high. It has no area if the letter
/// has no outline, or one that is broken or several lines in size.
rp_letter_field rp_letter_draw(rp_letter letter, int line_texels);

// Setting UTF-8 text in lines. Lengths are in line heights, with Y down.
#pragma once

#include "present/ui/fonts.h"

typedef struct rp_text_block {
    rp_font *font;
    const char *text; ///< A newline starts another line. Other control characters are spaces.
    float width;      ///< Longer lines wrap. 0 is no limit.
    rp_vec2 pivot;    ///< The point of the block, and of each line, that is at the origin: 0 to 1.
} rp_text_block;

/// The width of the longest line, and the number of lines.
rp_vec2 rp_text_measure(rp_text_block block);

/// Calls `place` for each letter, with the pen on its baseline.
void rp_text_set(rp_text_block block, void (*place)(void *user, rp_letter letter, rp_vec2 pen),
                 void *user);

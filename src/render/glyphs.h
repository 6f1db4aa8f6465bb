// The font. A glyph is drawn into an atlas when it is first used, as a distance field that serves
// for text of any size. Lengths are in line heights, with Y down.
#pragma once

#include "render/program.h"
#include "reprise/vector.h"

/// How far a glyph's field reaches: it goes from 0 to 1 over this length, with the edge half way.
#define RP_GLYPH_FIELD 0.25f

typedef struct rp_glyphs rp_glyphs;

typedef struct rp_glyph {
    rp_vec4 corners; ///< Left, top, right and bottom, from the pen at the top of the line.
    rp_vec4 atlas;   ///< The same corners in the atlas. A space has no area.
} rp_glyph;

/// Null on failure.
rp_glyphs *rp_glyphs_create(const rp_services *services);

/// Null is ignored.
void rp_glyphs_destroy(rp_glyphs *glyphs);

GLuint rp_glyphs_atlas(const rp_glyphs *glyphs);

/// The font's number for a character. 0, an empty box, if it has none.
int rp_glyphs_number(const rp_glyphs *glyphs, uint32_t character);

/// How far the pen moves from one glyph to the next. `next` is 0 at the end of a line.
float rp_glyphs_advance(const rp_glyphs *glyphs, int number, int next);

/// Null if the atlas has no room: draw what refers to it, and then call rp_glyphs_forget.
const rp_glyph *rp_glyphs_get(rp_glyphs *glyphs, int number);
void rp_glyphs_forget(rp_glyphs *glyphs);

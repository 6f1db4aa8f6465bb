// The atlas of letters. One is drawn into it when it is first used, as a distance field that serves
// for text of any size. Lengths are in line heights, with Y down.
#pragma once

#include "present/ui/text.h"
#include "render/program.h"

/// How far a glyph's field reaches: it goes from 0 to 1 over this length, with the edge half way.
#define RP_GLYPH_FIELD 0.25f

typedef struct rp_glyphs rp_glyphs;

typedef struct rp_glyph {
    rp_vec4 corners; ///< Left, top, right and bottom, from the pen on the baseline.
    rp_vec4 atlas;   ///< The same corners in the atlas. A space has no area.
} rp_glyph;

/// Null on failure.
rp_glyphs *rp_glyphs_create(const rp_services *services);

/// Null is ignored.
void rp_glyphs_destroy(rp_glyphs *glyphs);

/// One red channel.
GLuint rp_glyphs_atlas(const rp_glyphs *glyphs);

/// As rp_fonts_open, for the render thread.
rp_font *rp_glyphs_font(rp_glyphs *glyphs, const rp_asset_data *asset);

/// May bind the atlas to the active unit. Null if it has no room: draw what refers to it, and then
/// call rp_glyphs_forget, after which any letter fits.
const rp_glyph *rp_glyphs_get(rp_glyphs *glyphs, rp_letter letter);
void rp_glyphs_forget(rp_glyphs *glyphs);

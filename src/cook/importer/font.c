// Checking that FreeType, which games read fonts with, can use one.
#include "assets/codec.h"
#include "cook/importer/readers.h"

#include <freetype/freetype.h>

void rp_check_font(rp_source *source) {
    const char *problem = rp_font_problem(source->contents);
    if (problem) {
        rp_source_fail(source, "%s", problem);
    }
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, source->contents.bytes, (FT_Long)source->contents.size, 0,
                           &face) != 0) {
        rp_source_fail(source, "the font is damaged");
    }
    if (!FT_IS_SCALABLE(face) || !face->charmap) {
        rp_source_fail(source, "the font has no outlines, or no table of Unicode characters");
    }
}

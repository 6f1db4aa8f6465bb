// Trying a font out. stb_truetype trusts its file, so one that it would read past the end of has to
// crash here, and not in a game.
#include "assets/codec.h"
#include "cook/importer/readers.h"

#include <stb_truetype.h>
#include <sys/mman.h>

enum {
    FENCE_SIZE = 1 << 30,
    PAGE_MULTIPLE = 1 << 16,
    LAST_CHARACTER = 0x1ffff,
    KERNED_GLYPHS = 128,
};

/// A copy that ends where a long stretch of unreadable memory starts.
static const uint8_t *fence_in(rp_source *source, rp_bytes file) {
    size_t room = rp_align_up(file.size, PAGE_MULTIPLE);
    uint8_t *start = mmap(NULL, room + 2 * (size_t)FENCE_SIZE, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || mprotect(start + FENCE_SIZE, room, PROT_READ | PROT_WRITE) != 0) {
        rp_source_fail(source, "it needs too much memory");
    }
    return memcpy(start + FENCE_SIZE + room - file.size, file.bytes, file.size);
}

static void try_glyph(const stbtt_fontinfo *font, int glyph) {
    int advance, bearing, box[4];
    stbtt_GetGlyphHMetrics(font, glyph, &advance, &bearing);
    stbtt_GetGlyphBox(font, glyph, &box[0], &box[1], &box[2], &box[3]);
    stbtt_GetGlyphKernAdvance(font, glyph, glyph % KERNED_GLYPHS);
    stbtt_vertex *outline = NULL;
    stbtt_GetGlyphShape(font, glyph, &outline);
    stbtt_FreeShape(font, outline);
}

void rp_check_font(rp_source *source) {
    const char *problem = rp_font_problem(source->contents);
    if (problem) {
        rp_source_fail(source, "%s", problem);
    }
    stbtt_fontinfo font = {0};
    if (!stbtt_InitFont(&font, fence_in(source, source->contents), 0)) {
        rp_source_fail(source, "the font lacks outlines or a Unicode table, or is damaged");
    }
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(&font, &ascent, &descent, &gap);
    if (ascent <= descent) {
        rp_source_fail(source, "the font has no height");
    }
    for (int character = 0; character <= LAST_CHARACTER; character++) {
        int glyph = stbtt_FindGlyphIndex(&font, character);
        if (glyph || character == 0) {
            try_glyph(&font, glyph);
        }
    }
}

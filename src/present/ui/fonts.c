// Fonts through FreeType, which unlike stb_truetype is made for files that nobody vouches for.
// Hinting is never on, so no font's own code runs.
#include "present/ui/fonts.h"

#include "base/hash.h"
#include "present/ui/distances.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

enum {
    KNOWN_LETTERS = 512,
    KNOWN_PAIRS = 2048,
    LARGEST_LETTER = 3, ///< In lines.
    LARGEST_BLOCK = 64 << 20,
};

extern const unsigned char rp_built_in_font[];
extern const size_t rp_built_in_font_size;

struct rp_font {
    struct rp_font_library *library;
    const rp_asset_data *asset;
    rp_font *fallback; ///< Null in the built-in one.
    FT_Face face;      ///< Null if the file cannot be used.
    bool has_failed;
    float unit, ascent;
    uint64_t last_use;
    // Two direct-mapped caches, in which 0 is unused.
    struct {
        uint32_t character;
        rp_letter letter;
    } letters[KNOWN_LETTERS];
    struct {
        uint32_t numbers;
        float kerning;
    } pairs[KNOWN_PAIRS];
};

typedef struct rp_font_library {
    rp_allocator allocator;
    struct FT_MemoryRec_ memory;
    bool is_short_of_memory;
    FT_Library freetype;
    rp_font *built_in, *open[RP_OPEN_FONTS];
    uint64_t uses;
    rp_distances distances;
} rp_font_library;

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    rp_font_library *library = memory->user;
    if (size > LARGEST_BLOCK) {
        return NULL;
    }
    block = rp_reallocate(&library->allocator, block, (size_t)size);
    library->is_short_of_memory |= !block;
    return block;
}

static void *allocate(FT_Memory memory, long size) {
    return reallocate(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *block) {
    rp_free(&((rp_font_library *)memory->user)->allocator, block);
}

static void close_font(rp_font *font) {
    if (font) {
        FT_Done_Face(font->face);
        rp_asset_release(font->asset);
        rp_free(&font->library->allocator, font);
    }
}

static bool is_usable(FT_Face face) {
    return FT_IS_SCALABLE(face) && FT_IS_SFNT(face) && !FT_IS_TRICKY(face) && face->charmap &&
           face->ascender > face->descender;
}

static rp_font *open_font(rp_font_library *library, const rp_asset_data *asset) {
    rp_font *font = RP_NEW(&library->allocator, rp_font);
    if (!font) {
        return NULL;
    }
    rp_asset_retain(asset);
    font->library = library;
    font->asset = asset;
    font->fallback = library->built_in;
    rp_bytes file = asset ? asset->file : (rp_bytes){rp_built_in_font, rp_built_in_font_size};
    library->is_short_of_memory = false;
    FT_New_Memory_Face(library->freetype, file.bytes, (FT_Long)file.size, 0, &font->face);
    font->has_failed = !font->face || !is_usable(font->face);
    if (library->is_short_of_memory || (font->has_failed && !font->fallback)) {
        close_font(font);
        return NULL;
    }
    if (font->has_failed) {
        FT_Done_Face(font->face);
        font->face = NULL;
        font->ascent = font->fallback->ascent;
    } else {
        font->unit = 1 / (float)(font->face->ascender - font->face->descender);
        font->ascent = (float)font->face->ascender * font->unit;
    }
    return font;
}

static bool start(rp_fonts *fonts) {
    rp_font_library *library = fonts->library = RP_NEW(&fonts->allocator, rp_font_library);
    if (!library) {
        return false;
    }
    library->allocator = fonts->allocator;
    library->memory = (struct FT_MemoryRec_){library, allocate, release, reallocate};
    if (FT_New_Library(&library->memory, &library->freetype) == 0) {
        FT_Add_Default_Modules(library->freetype);
        library->built_in = library->is_short_of_memory ? NULL : open_font(library, NULL);
    }
    if (!library->built_in) {
        rp_fonts_free(fonts);
    }
    return fonts->library;
}

void rp_fonts_free(rp_fonts *fonts) {
    rp_font_library *library = fonts->library;
    if (!library) {
        return;
    }
    for (size_t i = 0; i < RP_OPEN_FONTS; i++) {
        close_font(library->open[i]);
    }
    close_font(library->built_in);
    FT_Done_Library(library->freetype);
    rp_distances_free(&library->allocator, &library->distances);
    rp_free(&fonts->allocator, library);
    fonts->library = NULL;
}

rp_font *rp_fonts_open(rp_fonts *fonts, const rp_asset_data *asset) {
    if (!fonts->library && !start(fonts)) {
        return NULL;
    }
    rp_font_library *library = fonts->library;
    if (!asset) {
        return library->built_in;
    }
    rp_font **oldest = library->open;
    for (rp_font **each = library->open; each < library->open + RP_OPEN_FONTS; each++) {
        if (*each && (*each)->asset->id == asset->id) {
            (*each)->last_use = ++library->uses;
            return *each;
        }
        if (*oldest && (!*each || (*each)->last_use < (*oldest)->last_use)) {
            oldest = each;
        }
    }
    close_font(*oldest);
    *oldest = open_font(library, asset);
    if (*oldest) {
        (*oldest)->last_use = ++library->uses;
    }
    return *oldest;
}

bool rp_font_take_failure(rp_font *font) {
    bool has_failed = font->has_failed;
    font->has_failed = false;
    return has_failed;
}

static rp_letter find_letter(rp_font *font, uint32_t character) {
    FT_UInt number = font->face ? FT_Get_Char_Index(font->face, character) : 0;
    if (number == 0 && font->fallback) {
        font = font->fallback;
        number = FT_Get_Char_Index(font->face, character);
    }
    FT_Fixed advance = 0;
    FT_Get_Advance(font->face, number, FT_LOAD_NO_SCALE, &advance);
    return (rp_letter){font, number,
                       RP_MIN((float)RP_MAX(advance, 0) * font->unit, LARGEST_LETTER)};
}

rp_letter rp_font_letter(rp_font *font, uint32_t character) {
    size_t at = character % KNOWN_LETTERS;
    if (font->letters[at].character != character + 1) {
        font->letters[at].character = character + 1;
        font->letters[at].letter = find_letter(font, character);
    }
    return font->letters[at].letter;
}

float rp_letter_kerning(rp_letter first, rp_letter second) {
    rp_font *font = first.font;
    if (!font || font != second.font) {
        return 0;
    }
    uint32_t numbers = first.number << 16 | second.number;
    size_t at = (first.number * 97 + second.number) % KNOWN_PAIRS;
    if (font->pairs[at].numbers != numbers) {
        FT_Vector kerning = {0};
        FT_Get_Kerning(font->face, first.number, second.number, FT_KERNING_UNSCALED, &kerning);
        font->pairs[at].numbers = numbers;
        font->pairs[at].kerning = RP_MAX((float)kerning.x * font->unit, -first.advance);
    }
    return font->pairs[at].kerning;
}

float rp_font_ascent(const rp_font *font) {
    return font->ascent;
}

uint64_t rp_letter_key(rp_letter letter) {
    return rp_hash_pair(letter.font->asset ? letter.font->asset->id : 0, letter.number) | 1;
}

rp_letter_field rp_letter_draw(rp_letter letter, int line_texels) {
    rp_font *font = letter.font;
    FT_GlyphSlot slot = font->face->glyph;
    if (FT_Load_Glyph(font->face, letter.number, FT_LOAD_NO_SCALE) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE || slot->outline.n_points == 0) {
        return (rp_letter_field){0};
    }
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    float reach = RP_MAX((float)RP_MAX(box.xMax, box.yMax), -(float)RP_MIN(box.xMin, box.yMin));
    if (reach * font->unit > LARGEST_LETTER) {
        return (rp_letter_field){0};
    }
    return rp_distances_draw(&font->library->allocator, &font->library->distances, &slot->outline,
                             font->unit * (float)line_texels);
}

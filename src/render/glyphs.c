// The font, through stb_truetype.
#include "render/glyphs.h"

#include "base/memory.h"
#include "base/report.h"

enum {
    ATLAS_SIZE = 1024,
    LINE_TEXELS = 64,
    PADDING = 8, ///< LINE_TEXELS * RP_GLYPH_FIELD / 2
    SCRATCH_SIZE = 1 << 17,
};

/// stb_truetype's working memory for one glyph.
typedef struct scratch {
    _Alignas(16) char bytes[SCRATCH_SIZE];
    size_t used;
} scratch;

static void *scratch_allocate(scratch *memory, size_t size) {
    size_t start = memory->used;
    memory->used += rp_align_up(size, 16);
    return memory->used <= SCRATCH_SIZE ? memory->bytes + start : NULL;
}

#define STBTT_malloc(size, user) scratch_allocate(user, size)
#define STBTT_free(block, user) ((void)(block), (void)(user))
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

extern const unsigned char rp_font[];

typedef struct slot {
    rp_glyph glyph;
    bool ready;
} slot;

struct rp_glyphs {
    rp_allocator allocator;
    stbtt_fontinfo font;
    float unit;   ///< Line heights in one of the font's units.
    float ascent; ///< From the top of a line to its baseline.
    GLuint atlas;
    int x, y, row_height; ///< The atlas fills row by row.
    slot *slots;          ///< By glyph number.
    scratch memory;
};

rp_glyphs *rp_glyphs_create(const rp_services *services) {
    rp_glyphs *glyphs = RP_NEW(&services->allocator, rp_glyphs);
    if (!glyphs) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    glyphs->allocator = services->allocator;
    glyphs->font.userdata = &glyphs->memory;
    if (!stbtt_InitFont(&glyphs->font, rp_font, 0)) {
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the built-in font is not TrueType; build again with another REPRISE_FONT");
        rp_glyphs_destroy(glyphs);
        return NULL;
    }
    glyphs->slots =
        rp_allocate_zeroed(&services->allocator, (size_t)glyphs->font.numGlyphs, sizeof(slot));
    if (!glyphs->slots) {
        rp_report_out_of_memory(services);
        rp_glyphs_destroy(glyphs);
        return NULL;
    }
    int ascent;
    stbtt_GetFontVMetrics(&glyphs->font, &ascent, NULL, NULL);
    glyphs->unit = stbtt_ScaleForPixelHeight(&glyphs->font, 1);
    glyphs->ascent = (float)ascent * glyphs->unit;
    glyphs->atlas = rp_texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    return glyphs;
}

void rp_glyphs_destroy(rp_glyphs *glyphs) {
    if (!glyphs) {
        return;
    }
    rp_allocator allocator = glyphs->allocator;
    glDeleteTextures(1, &glyphs->atlas);
    rp_free(&allocator, glyphs->slots);
    rp_free(&allocator, glyphs);
}

GLuint rp_glyphs_atlas(const rp_glyphs *glyphs) {
    return glyphs->atlas;
}

int rp_glyphs_number(const rp_glyphs *glyphs, uint32_t character) {
    return stbtt_FindGlyphIndex(&glyphs->font, (int)character);
}

float rp_glyphs_advance(const rp_glyphs *glyphs, int number, int next) {
    int advance;
    stbtt_GetGlyphHMetrics(&glyphs->font, number, &advance, NULL);
    int kerning = next ? stbtt_GetGlyphKernAdvance(&glyphs->font, number, next) : 0;
    return (float)(advance + kerning) * glyphs->unit;
}

/// Moves to a place in the atlas that has room for this size. False if there is none.
static bool find_room(rp_glyphs *glyphs, int width, int height) {
    if (glyphs->x + width > ATLAS_SIZE) {
        glyphs->x = 0;
        glyphs->y += glyphs->row_height;
        glyphs->row_height = 0;
    }
    glyphs->row_height = RP_MAX(glyphs->row_height, height);
    return glyphs->y + height <= ATLAS_SIZE;
}

/// Null for a glyph with no outline. stb_truetype does not check the allocations for a field, so
/// this first makes sure that they fit, as they do for every glyph of the usual font.
static const unsigned char *draw_field(rp_glyphs *glyphs, int number, int *width, int *height,
                                       int *left, int *top) {
    float scale = glyphs->unit * LINE_TEXELS;
    int right, bottom;
    stbtt_vertex *outline;
    glyphs->memory.used = 0;
    stbtt_GetGlyphBitmapBox(&glyphs->font, number, scale, scale, left, top, &right, &bottom);
    size_t points = (size_t)stbtt_GetGlyphShape(&glyphs->font, number, &outline);
    size_t area = (size_t)(right - *left + 2 * PADDING) * (size_t)(bottom - *top + 2 * PADDING);
    if (!scratch_allocate(&glyphs->memory, area) ||
        !scratch_allocate(&glyphs->memory, points * sizeof(float))) {
        return NULL;
    }
    glyphs->memory.used = 0;
    return stbtt_GetGlyphSDF(&glyphs->font, scale, number, PADDING, 128, 127.5f / PADDING, width,
                             height, left, top);
}

/// The rectangle through the centres of the outer texels, so that no neighbour is ever sampled.
static rp_vec4 inset(int x, int y, int width, int height, float unit) {
    return (rp_vec4){((float)x + 0.5f) / unit, ((float)y + 0.5f) / unit,
                     ((float)(x + width) - 0.5f) / unit, ((float)(y + height) - 0.5f) / unit};
}

const rp_glyph *rp_glyphs_get(rp_glyphs *glyphs, int number) {
    slot *found = &glyphs->slots[number];
    if (found->ready) {
        return &found->glyph;
    }
    int width, height, left, top;
    const unsigned char *field = draw_field(glyphs, number, &width, &height, &left, &top);
    if (field) {
        if (!find_room(glyphs, width, height)) {
            return NULL;
        }
        glBindTexture(GL_TEXTURE_2D, glyphs->atlas);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, glyphs->x, glyphs->y, width, height, GL_RED,
                        GL_UNSIGNED_BYTE, field);
        found->glyph.atlas = inset(glyphs->x, glyphs->y, width, height, ATLAS_SIZE);
        found->glyph.corners = inset(left, top, width, height, LINE_TEXELS);
        found->glyph.corners.y += glyphs->ascent;
        found->glyph.corners.w += glyphs->ascent;
        glyphs->x += width;
    }
    found->ready = true;
    return &found->glyph;
}

void rp_glyphs_forget(rp_glyphs *glyphs) {
    memset(glyphs->slots, 0, (size_t)glyphs->font.numGlyphs * sizeof(slot));
    glyphs->x = glyphs->y = glyphs->row_height = 0;
}

// Packing the distance fields of letters into a texture, row by row.
#include "render/glyphs.h"

#include "base/map.h"
#include "base/report.h"

enum {
    ATLAS_SIZE = 2048,
    LINE_TEXELS = 64, ///< RP_FIELD_REACH * 2 / RP_GLYPH_FIELD
    MOST_GLYPHS = 2048,
};

struct rp_glyphs {
    rp_allocator allocator;
    rp_fonts fonts;
    GLuint atlas;
    int x, y, row_height;
    rp_map by_key;
    rp_glyph glyphs[MOST_GLYPHS];
};

rp_glyphs *rp_glyphs_create(const rp_services *services) {
    rp_glyphs *glyphs = RP_NEW(&services->allocator, rp_glyphs);
    if (!glyphs || !rp_map_reserve(&services->allocator, &glyphs->by_key, MOST_GLYPHS)) {
        rp_free(&services->allocator, glyphs);
        rp_report_out_of_memory(services);
        return NULL;
    }
    glyphs->allocator = services->allocator;
    glyphs->fonts.allocator = services->allocator;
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
    rp_fonts_free(&glyphs->fonts);
    rp_map_free(&allocator, &glyphs->by_key);
    rp_free(&allocator, glyphs);
}

GLuint rp_glyphs_atlas(const rp_glyphs *glyphs) {
    return glyphs->atlas;
}

rp_font *rp_glyphs_font(rp_glyphs *glyphs, const rp_asset_data *asset) {
    return rp_fonts_open(&glyphs->fonts, asset);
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

/// The rectangle through the centres of the outer texels, so that no neighbour is ever sampled.
static rp_vec4 inset(int x, int y, int width, int height, float unit) {
    return (rp_vec4){((float)x + 0.5f) / unit, ((float)y + 0.5f) / unit,
                     ((float)(x + width) - 0.5f) / unit, ((float)(y + height) - 0.5f) / unit};
}

const rp_glyph *rp_glyphs_get(rp_glyphs *glyphs, rp_letter letter) {
    uint64_t key = rp_letter_key(letter);
    rp_glyph *glyph = rp_map_get(&glyphs->by_key, key);
    if (glyph || glyphs->by_key.count == MOST_GLYPHS) {
        return glyph;
    }
    rp_letter_field field = rp_letter_draw(letter, LINE_TEXELS);
    if (!find_room(glyphs, field.width, field.height)) {
        return NULL;
    }
    glyph = &glyphs->glyphs[glyphs->by_key.count];
    *glyph = (rp_glyph){0};
    if (field.texels) {
        glBindTexture(GL_TEXTURE_2D, glyphs->atlas);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, glyphs->x, glyphs->y, field.width, field.height, GL_RED,
                        GL_UNSIGNED_BYTE, field.texels);
        glyph->atlas = inset(glyphs->x, glyphs->y, field.width, field.height, ATLAS_SIZE);
        glyph->corners = inset(field.left, field.top, field.width, field.height, LINE_TEXELS);
        glyphs->x += field.width;
    }
    rp_map_put(&glyphs->allocator, &glyphs->by_key, key, glyph); // Into room that was reserved.
    return glyph;
}

void rp_glyphs_forget(rp_glyphs *glyphs) {
    memset(glyphs->by_key.entries, 0, glyphs->by_key.capacity * sizeof(rp_map_entry));
    glyphs->by_key.count = 0;
    glyphs->x = glyphs->y = glyphs->row_height = 0;
}

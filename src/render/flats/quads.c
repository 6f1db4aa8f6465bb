// Drawing quads with flat.glsl, in as few calls as their looks allow.
#include "render/flats/quads.h"

#include <stdio.h>

extern const unsigned char rp_shader_flat[];

static void create(rp_quads *quads) {
    glGenVertexArrays(1, &quads->layout);
    glGenBuffers(1, &quads->vertices);
    glGenBuffers(1, &quads->indices);
    glBindVertexArray(quads->layout);
    glBindBuffer(GL_ARRAY_BUFFER, quads->vertices);
    size_t stride = sizeof(rp_quad_corner);
    rp_attribute_point(0, 3, GL_FLOAT, stride, offsetof(rp_quad_corner, position));
    rp_attribute_point(1, 2, GL_FLOAT, stride, offsetof(rp_quad_corner, point));
    rp_attribute_point(2, 4, GL_FLOAT, stride, offsetof(rp_quad_corner, region));
    rp_attribute_point(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(rp_quad_corner, color));
    rp_attribute_point(4, 2, GL_UNSIGNED_BYTE, stride, offsetof(rp_quad_corner, lift));
    uint16_t indices[RP_QUAD_BATCH * 6];
    for (size_t i = 0; i < RP_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + (size_t) "\0\2\1\1\2\3"[i % 6]);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, quads->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

void rp_quads_free(rp_quads *quads) {
    rp_glyphs_destroy(quads->glyphs);
    if (quads->layout) {
        glDeleteVertexArrays(1, &quads->layout);
        glDeleteBuffers(1, &quads->vertices);
        glDeleteBuffers(1, &quads->indices);
    }
}

static bool use_look(const rp_quads *quads, const rp_pass *pass) {
    rp_quad_look look = quads->look;
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define TEXT %d\n#define TEXTURED %d\n#define LIT %d\n#define CUTOUT %d\n"
             "#define HAZY %d\n",
             !!(look.bits & RP_FLAT_TEXT), !!(look.bits & RP_FLAT_TEXTURED),
             !!(look.bits & RP_FLAT_LIT), look.layer == RP_FLAT_CUTOUT, !look.is_clear);
    if (!rp_pass_use(pass, (rp_program_desc){"flat", rp_shader_flat, defines,
                                             .is_lit = look.bits & RP_FLAT_LIT})) {
        return false;
    }
    static const rp_pass_mode_kind modes[] = {[RP_FLAT_CUTOUT] = RP_MODE_OPAQUE,
                                              [RP_FLAT_BLENDED] = RP_MODE_BLENDED,
                                              [RP_FLAT_ON_TOP] = RP_MODE_OVER};
    rp_pass_mode(modes[look.layer]);
    if (look.bits & RP_FLAT_TEXT) {
        rp_texture_bind(0, GL_TEXTURE_2D, rp_glyphs_atlas(quads->glyphs));
    } else if (look.bits & RP_FLAT_TEXTURED) {
        rp_textures_bind(pass->textures, 0,
                         (rp_texture_use){.asset = look.texture,
                                          .is_srgb = true,
                                          .wrap_u = RP_WRAP_CLAMP,
                                          .wrap_v = RP_WRAP_CLAMP,
                                          .is_pixelated = look.bits & RP_FLAT_PIXELATED});
    }
    return true;
}

void rp_quads_flush(rp_quads *quads, const rp_pass *pass) {
    if (quads->count && use_look(quads, pass)) {
        if (!quads->layout) {
            create(quads);
        }
        glBindVertexArray(quads->layout);
        glBindBuffer(GL_ARRAY_BUFFER, quads->vertices);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quads->count * sizeof *quads->corners),
                     quads->corners, GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, (GLsizei)quads->count * 6, GL_UNSIGNED_SHORT, NULL);
    }
    quads->count = 0;
}

rp_quad_corner *rp_quads_add(rp_quads *quads, const rp_pass *pass, rp_quad_look look) {
    const rp_quad_look *old = &quads->look;
    if (quads->count == RP_QUAD_BATCH || look.texture != old->texture || look.bits != old->bits ||
        look.layer != old->layer || look.is_clear != old->is_clear) {
        rp_quads_flush(quads, pass);
        quads->look = look;
    }
    return quads->corners[quads->count++];
}

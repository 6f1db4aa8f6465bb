// Drawing quads with flat.glsl, in as few calls as their looks allow.
#pragma once

#include "render/glyphs.h"
#include "render/pass.h"

enum {
    RP_QUAD_BATCH = 2048,
};

typedef struct rp_quad_look {
    const rp_asset_data *texture;
    uint32_t bits; ///< Of rp_flat_look.
    rp_flat_layer layer;
    bool is_clear; ///< Haze does not hide it.
} rp_quad_look;

/// They are plain vertices and not instances, as a software driver pays dearly for each of those.
typedef struct rp_quad_corner {
    rp_vec3 position;
    rp_vec2 point;  ///< In the texture.
    rp_vec4 region; ///< That a sprite keeps within.
    uint8_t color[4];
    uint8_t lift, weight, unused[2]; ///< A letter is thickened by its weight, of the field's 255.
} rp_quad_corner;

/// A zeroed one is ready.
typedef struct rp_quads {
    GLuint layout, vertices, indices;
    rp_glyphs *glyphs; ///< Needed only for text.
    rp_quad_look look;
    size_t count;
    rp_quad_corner corners[RP_QUAD_BATCH][4];
} rp_quads;

void rp_quads_free(rp_quads *quads);

/// Returns the corners of one more, to be filled in: top left, top right, bottom left, bottom
/// right.
rp_quad_corner *rp_quads_add(rp_quads *quads, const rp_pass *pass, rp_quad_look look);

/// Draws those that wait.
void rp_quads_flush(rp_quads *quads, const rp_pass *pass);

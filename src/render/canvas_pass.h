// Draws a frame's canvas items.
#pragma once

#include "render/glyphs.h"
#include "render/pass.h"

enum {
    RP_CANVAS_BATCH = 1024
};

/// As shaders/canvas.glsl reads it.
typedef struct rp_quad {
    rp_vec4 corners, points, form;
    rp_vec2 edge;
    uint8_t color[4];
} rp_quad;

typedef struct rp_canvas_pass {
    rp_glyphs *glyphs;
    GLuint layout, buffer;
    rp_quad quads[RP_CANVAS_BATCH];
} rp_canvas_pass;

/// Sets up a zeroed pass. Destroy it even after a failure.
rp_status rp_canvas_pass_create(const rp_services *services, rp_canvas_pass *canvas);
void rp_canvas_pass_destroy(rp_canvas_pass *canvas);

/// Draws over what is in the bound framebuffer, which has the frame's size.
void rp_canvas_pass_draw(rp_canvas_pass *canvas, const rp_pass *pass);

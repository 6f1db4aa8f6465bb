// Draws a frame's canvas items.
#pragma once

#include "present/frame.h"
#include "render/glyphs.h"

enum {
    RP_CANVAS_BATCH = 1024
};

/// As shaders/canvas.glsl reads it.
typedef struct rp_quad {
    rp_vec4 corners, points, form;
    uint8_t color[4];
} rp_quad;

typedef struct rp_canvas_pass {
    rp_glyphs *glyphs;
    GLuint program, layout, buffer;
    GLint size_uniform;
    rp_quad quads[RP_CANVAS_BATCH];
    size_t quad_count;
} rp_canvas_pass;

/// Sets up a zeroed pass. Destroy it even after a failure.
rp_status rp_canvas_pass_create(const rp_services *services, rp_canvas_pass *pass);
void rp_canvas_pass_destroy(rp_canvas_pass *pass);

/// Draws over what is in the bound framebuffer, which has the frame's size.
void rp_canvas_pass_draw(rp_canvas_pass *pass, const rp_frame *frame);

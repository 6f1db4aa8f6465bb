// Draws a frame's dots.
#pragma once

#include "present/frame.h"
#include "render/program.h"

typedef struct rp_dot_pass {
    GLuint program, layout, vertices;
} rp_dot_pass;

/// Sets up a zeroed pass. Destroy it even after a failure.
rp_status rp_dot_pass_create(const rp_services *services, rp_dot_pass *pass);
void rp_dot_pass_destroy(rp_dot_pass *pass);

/// Draws into the bound framebuffer, which is `height` pixels high, with the scene's uniforms.
void rp_dot_pass_draw(const rp_dot_pass *pass, const rp_frame *frame, uint32_t height);

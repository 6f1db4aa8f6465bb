// Draws a frame's dots.
#pragma once

#include "render/pass.h"

/// A zeroed one is ready for use.
typedef struct rp_dot_pass {
    GLuint layout, vertices;
} rp_dot_pass;

void rp_dot_pass_destroy(rp_dot_pass *dots);
void rp_dot_pass_draw(rp_dot_pass *dots, const rp_pass *pass);

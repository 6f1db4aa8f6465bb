// Draws the three-dimensional part of a frame: shadows, meshes and sky.
#pragma once

#include "render/dot_pass.h"
#include "render/meshes.h"

typedef struct rp_scene_pass {
    rp_meshes meshes;
    rp_dot_pass dots;
    GLuint mesh_programs[2][2]; ///< By whether it is fast, and whether it has lights.
    GLuint shadow_program, sky_program;
    GLuint uniforms, no_attributes;
    GLuint shadow_map, shadow_framebuffer;
    GLsizei shadow_size; ///< A multiple of RP_SHADOW_GRID, so that shadows do not crawl.
} rp_scene_pass;

/// Sets up a zeroed pass. Destroy it even after a failure.
rp_status rp_scene_pass_create(const rp_services *services, rp_scene_pass *pass);
void rp_scene_pass_destroy(rp_scene_pass *pass);

/// Fills a framebuffer that has colour and depth, and this size. `fast` shades more simply.
void rp_scene_pass_draw(rp_scene_pass *pass, const rp_frame *frame, GLuint framebuffer,
                        uint32_t width, uint32_t height, bool fast);

// Draws the sky, and finds the light that it gives.
#pragma once

#include "render/pass.h"
#include "render/scenery/air.h"
#include "render/scenery/panorama.h"
#include "render/scenery/pass.h"

/// All that shaders/sky.glsl needs for one sky.
typedef struct rp_sky_shading {
    char defines[64];
    rp_vec4 values[6];
    bool is_night;
} rp_sky_shading;

/// A zeroed one has made nothing yet.
typedef struct rp_sky_pass {
    rp_sky_shading shading; ///< For the frame that was last given to rp_sky_pass_light.
    rp_air air;
    GLuint air_texture;
    rp_panorama panoramas[2];
    GLuint cube, framebuffer;
    uint32_t cube_size;
    uint64_t cube_key; ///< Stands for what is in the cube map.
} rp_sky_pass;

void rp_sky_pass_destroy(rp_sky_pass *sky);

/// As rp_scenery_light and rp_scenery_draw_backdrop.
void rp_sky_pass_light(rp_sky_pass *sky, const rp_pass *pass, rp_sky_light *light);
void rp_sky_pass_draw(const rp_sky_pass *sky, const rp_pass *pass);

// sky_light.c

/// Brings the tables up to date, and fills `shading` and all of `light` but its reflections.
void rp_sky_pass_survey(rp_sky_pass *sky, const rp_frame *frame, rp_sky_light *light);

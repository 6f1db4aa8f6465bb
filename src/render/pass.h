// What every pass that draws into the scene is given.
//
// The scene is linear, with 1 for a white face in full sun, and has no upper limit. A fragment
// shader ends with to_target() of shaders/common.glsl, which is right for either kind of target:
// floats that are tone mapped afterwards or, with no bloom, colours for display.
//
// A pass sets what it needs with rp_pass_mode and rp_pass_use, and need restore nothing but the
// framebuffer, with rp_pass_resume. Texture unit 0 is active before and after every call.
#pragma once

#include "present/frame.h"
#include "render/program.h"
#include "render/textures.h"

typedef struct rp_pass {
    const rp_services *services;
    const rp_frame *frame;
    rp_graphics graphics;   ///< In force, which may be less than the frame asks for.
    uint32_t width, height; ///< Of the scene's target, in pixels.
    bool is_direct;         ///< Whether that holds colours for display.
    rp_textures *textures;
    rp_programs *programs;
    struct rp_targets *targets;
    GLuint no_attributes;      ///< A vertex array for shaders that use only gl_VertexID.
    char lighting_defines[96]; ///< What shaders/lighting.glsl needs for this frame.
} rp_pass;

typedef enum rp_pass_mode_kind {
    RP_MODE_OPAQUE,  ///< Tests and writes depth, and replaces the colour.
    RP_MODE_BLENDED, ///< Only tests depth. Blends premultiplied colour, so an alpha of 0 adds.
    RP_MODE_OVER,    ///< Blends likewise, whatever the depth.
    RP_MODE_REPLACE, ///< Replaces the colour, whatever the depth.
} rp_pass_mode_kind;

/// Also turns off the culling of faces.
void rp_pass_mode(rp_pass_mode_kind mode);

/// Puts a program in use, compiling it the first time, and returns it. The renderer owns it. If the
/// result is 0, draw nothing: the failure is reported, and the frame fails.
GLuint rp_pass_use(const rp_pass *pass, rp_program_desc desc);

/// Draws one triangle that covers the viewport. See screen_corner() in shaders/common.glsl.
void rp_pass_cover(const rp_pass *pass);

/// Makes scene_distance() and scene_position() of shaders/common.glsl work, with the depth that has
/// been drawn by the first call in this frame. That call copies the whole depth buffer.
void rp_pass_depth(const rp_pass *pass);

/// Binds the scene's framebuffer and viewport again, after drawing elsewhere.
void rp_pass_resume(const rp_pass *pass);

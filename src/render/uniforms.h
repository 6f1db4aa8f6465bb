// The uniform block that every shader has.
#pragma once

#include "base/vectors.h"
#include "render/pass.h"
#include "render/scenery/pass.h"

/// Bound, and all zero: WebGL refuses any draw before that, even one that reads none of it.
GLuint rp_uniforms_create(void);

/// Fills `buffer` as scene_block of shaders/common.glsl, and binds it.
void rp_uniforms_upload(GLuint buffer, const rp_pass *pass, const rp_sky_light *sky);

/// The linear colour of a light, times its intensity.
rp_vec3 rp_light_power(const rp_frame_light *light);

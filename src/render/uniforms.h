// The uniform block that every shader has.
#pragma once

#include "render/pass.h"
#include "render/scenery/pass.h"

/// Fills `buffer` as scene_block of shaders/common.glsl, and binds it.
void rp_uniforms_upload(GLuint buffer, const rp_pass *pass, const rp_sky_light *sky);

/// The linear colour of a light, times its intensity.
rp_vec3 rp_light_power(const rp_frame_light *light);

static inline rp_vec4 rp_vec3_extend(rp_vec3 v, float w) {
    return (rp_vec4){v.x, v.y, v.z, w};
}

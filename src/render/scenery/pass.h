// Draws a frame's scenery: the sky and its light, decals, fog volumes and particles.
#pragma once

#include "present/frame.h"

#include "render/gl.h"

struct rp_pass;
typedef struct rp_scenery_pass rp_scenery_pass;

/// What the sky gives to surfaces. Colours are linear, and a white matt surface under a sky of
/// colour c shows c.
typedef struct rp_sky_light {
    /// What a white matt surface with the normal n shows is the sum of these, times
    /// 1, n.x, n.y, n.z, n.x n.y, n.y n.z, n.z n.x, n.x n.x - n.z n.z and n.y n.y. The first four
    /// alone are a fair guess if a third of the last is added to the first.
    rp_vec4 irradiance[9];
    GLuint reflections; ///< A cube map, to be read at the level roughness * last_level.
    float last_level;
    float reflection_gain; ///< Multiplies what is read from it.
    /// At the distance d along `ray`, with t = d * haze.w, a colour c is seen as
    /// mix(c, air, haze_limit * t * t / (1 + t * t)), where
    /// air = mix(haze.xyz, glow.xyz, glow.w * pow(max(dot(ray, towards_glow), 0), 8)).
    rp_vec4 haze, glow;
    rp_vec3 towards_glow;
    float haze_limit;
} rp_sky_light;

/// Null on failure. Programs and textures are made when they are first needed.
rp_scenery_pass *rp_scenery_pass_create(const rp_services *services);

/// Null is ignored.
void rp_scenery_pass_destroy(rp_scenery_pass *scenery);

/// Call first in each frame. If the sky has changed this draws into the cube map, which leaves
/// another framebuffer and viewport bound. Of the pass, it needs no targets or uniforms.
rp_status rp_scenery_light(rp_scenery_pass *scenery, const struct rp_pass *pass,
                           rp_sky_light *light);

/// Whether the decals or the effects will read the depth of what is opaque.
bool rp_scenery_needs_depth(const rp_frame *frame);

/// These follow what is opaque, in this order. What is transparent goes before the effects.
rp_status rp_scenery_draw_backdrop(rp_scenery_pass *scenery, const struct rp_pass *pass);
rp_status rp_scenery_draw_decals(rp_scenery_pass *scenery, const struct rp_pass *pass);

/// Fog volumes and particles.
rp_status rp_scenery_draw_effects(rp_scenery_pass *scenery, const struct rp_pass *pass);

// Gives shaders/lighting.glsl a frame's lights, and the places of their shadows.
#pragma once

#include "render/shadows.h"

/// A zeroed one is ready for use.
typedef struct rp_lights {
    GLuint uniforms, cluster_map;
    struct rp_clusters *clusters;
} rp_lights;

void rp_lights_destroy(const rp_allocator *allocator, rp_lights *lights);

/// Also sets the pass's lighting defines.
rp_status rp_lights_upload(rp_lights *lights, rp_pass *pass, const rp_shadows *shadows,
                           bool has_reflections);

// The shadow map: one layer for each cascade of the sun, then one for each spot light.
#pragma once

#include "render/pass.h"

enum {
    RP_MAX_CASCADES = 3,
    RP_MAX_SHADOW_LAYERS = RP_MAX_CASCADES + RP_MAX_SPOT_SHADOWS,
};

/// A zeroed one is ready for use.
typedef struct rp_shadows {
    GLuint map, framebuffer;
    uint32_t size, capacity; ///< Texels on a side, and layers.
    rp_view views[RP_MAX_SHADOW_LAYERS];
    uint32_t cascade_count, view_count; ///< The widest cascade is first.
} rp_shadows;

void rp_shadows_destroy(rp_shadows *shadows);

/// Chooses the views for a frame, makes room for them, and binds the map for shaders.
void rp_shadows_plan(rp_shadows *shadows, const rp_pass *pass);

/// Clears a view's layer, and has draws go to it.
void rp_shadows_begin(const rp_shadows *shadows, uint32_t view);

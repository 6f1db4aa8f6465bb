// How much work a picture gets. None of it can change a hash.
#pragma once

#include "reprise/base.h"

typedef enum rp_quality {
    RP_QUALITY_LOW,
    RP_QUALITY_MEDIUM,
    RP_QUALITY_HIGH,
    RP_QUALITY_ULTRA,
} rp_quality;

/// Of one cost.
typedef enum rp_tier {
    RP_TIER_OFF,
    RP_TIER_LOW,
    RP_TIER_MEDIUM,
    RP_TIER_HIGH,
} rp_tier;

typedef struct rp_graphics {
    rp_quality preset; ///< That the tiers were last reset to.
    rp_tier shadows, anti_aliasing, bloom, reflections;
    rp_tier effects;     ///< Particles, decals and fog volumes.
    uint32_t anisotropy; ///< 1, 2, 4, 8 or 16.
    float render_scale;  ///< Of the scene's width and height, 0.25 to 1. The canvas keeps its size.
    bool adaptive;       ///< A window does less than this while frames take too long.
    uint32_t texture_budget_mb; ///< Beyond it, textures lose detail. 0 is no limit.
} rp_graphics;

/// Every tier as the preset has it.
RP_API rp_graphics rp_graphics_preset(rp_quality preset);

// The quality presets.
#include "reprise/graphics.h"

rp_graphics rp_graphics_preset(rp_quality preset) {
    static const rp_graphics presets[] = {
        [RP_QUALITY_LOW] = {.shadows = RP_TIER_LOW, .effects = RP_TIER_LOW, .anisotropy = 1},
        [RP_QUALITY_MEDIUM] = {.shadows = RP_TIER_MEDIUM,
                               .anti_aliasing = RP_TIER_LOW,
                               .bloom = RP_TIER_LOW,
                               .reflections = RP_TIER_LOW,
                               .effects = RP_TIER_MEDIUM,
                               .anisotropy = 2},
        [RP_QUALITY_HIGH] = {.shadows = RP_TIER_HIGH,
                             .anti_aliasing = RP_TIER_MEDIUM,
                             .bloom = RP_TIER_MEDIUM,
                             .reflections = RP_TIER_MEDIUM,
                             .effects = RP_TIER_HIGH,
                             .anisotropy = 8},
        [RP_QUALITY_ULTRA] = {.shadows = RP_TIER_HIGH,
                              .anti_aliasing = RP_TIER_HIGH,
                              .bloom = RP_TIER_HIGH,
                              .reflections = RP_TIER_HIGH,
                              .effects = RP_TIER_HIGH,
                              .anisotropy = 16},
    };
    if ((unsigned)preset >= RP_COUNT(presets)) {
        preset = RP_QUALITY_HIGH;
    }
    rp_graphics graphics = presets[preset];
    graphics.preset = preset;
    graphics.render_scale = 1;
    graphics.adaptive = true;
    return graphics;
}

// Chooses a quality that keeps a window playable.
#include "render/governor.h"

#define SLOW_SECONDS 0.030
#define QUICK_SECONDS 0.007

enum {
    SLOW_RUN = 4, ///< A single slow frame may only have been a shader being compiled.
    QUICK_RUN = 60,
    MAX_DOUBLINGS = 8,
};

void rp_governor_observe(rp_governor *governor, double seconds) {
    governor->slow_frames = seconds > SLOW_SECONDS ? governor->slow_frames + 1 : 0;
    governor->quick_frames = seconds < QUICK_SECONDS ? governor->quick_frames + 1 : 0;
    if (governor->slow_frames >= SLOW_RUN) {
        governor->slow_frames = 0;
        governor->quality += governor->quality + 1 < RP_EFFORT_COUNT;
    }
    // Each rise needs a run twice as long as the last, or two qualities could take turns for ever.
    if (governor->quick_frames >= QUICK_RUN << governor->rises) {
        governor->quick_frames = 0;
        if (governor->quality > RP_EFFORT_FULL) {
            governor->quality--;
            governor->rises += governor->rises < MAX_DOUBLINGS;
        }
    }
}

static rp_tier lower(rp_tier tier, rp_tier ceiling) {
    return (unsigned)tier < (unsigned)ceiling ? tier : ceiling;
}

rp_graphics rp_effort_apply(rp_effort effort, rp_graphics graphics) {
    static const struct {
        rp_quality preset;
        float scale;
    } ceilings[RP_EFFORT_COUNT] = {{RP_QUALITY_ULTRA, 1},
                                   {RP_QUALITY_MEDIUM, 1},
                                   {RP_QUALITY_LOW, 1},
                                   {RP_QUALITY_LOW, 2.0f / 3},
                                   {RP_QUALITY_LOW, 0.5f}};
    effort = graphics.adaptive ? effort : RP_EFFORT_FULL;
    rp_graphics most = rp_graphics_preset(ceilings[effort].preset);
    graphics.shadows = lower(graphics.shadows, most.shadows);
    graphics.anti_aliasing = lower(graphics.anti_aliasing, most.anti_aliasing);
    graphics.bloom = lower(graphics.bloom, most.bloom);
    graphics.reflections = lower(graphics.reflections, most.reflections);
    graphics.effects = lower(graphics.effects, most.effects);
    graphics.anisotropy = RP_MIN(RP_MAX(graphics.anisotropy, 1), most.anisotropy);
    float scale = graphics.render_scale > 0 ? RP_MAX(graphics.render_scale, 0.25f) : 1;
    graphics.render_scale = RP_MIN(scale, ceilings[effort].scale);
    return graphics;
}

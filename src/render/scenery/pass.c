// Draws a frame's scenery.
#include "render/scenery/pass.h"

#include "base/report.h"

struct rp_scenery_pass {
    rp_services services;
};

rp_scenery_pass *rp_scenery_pass_create(const rp_services *services) {
    rp_scenery_pass *scenery = RP_NEW(&services->allocator, rp_scenery_pass);
    if (!scenery) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    scenery->services = *services;
    return scenery;
}

void rp_scenery_pass_destroy(rp_scenery_pass *scenery) {
    if (scenery) {
        rp_allocator allocator = scenery->services.allocator;
        rp_free(&allocator, scenery);
    }
}

rp_status rp_scenery_light(rp_scenery_pass *scenery, const struct rp_pass *pass,
                           rp_sky_light *light) {
    (void)scenery, (void)pass;
    *light =
        (rp_sky_light){.irradiance = {{0.28f, 0.3f, 0.32f, 0}, {0}, {-0.02f, 0.03f, 0.12f, 0}}};
    return RP_OK;
}

bool rp_scenery_needs_depth(const rp_frame *frame) {
    (void)frame;
    return false;
}

rp_status rp_scenery_draw_backdrop(rp_scenery_pass *scenery, const struct rp_pass *pass) {
    (void)scenery, (void)pass;
    return RP_OK;
}

rp_status rp_scenery_draw_decals(rp_scenery_pass *scenery, const struct rp_pass *pass) {
    (void)scenery, (void)pass;
    return RP_OK;
}

rp_status rp_scenery_draw_effects(rp_scenery_pass *scenery, const struct rp_pass *pass) {
    (void)scenery, (void)pass;
    return RP_OK;
}

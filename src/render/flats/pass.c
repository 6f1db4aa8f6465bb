// Drawing a frame's sprites, world text and debug lines.
#include "render/flats/pass.h"

#include "base/memory.h"
#include "base/report.h"

struct rp_flats_pass {
    rp_services services;
};

rp_flats_pass *rp_flats_pass_create(const rp_services *services) {
    rp_flats_pass *flats = RP_NEW(&services->allocator, rp_flats_pass);
    if (!flats) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    flats->services = *services;
    return flats;
}

void rp_flats_pass_destroy(rp_flats_pass *flats) {
    if (flats) {
        rp_allocator allocator = flats->services.allocator;
        rp_free(&allocator, flats);
    }
}

void rp_flats_draw(rp_flats_pass *flats, const struct rp_pass *pass) {
    (void)flats, (void)pass;
}

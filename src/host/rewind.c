// A ring of checkpoints.
#include "host/rewind.h"

#include "base/report.h"
#include "world/engine.h"

static rp_checkpoint **place_of(const rp_rewind *rewind, size_t age_order) {
    return &rewind->ring[(rewind->oldest + age_order) % rewind->capacity];
}

static void forget_oldest(rp_rewind *rewind) {
    rp_checkpoint_destroy(*place_of(rewind, 0));
    rewind->oldest = (rewind->oldest + 1) % rewind->capacity;
    rewind->count--;
}

rp_status rp_rewind_init(rp_rewind *rewind, rp_world *world, size_t ticks, size_t byte_limit) {
    const rp_services *services = rp_world_services(world);
    *rewind = (rp_rewind){.world = world, .capacity = ticks + 1, .byte_limit = byte_limit};
    rewind->ring = rp_allocate_zeroed(&services->allocator, rewind->capacity, sizeof *rewind->ring);
    return rewind->ring ? RP_OK : rp_report_out_of_memory(services);
}

void rp_rewind_free(rp_rewind *rewind) {
    while (rewind->count > 0) {
        forget_oldest(rewind);
    }
    if (rewind->world) {
        rp_free(&rp_world_services(rewind->world)->allocator, rewind->ring);
    }
}

rp_status rp_rewind_keep(rp_rewind *rewind) {
    if (rewind->count == rewind->capacity) {
        forget_oldest(rewind);
    }
    rp_checkpoint *present = rp_world_checkpoint(rewind->world);
    if (!present) {
        return RP_OUT_OF_MEMORY;
    }
    *place_of(rewind, rewind->count++) = present;
    while (rewind->count > 1 && rp_world_checkpoint_bytes(rewind->world) > rewind->byte_limit) {
        forget_oldest(rewind);
    }
    return RP_OK;
}

rp_status rp_rewind_go_back(rp_rewind *rewind, size_t ticks) {
    for (; ticks > 0 && rewind->count > 1; ticks--) {
        rp_checkpoint_destroy(*place_of(rewind, --rewind->count));
    }
    return rewind->count > 0 ? rp_world_restore(rewind->world, *place_of(rewind, rewind->count - 1))
                             : RP_OK;
}

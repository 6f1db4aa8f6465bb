// A ring of checkpoints.
#include "host/rewind.h"

#include "base/report.h"
#include "world/archive.h"
#include "world/engine.h"

static const rp_allocator *allocator_of(const rp_rewind *rewind) {
    return &rp_world_services(rewind->world)->allocator;
}

static rp_moment *place_of(const rp_rewind *rewind, size_t age_order) {
    RP_ASSUME(rewind->capacity > 0);
    return &rewind->ring[(rewind->oldest + age_order) % rewind->capacity];
}

static size_t bytes_of(const rp_era *era) {
    return rp_world_checkpoint_bytes(era->world) + rp_world_own_bytes(era->world) +
           era->authored.capacity;
}

static void recount(rp_rewind *rewind, rp_era *era) {
    rewind->era_bytes -= era->bytes;
    era->bytes = era->checkpoints > 0 ? bytes_of(era) : 0;
    rewind->era_bytes += era->bytes;
}

static void forget(rp_rewind *rewind, rp_moment moment) {
    rp_checkpoint_destroy(moment.checkpoint);
    rp_era *era = moment.era;
    if (!era) {
        return;
    }
    era->checkpoints--;
    recount(rewind, era);
    if (era->checkpoints == 0) {
        rp_buffer_free(&era->authored);
        rp_world_destroy(era->world);
        rp_free(allocator_of(rewind), era);
    }
}

static void forget_oldest(rp_rewind *rewind) {
    forget(rewind, *place_of(rewind, 0));
    rewind->oldest = (rewind->oldest + 1) % rewind->capacity;
    rewind->count--;
}

static void forget_newest(rp_rewind *rewind) {
    forget(rewind, *place_of(rewind, --rewind->count));
}

static void keep_within_bytes(rp_rewind *rewind) {
    while (rewind->count > 1 &&
           rp_world_checkpoint_bytes(rewind->world) + rewind->era_bytes > rewind->byte_limit) {
        forget_oldest(rewind);
    }
}

rp_status rp_rewind_init(rp_rewind *rewind, rp_world *world, size_t ticks, size_t byte_limit) {
    const rp_services *services = rp_world_services(world);
    rp_moment *ring = rp_allocate_zeroed(&services->allocator, ticks + 1, sizeof *ring);
    if (!ring) {
        return rp_report_out_of_memory(services);
    }
    while (rewind->count > ticks + 1) {
        forget_oldest(rewind);
    }
    for (size_t i = 0; i < rewind->count; i++) {
        ring[i] = *place_of(rewind, i);
    }
    rp_free(&services->allocator, rewind->ring);
    *rewind = (rp_rewind){.world = world,
                          .ring = ring,
                          .capacity = ticks + 1,
                          .count = rewind->count,
                          .byte_limit = byte_limit,
                          .era_bytes = rewind->era_bytes};
    keep_within_bytes(rewind);
    return RP_OK;
}

void rp_rewind_free(rp_rewind *rewind) {
    while (rewind->count > 0) {
        forget_oldest(rewind);
    }
    if (rewind->world) {
        rp_free(allocator_of(rewind), rewind->ring);
    }
    *rewind = (rp_rewind){0};
}

rp_status rp_rewind_keep(rp_rewind *rewind) {
    if (rewind->count == rewind->capacity) {
        forget_oldest(rewind);
    }
    rp_checkpoint *present = rp_world_checkpoint(rewind->world);
    if (!present) {
        return RP_OUT_OF_MEMORY;
    }
    *place_of(rewind, rewind->count++) = (rp_moment){.checkpoint = present};
    keep_within_bytes(rewind);
    return RP_OK;
}

rp_status rp_rewind_go_back(rp_rewind *rewind, size_t ticks, const rp_era **era) {
    *era = NULL;
    for (; ticks > 0 && rewind->count > 1; ticks--) {
        forget_newest(rewind);
    }
    if (rewind->count == 0) {
        return RP_OK;
    }
    const rp_moment *moment = place_of(rewind, rewind->count - 1);
    *era = moment->era;
    return rp_world_restore(moment->era ? moment->era->world : rewind->world, moment->checkpoint);
}

rp_status rp_rewind_amend(rp_rewind *rewind) {
    forget_newest(rewind);
    return rp_rewind_keep(rewind);
}

// How many of the newest checkpoints are of the running world.
static size_t count_own(const rp_rewind *rewind) {
    size_t own = 0;
    while (own < rewind->count && !place_of(rewind, rewind->count - 1 - own)->era) {
        own++;
    }
    return own;
}

static bool close_era(rp_rewind *rewind, size_t own, rp_buffer *authored) {
    rp_era *era = RP_NEW(allocator_of(rewind), rp_era);
    if (!era || rp_world_archive(rewind->world) != RP_OK) {
        rp_free(allocator_of(rewind), era);
        return false;
    }
    *era = (rp_era){.world = rewind->world, .authored = *authored, .checkpoints = own};
    *authored = (rp_buffer){.allocator = authored->allocator};
    recount(rewind, era);
    for (size_t i = rewind->count - own; i < rewind->count; i++) {
        place_of(rewind, i)->era = era;
    }
    return true;
}

// The moments of an era stand together.
static rp_status follow_renames(rp_rewind *rewind) {
    const rp_era *done = NULL;
    for (size_t i = 0; i < rewind->count; i++) {
        rp_era *era = place_of(rewind, i)->era;
        if (era && era != done) {
            RP_TRY(rp_archive_follow_renames(era->world, &era->authored, rewind->world));
            recount(rewind, era);
            done = era;
        }
    }
    return RP_OK;
}

rp_status rp_rewind_begin_era(rp_rewind *rewind, rp_world *next, rp_buffer *authored) {
    bool has_present = rewind->count > 0;
    if (has_present) {
        forget_newest(rewind);
    }
    size_t own = count_own(rewind);
    bool is_kept = own == 0 || close_era(rewind, own, authored);
    rewind->world = next;
    if (!is_kept || follow_renames(rewind) != RP_OK) {
        while (rewind->count > 0) {
            forget_oldest(rewind);
        }
    }
    return has_present ? rp_rewind_keep(rewind) : RP_OK;
}

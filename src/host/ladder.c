// Keeping and thinning checkpoints.
#include "host/ladder.h"

#include "base/report.h"
#include "host/state.h"
#include "world/engine.h"

enum {
    MOST_RUNGS = 512
};

// Of the first rung at or after `tick`.
static size_t index_of(const rp_ladder *ladder, uint64_t tick) {
    return rp_find_tick(ladder->rungs.items, ladder->rungs.count, sizeof(rp_rung), tick);
}

// Losing a rung leaves a gap to run through. Weighed like this, gaps grow with the square root of
// their distance from the focus.
static double worth_of(const rp_ladder *ladder, size_t index, uint64_t focus) {
    const rp_rung *rung = &ladder->rungs.items[index];
    uint64_t next = index + 1 < ladder->rungs.count ? rung[1].tick : RP_MAX(focus, rung->tick + 1);
    double gap = (double)(next - rung[-1].tick);
    return gap * gap / (double)(1 + RP_MAX(focus, rung->tick) - RP_MIN(focus, rung->tick));
}

static void thin_out(rp_ladder *ladder, uint64_t focus) {
    size_t least = 1;
    double least_worth = worth_of(ladder, least, focus);
    for (size_t i = 2; i < ladder->rungs.count; i++) {
        double worth = worth_of(ladder, i, focus);
        least = worth < least_worth ? i : least;
        least_worth = RP_MIN(worth, least_worth);
    }
    rp_rung *rung = &ladder->rungs.items[least];
    rp_checkpoint_destroy(rung->checkpoint);
    memmove(rung, rung + 1, (--ladder->rungs.count - least) * sizeof *rung);
}

rp_status rp_ladder_keep(rp_ladder *ladder, uint64_t tick, uint64_t focus) {
    const rp_services *services = rp_world_services(ladder->world);
    size_t at = index_of(ladder, tick);
    if (at < ladder->rungs.count && ladder->rungs.items[at].tick == tick) {
        return RP_OK;
    }
    if (!RP_ARRAY_RESERVE(&services->allocator, &ladder->rungs, ladder->rungs.count + 1)) {
        return rp_report_out_of_memory(services);
    }
    rp_checkpoint *checkpoint = rp_world_checkpoint(ladder->world);
    RP_TRY(checkpoint ? RP_OK : RP_OUT_OF_MEMORY);
    RP_ARRAY_INSERT(&ladder->rungs, at, (rp_rung){tick, checkpoint});
    while (ladder->rungs.count > MOST_RUNGS ||
           (ladder->rungs.count > 2 &&
            rp_world_checkpoint_bytes(ladder->world) > ladder->byte_limit)) {
        thin_out(ladder, focus);
    }
    return RP_OK;
}

const rp_rung *rp_ladder_find(const rp_ladder *ladder, uint64_t tick) {
    size_t after = index_of(ladder, tick + 1);
    return after > 0 ? &ladder->rungs.items[after - 1] : NULL;
}

void rp_ladder_cut(rp_ladder *ladder, uint64_t tick) {
    for (size_t kept = index_of(ladder, tick); ladder->rungs.count > kept;) {
        rp_checkpoint_destroy(ladder->rungs.items[--ladder->rungs.count].checkpoint);
    }
}

void rp_ladder_free(rp_ladder *ladder) {
    if (ladder->world) {
        rp_ladder_cut(ladder, 0);
        RP_ARRAY_FREE(&rp_world_services(ladder->world)->allocator, &ladder->rungs);
    }
}

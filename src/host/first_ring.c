// Running the first ticks of a partitioned scene behind the loading bar. They are ordinary ticks
// with no input, of which none is postponed, so a run with no window has the same ones.
#include "host/state.h"
#include "host/supply.h"
#include "host/timeline.h"
#include "reprise/stream.h"

enum {
    // A focus that never stands still may keep the ring from ever being whole.
    MOST_TICKS = 3600
};

static bool is_warming_up(const rp_host *host) {
    return rp_stream_is_warming_up(host->world) &&
           !RP_GET_RESOURCE(host->world, rp_result)->is_over;
}

void rp_host_begin_first_ring(rp_host *host) {
    rp_first_ring *ring = &host->lifecycle.first_ring;
    bool is_reviewing = host->timeline && rp_timeline_describe(host).follows;
    *ring = (rp_first_ring){.is_coming = rp_host_follows_lifecycle(host) && !is_reviewing &&
                                         is_warming_up(host)};
    if (!ring->is_coming) {
        rp_supply_keep_all(rp_supply_of(host->world), false);
    }
}

// The player can neither rewind into a world that is half there, nor see it arrive.
static rp_status finish(rp_host *host) {
    host->lifecycle.first_ring.is_coming = false;
    host->lifecycle.first_ring.progress = 1;
    rp_supply_keep_all(rp_supply_of(host->world), false);
    rp_host_change_pace(host);
    rp_rewind_free(&host->rewind);
    rp_host_free_retrace(host);
    RP_TRY(rp_host_limit_rewind(host));
    return rp_presenter_cut(host->presenter);
}

rp_status rp_host_step_first_ring(rp_host *host) {
    rp_first_ring *ring = &host->lifecycle.first_ring;
    RP_TRY(host->lifecycle.shows_preview ? rp_host_preview(host) : rp_host_step(host));
    // Only the end may make it 1.
    ring->progress = RP_MAX(ring->progress, 0.99f * rp_stream_status(host->world).progress);
    return ++ring->ticks < MOST_TICKS && is_warming_up(host) ? RP_OK : finish(host);
}

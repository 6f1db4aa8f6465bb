// The door through which layers enter a run: before each tick, a host finds out whether those that
// are due have been read, and journals whatever a faster or a better disk would have done
// otherwise.
#pragma once

#include "assets/data.h"
#include "host/frontend.h"
#include "host/journal.h"

/// Start one zeroed.
typedef struct rp_arrivals {
    bool has_renderer;       ///< That says what it has uploaded.
    uint64_t uploaded_frame; ///< The latest that it has said so of.
    bool differs;            ///< A replay has met a layer that is not the recorded one.
    RP_ARRAY(rp_coming_asset) coming;
} rp_arrivals;

/// Call for each new simulation, before it asks for a layer.
void rp_host_prepare_supply(const rp_host *host);

/// Whether the next tick would wait for no read.
bool rp_host_layers_are_read(const rp_host *host);

/// Waits for what the next tick needs, or postpones it, and adds to the host's journal.
rp_status rp_host_await_layers(rp_host *host);

/// In a replay: waits for what `journal` neither postpones nor fails, and reports any that is not
/// as it was recorded.
void rp_host_await_recorded_layers(rp_host *host, rp_journal journal);

/// The assets of the layers that have been read, for the next frame to have coming.
/// Valid until the next tick.
const rp_coming_asset *rp_host_coming_assets(rp_host *host, size_t *count);

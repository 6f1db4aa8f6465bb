// The player's own controls: the document "input", laid over the project's configs/input.json.
#pragma once

#include "host/bindings.h"
#include "host/frontend.h"

/// A zeroed one has none.
typedef struct rp_player_bindings {
    rp_bindings bindings; ///< Shares all that the player left alone with the project's.
    uint64_t hash;        ///< Of the document that they came from. 0 for none.
    bool is_stale;        ///< The project has been replaced, and the devices follow the new one.
} rp_player_bindings;

/// Binds the host's devices anew if the player's document or the project has changed.
rp_status rp_host_follow_bindings(rp_host *host);

/// Those that the devices have.
const rp_bindings *rp_host_bindings(const rp_host *host);

// What a host and the frame hooks tell each other about the run.
#pragma once

#include "reprise/run.h"

enum {
    RP_MOST_RUN_REQUESTS = 8 ///< In one frame.
};

struct rp_run {
    // From the host.
    rp_run_state state;
    double seconds_in_state; ///< Real ones.
    uint32_t player;
    bool shows_options; ///< The hooks may end this.

    // From the hooks, during one frame.
    bool game_draws_options;
    rp_run_request requests[RP_MOST_RUN_REQUESTS];
    uint32_t request_count;
};

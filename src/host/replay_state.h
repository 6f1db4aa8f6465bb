// What replaying.c and replay_check.c share.
#pragma once

#include "host/state.h"
#include "host/witness.h"

/// How a stretch is played.
typedef enum rp_fidelity {
    RP_ON_ITS_OWN_CODE, ///< Every hash must be the recorded one.
    RP_ON_CHANGED_CODE, ///< The project's code has replaced its own, and is compared with that.
    RP_ON_OTHER_CODE,   ///< Its own is gone. The project's fills the time between keyframes.
} rp_fidelity;

typedef struct rp_replaying {
    const rp_recording *recording;
    const rp_project *project; ///< The one given. The host's is the one that runs.
    rp_replay_review *review, own_review;
    bool is_changed;         ///< No stretch was made with the project's code.
    uint64_t replaced_rules; ///< If so, those that it stands in for.

    const rp_stretch *stretch; ///< Of the next tick, until that has been checked.
    rp_fidelity fidelity;
    rp_rules *kept;         ///< The code of the host's simulation, unless that is the project's.
    uint64_t furthest_tick; ///< So that no tick counts twice after a rewind.

    // For changed code.
    rp_witness witness;
    bool hashes_tell;     ///< No layout is known to have changed, so other hash is other outcome.
    uint64_t agreed_tick; ///< The latest that was found to be as recorded.
    bool has_warned_of_layouts;
    char notice[96];
} rp_replaying;

/// Checks the world that has just been loaded from a keyframe.
void rp_replay_check_keyframe(rp_host *host);

/// Checks the tick that has just run. False if there is nothing to check it against.
bool rp_replay_check_tick(rp_host *host);

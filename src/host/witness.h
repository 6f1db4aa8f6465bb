// The recorded world at any tick, made again by the code that made the recording.
#pragma once

#include "host/kept_rules.h"
#include "host/replaying.h"

/// Fill in the first members and zero the rest. Nothing is built or run before it is asked for.
typedef struct rp_witness {
    const rp_recording *recording;
    const char *folder;    ///< Where the code is, or was kept. May be null.
    bool tries_other_code; ///< Failing that, the folder's, which may well give the same hashes.
    uint32_t threads;

    const rp_stretch *stretch; ///< The last that was asked about.
    rp_rules *rules;
    rp_project *stand_in;
    rp_host *host;
    rp_replay_review review;
    bool has_failed; ///< In that stretch.
} rp_witness;

/// The world as running up to `tick` left it, before any reload there. `tick` is after the first.
/// Null if the code is not at hand, or does not give the recorded hashes. The world lasts until
/// the next call, and asking for the next tick costs one tick.
rp_world *rp_witness_world(rp_witness *witness, uint64_t tick);

void rp_witness_free(rp_witness *witness);

// Checkpoints of a whole run: dense around the tick that is being looked at, and ever sparser away
// from it, within a limit of memory.
#pragma once

#include "base/array.h"
#include "reprise/checkpoint.h"

typedef struct rp_rung {
    uint64_t tick;
    rp_checkpoint *checkpoint;
} rp_rung;

/// Start one with its world and its limit.
typedef struct rp_ladder {
    rp_world *world;
    size_t byte_limit;
    RP_ARRAY(rp_rung) rungs; ///< In order. The first is never thinned out.
} rp_ladder;

/// Keeps the world as it is at `tick`, and makes room by thinning out what is far from `focus`.
rp_status rp_ladder_keep(rp_ladder *ladder, uint64_t tick, uint64_t focus);

/// The latest at or before `tick`. Null if there is none.
const rp_rung *rp_ladder_find(const rp_ladder *ladder, uint64_t tick);

/// Drops those from `tick` on.
void rp_ladder_cut(rp_ladder *ladder, uint64_t tick);

/// Call while the world still exists.
void rp_ladder_free(rp_ladder *ladder);

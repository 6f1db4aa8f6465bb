// An author's edits: the difference between two starting states, applied to a game under way.
#pragma once

#include "base/buffer.h"

/// A starting state, from rp_state_write on a world that has loaded its scene and run no tick.
typedef struct rp_authored {
    const rp_buffer *state;
    const rp_world *world; ///< One with the types that the state was written from.
} rp_authored;

/// Changes in `world` whatever differs between `before` and `after`: actors, by id, with their
/// parents and components, and resources, each field by field. All else stays, and so does a field
/// of which only the default changed. `after` is of the world's own types. On failure the world
/// has some of the edits.
rp_status rp_world_apply_edits(rp_world *world, rp_authored before, const rp_buffer *after);

// The recent past: a checkpoint for each tick, within limits of time and memory.
//
// A reload gives the game another world. The old one stays as an era, for as long as the ring has
// checkpoints of it, and a state is migrated only when the player rewinds to it.
#pragma once

#include "base/buffer.h"
#include "reprise/checkpoint.h"

typedef struct rp_era {
    rp_world *world;    ///< An archive.
    rp_buffer authored; ///< The starting state that the project's files gave in its time.
    size_t checkpoints, bytes;
} rp_era;

typedef struct rp_moment {
    rp_checkpoint *checkpoint;
    rp_era *era; ///< Null if it is of the running world.
} rp_moment;

typedef struct rp_rewind {
    rp_world *world;
    rp_moment *ring;
    size_t capacity, oldest, count; ///< The newest is the present.
    size_t byte_limit, era_bytes;
} rp_rewind;

/// Will keep the present and up to `ticks` before it. Call it on a zeroed one, or again to change
/// the limits.
rp_status rp_rewind_init(rp_rewind *rewind, rp_world *world, size_t ticks, size_t byte_limit);

/// Call before destroying the world. Leaves it zeroed, and ignores one that is.
void rp_rewind_free(rp_rewind *rewind);

/// Keeps the present. Call after each tick.
rp_status rp_rewind_keep(rp_rewind *rewind);

/// Takes the world back by `ticks`, or as far as it can go. If that is in an era, it is the era's
/// world that goes back, and `*era` is set: bring its state over, and call rp_rewind_amend.
rp_status rp_rewind_go_back(rp_rewind *rewind, size_t ticks, const rp_era **era);

/// Keeps the world as it is, in the place of the present.
rp_status rp_rewind_amend(rp_rewind *rewind);

/// Goes on in the world `next`, whose state is the present. Call just before destroying the old
/// world's simulation. It may take the bytes of `authored`. If memory runs out, the past is lost.
rp_status rp_rewind_begin_era(rp_rewind *rewind, rp_world *next, rp_buffer *authored);

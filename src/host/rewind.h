// The recent past: a checkpoint for each tick, within limits of time and memory.
#pragma once

#include "reprise/checkpoint.h"

typedef struct rp_rewind {
    rp_world *world;
    rp_checkpoint **ring;
    size_t capacity, oldest, count; ///< The newest is the present.
    size_t byte_limit;
} rp_rewind;

/// Will keep the present and up to `ticks` before it.
rp_status rp_rewind_init(rp_rewind *rewind, rp_world *world, size_t ticks, size_t byte_limit);

/// Call before destroying the world. A zeroed one is ignored.
void rp_rewind_free(rp_rewind *rewind);

/// Keeps the present. Call after each tick.
rp_status rp_rewind_keep(rp_rewind *rewind);

/// Takes the world back by `ticks`, or as far as it can go.
rp_status rp_rewind_go_back(rp_rewind *rewind, size_t ticks);

// Memory for Lua, which makes and frees small blocks all the time. Those are kept for their size
// once freed, so that a steady tick asks the allocator for nothing.
#pragma once

#include "base/arena.h"

enum {
    RP_POOL_GRAIN = 16,
    RP_POOL_SIZES = 32,
};

/// Start one with its arena's allocator.
typedef struct rp_pool {
    rp_arena arena;
    void *spare[RP_POOL_SIZES]; ///< Each is a list, linked through its blocks' first words.
} rp_pool;

/// As rp_allocator's function, and `old_size` is what the block was last given.
void *rp_pool_reallocate(rp_pool *pool, void *block, size_t old_size, size_t size);

/// Once all blocks are freed.
void rp_pool_free(rp_pool *pool);

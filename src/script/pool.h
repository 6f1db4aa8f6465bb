// Memory for Lua, which makes and frees small blocks all the time. Those are kept for their size
// once freed, so that a steady tick asks the allocator for nothing.
#pragma once

#include "reprise/services.h"

enum {
    RP_POOL_GRAIN = 16,
    RP_POOL_SIZES = 32,
    RP_POOL_MOST_SPARE = 4 << 20, ///< Bytes, which do not count towards a script's limit.
};

/// Start one with its allocator.
typedef struct rp_pool {
    const rp_allocator *allocator;
    size_t spare_bytes;
    void *spare[RP_POOL_SIZES]; ///< Each is a list, linked through its blocks' first words.
} rp_pool;

/// As rp_allocator's function, and `old_size` is what the block was last given.
void *rp_pool_reallocate(rp_pool *pool, void *block, size_t old_size, size_t size);

/// Frees the spare blocks.
void rp_pool_empty(rp_pool *pool);

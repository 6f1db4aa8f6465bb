// The pool behind strings, assets and lists.
#pragma once

#include "world/state.h"

enum {
    RP_LEAST_WORTH_RECLAIMING = 8 << 10
};

typedef struct rp_value {
    uint32_t size;
    uint32_t round; ///< In which it was last found in use.
    char bytes[];
} rp_value;

static inline size_t rp_value_cost(const rp_value *stored) {
    return sizeof *stored + stored->size + 2 * sizeof(rp_map_entry);
}

void rp_value_pool_init(rp_value_pool *pool);
void rp_value_pool_free(rp_world *world);

/// Makes room for so many more values, with about `size` bytes in all.
rp_status rp_value_pool_reserve(rp_world *world, size_t count, size_t size);

/// For one that is no longer in the map. Null is ignored.
void rp_value_free(rp_world *world, rp_value *value);

#define RP_VALUE_SHARD(pool, key) (&(pool)->shards[(key) / (UINT64_MAX / RP_VALUE_SHARDS + 1)])

static inline void rp_value_prefetch(const rp_value_pool *pool, uint64_t key) {
    rp_map_prefetch(RP_VALUE_SHARD(pool, key), key);
}

/// As rp_value_store, with the key from rp_value_key. Not while systems run.
rp_status rp_value_store_keyed(rp_world *world, const void *bytes, size_t size, uint64_t key);

/// A value's bytes, followed by a zero. Empty for an unknown key.
const char *rp_value_bytes(const rp_world *world, uint64_t key, size_t *size);

// reclaim.c

/// For the end of a tick. If there may be much garbage, it does a small share of freeing that.
void rp_values_reclaim_some(rp_world *world);

typedef RP_ARRAY(uint64_t) rp_value_keys;

/// Adds the keys that the world's present state refers to, each once and in no defined order.
bool rp_values_in_use(rp_world *world, rp_value_keys *keys);

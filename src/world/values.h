// The pool behind strings, assets and lists.
#pragma once

#include "world/state.h"

void rp_value_pool_init(rp_value_pool *pool);
void rp_value_pool_free(rp_world *world);

static inline bool rp_value_pool_is_due(const rp_value_pool *pool) {
    return pool->bytes > pool->bytes_before_reclaiming;
}

/// A value's bytes, followed by a zero. Empty for an unknown key.
const char *rp_value_bytes(const rp_world *world, uint64_t key, size_t *size);

typedef RP_ARRAY(uint64_t) rp_value_keys;

/// Adds the keys that the world's present state refers to, each once and in no defined order.
bool rp_values_in_use(rp_world *world, rp_value_keys *keys);

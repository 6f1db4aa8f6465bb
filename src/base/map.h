// A hash map from non-zero 64-bit keys to pointers. A zeroed one is empty.
//
// The order of its entries is incidental and must never reach a result.
#pragma once

#include "base/memory.h"

typedef struct rp_map_entry {
    uint64_t key; ///< 0 in an unused entry.
    void *value;
} rp_map_entry;

typedef struct rp_map {
    rp_map_entry *entries;
    size_t count, capacity;
} rp_map;

static inline size_t rp_map_home(const rp_map *map, uint64_t key) {
    return (size_t)((key * 0x9e3779b97f4a7c15u) >> 32) & (map->capacity - 1);
}

/// The entry that has `key`, or the unused one where it would go. The map must have entries.
static inline rp_map_entry *rp_map_probe(const rp_map *map, uint64_t key) {
    size_t at = rp_map_home(map, key);
    while (RP_UNLIKELY(map->entries[at].key != key) && map->entries[at].key != 0) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

/// For a map that holds numbers in place of pointers. Cast a value to uintptr_t to get one back.
static inline void *rp_map_number(uintptr_t number) {
    return (void *)number; // NOLINT(performance-no-int-to-ptr): nothing follows it.
}

/// Null if `key` is absent.
static inline void *rp_map_get(const rp_map *map, uint64_t key) {
    return map->count ? rp_map_probe(map, key)->value : NULL;
}

static inline void rp_map_prefetch(const rp_map *map, uint64_t key) {
    if (map->count) {
        rp_prefetch(&map->entries[rp_map_home(map, key)]);
    }
}

/// Makes room for `count` entries in all, so that putting them cannot fail.
bool rp_map_reserve(const rp_allocator *allocator, rp_map *map, size_t count);

/// Adds or replaces. False if memory ran out.
bool rp_map_put(const rp_allocator *allocator, rp_map *map, uint64_t key, void *value);

/// Later entries may move into the freed place.
void rp_map_remove(rp_map *map, uint64_t key);
void rp_map_free(const rp_allocator *allocator, rp_map *map);

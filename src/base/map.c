// Open addressing with linear probing, at most half full.
#include "base/map.h"

bool rp_map_reserve(const rp_allocator *allocator, rp_map *map, size_t count) {
    if (count <= map->capacity / 2) {
        return true;
    }
    rp_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.entries = rp_allocate_zeroed(allocator, grown.capacity, sizeof(rp_map_entry));
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            *rp_map_probe(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    rp_free(allocator, map->entries);
    *map = grown;
    return true;
}

bool rp_map_put(const rp_allocator *allocator, rp_map *map, uint64_t key, void *value) {
    assert(key != 0);
    if (!rp_map_reserve(allocator, map, map->count + 1)) {
        return false;
    }
    rp_map_entry *entry = rp_map_probe(map, key);
    map->count += entry->key == 0;
    *entry = (rp_map_entry){key, value};
    return true;
}

void rp_map_remove(rp_map *map, uint64_t key) {
    rp_map_entry *entry = map->count ? rp_map_probe(map, key) : NULL;
    if (!entry || entry->key == 0) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        // An entry may fill the hole if its probe passed through there.
        size_t from_home = (at - rp_map_home(map, map->entries[at].key)) & mask;
        if (from_home >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (rp_map_entry){0};
    map->count--;
}

void rp_map_free(const rp_allocator *allocator, rp_map *map) {
    rp_free(allocator, map->entries);
    *map = (rp_map){0};
}

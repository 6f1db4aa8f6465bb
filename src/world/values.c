// Strings, assets and lists, stored by the hash of their content.
//
// Since a handle follows from the content alone, the pool is no part of the world's state. What it
// holds beyond what is referred to, and when that is reclaimed, can reach no result.
#include "world/values.h"

#include "base/hash.h"

#include <stdio.h>

enum {
    LARGEST_VALUE = 1 << 30,
    LEAST_SLAB_VALUES = 4096,
    LARGEST_SLAB_VALUE = 128,
};

void rp_value_pool_init(rp_value_pool *pool) {
    pthread_mutex_init(&pool->lock, NULL);
    pool->bytes_before_reclaiming = RP_LEAST_WORTH_RECLAIMING;
}

static rp_value *allocate_value(rp_world *world, size_t size) {
    rp_value_slab *slab = &world->values.slab;
    size_t room = rp_align_up(sizeof(rp_value) + size + 1, 8);
    if (size > LARGEST_SLAB_VALUE || room > slab->size - slab->used) {
        return rp_allocate(rp_world_allocator(world), sizeof(rp_value) + size + 1);
    }
    slab->living++;
    slab->used += room;
    return (rp_value *)(void *)(slab->bytes + slab->used - room);
}

void rp_value_free(rp_world *world, rp_value *value) {
    rp_value_slab *slab = &world->values.slab;
    if ((uintptr_t)value - (uintptr_t)slab->bytes >= slab->size) {
        rp_free(rp_world_allocator(world), value);
    } else if (--slab->living == 0) {
        rp_free(rp_world_allocator(world), slab->bytes);
        *slab = (rp_value_slab){0};
    }
}

void rp_value_pool_free(rp_world *world) {
    for (rp_map *map = world->values.shards; map < world->values.shards + RP_VALUE_SHARDS; map++) {
        for (size_t i = 0; i < map->capacity; i++) {
            rp_value_free(world, map->entries[i].value);
        }
        rp_map_free(rp_world_allocator(world), map);
    }
    rp_free(rp_world_allocator(world), world->values.slab.bytes);
    pthread_mutex_destroy(&world->values.lock);
}

static void lock_pool(const rp_world *world) {
    if (world->mode == RP_WORLD_PARALLEL) {
        pthread_mutex_lock((pthread_mutex_t *)&world->values.lock);
    }
}

static void unlock_pool(const rp_world *world) {
    if (world->mode == RP_WORLD_PARALLEL) {
        pthread_mutex_unlock((pthread_mutex_t *)&world->values.lock);
    }
}

uint64_t rp_value_key(const void *bytes, size_t size) {
    uint64_t hash = size ? rp_hash_bytes(bytes, size) : 0;
    return hash == 0 && size ? 1 : hash;
}

static rp_status store_locked(rp_world *world, const void *bytes, size_t size, uint64_t key) {
    rp_value_pool *pool = &world->values;
    rp_value *found = rp_map_get(RP_VALUE_SHARD(pool, key), key);
    if (found && found->size == size && memcmp(found->bytes, bytes, size) == 0) {
        found->round = pool->round; // A sweep may be on its way to it.
        return RP_OK;
    }
    if (found || size > LARGEST_VALUE) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE, "%s",
                        found ? "two different strings or lists have the same 64-bit hash"
                              : "a string or a list holds at most 1 GiB");
        return RP_BAD_INPUT;
    }
    rp_value *stored = allocate_value(world, size);
    if (!stored || !rp_map_put(rp_world_allocator(world), RP_VALUE_SHARD(pool, key), key, stored)) {
        rp_value_free(world, stored);
        return rp_world_fail(world);
    }
    stored->size = (uint32_t)size;
    stored->round = pool->round;
    memcpy(stored->bytes, bytes, size);
    stored->bytes[size] = '\0';
    pool->bytes += rp_value_cost(stored);
    return RP_OK;
}

rp_status rp_value_store_keyed(rp_world *world, const void *bytes, size_t size, uint64_t key) {
    return size ? store_locked(world, bytes, size, key) : RP_OK;
}

rp_status rp_value_pool_reserve(rp_world *world, size_t count, size_t size) {
    rp_value_slab *slab = &world->values.slab;
    if (count >= LEAST_SLAB_VALUES && !slab->bytes) {
        // Each has a header, and some padding. With no slab, each gets a block of its own.
        size += count * (sizeof(rp_value) + 4);
        slab->bytes = rp_allocate(rp_world_allocator(world), size);
        slab->size = slab->bytes ? size : 0;
    }
    for (rp_map *map = world->values.shards; map < world->values.shards + RP_VALUE_SHARDS; map++) {
        if (!rp_map_reserve(rp_world_allocator(world), map, map->count + count / RP_VALUE_SHARDS)) {
            return rp_world_fail(world);
        }
    }
    return RP_OK;
}

rp_status rp_value_store(rp_world *world, const void *bytes, size_t size, uint64_t *key) {
    uint64_t content_key = rp_value_key(bytes, size);
    rp_status status = RP_OK;
    if (size > 0) {
        lock_pool(world);
        status = store_locked(world, bytes, size, content_key);
        unlock_pool(world);
    }
    *key = status == RP_OK ? content_key : 0;
    return status;
}

const char *rp_value_bytes(const rp_world *world, uint64_t key, size_t *size) {
    lock_pool(world);
    const rp_value *found = key ? rp_map_get(RP_VALUE_SHARD(&world->values, key), key) : NULL;
    unlock_pool(world);
    *size = found ? found->size : 0;
    // Aligned, since an empty list's items are cast like any others.
    static const uint64_t nothing = 0;
    return found ? found->bytes : (const char *)&nothing;
}

rp_string rp_string_make(rp_world *world, const char *text) {
    rp_string string;
    rp_value_store(world, text, text ? strlen(text) : 0, &string.key);
    return string;
}

rp_string rp_string_format(rp_world *world, const char *format, ...) {
    char small[256];
    rp_arena arena = {.allocator = rp_world_allocator(world)};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    const char *text = length < 0 ? "" : small;
    if (length >= (int)sizeof small) {
        va_start(arguments, format);
        text = rp_arena_format_list(&arena, format, arguments);
        va_end(arguments);
    }
    if (!text) {
        rp_world_fail(world);
    }
    rp_string string = rp_string_make(world, text);
    rp_arena_free(&arena);
    return string;
}

const char *rp_string_text(const rp_world *world, rp_string string) {
    size_t size;
    return rp_value_bytes(world, string.key, &size);
}

rp_asset rp_asset_make(rp_world *world, const char *address) {
    return (rp_asset){rp_string_make(world, address).key};
}

const char *rp_asset_address(const rp_world *world, rp_asset asset) {
    return rp_string_text(world, (rp_string){asset.key});
}

rp_list rp_list_make(rp_world *world, const void *items, size_t count, size_t item_size) {
    rp_list list = {0};
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        rp_world_fail(world);
    } else {
        rp_value_store(world, items, size, &list.key);
    }
    return list;
}

const void *rp_list_items(const rp_world *world, rp_list list, size_t item_size, size_t *count) {
    size_t size;
    const char *bytes = rp_value_bytes(world, list.key, &size);
    *count = item_size ? size / item_size : 0;
    return bytes;
}

rp_list rp_list_splice(rp_world *world, rp_list list, size_t item_size, size_t index,
                       size_t removed, const void *items, size_t added) {
    size_t count;
    const char *old = rp_list_items(world, list, item_size, &count);
    index = RP_MIN(index, count);
    size_t rest = index + RP_MIN(removed, count - index);
    rp_buffer spliced = {.allocator = rp_world_allocator(world)};
    rp_buffer_append(&spliced, old, index * item_size);
    rp_buffer_append(&spliced, items, added * item_size);
    rp_buffer_append(&spliced, old + rest * item_size, (count - rest) * item_size);
    if (spliced.failed) {
        rp_world_fail(world);
    } else {
        list = rp_list_make(world, spliced.bytes, spliced.size, 1);
    }
    rp_buffer_free(&spliced);
    return list;
}

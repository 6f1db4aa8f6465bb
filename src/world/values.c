// Strings, assets and lists, stored by the hash of their content.
//
// Since a handle follows from the content alone, the pool is no part of the world's state. What it
// holds beyond what is referred to, and when that is reclaimed, can reach no result.
#include "world/values.h"

#include "base/hash.h"
#include "world/field.h"

#include <stdio.h>

enum {
    LEAST_WORTH_RECLAIMING = 256 << 10,
    LARGEST_VALUE = 1 << 30,
};

typedef struct value {
    uint32_t size;
    uint32_t round; // In which it was last found in use.
    char bytes[];
} value;

static size_t cost_of(const value *stored) {
    return sizeof *stored + stored->size + 2 * sizeof(rp_map_entry);
}

void rp_value_pool_init(rp_value_pool *pool) {
    pthread_mutex_init(&pool->lock, NULL);
    pool->bytes_before_reclaiming = LEAST_WORTH_RECLAIMING;
}

void rp_value_pool_free(rp_world *world) {
    rp_map *map = &world->values.by_key;
    for (size_t i = 0; i < map->capacity; i++) {
        rp_free(rp_world_allocator(world), map->entries[i].value);
    }
    rp_map_free(rp_world_allocator(world), map);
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
    const value *found = rp_map_get(&pool->by_key, key);
    if (found && found->size == size && memcmp(found->bytes, bytes, size) == 0) {
        return RP_OK;
    }
    if (found || size > LARGEST_VALUE) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE, "%s",
                        found ? "two different strings or lists have the same 64-bit hash"
                              : "a string or a list holds at most 1 GiB");
        return RP_BAD_INPUT;
    }
    value *stored = rp_allocate(rp_world_allocator(world), sizeof *stored + size + 1);
    if (!stored || !rp_map_put(rp_world_allocator(world), &pool->by_key, key, stored)) {
        rp_free(rp_world_allocator(world), stored);
        return rp_world_fail(world);
    }
    stored->size = (uint32_t)size;
    stored->round = pool->round;
    memcpy(stored->bytes, bytes, size);
    stored->bytes[size] = '\0';
    pool->bytes += cost_of(stored);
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
    const value *found = key ? rp_map_get(&world->values.by_key, key) : NULL;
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

typedef struct marking {
    rp_world *world;
    uint64_t last_key; // Neighbouring rows often hold the same value.
    size_t visited;
    rp_value_keys *keys; // May be null.
    bool failed;
} marking;

static void mark_key(marking *state, uint64_t key) {
    state->visited++;
    if (key == 0 || key == state->last_key) {
        return;
    }
    state->last_key = key;
    value *found = rp_map_get(&state->world->values.by_key, key);
    if (found && found->round != state->world->values.round) {
        found->round = state->world->values.round;
        state->failed |=
            state->keys && !RP_ARRAY_PUSH(rp_world_allocator(state->world), state->keys, key);
    }
}

static void mark_field(marking *state, const rp_field *field, const char *component) {
    if (field->shape == RP_SHAPE_LIST) {
        mark_key(state, *(const uint64_t *)(const void *)(component + field->offset));
    }
    if (rp_kind_is_text(field->kind)) {
        size_t count;
        const uint64_t *keys = rp_field_items(state->world, field, component, &count);
        for (size_t i = 0; i < count; i++) {
            mark_key(state, keys[i]);
        }
    }
}

static void mark_values(void *context, const rp_type_info *info, const void *values, size_t count) {
    for (uint32_t i = 0; info->holds_values && i < info->type.field_count; i++) {
        const rp_field *field = &info->type.fields[i];
        if (field->shape == RP_SHAPE_LIST || rp_kind_is_text(field->kind)) {
            for (size_t row = 0; row < count; row++) {
                mark_field(context, field, (const char *)values + row * info->type.size);
            }
        }
    }
}

static void mark_stores(marking *state) {
    const rp_world *world = state->world;
    state->world->values.round++;
    for (size_t i = 0; i < world->stores.count; i++) {
        const rp_store *store = world->stores.items[i];
        for (uint32_t c = 0; c < store->column_count; c++) {
            if (store->columns[c].type) {
                mark_values(state, store->columns[c].type, store->columns[c].data, store->count);
            }
        }
    }
}

bool rp_values_in_use(rp_world *world, rp_value_keys *keys) {
    marking state = {.world = world, .keys = keys};
    mark_stores(&state);
    return !state.failed;
}

static void mark_definitions(marking *state) {
    const rp_world *world = state->world;
    for (size_t i = 0; i < world->types.count; i++) {
        mark_values(state, world->types.items[i], world->types.items[i]->type.defaults, 1);
    }
    for (size_t i = 0; i < world->archetypes.count; i++) {
        const rp_archetype *archetype = world->archetypes.items[i];
        for (size_t c = 0; c < archetype->component_count; c++) {
            const rp_component_value *component = &archetype->components[c];
            mark_values(state, rp_type_lookup(world, component->type), component->value, 1);
        }
    }
}

rp_status rp_world_reclaim(rp_world *world) {
    RP_TRY(rp_world_allow_between_ticks(world, "reclaim values"));
    rp_value_pool *pool = &world->values;
    marking state = {.world = world};
    mark_stores(&state);
    mark_definitions(&state);
    rp_history_visit(world, pool->round, mark_values, &state);
    for (size_t i = 0; i < pool->by_key.capacity;) {
        rp_map_entry entry = pool->by_key.entries[i];
        if (entry.value && ((const value *)entry.value)->round != pool->round) {
            pool->bytes -= cost_of(entry.value);
            rp_map_remove(&pool->by_key, entry.key); // Another entry may take this place.
            rp_free(rp_world_allocator(world), entry.value);
        } else {
            i++;
        }
    }
    // Waiting for this much garbage keeps the cost for each value made constant.
    pool->bytes_before_reclaiming = 2 * pool->bytes + 4 * state.visited + LEAST_WORTH_RECLAIMING;
    return RP_OK;
}

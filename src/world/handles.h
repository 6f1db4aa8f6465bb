// The handle allocator: the slots, and a stack of the handles that can be given out again.
#pragma once

#include "world/state.h"

static inline rp_store *rp_free_handles(const rp_world *world) {
    return &world->core.free_handles->store;
}

/// Makes room for `count` slots in all, which must be within the limit.
bool rp_slots_reserve(rp_world *world, size_t count);

rp_status rp_handles_grow(rp_world *world, size_t extra);

/// Makes room for taking `count` handles.
static inline rp_status rp_handles_reserve(rp_world *world, size_t count) {
    size_t reused = rp_free_handles(world)->count;
    bool fits = count <= reused || count - reused <= world->slots.capacity - world->slots.count;
    return RP_LIKELY(fits) ? RP_OK : rp_handles_grow(world, count - reused);
}

/// The handle freed last is reused first, while its slot is still in the cache. It is handled as
/// one word, since the processor stalls on loading a pair whose halves it has just stored one by
/// one.
static inline rp_entity rp_handle_take(rp_world *world, uint32_t table, uint32_t row) {
    rp_store *reusable = rp_free_handles(world);
    uint64_t handle = (uint64_t)1 << 32 | world->slots.count;
    if (reusable->count > 0) {
        rp_store_stamp(reusable, --reusable->count, world->now);
        memcpy(&handle, &rp_store_entities(reusable)[reusable->count], sizeof handle);
    } else {
        world->slots.count++;
    }
    *rp_slot_edit(world, (uint32_t)handle) = rp_slot_make((uint32_t)(handle >> 32), table, row);
    rp_entity entity;
    memcpy(&entity, &handle, sizeof entity);
    return entity;
}

/// Undoes the last rp_handle_take.
void rp_handle_put_back(rp_world *world, rp_entity entity);

/// Puts a handle that has generations left on the free list, in room that was reserved.
static inline void rp_handle_free(rp_world *world, rp_entity entity) {
    rp_type_info *reusable = world->core.free_handles;
    uint32_t row = rp_store_append(&reusable->store, world->now);
    ((rp_entity *)(void *)rp_type_values(reusable)->data)[row] =
        (rp_entity){entity.index, entity.generation + 1};
    *rp_slot_edit(world, entity.index) = RP_SLOT_DEAD;
}

typedef struct rp_set_list {
    rp_type_info *const *items;
    size_t count;
} rp_set_list;

/// Frees a stored entity and its handle. Room for the handle must have been reserved, and `sets`
/// must have all that it is in.
void rp_entity_release(rp_world *world, uint32_t index, rp_set_list sets);
bool rp_handles_reserve_release(rp_world *world, size_t count);

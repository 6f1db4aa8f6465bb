// Growing the slots, and freeing entities.
#include "world/handles.h"

#include "world/sets.h"

// The capacity stays a power of two, so it never passes the limit, and one check serves for both.
bool rp_slots_reserve(rp_world *world, size_t count) {
    size_t capacity = 64;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity <= world->slots.capacity ||
           rp_store_grow(rp_world_allocator(world), &world->slots, capacity);
}

rp_status rp_handles_grow(rp_world *world, size_t extra) {
    if (extra > (size_t)RP_MAX_ENTITIES - world->slots.count) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a world holds at most %d entities", RP_MAX_ENTITIES - 1);
        return RP_REFUSED;
    }
    return rp_slots_reserve(world, world->slots.count + extra) ? RP_OK : rp_world_fail(world);
}

bool rp_handles_reserve_release(rp_world *world, size_t count) {
    return rp_store_reserve(rp_world_allocator(world), rp_free_handles(world), count);
}

static void retire_handle(rp_world *world, rp_entity entity) {
    *rp_slot_edit(world, entity.index) = RP_SLOT_DEAD;
    rp_store *retired = &world->core.retired_handles->store;
    if (!rp_store_reserve(rp_world_allocator(world), retired, 1)) {
        rp_world_fail(world);
        return;
    }
    uint32_t row = rp_store_append(retired, world->now);
    rp_store_entities(retired)[row] = entity;
}

void rp_entity_release(rp_world *world, uint32_t index, rp_set_list sets) {
    rp_slot slot = rp_world_slots(world)[index];
    if (slot & RP_SLOT_ATTACHED) {
        for (size_t i = 0; i < sets.count; i++) {
            rp_set_erase(world, sets.items[i], index);
        }
    }
    rp_entity entity = rp_entity_at(world, index);
    rp_table_remove(world, world->tables.items[rp_slot_table(slot)], rp_slot_row(slot));
    if (entity.generation == RP_LAST_GENERATION) {
        retire_handle(world, entity);
    } else {
        rp_handle_free(world, entity);
    }
}

void rp_handle_put_back(rp_world *world, rp_entity entity) {
    *rp_slot_edit(world, entity.index) = RP_SLOT_DEAD;
    if (entity.generation == 1) {
        rp_store_set_count(&world->slots, entity.index, world->now);
    } else {
        rp_free_handles(world)->count++;
    }
}

bool rp_entity_is_alive(const rp_world *world, rp_entity entity) {
    return !(rp_slot_of(world, entity) & RP_SLOT_DEAD);
}

size_t rp_world_entity_count(const rp_world *world) {
    const rp_core_types *core = &world->core;
    return world->slots.count - 1 - core->free_handles->store.count -
           core->retired_handles->store.count - core->dying_handles->store.count;
}

// Making many entities at once.
#include "world/entities.h"

// Makes `world->changes` describe the entity at `position` of a bulk spawn.
static rp_status describe_one_of_many(rp_world *world, const rp_component_array *components,
                                      size_t component_count, size_t position) {
    world->changes.count = 0;
    for (size_t i = 0; i < component_count; i++) {
        const rp_component_array *array = &components[i];
        const char *value = array->values;
        if (value && !array->shared && array->type) {
            value += position * array->type->size;
        }
        RP_TRY(rp_changes_add(world, array->type, value, false));
    }
    return RP_OK;
}

static void take_handles(rp_world *world, rp_table *table, uint32_t count) {
    uint32_t row = table->store.count;
    uint32_t end = row + count;
    rp_store_set_count(&table->store, end, world->now);
    rp_entity *entities = rp_store_entities(&table->store);
    for (; row < end && rp_free_handles(world)->count > 0; row++) {
        entities[row] = rp_handle_take(world, table->number, row);
    }
    uint32_t index = world->slots.count;
    rp_store_set_count(&world->slots, index + (end - row), world->now);
    rp_slot *slots = (rp_slot *)rp_column_at(&world->slot_column, index);
    rp_slot first_slot = rp_slot_make(1, table->number, row);
    entities += row;
    for (size_t i = 0, fresh = end - row; i < fresh; i++) {
        slots[i] = first_slot + i;
        entities[i] = (rp_entity){index + (uint32_t)i, 1};
    }
}

static rp_status spawn_rows(rp_world *world, rp_table *table, uint32_t count,
                            const rp_component_array *components, size_t component_count,
                            rp_entity *entities) {
    if (!rp_store_reserve(rp_world_allocator(world), &table->store, count)) {
        return rp_world_fail(world);
    }
    uint32_t first = table->store.count;
    take_handles(world, table, count);
    for (size_t i = 0; i < component_count; i++) {
        const rp_change *change = &world->changes.items[i];
        rp_column *column = change->type->columns[table->number];
        if (components[i].values && !components[i].shared) {
            rp_copy(rp_column_at(column, first), change->value, (size_t)count * column->stride);
        } else {
            rp_column_fill(column, first, count, change->value);
        }
    }
    if (entities) {
        memcpy(entities, rp_store_entities(&table->store) + first, count * sizeof *entities);
    }
    return RP_OK;
}

static rp_status spawn_many(rp_world *world, size_t count, const rp_component_array *components,
                            size_t component_count, rp_entity *entities) {
    RP_TRY(describe_one_of_many(world, components, component_count, 0));
    if (world->mode == RP_WORLD_OPEN) {
        rp_table *table;
        RP_TRY(rp_table_after(world, rp_table_of_nothing(world), rp_changes_link(world), &table));
        if (!table->is_observed && table->store.column_count == component_count + 1) {
            return spawn_rows(world, table, (uint32_t)count, components, component_count, entities);
        }
    }
    for (size_t i = 0; i < count; i++) {
        rp_entity unused;
        RP_TRY(describe_one_of_many(world, components, component_count, i));
        RP_TRY(rp_entity_create(world, rp_changes_link(world), entities ? &entities[i] : &unused));
    }
    return RP_OK;
}

static bool lies_in(const rp_store *store, const rp_column *column, const void *address) {
    return column && (uintptr_t)address - (uintptr_t)column->data < store->count * column->stride;
}

static bool is_stored(const rp_world *world, const rp_component_array *array) {
    const rp_type_info *info = rp_type_lookup(world, array->type);
    bool found = info && lies_in(&info->store, rp_type_values(info), array->values);
    for (size_t i = 0; info && !found && i < world->tables.count; i++) {
        found = lies_in(&world->tables.items[i]->store, info->columns[i], array->values);
    }
    return found;
}

// A caller may pass other entities' components as values, which growing their column would move.
static const rp_component_array *copy_stored(const rp_world *world, rp_arena *arena, size_t count,
                                             const rp_component_array *components,
                                             size_t component_count) {
    rp_component_array *copies = NULL;
    for (size_t i = 0; i < component_count; i++) {
        const rp_component_array *array = &components[i];
        if (!is_stored(world, array)) {
            continue;
        }
        copies =
            copies ? copies : rp_arena_copy(arena, components, component_count * sizeof *array);
        size_t size = (array->shared ? 1 : count) * array->type->size;
        if (!copies || !(copies[i].values = rp_arena_copy(arena, array->values, size))) {
            return NULL;
        }
    }
    return copies ? copies : components;
}

rp_status rp_entity_spawn_many(rp_world *world, size_t count, const rp_component_array *components,
                               size_t component_count, rp_entity *entities) {
    if (count == 0) {
        return RP_OK;
    }
    RP_TRY(rp_world_allow_change(world, "spawn"));
    RP_TRY(rp_handles_reserve(world, count));
    rp_arena arena = {.allocator = rp_world_allocator(world)};
    components = copy_stored(world, &arena, count, components, component_count);
    rp_status status = components || component_count == 0
                           ? spawn_many(world, count, components, component_count, entities)
                           : rp_world_fail(world);
    rp_arena_free(&arena);
    return status;
}

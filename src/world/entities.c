// The handle allocator, and making entities one at a time or in bulk.
#include "world/entities.h"

static rp_store *free_handles(const rp_world *world) {
    return &world->core.free_handles->store;
}

static RP_NOINLINE rp_status grow_slots(rp_world *world, size_t extra) {
    if (extra > (size_t)RP_MAX_ENTITIES - world->slots.count) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a world holds at most %d entities", RP_MAX_ENTITIES - 1);
        return RP_REFUSED;
    }
    return rp_store_reserve(rp_world_allocator(world), &world->slots, extra) ? RP_OK
                                                                             : rp_world_fail(world);
}

static inline rp_status reserve_handles(rp_world *world, size_t count) {
    size_t reused = free_handles(world)->count;
    size_t usable = RP_MIN(world->slots.capacity, (uint32_t)RP_MAX_ENTITIES);
    bool fits = count <= reused || count - reused <= usable - world->slots.count;
    return RP_LIKELY(fits) ? RP_OK : grow_slots(world, count - reused);
}

// The handle freed last is reused first, while its slot is still in the cache.
static inline rp_entity take_handle(rp_world *world, uint32_t table, uint32_t row) {
    rp_store *reusable = free_handles(world);
    rp_entity entity = {world->slots.count, 1};
    if (reusable->count > 0) {
        rp_store_stamp(reusable, --reusable->count, world->now);
        entity = rp_store_entities(reusable)[reusable->count];
    } else {
        world->slots.count++;
    }
    *rp_slot_edit(world, entity.index) = rp_slot_make(entity.generation, table, row);
    return entity;
}

bool rp_handles_reserve_release(rp_world *world, size_t count) {
    return rp_store_reserve(rp_world_allocator(world), free_handles(world), count);
}

static RP_NOINLINE void retire_handle(rp_world *world, rp_entity entity) {
    rp_store *retired = &world->core.retired_handles->store;
    if (!rp_store_reserve(rp_world_allocator(world), retired, 1)) {
        rp_world_fail(world);
        return;
    }
    uint32_t row = rp_store_append(retired, world->now);
    rp_store_entities(retired)[row] = entity;
}

void rp_entity_release(rp_world *world, uint32_t index) {
    rp_slot slot = rp_world_slots(world)[index];
    if (rp_slot_table(slot) != RP_NO_TABLE) {
        rp_table_remove(world, world->tables.items[rp_slot_table(slot)], rp_slot_row(slot));
    }
    if (slot & RP_SLOT_ATTACHED) {
        for (size_t i = 0; i < world->attachables.count; i++) {
            rp_set_erase(world, world->attachables.items[i], index);
        }
    }
    *rp_slot_edit(world, index) = RP_SLOT_DEAD;
    uint32_t generation = rp_slot_generation(slot);
    if (RP_UNLIKELY(generation == RP_LAST_GENERATION)) {
        retire_handle(world, (rp_entity){index, generation});
        return;
    }
    uint32_t row = rp_store_append(free_handles(world), world->now);
    rp_store_entities(free_handles(world))[row] = (rp_entity){index, generation + 1};
}

rp_status rp_changes_add(rp_world *world, const rp_type *type, const void *value, bool trusted) {
    rp_type_info *info;
    RP_TRY(rp_type_require(world, type, &info));
    if (!rp_type_is_component(info) || (info->type.managed && !trusted)) {
        rp_report_error(&world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "%s cannot be given to an entity: %s", info->type.name,
                        rp_type_is_component(info) ? "only the engine adds it"
                                                   : "it is a resource");
        return RP_REFUSED;
    }
    for (size_t i = 0; i < world->changes.count; i++) {
        rp_change *change = &world->changes.items[i];
        if (change->type == info) {
            change->value = value ? value : change->value;
            return RP_OK;
        }
    }
    rp_change change = {.type = info, .value = value ? value : info->type.defaults};
    return RP_ARRAY_PUSH(rp_world_allocator(world), &world->changes, change) ? RP_OK
                                                                             : rp_world_fail(world);
}

rp_change *rp_changes_link(rp_world *world) {
    rp_change *first = NULL;
    for (size_t i = world->changes.count; i-- > 0;) {
        world->changes.items[i].next = first;
        first = &world->changes.items[i];
    }
    return first;
}

// Puts the allocator back as it was before take_handle.
static void return_handle(rp_world *world, rp_entity entity) {
    *rp_slot_edit(world, entity.index) = RP_SLOT_DEAD;
    if (entity.generation == 1) {
        rp_store_set_count(&world->slots, entity.index, world->now);
    } else {
        free_handles(world)->count++;
    }
}

rp_status rp_entity_create(rp_world *world, const rp_change *changes, rp_entity *entity) {
    RP_TRY(rp_world_allow_change(world, "spawn"));
    RP_TRY(reserve_handles(world, 1));
    rp_entity made = take_handle(world, RP_NO_TABLE, 0);
    size_t staged_before = world->staging.entities.count;
    rp_status status = RP_OK;
    if (world->mode == RP_WORLD_STAGING) {
        status = rp_stage_entity(world, made.index) ? RP_OK : RP_OUT_OF_MEMORY;
        for (; changes && status == RP_OK; changes = changes->next) {
            status = rp_stage_change(world, made.index, changes->type, changes->value);
        }
    } else {
        status = rp_entity_apply(world, made.index, changes);
    }
    if (status != RP_OK) {
        world->staging.entities.count = staged_before;
        rp_map_remove(&world->staging.by_index, made.index);
        return_handle(world, made);
        return status;
    }
    *entity = made;
    return RP_OK;
}

static RP_NOINLINE rp_entity spawn_generally(rp_world *world, const rp_component_value *components,
                                             size_t count) {
    rp_entity entity = {0};
    world->changes.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (rp_changes_add(world, components[i].type, components[i].value, false) != RP_OK) {
            return entity;
        }
    }
    rp_entity_create(world, rp_changes_link(world), &entity);
    return entity;
}

enum {
    MOST_SPAWNED_DIRECTLY = 16
};

// The common case goes straight into a table that exists and has room.
rp_entity rp_entity_spawn(rp_world *world, const rp_component_value *components, size_t count) {
    if (world->mode != RP_WORLD_OPEN || count > MOST_SPAWNED_DIRECTLY) {
        return spawn_generally(world, components, count);
    }
    const rp_type_info *infos[MOST_SPAWNED_DIRECTLY];
    uint64_t key = rp_table_of_nothing(world)->store.key;
    for (size_t i = 0; i < count; i++) {
        infos[i] = rp_map_probe(&world->types_by_address, (uintptr_t)components[i].type)->value;
        if (RP_UNLIKELY(!infos[i] || !infos[i]->is_plain)) {
            return spawn_generally(world, components, count);
        }
        key += infos[i]->key;
    }
    rp_table *table = rp_map_probe(&world->tables_by_key, key)->value;
    if (RP_UNLIKELY(!table || table->is_observed || table->store.count == table->store.capacity)) {
        return spawn_generally(world, components, count);
    }
    if (reserve_handles(world, 1) != RP_OK) {
        return (rp_entity){0};
    }
    uint32_t number = table->number;
    uint32_t row = rp_store_append(&table->store, world->now);
    rp_entity entity = take_handle(world, number, row);
    rp_store_entities(&table->store)[row] = entity;
    for (size_t i = 0; i < count; i++) {
        const rp_column *column = infos[i]->columns[number];
        const void *value = components[i].value ? components[i].value : infos[i]->type.defaults;
        rp_value_copy(rp_column_at(column, row), value, column->stride);
    }
    return entity;
}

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
    for (; row < end && free_handles(world)->count > 0; row++) {
        entities[row] = take_handle(world, table->number, row);
    }
    uint32_t index = world->slots.count;
    rp_store_set_count(&world->slots, index + (end - row), world->now);
    rp_slot *slots = (rp_slot *)rp_column_at(world->slots.columns, index);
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

rp_status rp_entity_spawn_many(rp_world *world, size_t count, const rp_component_array *components,
                               size_t component_count, rp_entity *entities) {
    if (count == 0) {
        return RP_OK;
    }
    RP_TRY(rp_world_allow_change(world, "spawn"));
    RP_TRY(reserve_handles(world, count));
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

bool rp_entity_is_alive(const rp_world *world, rp_entity entity) {
    return !(rp_slot_of(world, entity) & RP_SLOT_DEAD);
}

size_t rp_world_entity_count(const rp_world *world) {
    const rp_core_types *core = &world->core;
    return world->slots.count - 1 - core->free_handles->store.count -
           core->retired_handles->store.count - core->dying_handles->store.count;
}

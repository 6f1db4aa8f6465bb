// The handle allocator, and making entities one at a time or in bulk.
#include "world/entities.h"

static rp_store *free_handles(const rp_world *world) {
    return &world->core.free_handles->store;
}

// The capacity stays a power of two, so it never passes the limit, and one check serves for both.
bool rp_slots_reserve(rp_world *world, size_t count) {
    size_t capacity = 64;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity <= world->slots.capacity ||
           rp_store_grow(rp_world_allocator(world), &world->slots, capacity);
}

static RP_NOINLINE rp_status grow_slots(rp_world *world, size_t extra) {
    if (extra > (size_t)RP_MAX_ENTITIES - world->slots.count) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a world holds at most %d entities", RP_MAX_ENTITIES - 1);
        return RP_REFUSED;
    }
    return rp_slots_reserve(world, world->slots.count + extra) ? RP_OK : rp_world_fail(world);
}

static inline rp_status reserve_handles(rp_world *world, size_t count) {
    size_t reused = free_handles(world)->count;
    bool fits = count <= reused || count - reused <= world->slots.capacity - world->slots.count;
    return RP_LIKELY(fits) ? RP_OK : grow_slots(world, count - reused);
}

// The handle freed last is reused first, while its slot is still in the cache. It is handled as one
// word, since the processor stalls on loading a pair whose halves it has just stored one by one.
static inline rp_entity take_handle(rp_world *world, uint32_t table, uint32_t row) {
    rp_store *reusable = free_handles(world);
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

bool rp_handles_reserve_release(rp_world *world, size_t count) {
    return rp_store_reserve(rp_world_allocator(world), free_handles(world), count);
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

void rp_entity_release(rp_world *world, uint32_t index) {
    rp_slot slot = rp_world_slots(world)[index];
    if (slot & RP_SLOT_ATTACHED) {
        for (size_t i = 0; i < world->attachables.count; i++) {
            rp_set_erase(world, world->attachables.items[i], index);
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

// Makes `last_spawn` describe these components, if they lead straight into a table that exists.
static bool aim_spawn(rp_world *world, const rp_component_value *components, size_t count) {
    rp_last_spawn *last = &world->last_spawn;
    uint64_t key = rp_table_of_nothing(world)->store.key;
    const rp_type_info *infos[RP_MOST_SPAWNED_DIRECTLY];
    for (size_t i = 0; i < count; i++) {
        infos[i] = rp_type_lookup(world, components[i].type);
        if (!infos[i] || !infos[i]->is_plain) {
            return false;
        }
        key += infos[i]->key;
    }
    rp_table *table = rp_map_get(&world->tables_by_key, key);
    if (!table || table->is_observed) {
        return false;
    }
    last->table = table;
    last->count = count;
    for (size_t i = 0; i < count; i++) {
        last->parts[i].address = components[i].type;
        last->parts[i].column = infos[i]->columns[table->number];
    }
    return true;
}

static bool has_room(const rp_world *world, const rp_table *table) {
    return table->store.count < table->store.capacity &&
           (free_handles(world)->count > 0 || world->slots.count < world->slots.capacity);
}

static RP_NOINLINE rp_entity spawn_another_kind(rp_world *world,
                                                const rp_component_value *components,
                                                size_t count) {
    bool is_direct = world->mode == RP_WORLD_OPEN && count <= RP_MOST_SPAWNED_DIRECTLY &&
                     aim_spawn(world, components, count) &&
                     has_room(world, world->last_spawn.table);
    return is_direct ? rp_entity_spawn(world, components, count)
                     : spawn_generally(world, components, count);
}

rp_entity rp_entity_spawn(rp_world *world, const rp_component_value *components, size_t count) {
    const rp_last_spawn *last = &world->last_spawn;
    rp_table *table = last->table;
    if (RP_UNLIKELY(!table || last->count != count || world->mode != RP_WORLD_OPEN ||
                    !has_room(world, table))) {
        return spawn_another_kind(world, components, count);
    }
    // Until the row is counted, what is written to it is harmless.
    uint32_t row = table->store.count;
    for (size_t i = 0; i < count; i++) {
        if (RP_UNLIKELY(components[i].type != last->parts[i].address)) {
            return spawn_another_kind(world, components, count);
        }
        const rp_column *column = last->parts[i].column;
        const void *value = components[i].value;
        rp_value_copy_fresh(rp_column_at(column, row),
                            RP_LIKELY(value) ? value : column->type->type.defaults, column->stride);
    }
    rp_store_append(&table->store, world->now);
    rp_entity entity = take_handle(world, table->number, row);
    memcpy(&rp_store_entities(&table->store)[row], &entity, sizeof entity);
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

// Making entities one at a time.
#include "world/entities.h"
#include "world/sides.h"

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

rp_status rp_entity_create(rp_world *world, const rp_change *changes, rp_entity *entity) {
    RP_TRY(rp_world_allow_change(world, "spawn"));
    if (RP_UNLIKELY(world->side) && rp_side_is_acting(world)) {
        rp_report_error(
            &world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
            "in a match, an actor of one side cannot spawn or start a timer, since that "
            "would not last; have a shared actor do it");
        return RP_REFUSED;
    }
    RP_TRY(rp_handles_reserve(world, 1));
    rp_entity made = rp_handle_take(world, RP_NO_TABLE, 0);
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
        rp_handle_put_back(world, made);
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
           (rp_free_handles(world)->count > 0 || world->slots.count < world->slots.capacity);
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
    rp_entity entity = rp_handle_take(world, table->number, row);
    memcpy(&rp_store_entities(&table->store)[row], &entity, sizeof entity);
    return entity;
}

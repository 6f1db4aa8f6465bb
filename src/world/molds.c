// Making actors from molds, straight into their tables.
#include "world/molds.h"

#include "world/actors.h"
#include "world/sockets.h"
#include "world/values.h"

/// What one column of a table gets.
typedef struct pouring {
    const rp_column *column;
    const void *value;
} pouring;

typedef struct destination {
    rp_table *table; ///< Null until it is needed.
    pouring *pourings;
    uint32_t pouring_count;
} destination;

struct rp_mold {
    rp_mold_values values; ///< First, since the world lists these.
    rp_world *world;
    bool has_extras;             ///< Some component is attachable or observed.
    destination destinations[2]; ///< By whether the actor is inactive.
};

static bool is_extra(const rp_type_info *info) {
    return info->type.storage == RP_STORAGE_ATTACHABLE || info->newcomers;
}

static rp_status merge(rp_world *world, const rp_archetype *archetype,
                       const rp_component_value *components, size_t count,
                       const rp_type *const *removed) {
    RP_TRY(rp_changes_start_actor(world));
    for (size_t i = 0; i < archetype->component_count; i++) {
        const rp_component_value *inherited = &archetype->components[i];
        RP_TRY(rp_changes_add(world, inherited->type, inherited->value, true));
    }
    for (size_t i = 0; i < count; i++) {
        RP_TRY(rp_changes_add(world, components[i].type, components[i].value, false));
    }
    for (; removed && *removed; removed++) {
        rp_changes_drop(world, *removed);
    }
    return RP_OK;
}

static bool keep_changes(rp_mold *mold, rp_arena *arena) {
    const rp_world *world = mold->world;
    size_t count = mold->values.count = world->changes.count;
    // One more, for rp_inactive.
    rp_change *changes = mold->values.changes = rp_arena_zeroed(arena, count + 1, sizeof *changes);
    pouring *pourings = rp_arena_zeroed(arena, 2 * count, sizeof *pourings);
    for (size_t i = 0; changes && i < count; i++) {
        const rp_change *change = &world->changes.items[i];
        changes[i] =
            (rp_change){.type = change->type,
                        .value = rp_arena_copy(arena, change->value, change->type->type.size),
                        .next = i ? &changes[i - 1] : NULL};
        mold->has_extras |= is_extra(change->type);
        if (!changes[i].value) {
            return false;
        }
    }
    if (!changes || !pourings) {
        return false;
    }
    rp_type_info *inactive = world->core.inactive;
    changes[count] = (rp_change){inactive, inactive->type.defaults, .next = &changes[count - 1]};
    mold->destinations[0].pourings = pourings;
    mold->destinations[1].pourings = pourings + count;
    return true;
}

rp_mold *rp_mold_create(rp_world *world, rp_arena *arena, const rp_archetype *archetype,
                        const rp_component_value *components, size_t count,
                        const rp_type *const *removed) {
    rp_mold made = {.world = world};
    if (rp_value_store(world, archetype->name, strlen(archetype->name),
                       &made.values.archetype.key) != RP_OK ||
        merge(world, archetype, components, count, removed) != RP_OK) {
        return NULL;
    }
    made.values.position = world->molds.count;
    rp_mold *mold = keep_changes(&made, arena) ? rp_arena_copy(arena, &made, sizeof made) : NULL;
    world->changes.count = 0;
    if (!mold || !RP_ARRAY_PUSH(rp_world_allocator(world), &world->molds, &mold->values)) {
        rp_world_note_failure(world);
        return NULL;
    }
    return mold;
}

void rp_mold_retire(rp_mold *mold) {
    rp_world *world = mold->world;
    rp_mold_values *last = world->molds.items[--world->molds.count];
    last->position = mold->values.position;
    world->molds.items[last->position] = last;
}

static bool is_set_by_casting(const rp_core_types *core, const rp_type_info *info) {
    return info == core->actor || info == core->transform || info == core->world_transform ||
           info == core->parent_link || info == core->moved;
}

static rp_status find_table(rp_mold *mold, bool is_inactive) {
    rp_world *world = mold->world;
    destination *to = &mold->destinations[is_inactive];
    const rp_change *changes = mold->values.changes;
    RP_TRY(rp_table_after(world, rp_table_of_nothing(world),
                          &changes[mold->values.count - 1 + is_inactive], &to->table));
    for (size_t i = 0; i < mold->values.count; i++) {
        const rp_column *column = changes[i].type->columns[to->table->number];
        if (column && column->stride > 0 && !is_set_by_casting(&world->core, changes[i].type)) {
            to->pourings[to->pouring_count++] = (pouring){column, changes[i].value};
        }
    }
    return RP_OK;
}

rp_status rp_molds_expect(rp_world *world, size_t count, size_t text_size) {
    RP_TRY(rp_actor_reserve(world, count));
    RP_TRY(rp_handles_reserve(world, count));
    return rp_value_pool_reserve(world, 2 * count, text_size);
}

rp_status rp_mold_expect(rp_mold *mold, size_t count, rp_map *rows) {
    const rp_allocator *allocator = rp_world_allocator(mold->world);
    RP_TRY(mold->destinations[0].table ? RP_OK : find_table(mold, false));
    rp_table *table = mold->destinations[0].table;
    count += (uintptr_t)rp_map_get(rows, table->number + 1);
    return rp_map_put(allocator, rows, table->number + 1, rp_map_number(count)) &&
                   rp_store_reserve(allocator, &table->store, count)
               ? RP_OK
               : rp_world_fail(mold->world);
}

void rp_casting_prefetch(const rp_world *world, const rp_casting *casting) {
    rp_value_prefetch(&world->values, casting->id.key);
    rp_value_prefetch(&world->values, casting->name.key);
    rp_actor_index_prefetch(world, casting->uid, casting->id.key);
}

static bool reserve_extras(const rp_mold *mold, uint32_t index) {
    for (size_t i = 0; i < mold->values.count; i++) {
        rp_type_info *info = mold->values.changes[i].type;
        if ((info->type.storage == RP_STORAGE_ATTACHABLE &&
             !rp_set_reserve(mold->world, info, index)) ||
            (info->newcomers && !rp_set_reserve(mold->world, info->newcomers, index))) {
            return false;
        }
    }
    return true;
}

static void attach_extras(const rp_mold *mold, rp_entity entity) {
    for (size_t i = 0; i < mold->values.count; i++) {
        rp_type_info *info = mold->values.changes[i].type;
        if (info->type.storage == RP_STORAGE_ATTACHABLE) {
            rp_set_insert(mold->world, info, entity, mold->values.changes[i].value);
        }
        if (info->newcomers) {
            rp_set_insert(mold->world, info->newcomers, entity, info->newcomers->type.defaults);
        }
    }
}

static void *place_of(const rp_type_info *info, const rp_table *table, uint32_t row) {
    return rp_column_at(info->columns[table->number], row);
}

// The world transform is right from the start, so the actor need not count as moved.
static void pour(const rp_mold *mold, const destination *to, uint32_t row,
                 const rp_casting *casting) {
    const rp_world *world = mold->world;
    const rp_core_types *core = &world->core;
    for (const pouring *each = to->pourings; each < to->pourings + to->pouring_count; each++) {
        rp_value_copy(rp_column_at(each->column, row), each->value, each->column->stride);
    }
    *(rp_actor *)place_of(core->actor, to->table, row) =
        (rp_actor){casting->uid,           {casting->id.key}, {casting->name.key},
                   mold->values.archetype, casting->domain,   casting->active};
    rp_transform *in_world = place_of(core->world_transform, to->table, row);
    rp_parent_link *link = place_of(core->parent_link, to->table, row);
    *(rp_transform *)place_of(core->transform, to->table, row) = casting->local;
    *link = (rp_parent_link){0};
    uint32_t parent = casting->parent.index;
    if (parent) {
        const rp_transform *above = rp_entity_value(world, parent, core->world_transform);
        *in_world = rp_transform_compose(*above, casting->local);
        link->depth = rp_parent_link_of(world, parent)->depth + 1;
    } else {
        *in_world = casting->local;
    }
    *(uint8_t *)place_of(core->moved, to->table, row) = 0;
}

static rp_status hang_from_joint(rp_world *world, uint32_t index, const char *joint) {
    rp_socket socket = *(const rp_socket *)world->core.socket->type.defaults;
    RP_TRY(rp_value_store(world, joint, strlen(joint), &socket.joint.key));
    rp_entity_edit_stored(world, index, world->core.transform); // Marks it as moved.
    return rp_entity_change(world, index, world->core.socket, &socket);
}

static rp_status prepare(rp_mold *mold, const rp_casting *casting, bool is_inactive) {
    rp_world *world = mold->world;
    RP_TRY(rp_actor_reserve(world, 1));
    if (RP_UNLIKELY(rp_actor_index_of_id(world, (rp_string){casting->id.key}) ||
                    rp_actor_index_of_uid(world, casting->uid))) {
        return rp_actor_require_unused(world, casting->id.bytes, casting->uid);
    }
    RP_TRY(rp_value_store_keyed(world, casting->id.bytes, casting->id.size, casting->id.key));
    RP_TRY(rp_value_store_keyed(world, casting->name.bytes, casting->name.size, casting->name.key));
    RP_TRY(mold->destinations[is_inactive].table ? RP_OK : find_table(mold, is_inactive));
    RP_TRY(rp_handles_reserve(world, 1));
    rp_store *rows = &mold->destinations[is_inactive].table->store;
    return rp_store_reserve(rp_world_allocator(world), rows, 1) ? RP_OK : rp_world_fail(world);
}

rp_status rp_mold_cast(rp_mold *mold, const rp_casting *casting, rp_entity *entity) {
    rp_world *world = mold->world;
    assert(world->mode == RP_WORLD_OPEN);
    uint32_t parent = casting->parent.index;
    bool is_inactive = !casting->active || casting->is_held ||
                       !rp_world_runs_domain(world, (rp_domain)casting->domain) ||
                       (parent && rp_entity_value(world, parent, world->core.inactive));
    RP_TRY(prepare(mold, casting, is_inactive));
    const destination *to = &mold->destinations[is_inactive];
    rp_store *rows = &to->table->store;
    rp_entity made = rp_handle_take(world, to->table->number, rows->count);
    if (mold->has_extras && !reserve_extras(mold, made.index)) {
        rp_handle_put_back(world, made);
        return rp_world_fail(world);
    }
    uint32_t row = rp_store_append(rows, world->now);
    rp_store_entities(rows)[row] = *entity = made;
    pour(mold, to, row, casting);
    if (mold->has_extras) {
        attach_extras(mold, made);
    }
    rp_actor_remember(world, made.index);
    if (!parent) {
        return RP_OK;
    }
    rp_hierarchy_link(world, made.index, parent);
    const char *joint = casting->parent_joint;
    return joint && joint[0] ? hang_from_joint(world, made.index, joint) : RP_OK;
}

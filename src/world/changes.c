// Storing structural changes: moving an entity between tables and in and out of sparse sets.
// Everything is reserved first, so that a list of changes is made whole or not at all.
#include "world/entities.h"

void *rp_entity_stored(const rp_world *world, uint32_t index, const rp_type_info *info) {
    if (info->type.storage == RP_STORAGE_ATTACHABLE) {
        uint32_t row = rp_set_find(info, index);
        return row == RP_NO_ROW ? NULL : rp_column_at(rp_type_values(info), row);
    }
    rp_slot slot = rp_world_slots(world)[index];
    const rp_column *column = info->columns[rp_slot_table(slot)];
    return column ? rp_column_at(column, rp_slot_row(slot)) : NULL;
}

void *rp_entity_edit_stored(rp_world *world, uint32_t index, const rp_type_info *info) {
    if (info->type.storage == RP_STORAGE_ATTACHABLE) {
        uint32_t row = rp_set_find(info, index);
        return row == RP_NO_ROW ? NULL : rp_column_edit(rp_type_values(info), row, world->now);
    }
    rp_slot slot = rp_world_slots(world)[index];
    rp_column *column = info->columns[rp_slot_table(slot)];
    return column ? rp_column_edit(column, rp_slot_row(slot), world->now) : NULL;
}

static bool reserve_sets(rp_world *world, uint32_t index, const rp_change *changes) {
    for (; changes; changes = changes->next) {
        rp_type_info *info = changes->type;
        bool attaches = changes->value && info->type.storage == RP_STORAGE_ATTACHABLE;
        bool departs = !changes->value || changes->replaces;
        if ((attaches && !rp_set_reserve(world, info, index)) ||
            (info->newcomers && changes->value && !rp_set_reserve(world, info->newcomers, index)) ||
            (info->removed && departs &&
             (!rp_set_reserve(world, info->removed, index) ||
              !rp_set_reserve(world, info->resting, index)))) {
            return false;
        }
    }
    return true;
}

// Keeps a removed value for its on_destroy, and marks an added one for its awake.
static void tell_observer(rp_world *world, rp_entity entity, const rp_change *change) {
    rp_type_info *info = change->type;
    const void *old = rp_entity_stored(world, entity.index, info);
    if (old && (!change->value || change->replaces)) {
        const uint8_t *stage = rp_entity_stored(world, entity.index, info->newcomers);
        const uint8_t *resting = rp_entity_stored(world, entity.index, info->resting);
        bool is_held = resting && *resting == RP_IS_HELD;
        bool awoke = !is_held && (!stage || (*stage != RP_NEEDS_AWAKE && *stage != RP_IS_HELD));
        if (is_held) {
            rp_set_erase(world, info->resting, entity.index);
        }
        // The second test fails only in a state that this engine did not write.
        if (awoke && rp_set_find(info->removed, entity.index) == RP_NO_ROW) {
            rp_set_insert(world, info->removed, entity, old);
        }
        if (stage && rp_stage_needs_enable(*stage) &&
            rp_set_find(info->resting, entity.index) == RP_NO_ROW) {
            rp_set_insert(world, info->resting, entity, stage);
        }
        rp_set_erase(world, info->newcomers, entity.index);
    }
    if (change->value && rp_set_find(info->newcomers, entity.index) == RP_NO_ROW) {
        rp_set_insert(world, info->newcomers, entity, info->newcomers->type.defaults);
    }
}

static void change_set(rp_world *world, rp_entity entity, const rp_change *change) {
    rp_set_erase(world, change->type, entity.index);
    if (change->value) {
        rp_set_insert(world, change->type, entity, change->value);
    }
}

static uint32_t copy_row(rp_world *world, rp_entity entity, const rp_table *from, uint32_t old_row,
                         rp_table *to) {
    uint32_t row = rp_store_append(&to->store, world->now);
    rp_store_entities(&to->store)[row] = entity;
    for (uint32_t i = 1; i < from->store.column_count; i++) {
        const rp_column *source = &from->store.columns[i];
        const rp_column *target = source->type->columns[to->number];
        if (target) {
            rp_value_copy(rp_column_at(target, row), rp_column_at(source, old_row), source->stride);
        }
    }
    return row;
}

static rp_status store_changes(rp_world *world, uint32_t index, const rp_change *changes,
                               rp_table *from, rp_table *to) {
    if ((to != from && !rp_store_reserve(rp_world_allocator(world), &to->store, 1)) ||
        !reserve_sets(world, index, changes)) {
        return rp_world_fail(world);
    }
    rp_entity entity = rp_entity_at(world, index);
    uint32_t old_row = rp_slot_row(rp_world_slots(world)[index]);
    uint32_t row = to == from ? old_row : copy_row(world, entity, from, old_row, to);
    for (; changes; changes = changes->next) {
        if (changes->type->newcomers) {
            tell_observer(world, entity, changes);
        }
        rp_column *column = changes->type->columns[to->number];
        if (changes->type->type.storage == RP_STORAGE_ATTACHABLE) {
            change_set(world, entity, changes);
        } else if (column && changes->value) {
            rp_value_copy(rp_column_edit(column, row, world->now), changes->value, column->stride);
        }
    }
    if (to != from) {
        rp_slot *slot = rp_slot_edit(world, index);
        *slot = (*slot & ~RP_SLOT_PLACE) | rp_slot_make(0, to->number, row);
        if (from->number != RP_NO_TABLE) {
            rp_table_remove(world, from, old_row);
        }
    }
    return RP_OK;
}

// A caller may pass another entity's component as the value, which growing its column would move.
static RP_NOINLINE rp_status store_copies(rp_world *world, uint32_t index, const rp_change *changes,
                                          rp_table *from, rp_table *to) {
    rp_arena arena = {.allocator = rp_world_allocator(world)};
    rp_change *copies = NULL;
    for (rp_change **link = &copies; changes; changes = changes->next) {
        rp_change *copy = rp_arena_copy(&arena, changes, sizeof *changes);
        const void *value = changes->value;
        if (!copy ||
            (value && !(copy->value = rp_arena_copy(&arena, value, changes->type->type.size)))) {
            rp_arena_free(&arena);
            return rp_world_fail(world);
        }
        *link = copy;
        link = &copy->next;
    }
    rp_status status = store_changes(world, index, copies, from, to);
    rp_arena_free(&arena);
    return status;
}

static bool is_full(const rp_store *store) {
    return store->count == store->capacity;
}

rp_status rp_entity_apply(rp_world *world, uint32_t index, const rp_change *changes) {
    rp_table *from = world->tables.items[rp_slot_table(rp_world_slots(world)[index])];
    rp_table *to;
    RP_TRY(rp_table_after(world, from, changes, &to));
    bool grows = to != from && is_full(&to->store);
    for (const rp_change *change = changes; change; change = change->next) {
        grows |=
            change->type->type.storage == RP_STORAGE_ATTACHABLE && is_full(&change->type->store);
    }
    return grows ? store_copies(world, index, changes, from, to)
                 : store_changes(world, index, changes, from, to);
}

rp_status rp_entity_change(rp_world *world, uint32_t index, rp_type_info *info, const void *value) {
    if (world->mode == RP_WORLD_STAGING) {
        return rp_stage_change(world, index, info, value);
    }
    return rp_entity_apply(world, index, &(rp_change){.type = info, .value = value});
}

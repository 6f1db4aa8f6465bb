// Sending hierarchies away, and telling whether they have changed.
#include "world/absence.h"

#include "world/actors.h"
#include "world/field.h"
#include "world/sockets.h"

const rp_type rp_absent_type = {.name = "actor.absent", .managed = true};

rp_status rp_hierarchy_set_absent(rp_world *world, rp_entity root, bool is_absent) {
    rp_type_info *marker = world->core.absent;
    for (uint32_t at = root.index; at; at = rp_subtree_next(world, root.index, at, true)) {
        if (rp_index_is_absent(world, at) == is_absent) {
            continue;
        }
        RP_TRY(rp_entity_change(world, at, marker, is_absent ? marker->type.defaults : NULL));
        (is_absent ? rp_names_leave : rp_names_enter)(world, at, rp_actor_of(world, at)->name);
        rp_census *census = rp_census_edit(world);
        census->absent = is_absent ? census->absent + 1 : census->absent - 1;
    }
    return RP_OK;
}

rp_entity rp_actor_find_any(const rp_world *world, const char *id) {
    rp_string string = {rp_value_key(id, strlen(id))};
    return rp_entity_at(world, rp_actor_index_of_id(world, string));
}

rp_entity rp_actor_find_any_uid(const rp_world *world, uint64_t uid) {
    return rp_entity_at(world, rp_actor_index_of_uid(world, uid));
}

size_t rp_world_absent_count(const rp_world *world) {
    return (size_t)rp_census_of(world)->absent;
}

rp_entity rp_hierarchy_next(const rp_world *world, rp_entity root, rp_entity at) {
    return rp_entity_at(world, rp_subtree_next(world, root.index, at.index, true));
}

rp_entity rp_hierarchy_root(const rp_world *world, rp_entity actor) {
    uint32_t index = actor.index;
    for (uint32_t parent; (parent = rp_parent_link_of(world, index)->parent);) {
        index = parent;
    }
    return rp_entity_at(world, index);
}

// An actor counts by its uid, whether or not it is there. Any other entity counts by its handle.
static uint64_t hash_entities(const rp_world *world, const rp_field *field, const void *value) {
    size_t count;
    const rp_entity *items = rp_field_items(world, field, value, &count);
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        uint64_t uid = rp_handle_uid(world, items[i]);
        hash = rp_hash_pair(hash, uid ? uid : rp_entity_word(items[i]));
    }
    return hash;
}

static uint64_t hash_value(rp_world *world, const rp_type_info *info, const void *value) {
    const rp_type *type = &info->type;
    if (!info->mask && !info->holds_entities) {
        return rp_hash_pair(info->key, rp_hash_bytes(value, type->size));
    }
    char *copy = rp_arena_allocate(&world->drafts, type->size);
    if (!copy) {
        rp_world_note_failure(world);
        return 0;
    }
    rp_type_copy_unpadded(info, copy, value, 1);
    uint64_t hash = info->key;
    for (uint32_t i = 0; info->holds_entities && i < type->field_count; i++) {
        if (type->fields[i].kind == RP_KIND_ENTITY) {
            hash = rp_hash_pair(hash, hash_entities(world, &type->fields[i], value));
            memset(copy + type->fields[i].offset, 0, rp_field_size(&type->fields[i]));
        }
    }
    return rp_hash_pair(hash, rp_hash_bytes(copy, type->size));
}

static bool counts(const rp_type_info *info, const rp_type_info *skipped) {
    return !info->type.managed && !info->type.presentation && info != skipped;
}

// A sum, since the order in which types were registered is incidental.
static uint64_t hash_actor(rp_world *world, uint32_t index, const rp_type_info *skipped) {
    rp_slot slot = rp_world_slots(world)[index];
    const rp_store *table = &world->tables.items[rp_slot_table(slot)]->store;
    const rp_socket *socket = rp_entity_stored(world, index, world->core.socket);
    uint64_t sum =
        rp_hash_pair(rp_parent_link_of(world, index)->depth, socket ? socket->joint.key : 0);
    rp_arena_reset(&world->drafts);
    for (uint32_t i = 1; i < table->column_count; i++) {
        const rp_column *column = &table->columns[i];
        if (counts(column->type, skipped) || column->type == world->core.actor) {
            sum += hash_value(world, column->type, rp_column_at(column, rp_slot_row(slot)));
        }
    }
    for (size_t i = 0; (slot & RP_SLOT_ATTACHED) && i < world->attachables.count; i++) {
        const rp_type_info *info = world->attachables.items[i];
        uint32_t row =
            info->store.count && counts(info, skipped) ? rp_set_find(info, index) : RP_NO_ROW;
        sum +=
            row == RP_NO_ROW ? 0 : hash_value(world, info, rp_column_at(rp_type_values(info), row));
    }
    return sum;
}

uint64_t rp_hierarchy_fingerprint(rp_world *world, rp_entity root, const rp_type *skipped) {
    const rp_type_info *info = rp_type_lookup(world, skipped);
    uint64_t hash = 0;
    for (uint32_t at = root.index; at; at = rp_subtree_next(world, root.index, at, true)) {
        hash = rp_hash_pair(hash, hash_actor(world, at, info));
    }
    return hash + (hash == 0);
}

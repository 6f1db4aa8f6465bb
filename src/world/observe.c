// Observed types, and the unguarded access that running their hooks needs.
#include "base/text.h"
#include "world/entities.h"

// "a, b" with ".new" gives "a.new,b.new,", so that a renamed type's companions follow it.
static const char *suffix_names(rp_arena *arena, const char *names, const char *suffix) {
    const char *joined = "";
    size_t length;
    for (const char *name; joined && (name = rp_names_next(&names, &length));) {
        joined = rp_arena_format(arena, "%s%.*s%s,", joined, (int)length, name, suffix);
    }
    return joined;
}

static rp_status add_companion(rp_world *world, const rp_type *observed, const char *suffix,
                               const rp_type *layout, rp_type_info **info) {
    rp_type companion = {
        .fields = layout->fields,
        .field_count = layout->field_count,
        .size = layout->size,
        .name = rp_arena_format(&world->arena, "%s%s", observed->name, suffix),
        .was = suffix_names(&world->arena, observed->was, suffix),
        .storage = RP_STORAGE_ATTACHABLE,
        .managed = true,
    };
    const rp_type *kept = rp_arena_copy(&world->arena, &companion, sizeof companion);
    return kept && companion.name && companion.was ? rp_type_require(world, kept, info)
                                                   : rp_world_fail(world);
}

rp_status rp_world_add_companion(rp_world *world, const rp_type *type, const char *suffix,
                                 const rp_type *layout, const rp_type **companion) {
    rp_type_info *info;
    RP_TRY(add_companion(world, rp_world_describe(world, type), suffix, layout, &info));
    *companion = &info->type;
    return RP_OK;
}

rp_status rp_world_observe(rp_world *world, const rp_type *type, rp_observation *observation) {
    static const rp_field stage = {.name = "stage", .kind = RP_KIND_U8};
    static const rp_type newcomer = {.fields = &stage, .field_count = 1, .size = 1};
    rp_type_info *info;
    rp_type_info *newcomers;
    rp_type_info *resting;
    rp_type_info *removed;
    RP_TRY(rp_type_require(world, type, &info));
    RP_TRY(add_companion(world, &info->type, ".new", &newcomer, &newcomers));
    RP_TRY(add_companion(world, &info->type, ".resting", &newcomer, &resting));
    RP_TRY(add_companion(world, &info->type, ".removed", &info->type, &removed));
    info->newcomers = newcomers;
    newcomers->is_newcomers = true;
    info->resting = resting;
    info->removed = removed;
    info->holds_observed = true;
    info->is_simple_set = false;
    world->last_spawn.table = NULL;
    removed->holds_observed = true;
    for (size_t i = 0; i < world->tables.count; i++) {
        world->tables.items[i]->is_observed |= info->columns[i] != NULL;
    }
    *observation = (rp_observation){&newcomers->type, &resting->type, &removed->type};
    return RP_OK;
}

rp_attachments rp_stored_attachments(const rp_world *world, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return (rp_attachments){rp_store_entities(&info->store), rp_type_values(info)->data,
                            info->store.count};
}

void *rp_stored_edit(rp_world *world, rp_entity entity, const rp_type *type) {
    return rp_entity_edit_stored(world, entity.index, rp_type_lookup(world, type));
}

const void *rp_stored_get(const rp_world *world, rp_entity entity, const rp_type *type) {
    return rp_entity_stored(world, entity.index, rp_type_lookup(world, type));
}

bool rp_stored_has(const rp_world *world, rp_entity entity, const rp_type *type) {
    return rp_stored_get(world, entity, type) != NULL;
}

rp_status rp_stored_attach(rp_world *world, rp_entity entity, const rp_type *type,
                           const void *value) {
    rp_type_info *info;
    RP_TRY(rp_type_require(world, type, &info));
    value = value ? value : info->type.defaults;
    void *stored = rp_entity_edit_stored(world, entity.index, info);
    if (stored) {
        rp_value_copy(stored, value, info->type.size);
    } else if (rp_set_reserve(world, info, entity.index)) {
        rp_set_insert(world, info, entity, value);
    } else {
        return rp_world_fail(world);
    }
    return RP_OK;
}

void rp_stored_detach(rp_world *world, rp_entity entity, const rp_type *type) {
    rp_set_erase(world, rp_type_lookup(world, type), entity.index);
}

uint64_t rp_entity_uid(const rp_world *world, rp_entity entity) {
    bool exists = rp_slot_of(world, entity) != RP_SLOT_DEAD;
    const rp_actor *actor = exists ? rp_entity_value(world, entity.index, world->core.actor) : NULL;
    return actor ? actor->uid : 0;
}

bool rp_entity_is_settled(const rp_world *world, rp_entity entity) {
    return rp_slot_is_settled(rp_slot_of(world, entity));
}

bool rp_entity_is_in_play(const rp_world *world, rp_entity entity) {
    return rp_entity_is_alive(world, entity) &&
           !rp_entity_value(world, entity.index, world->core.inactive);
}

void *rp_component_edit_in_play(rp_world *world, rp_entity entity, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    bool is_staged = rp_slot_of(world, entity) & RP_SLOT_STAGED;
    if (!rp_entity_is_in_play(world, entity) ||
        (is_staged && rp_staged_change(world, entity.index, info))) {
        return NULL;
    }
    return rp_entity_edit_stored(world, entity.index, info);
}

uint32_t rp_entity_settled_table(const rp_world *world, rp_entity entity) {
    rp_slot slot = rp_slot_of(world, entity);
    return slot & RP_SLOT_STAGED ? RP_NO_TABLE : rp_slot_table(slot);
}

bool rp_table_may_have(const rp_world *world, uint32_t table, const rp_type *type) {
    return type->storage != RP_STORAGE_EMBEDDED || rp_type_lookup(world, type)->columns[table];
}

// Reading, writing, adding and removing one component, and who is allowed to.
#include "world/components.h"

#include "world/entities.h"

static bool deny(const rp_world *world, const rp_type_info *info, const char *action,
                 const char *reason) {
    rp_report_error(&world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE, "cannot %s %s: %s", action,
                    info->type.name, reason);
    return false;
}

bool rp_type_may_read(const rp_world *world, const rp_type_info *info) {
    return !info->type.presentation || !world->in_tick ||
           deny(world, info, "use", "it is presentation state, which only frame hooks see");
}

bool rp_type_may_write(const rp_world *world, const rp_type_info *info) {
    if (info->type.managed) {
        return deny(world, info, "write", "only the engine does");
    }
    if (world->mode == RP_WORLD_PRESENTING && !info->type.presentation) {
        return deny(world, info, "write", "a frame hook writes only types with .presentation");
    }
    return rp_type_may_read(world, info);
}

// A dying actor's derived values are not kept up to date.
static bool resolves(const rp_world *world, rp_slot slot, const rp_type_info *info) {
    return info && rp_slot_resolves(world, slot) && !(info->is_derived && (slot & RP_SLOT_DEAD));
}

static RP_NOINLINE const void *get_generally(const rp_world *world, rp_entity entity,
                                             const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    bool readable =
        resolves(world, rp_slot_of(world, entity), info) && rp_type_may_read(world, info);
    return readable ? rp_entity_value(world, entity.index, info) : NULL;
}

// The common case of the lookups below: an embedded component of a settled entity.
static inline rp_column *find_column(const rp_world *world, rp_slot slot, const rp_type *type) {
    const rp_map *types = &world->types_by_address;
    const rp_map_entry *entry = rp_map_probe(types, (uintptr_t)type);
    const rp_type_info *info = entry->value;
    return info && rp_slot_is_settled(slot) ? info->columns[rp_slot_table(slot)] : NULL;
}

const void *rp_component_get(const rp_world *world, rp_entity entity, const rp_type *type) {
    rp_slot slot = rp_slot_of(world, entity);
    const rp_column *column = find_column(world, slot, type);
    return RP_LIKELY(column) ? rp_column_at(column, rp_slot_row(slot))
                             : get_generally(world, entity, type);
}

static RP_NOINLINE void *edit_generally(rp_world *world, rp_entity entity, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    bool writable =
        resolves(world, rp_slot_of(world, entity), info) && rp_type_may_write(world, info);
    return writable ? rp_entity_edit(world, entity.index, info) : NULL;
}

void *rp_component_edit(rp_world *world, rp_entity entity, const rp_type *type) {
    rp_slot slot = rp_slot_of(world, entity);
    rp_column *column = find_column(world, slot, type);
    return RP_LIKELY(column && !type->managed && world->mode != RP_WORLD_PRESENTING)
               ? rp_column_edit(column, rp_slot_row(slot), world->now)
               : edit_generally(world, entity, type);
}

void *rp_managed_edit(rp_world *world, rp_entity entity, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return resolves(world, rp_slot_of(world, entity), info)
               ? rp_entity_edit(world, entity.index, info)
               : NULL;
}

static rp_status allow_change(rp_world *world, rp_entity entity, const rp_type_info *info,
                              bool trusted) {
    if (!rp_entity_is_alive(world, entity)) {
        return RP_DEAD_HANDLE;
    }
    RP_TRY(rp_world_allow_change(world, "add or remove a component"));
    const char *reason = !rp_type_is_component(info)      ? "it is a resource"
                         : info->type.managed && !trusted ? "only the engine does"
                                                          : NULL;
    return !reason || deny(world, info, "add or remove", reason) ? RP_OK : RP_REFUSED;
}

static RP_NOINLINE void *add_generally(rp_world *world, rp_entity entity, const rp_type *type,
                                       const void *value, bool trusted) {
    rp_type_info *info;
    if (rp_type_require(world, type, &info) != RP_OK ||
        allow_change(world, entity, info, trusted) != RP_OK) {
        return NULL;
    }
    void *existing = rp_entity_edit(world, entity.index, info);
    // Handing back a presentation value as it was would let the simulation read it.
    value = value || (existing && !info->type.presentation) ? value : info->type.defaults;
    if (existing) {
        return value ? memmove(existing, value, info->type.size) : existing;
    }
    return rp_entity_change(world, entity.index, info, value) == RP_OK
               ? rp_entity_edit(world, entity.index, info)
               : NULL;
}

// The type's set, if the entity can go in or out of it with nothing else to do.
static inline rp_type_info *simple_set(const rp_world *world, rp_entity entity,
                                       const rp_type *type) {
    rp_type_info *info = rp_map_probe(&world->types_by_address, (uintptr_t)type)->value;
    bool simple = info && info->type.storage == RP_STORAGE_ATTACHABLE && info->is_plain &&
                  !info->newcomers && world->mode == RP_WORLD_OPEN &&
                  rp_slot_is_settled(rp_slot_of(world, entity));
    return RP_LIKELY(simple) ? info : NULL;
}

void *rp_component_add(rp_world *world, rp_entity entity, const rp_type *type, const void *value) {
    rp_type_info *set = simple_set(world, entity, type);
    if (RP_LIKELY(set && set->store.count < set->store.capacity &&
                  rp_set_guess(set, entity.index) && rp_set_find(set, entity.index) == RP_NO_ROW)) {
        return rp_set_insert(world, set, entity, value ? value : set->type.defaults);
    }
    return add_generally(world, entity, type, value, false);
}

void *rp_managed_add(rp_world *world, rp_entity entity, const rp_type *type, const void *value) {
    return add_generally(world, entity, type, value, true);
}

static RP_NOINLINE rp_status remove_generally(rp_world *world, rp_entity entity,
                                              const rp_type *type, bool trusted) {
    rp_type_info *info;
    RP_TRY(rp_type_require(world, type, &info));
    RP_TRY(allow_change(world, entity, info, trusted));
    if (info == world->core.transform && rp_entity_value(world, entity.index, world->core.actor)) {
        deny(world, info, "remove", "every actor has one");
        return RP_REFUSED;
    }
    return rp_entity_value(world, entity.index, info)
               ? rp_entity_change(world, entity.index, info, NULL)
               : RP_OK;
}

rp_status rp_component_remove(rp_world *world, rp_entity entity, const rp_type *type) {
    rp_type_info *set = simple_set(world, entity, type);
    if (RP_UNLIKELY(!set)) {
        return remove_generally(world, entity, type, false);
    }
    rp_set_erase(world, set, entity.index);
    return RP_OK;
}

rp_status rp_managed_remove(rp_world *world, rp_entity entity, const rp_type *type) {
    return remove_generally(world, entity, type, true);
}

static const rp_type_info *find_resource(const rp_world *world, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return info && info->type.storage == RP_STORAGE_RESOURCE ? info : NULL;
}

const void *rp_resource_get(const rp_world *world, const rp_type *type) {
    const rp_type_info *info = find_resource(world, type);
    return info && rp_type_may_read(world, info) ? rp_type_values(info)->data : NULL;
}

void *rp_managed_edit_resource(rp_world *world, const rp_type *type) {
    const rp_type_info *info = find_resource(world, type);
    return info ? rp_column_edit(rp_type_values(info), 0, world->now) : NULL;
}

void *rp_resource_edit(rp_world *world, const rp_type *type) {
    const rp_type_info *info = find_resource(world, type);
    return info && rp_type_may_write(world, info) ? rp_managed_edit_resource(world, type) : NULL;
}

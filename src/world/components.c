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

// The common case of the lookups below: an embedded component of a settled entity. Random lookups
// wait for memory, and the fewer instructions each has, the more of them the processor overlaps.
static inline rp_column *find_column(const rp_world *world, rp_entity entity, const rp_type *type,
                                     uint32_t *row) {
    const rp_type_info *info = rp_type_cached(world, type);
    rp_slot slot;
    if (RP_UNLIKELY(!info || !rp_slot_find_settled(world, entity, &slot))) {
        return NULL;
    }
    *row = rp_slot_row(slot);
    return info->columns[rp_slot_table(slot)];
}

const void *rp_component_get(const rp_world *world, rp_entity entity, const rp_type *type) {
    uint32_t row;
    const rp_column *column = find_column(world, entity, type, &row);
    return RP_LIKELY(column) ? rp_column_at(column, row) : get_generally(world, entity, type);
}

static RP_NOINLINE void *edit_generally(rp_world *world, rp_entity entity, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    bool writable =
        resolves(world, rp_slot_of(world, entity), info) && rp_type_may_write(world, info);
    return writable ? rp_entity_edit(world, entity.index, info) : NULL;
}

void *rp_component_edit(rp_world *world, rp_entity entity, const rp_type *type) {
    uint32_t row;
    rp_column *column = find_column(world, entity, type, &row);
    return RP_LIKELY(column && !type->managed && world->mode != RP_WORLD_PRESENTING)
               ? rp_column_edit(column, row, world->now)
               : edit_generally(world, entity, type);
}

static rp_status allow_change(rp_world *world, rp_entity entity, const rp_type_info *info) {
    if (!rp_entity_is_alive(world, entity)) {
        return RP_DEAD_HANDLE;
    }
    RP_TRY(rp_world_allow_change(world, "add or remove a component"));
    const char *reason = !rp_type_is_component(info) ? "it is a resource"
                         : info->type.managed        ? "only the engine does"
                                                     : NULL;
    return !reason || deny(world, info, "add or remove", reason) ? RP_OK : RP_REFUSED;
}

static RP_NOINLINE void *add_generally(rp_world *world, rp_entity entity, const rp_type *type,
                                       const void *value) {
    rp_type_info *info;
    if (rp_type_require(world, type, &info) != RP_OK ||
        allow_change(world, entity, info) != RP_OK) {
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

void *rp_component_add(rp_world *world, rp_entity entity, const rp_type *type, const void *value) {
    rp_type_info *info = rp_type_cached(world, type);
    void *added = RP_LIKELY(rp_set_is_direct(world, info))
                      ? rp_set_try_add(world, info, entity, value ? value : info->type.defaults)
                      : NULL;
    return RP_LIKELY(added) ? added : add_generally(world, entity, type, value);
}

static RP_NOINLINE rp_status remove_generally(rp_world *world, rp_entity entity,
                                              const rp_type *type) {
    rp_type_info *info;
    RP_TRY(rp_type_require(world, type, &info));
    RP_TRY(allow_change(world, entity, info));
    if (info == world->core.transform && rp_entity_value(world, entity.index, world->core.actor)) {
        deny(world, info, "remove", "every actor has one");
        return RP_REFUSED;
    }
    return rp_entity_value(world, entity.index, info)
               ? rp_entity_change(world, entity.index, info, NULL)
               : RP_OK;
}

rp_status rp_component_remove(rp_world *world, rp_entity entity, const rp_type *type) {
    rp_type_info *info = rp_type_cached(world, type);
    return RP_LIKELY(rp_set_is_direct(world, info) && rp_set_try_remove(world, info, entity))
               ? RP_OK
               : remove_generally(world, entity, type);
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

_Static_assert((int)RP_ACCESSOR_ROW_BITS_ == (int)RP_ROW_BITS &&
                   (int)RP_ACCESSOR_TABLE_BITS_ == (int)RP_TABLE_BITS &&
                   RP_ROW_BITS + RP_TABLE_BITS + 1 == RP_GENERATION_SHIFT &&
                   offsetof(rp_column, data) == 0,
               "game code has these compiled in, so raise RP_ABI_VERSION");

rp_accessor rp_accessor_make(const rp_world *world, const rp_type *type) {
    static const uint32_t no_slots = 0;
    const rp_type_info *info = rp_type_lookup(world, type);
    const rp_type_info *stored = info ? info : world->core.actor; // Read, and then not used.
    return (rp_accessor){world,
                         type,
                         {info ? &world->slots.count : &no_slots, &world->slot_column.data,
                          (char *const *const *const *)(const void *)&stored->columns,
                          stored->type.size}};
}

const void *rp_accessor_search_(const rp_world *world, rp_entity entity, const rp_type *type) {
    return rp_component_get(world, entity, type);
}

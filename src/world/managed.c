// Changing the components that only the engine may change.
#include "world/entities.h"

void *rp_managed_edit(rp_world *world, rp_entity entity, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return info && rp_entity_is_alive(world, entity) ? rp_entity_edit(world, entity.index, info)
                                                     : NULL;
}

void *rp_managed_add(rp_world *world, rp_entity entity, const rp_type *type, const void *value) {
    rp_type_info *info;
    if (!rp_entity_is_alive(world, entity) || rp_type_require(world, type, &info) != RP_OK ||
        rp_world_allow_change(world, "add a component") != RP_OK) {
        return NULL;
    }
    value = value ? value : info->type.defaults;
    void *existing = rp_entity_edit(world, entity.index, info);
    if (existing) {
        return memmove(existing, value, info->type.size);
    }
    return rp_entity_change(world, entity.index, info, value) == RP_OK
               ? rp_entity_edit(world, entity.index, info)
               : NULL;
}

rp_status rp_managed_remove(rp_world *world, rp_entity entity, const rp_type *type) {
    rp_type_info *info = rp_type_lookup(world, type);
    bool has =
        info && rp_entity_is_alive(world, entity) && rp_entity_value(world, entity.index, info);
    return has ? rp_entity_change(world, entity.index, info, NULL) : RP_OK;
}

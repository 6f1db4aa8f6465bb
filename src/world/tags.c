// Giving tags to entities, and finding entities by them.
#include "world/tags.h"

#include "world/entities.h"

rp_status rp_tag_add(rp_world *world, rp_entity entity, const char *id) {
    const rp_type *type = rp_tag_type(world, id);
    if (!type || !rp_entity_is_alive(world, entity)) {
        return type ? RP_DEAD_HANDLE : RP_BAD_INPUT;
    }
    RP_TRY(rp_world_allow_change(world, "add a tag"));
    return rp_component_add(world, entity, type, NULL) ? RP_OK : RP_OUT_OF_MEMORY;
}

rp_status rp_tag_remove(rp_world *world, rp_entity entity, const char *id) {
    const rp_type *type = rp_tag_type(world, id);
    return type ? rp_component_remove(world, entity, type) : RP_BAD_INPUT;
}

bool rp_tag_has(const rp_world *world, rp_entity entity, const char *id) {
    const rp_type *type = rp_tag_type(world, id);
    return type && rp_component_get(world, entity, type);
}

size_t rp_tag_list(const rp_world *world, rp_entity entity, const char **ids, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < world->tags.count; i++) {
        const rp_tag *tag = world->tags.items[i];
        if (rp_component_get(world, entity, tag->type) && count++ < capacity) {
            ids[count - 1] = tag->id;
        }
    }
    return count;
}

static bool carries(const rp_world *world, uint32_t index, const rp_type_info *tag) {
    rp_slot slot = rp_world_slots(world)[index];
    return !(slot & RP_SLOT_DEAD) && rp_entity_value(world, index, tag);
}

// Those that are stored with the tag, and then those that wait to be, until `enough` are counted.
static size_t find(const rp_world *world, const char *id, rp_entity *found, size_t capacity,
                   size_t enough) {
    const rp_type *type = rp_tag_type(world, id);
    if (!type) {
        return 0;
    }
    const rp_type_info *tag = rp_type_lookup(world, type);
    size_t count = 0;
    for (uint32_t row = 0; row < tag->store.count && count < enough; row++) {
        rp_entity entity = rp_set_entities(tag)[row];
        if (carries(world, entity.index, tag) && count++ < capacity) {
            found[count - 1] = entity;
        }
    }
    for (size_t i = 0; i < world->staging.entities.count && count < enough; i++) {
        uint32_t index = world->staging.entities.items[i]->index;
        if (carries(world, index, tag) && rp_set_find(tag, index) == RP_NO_ROW &&
            count++ < capacity) {
            found[count - 1] = rp_entity_at(world, index);
        }
    }
    return count;
}

size_t rp_actor_find_all_tagged(const rp_world *world, const char *id, rp_entity *found,
                                size_t capacity) {
    return find(world, id, found, capacity, SIZE_MAX);
}

rp_entity rp_actor_find_tagged(const rp_world *world, const char *id) {
    rp_entity first = {0};
    find(world, id, &first, 1, 1);
    return first;
}

// The world transforms of actors that hang from joints. The bulk update knows nothing of them, so
// that it costs the same as ever, and they are put right after it.
#include "world/sockets.h"

#include "world/actors.h"

RP_COMPONENT_DEFINE(rp_socket, .name = "actor.socket", .storage = RP_STORAGE_ATTACHABLE,
                    .managed = true);

const char *rp_actor_parent_joint(const rp_world *world, rp_entity actor) {
    const rp_socket *socket = RP_GET(world, actor, rp_socket);
    return socket ? rp_string_text(world, socket->joint) : "";
}

static void set_world_transform(rp_world *world, uint32_t index, rp_transform above) {
    const rp_type_info *info = world->core.world_transform;
    rp_transform wanted = rp_transform_under(world, above, index);
    const void *stored = rp_entity_stored(world, index, info);
    if (memcmp(stored, (const void *)&wanted, sizeof wanted) != 0) {
        *(rp_transform *)rp_entity_edit_stored(world, index, info) = wanted;
    }
}

static void update_subtree(rp_world *world, uint32_t root) {
    // From the chain, since the parent's stored one may be waiting for its own socket's turn.
    rp_entity parent = rp_entity_at(world, rp_parent_link_of(world, root)->parent);
    set_world_transform(world, root, rp_actor_world_transform(world, parent));
    for (uint32_t at = root; (at = rp_subtree_next(world, root, at, true));) {
        const rp_transform *above = rp_entity_stored(world, rp_parent_link_of(world, at)->parent,
                                                     world->core.world_transform);
        set_world_transform(world, at, *above);
    }
}

static bool needs_update(const rp_world *world, rp_entity actor, uint32_t row, uint64_t since) {
    const rp_type_info *sockets = world->core.socket;
    rp_slot slot = rp_slot_of(world, actor);
    const rp_table *table = world->tables.items[rp_slot_table(slot)];
    if (slot & RP_SLOT_DEAD || !table->is_actor || !rp_parent_link_of(world, actor.index)->parent) {
        return false;
    }
    return rp_chunk_changed(&sockets->store, rp_type_values(sockets), row / RP_CHUNK_ROWS, since) ||
           rp_chunk_changed(&table->store, world->core.world_transform->columns[table->number],
                            rp_slot_row(slot) / RP_CHUNK_ROWS, since);
}

void rp_sockets_propagate(rp_world *world, uint64_t since) {
    const rp_type_info *sockets = world->core.socket;
    for (uint32_t row = 0; row < sockets->store.count; row++) {
        rp_entity actor = rp_set_entities(sockets)[row];
        if (needs_update(world, actor, row, since)) {
            update_subtree(world, actor.index);
        }
    }
}

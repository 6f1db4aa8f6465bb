// Parents and children: links, and world transforms of single actors.
// Nothing here recurses over the hierarchy, so its depth is limited only by memory.
#include "world/rosters.h"
#include "world/sockets.h"
#include "world/switches.h"

static rp_child_links *edit_links(rp_world *world, uint32_t index) {
    return rp_entity_edit(world, index, world->core.child_links);
}

static rp_parent_link *edit_parent(rp_world *world, uint32_t index) {
    return rp_entity_edit(world, index, world->core.parent_link);
}

static uint32_t parent_of(const rp_world *world, uint32_t index) {
    return rp_parent_link_of(world, index)->parent;
}

void rp_hierarchy_link(rp_world *world, uint32_t index, uint32_t parent) {
    uint32_t first = rp_child_links_of(world, parent)->first_child;
    edit_parent(world, index)->parent = parent;
    if (!first) {
        edit_links(world, parent)->first_child = index;
        edit_links(world, index)->previous_sibling = index;
        return;
    }
    uint32_t last = rp_child_links_of(world, first)->previous_sibling;
    edit_links(world, last)->next_sibling = index;
    edit_links(world, index)->previous_sibling = last;
    edit_links(world, first)->previous_sibling = index;
}

void rp_hierarchy_unlink(rp_world *world, uint32_t index) {
    uint32_t parent = parent_of(world, index);
    if (!parent) {
        return;
    }
    uint32_t first = rp_child_links_of(world, parent)->first_child;
    rp_child_links *links = edit_links(world, index);
    uint32_t next = links->next_sibling;
    uint32_t previous = links->previous_sibling;
    if (index == first) {
        edit_links(world, parent)->first_child = next;
    } else {
        edit_links(world, previous)->next_sibling = next;
    }
    edit_links(world, next ? next : first)->previous_sibling = previous;
    links->next_sibling = 0;
    links->previous_sibling = 0;
}

uint32_t rp_subtree_next(const rp_world *world, uint32_t root, uint32_t at, bool descend) {
    uint32_t next = descend ? rp_child_links_of(world, at)->first_child : 0;
    for (; !next && at != root; at = parent_of(world, at)) {
        next = rp_child_links_of(world, at)->next_sibling;
    }
    return next;
}

static bool is_readable_actor(const rp_world *world, rp_entity actor) {
    return rp_slot_resolves(world, rp_slot_of(world, actor)) && rp_actor_of(world, actor.index);
}

rp_entity rp_actor_parent(const rp_world *world, rp_entity actor) {
    return rp_entity_at(world, is_readable_actor(world, actor) ? parent_of(world, actor.index) : 0);
}

uint32_t rp_actor_depth(const rp_world *world, rp_entity actor) {
    return is_readable_actor(world, actor) ? rp_parent_link_of(world, actor.index)->depth : 0;
}

static rp_child_links links_of(const rp_world *world, rp_entity actor) {
    return is_readable_actor(world, actor) ? *rp_child_links_of(world, actor.index)
                                           : (rp_child_links){0};
}

rp_entity rp_actor_first_child(const rp_world *world, rp_entity actor) {
    return rp_entity_at(world, links_of(world, actor).first_child);
}

rp_entity rp_actor_next_sibling(const rp_world *world, rp_entity actor) {
    return rp_entity_at(world, links_of(world, actor).next_sibling);
}

static const rp_transform *local_of(const rp_world *world, uint32_t index) {
    return rp_entity_value(world, index, world->core.transform);
}

static const rp_socket *socket_of(const rp_world *world, uint32_t index) {
    bool may_have = rp_world_slots(world)[index] & (RP_SLOT_ATTACHED | RP_SLOT_STAGED);
    return may_have ? rp_entity_value(world, index, world->core.socket) : NULL;
}

static rp_transform anchor_of(rp_transform parent, const rp_socket *socket) {
    return socket ? rp_transform_compose(parent, rp_socket_place(socket)) : parent;
}

rp_transform rp_actor_anchor(const rp_world *world, rp_entity actor, rp_transform parent) {
    return anchor_of(parent,
                     is_readable_actor(world, actor) ? socket_of(world, actor.index) : NULL);
}

rp_transform rp_transform_under(const rp_world *world, rp_transform above, uint32_t index) {
    return rp_transform_compose(anchor_of(above, socket_of(world, index)), *local_of(world, index));
}

// Composes `above` with the `count` actors of the chain that ends at `index`. It must go from the
// top down to give the same bits as the bulk update, while links lead up. Halving the chain does
// that with a stack of logarithmic depth.
static rp_transform compose_chain(const rp_world *world, rp_transform above, uint32_t index,
                                  uint32_t count) {
    if (count <= 1) {
        return count ? rp_transform_under(world, above, index) : above;
    }
    uint32_t middle = index;
    for (uint32_t i = 0; i < count / 2; i++) {
        middle = parent_of(world, middle);
    }
    above = compose_chain(world, above, middle, count - count / 2);
    return compose_chain(world, above, index, count / 2);
}

static rp_transform world_transform_of(const rp_world *world, uint32_t index) {
    uint32_t root = index;
    uint32_t depth = 0;
    for (uint32_t parent; (parent = parent_of(world, root)); depth++) {
        root = parent;
    }
    return compose_chain(world, *local_of(world, root), index, depth);
}

rp_transform rp_actor_world_transform(const rp_world *world, rp_entity actor) {
    return is_readable_actor(world, actor) ? world_transform_of(world, actor.index)
                                           : rp_transform_at(rp_vec3_make(0, 0, 0));
}

// The local transform that puts `actor` at `wanted` under `parent`.
static rp_status find_local(const rp_world *world, rp_entity actor, uint32_t parent,
                            const rp_socket *socket, rp_transform wanted, rp_transform *local) {
    *local = wanted;
    if (!parent || rp_transform_relative(anchor_of(world_transform_of(world, parent), socket),
                                         wanted, local)) {
        return RP_OK;
    }
    char label[160];
    rp_report_error(&world->services, RP_CODE_SINGULAR_TRANSFORM, RP_NOWHERE,
                    "cannot place %s in the world: an axis of its parent's scale is 0",
                    rp_entity_label(world, actor, label));
    return RP_REFUSED;
}

static void set_local(rp_world *world, uint32_t index, rp_transform local) {
    *(rp_transform *)rp_entity_edit(world, index, world->core.transform) = local;
}

rp_status rp_actor_set_world_transform(rp_world *world, rp_entity actor, rp_transform transform) {
    RP_TRY(rp_actor_allow_change(world, actor, "have a world transform"));
    rp_transform local;
    RP_TRY(find_local(world, actor, parent_of(world, actor.index), socket_of(world, actor.index),
                      transform, &local));
    set_local(world, actor.index, local);
    return RP_OK;
}

static rp_status refuse_cycle(const rp_world *world, rp_entity actor, rp_entity parent) {
    const rp_parent_link *link = rp_parent_link_of(world, actor.index);
    uint32_t at = parent.index;
    if (rp_child_links_of(world, actor.index)->first_child) {
        while (rp_parent_link_of(world, at)->depth > link->depth) {
            at = parent_of(world, at);
        }
    }
    if (at != actor.index) {
        return RP_OK;
    }
    char actor_label[160];
    char parent_label[160];
    rp_report_error(&world->services, RP_CODE_PARENT_CYCLE, RP_NOWHERE,
                    "cannot put %s under %s, which is itself or its descendant",
                    rp_entity_label(world, actor, actor_label),
                    rp_entity_label(world, parent, parent_label));
    return RP_REFUSED;
}

static void update_depths(rp_world *world, uint32_t root) {
    for (uint32_t at = root; at;) {
        uint32_t parent = parent_of(world, at);
        uint32_t depth = parent ? rp_parent_link_of(world, parent)->depth + 1 : 0;
        bool changes = depth != rp_parent_link_of(world, at)->depth;
        if (changes) {
            edit_parent(world, at)->depth = depth;
        }
        at = rp_subtree_next(world, root, at, changes);
    }
}

static rp_status set_socket(rp_world *world, rp_entity actor, const rp_socket *socket) {
    if (socket) {
        return rp_managed_add(world, actor, &rp_socket_type, socket) ? RP_OK : RP_OUT_OF_MEMORY;
    }
    return socket_of(world, actor.index)
               ? rp_entity_change(world, actor.index, world->core.socket, NULL)
               : RP_OK;
}

rp_status rp_actor_hang(rp_world *world, rp_entity actor, rp_entity parent, const rp_socket *socket,
                        rp_keep keep) {
    RP_TRY(rp_actor_allow_change(world, actor, "have a parent"));
    if (parent.index) {
        RP_TRY(rp_actor_allow_change(world, parent, "be a parent"));
        RP_TRY(refuse_cycle(world, actor, parent));
    }
    rp_transform local = *local_of(world, actor.index);
    if (keep == RP_KEEP_WORLD) {
        RP_TRY(find_local(world, actor, parent.index, socket,
                          world_transform_of(world, actor.index), &local));
    }
    RP_TRY(set_socket(world, actor, parent.index ? socket : NULL));
    set_local(world, actor.index, local); // Even when unchanged, to mark the actor as moved.
    rp_standing before = rp_rosters_before_move(world, actor.index);
    rp_hierarchy_unlink(world, actor.index);
    edit_parent(world, actor.index)->parent = 0;
    if (parent.index) {
        rp_hierarchy_link(world, actor.index, parent.index);
    }
    update_depths(world, actor.index);
    RP_TRY(rp_rosters_after_move(world, actor.index, before));
    return rp_switches_update(world, actor.index);
}

rp_status rp_actor_set_parent(rp_world *world, rp_entity actor, rp_entity parent, rp_keep keep) {
    return rp_actor_hang(world, actor, parent, NULL, keep);
}

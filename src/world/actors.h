// Actors' hidden components, their indexes and the links between them.
#pragma once

#include "world/entities.h"

// Links are entity indexes, with 0 for none. They are two components because the transform update
// reads only the first when everything has moved.

#define rp_parent_link_FIELDS(F) F(u32, parent, 0) F(u32, depth, 0)
RP_STRUCT_(rp_parent_link);

// The first child's previous sibling is the last child, so that appending takes one step.
#define rp_child_links_FIELDS(F) \
    F(u32, first_child, 0) F(u32, next_sibling, 0) F(u32, previous_sibling, 0)
RP_STRUCT_(rp_child_links);

static inline const rp_actor *rp_actor_of(const rp_world *world, uint32_t index) {
    return rp_entity_value(world, index, world->core.actor);
}

static inline const rp_parent_link *rp_parent_link_of(const rp_world *world, uint32_t index) {
    return rp_entity_value(world, index, world->core.parent_link);
}

static inline const rp_child_links *rp_child_links_of(const rp_world *world, uint32_t index) {
    return rp_entity_value(world, index, world->core.child_links);
}

static inline bool rp_index_is_absent(const rp_world *world, uint32_t index) {
    return rp_census_of(world)->absent > 0 && rp_entity_value(world, index, world->core.absent);
}

// actors.c

rp_status rp_actors_init(rp_world *world);

/// Makes `world->changes` the components that every actor has, with their defaults.
rp_status rp_changes_start_actor(rp_world *world);

/// Copies `world->changes` into an archetype that no name leads to. Null, with nothing reported, if
/// memory ran out.
rp_archetype *rp_archetype_keep(rp_world *world, const char *name);

/// The uid that the next actor gets if it states none.
uint64_t rp_actor_next_uid(const rp_world *world);

/// Reports and refuses an id, which may be null, or a uid that a living actor has.
rp_status rp_actor_require_unused(const rp_world *world, const char *id, uint64_t uid);

/// Fails as spawning would for these components, tags and overrides, but makes nothing.
rp_status rp_actor_rehearse(rp_world *world, const rp_archetype *archetype,
                            const rp_actor_desc *desc);

/// RP_DEAD_HANDLE for a dead entity, and a reported refusal of `action` for one that is no actor
/// or in a frame hook.
rp_status rp_actor_allow_change(const rp_world *world, rp_entity actor, const char *action);

// actor_index.c

/// Asks for the memory that looking these up will need. There must be room for an actor.
void rp_actor_index_prefetch(const rp_world *world, uint64_t uid, uint64_t id_key);

uint32_t rp_actor_index_of_uid(const rp_world *world, uint64_t uid);
uint32_t rp_actor_index_of_id(const rp_world *world, rp_string id);

/// Enters a living actor in the indexes and the census, in room from rp_actor_reserve.
void rp_actor_remember(rp_world *world, uint32_t index);
void rp_actor_forget(rp_world *world, uint32_t index);

// names.c

/// Tell the index of names that a living actor has got a name, or has lost it.
void rp_names_enter(rp_world *world, uint32_t index, rp_string name);
void rp_names_leave(rp_world *world, uint32_t index, rp_string name);
void rp_names_free(rp_world *world);

// overrides.c: each works on `world->changes`, with room from `world->drafts`.

rp_status rp_changes_add_tags(rp_world *world, const char *ids);
void rp_changes_drop(rp_world *world, const rp_type *type);

/// The actor's name and switch are set in `actor`.
rp_status rp_changes_override(rp_world *world, rp_override override, rp_actor *actor);

// hierarchy.c

/// Makes a root the last child of `parent`. Depths are the caller's to set.
void rp_hierarchy_link(rp_world *world, uint32_t index, uint32_t parent);

/// Takes an actor out of its parent's children. It still names its parent.
void rp_hierarchy_unlink(rp_world *world, uint32_t index);

/// The actor after `at` in a walk of `root`'s subtree, parents first, or 0 at the end. Without
/// `descend`, the descendants of `at` are skipped.
uint32_t rp_subtree_next(const rp_world *world, uint32_t root, uint32_t at, bool descend);

/// The actor's world transform, if `above` is its parent's.
rp_transform rp_transform_under(const rp_world *world, rp_transform above, uint32_t index);

// sockets.c

/// Corrects the world transforms under sockets, after an update of what changed `since`.
void rp_sockets_propagate(rp_world *world, uint64_t since);

// switches.c

rp_status rp_switches_init(rp_world *world);

// propagate.c

/// Updates world transforms. False, with nothing reported, if there is no memory for that.
bool rp_propagate(rp_world *world);
void rp_propagation_free(rp_world *world);

// Actors that are away while their part of the world is not loaded.
//
// An absent actor is stored, hashed and saved like any other, and keeps its id and its uid. But no
// search finds it, and no query unless it names rp_absent.
#pragma once

#include "world/references.h"

typedef struct rp_absent rp_absent;
extern const rp_type rp_absent_type;

/// Sends a held hierarchy away, or brings it back. Not inside hooks.
rp_status rp_hierarchy_set_absent(rp_world *world, rp_entity root, bool is_absent);

/// As rp_actor_find and rp_actor_find_uid, but these find absent actors too.
rp_entity rp_actor_find_any(const rp_world *world, const char *id);
rp_entity rp_actor_find_any_uid(const rp_world *world, uint64_t uid);

size_t rp_world_absent_count(const rp_world *world);

/// The actor after `at` in a walk from `root` down, parents first. Null after the last.
rp_entity rp_hierarchy_next(const rp_world *world, rp_entity root, rp_entity at);

#define RP_EACH_IN_HIERARCHY(actor, world, root) \
    for (rp_entity actor = (root); actor.index; actor = rp_hierarchy_next(world, root, actor))

rp_entity rp_hierarchy_root(const rp_world *world, rp_entity actor);

/// A hash of all that a game can change of a hierarchy, leaving out the type `skipped`. Handles do
/// not count, so it is the same each time that a scene spawns it. Never 0.
uint64_t rp_hierarchy_fingerprint(rp_world *world, rp_entity root, const rp_type *skipped);

/// Passes the entity fields of a game's components, resources and messages through `map`, except
/// those that are null. It writes only what changes.
rp_status rp_world_map_entities(rp_world *world, rp_entity_mapping *map, void *context);

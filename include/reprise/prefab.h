// Prefabs: trees of actors, made once and spawned many times. docs/prefabs.md describes the files.
#pragma once

#include "reprise/actor.h"

/// The root of each instance has this, which the engine manages.
#define rp_instance_FIELDS(F) F(string, prefab, "")
RP_COMPONENT_DECLARE(rp_instance);

/// Makes an instance, and returns its root. On failure it returns null, and no actor is left.
///
/// `desc`, which may be null, describes the root and names no archetype. The position is always
/// that of `desc`; whatever else it leaves out is the prefab's. An override reaches an inner actor
/// with its id and a colon, as in "wheel/hub:health.hp". If the root has an id, such as "cart", the
/// inner actors get ids such as "cart/wheel/hub". Their uids follow from the root's.
RP_API rp_entity rp_prefab_spawn(rp_world *world, const char *prefab, const rp_actor_desc *desc);

/// The living actor that was spawned with `instance` under the id `inner`, such as "wheel/hub",
/// wherever in the hierarchy it is now. Null if there is none.
RP_API rp_entity rp_prefab_find_actor(const rp_world *world, rp_entity instance, const char *inner);

/// Makes a prefab from a copy of an actor and its descendants, between ticks. References among them
/// follow each instance, and those to anything else become null. An inner actor is known by its
/// id, less the root's id and a slash if it starts so. Defining a name twice is an error.
RP_API rp_status rp_prefab_define(rp_world *world, const char *name, rp_entity root);

/// The names of the prefabs, in order of definition. Null past the last.
RP_API const char *rp_prefab_name_at(const rp_world *world, size_t index);

// Actors: entities with a transform, a place in the hierarchy, and names.
#pragma once

#include "reprise/path.h"
#include "reprise/world.h"

typedef enum rp_domain {
    RP_DOMAIN_BOTH,
    RP_DOMAIN_CLIENT,
    RP_DOMAIN_SERVER,
    RP_DOMAIN_SHARED, ///< Only of a world. See domain.h.
} rp_domain;

// clang-format off
/// Who an actor is. Read it like any component, and change it with the functions below.
#define rp_actor_FIELDS(F) \
    F(u64, uid, 0, .doc = "Names the actor outside the process. Never 0.") \
    F(string, id, "", .doc = "Unique among living actors, or empty") \
    F(string, name, "", .doc = "For people to read") \
    F(string, archetype, "") \
    F(enum, domain, RP_DOMAIN_BOTH, RP_CHOICES("Both", "Client", "Server")) \
    F(bool, active, true, .doc = "The actor's own switch")
// clang-format on
RP_COMPONENT_DECLARE(rp_actor);

/// Every actor has an rp_transform, relative to its parent. Write it like any component.
RP_API const rp_type rp_transform_type;

/// Every actor's transform in the world, for queries and systems to read. The tick brings it up
/// to date before pre_physics, before and after physics, before post_update and at its end.
/// A despawned actor has none: in on_destroy, use rp_actor_world_transform.
typedef rp_transform rp_world_transform;
RP_API const rp_type rp_world_transform_type;

/// A value for one field of an actor that is being spawned, by the rules of rp_path_set. If the
/// actor lacks the component, it gets it.
typedef struct rp_override {
    const char *path;
    rp_variant value;
} rp_override;

/// In an rp_actor_desc: `RP_OVERRIDES({"health.hp", RP_NUMBER(5)}, {"poison", RP_BOOL(false)})`.
#define RP_OVERRIDES(...) \
    .overrides = (const rp_override[]){__VA_ARGS__}, \
    .override_count = RP_COUNT(((const rp_override[]){__VA_ARGS__}))

/// What to make. Every member may be left out.
typedef struct rp_actor_desc {
    const char *archetype; ///< "empty" by default.
    const char *id;
    const char *name;
    uint64_t uid; ///< By default the world picks one.
    rp_entity parent;
    const char *parent_joint; ///< Of the parent's model, to hang from. See animation.h.
    rp_vec3 position;
    rp_quat rotation;     ///< All zero means no rotation.
    const rp_vec3 *scale; ///< Null means 1 on each axis.
    rp_domain domain;
    bool inactive;
    /// Added to the archetype's components. One with a value replaces the archetype's value.
    const rp_component_value *components;
    size_t component_count;
    const char *tags; ///< Added to the archetype's. Comma-separated.
    /// Applied last, in order. Unlike a component's value, each leaves the other fields alone.
    const rp_override *overrides;
    size_t override_count;
} rp_actor_desc;

/// Makes an actor. Null on failure, as when its id or uid is taken or its archetype is unknown.
RP_API rp_entity rp_actor_spawn(rp_world *world, const rp_actor_desc *desc);

/// Names a set of components, and their starting values, for actors to be made from. Defining a
/// name twice is an error. The values are copied.
RP_API rp_status rp_archetype_define(rp_world *world, const char *name,
                                     const rp_component_value *components, size_t count);

/// How many actors are alive.
RP_API size_t rp_actor_count(const rp_world *world);

/// The living actor with this id or uid, or null.
RP_API rp_entity rp_actor_find(const rp_world *world, const char *id);
RP_API rp_entity rp_actor_find_uid(const rp_world *world, uint64_t uid);

/// How many living actors have this name. The first `capacity`, in order of their handles' indexes,
/// go to `found`. After the first search, one costs a step for each actor of that name.
RP_API size_t rp_actor_find_all_named(rp_world *world, const char *name, rp_entity *found,
                                      size_t capacity);

/// The first of those, or null.
RP_API rp_entity rp_actor_find_named(rp_world *world, const char *name);

/// The same two among the descendants of `root`, at a step for each of them. The order is depth
/// first: a child, its own descendants, and then its next sibling.
RP_API size_t rp_actor_find_all_descendants(const rp_world *world, rp_entity root, const char *name,
                                            rp_entity *found, size_t capacity);
RP_API rp_entity rp_actor_find_descendant(const rp_world *world, rp_entity root, const char *name);

RP_API rp_status rp_actor_set_name(rp_world *world, rp_entity actor, const char *name);

/// Sets the actor's own switch. Queries, systems, behaviours, physics and drawing pass over an
/// actor while it or any ancestor is switched off.
RP_API rp_status rp_actor_set_active(rp_world *world, rp_entity actor, bool active);

/// Whether the actor and all its ancestors are switched on.
RP_API bool rp_actor_is_active(const rp_world *world, rp_entity actor);

/// Which transform stays as it is when an actor gets a new parent.
typedef enum rp_keep {
    RP_KEEP_LOCAL,
    RP_KEEP_WORLD,
} rp_keep;

/// Makes `actor` the last child of `parent`, or a root if that is null. Refused if `parent` is
/// the actor or one of its descendants. It no longer hangs from a joint.
RP_API rp_status rp_actor_set_parent(rp_world *world, rp_entity actor, rp_entity parent,
                                     rp_keep keep);

/// Null where there is none. Children are in the order in which they were attached.
RP_API rp_entity rp_actor_parent(const rp_world *world, rp_entity actor);
RP_API rp_entity rp_actor_first_child(const rp_world *world, rp_entity actor);
RP_API rp_entity rp_actor_next_sibling(const rp_world *world, rp_entity actor);

/// The joint of its parent that the actor hangs from, or "". Valid until the end of the tick.
RP_API const char *rp_actor_parent_joint(const rp_world *world, rp_entity actor);

/// The actor's transform in the world as it is now, with all changes so far. It costs a step for
/// each ancestor. The identity if `actor` is not a living actor.
RP_API rp_transform rp_actor_world_transform(const rp_world *world, rp_entity actor);

/// Sets the local transform that gives this one in the world. Refused if an axis of the parent's
/// world scale is 0.
RP_API rp_status rp_actor_set_world_transform(rp_world *world, rp_entity actor,
                                              rp_transform transform);

/// Brings rp_world_transform up to date, at a cost that follows how many actors moved. Only a
/// program that uses a world with no tick needs to call this. Inside a hook it is refused.
RP_API rp_status rp_world_update_transforms(rp_world *world);

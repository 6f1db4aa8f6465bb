// A scene on its way into the world.
//
// As long as each actor is valid and its parent is there, it is spawned as soon as it is read,
// while its values are in the cache. From the first one that is not, the rest wait until all of the
// scene has been checked. Either way the order is the same, and a failure restores a checkpoint.
#pragma once

#include "base/hash.h"
#include "scene/decode.h"
#include "world/prefabs.h"

/// The owner of a reference that is in a resource.
#define RP_NO_ACTOR UINT32_MAX

/// Instances cannot take a scene past this, so that a short file cannot ask for all of memory.
enum {
    RP_MAX_SCENE_ACTORS = 1 << 22
};

typedef struct rp_planned_actor {
    const char *id, *parent_id, *parent_joint, *name; ///< Each is null if missing or wrong.
    const rp_archetype *archetype;
    uint64_t id_hash, parent_hash, uid;
    uint32_t id_offset, parent_offset, uid_offset;
    const rp_type **removed; ///< Ends in null, unless it is null.
    rp_value_set components;
    struct rp_planned_actor *parent; ///< Null if it has none, or that is already in the world.
    rp_entity entity;                ///< Null until it is spawned.
    rp_transform transform;
    uint32_t part;        ///< Its number in its instance, or 0.
    uint32_t inner_count; ///< Of the root of an instance.
    uint8_t domain;
    bool active, states_uid;
} rp_planned_actor;

/// The actors of an instance stand together in the plan, in the order of the prefab's parts.
typedef struct rp_planned_instance {
    const rp_prefab *prefab;
    uint32_t first;
} rp_planned_instance;

typedef struct rp_scene_plan {
    rp_decoder decoder;
    rp_planned_actor *actors; ///< In file order.
    uint32_t *order;          ///< For spawning.
    uint32_t count;
    uint32_t spawned; ///< So many of the first were spawned as they were read.
    size_t capacity;
    RP_ARRAY(rp_planned_instance) instances;
    const rp_json *environment; ///< Or null.
    bool sets_environment;
    bool is_prefab;
    bool only_reads; ///< The world is left as it is.
    /// Actors of the world that count as gone, by 1 more than their handles' indexes. May be null.
    const rp_map *replaced;
    bool is_one_actor; ///< The document is no whole scene, but a single actor.
} rp_scene_plan;

/// Also the uid of an actor that states none. Never 0.
static inline uint64_t rp_scene_hash_id(const char *id) {
    uint64_t hash = rp_hash_text(id);
    return hash + (hash == 0);
}

/// Fills in all but `order` and each `parent`. The caller frees `actors` and `instances`.
void rp_scene_read(rp_scene_plan *plan);

/// Spawns the actor that was read last, unless it must wait.
void rp_scene_spawn_early(rp_scene_plan *plan);

/// Makes one actor of the plan, under `parent`.
rp_status rp_scene_spawn_planned(rp_world *world, rp_planned_actor *actor, rp_entity parent);

/// Once all the actors are there: sets the fields that name one.
rp_status rp_scene_bind(rp_scene_plan *plan);

/// Checks ids, uids, parents and references, and finds the order.
void rp_scene_link(rp_scene_plan *plan);

/// Spawns the actors of a prefab's document, and returns their root. If the document then has
/// errors, the world is the caller's to restore.
rp_entity rp_scene_spawn_prefab(rp_world *world, rp_json_document *document,
                                const rp_scene_checks *checks);

// A scene, read and checked in full, before any of it reaches the world.
#pragma once

#include "base/hash.h"
#include "scene/decode.h"

/// The owner of a reference that is in a resource.
#define RP_NO_ACTOR UINT32_MAX

typedef struct rp_planned_actor {
    const char *id, *parent_id, *name, *archetype; ///< Each is null if missing or wrong.
    uint64_t id_hash, parent_hash, uid;
    uint32_t id_offset, parent_offset, uid_offset;
    const rp_json *removed;
    rp_value_set components;
    struct rp_planned_actor *parent; ///< Null if it has none, or that is already in the world.
    rp_entity entity;
    rp_transform transform;
    uint8_t domain;
    bool active, states_uid;
} rp_planned_actor;

typedef struct rp_scene_plan {
    rp_decoder decoder;
    rp_value_set resources;
    rp_planned_actor *actors; ///< In file order.
    uint32_t *order;          ///< For spawning.
    uint32_t count;
    size_t capacity;
} rp_scene_plan;

/// Also the uid of an actor that states none. Never 0.
static inline uint64_t rp_scene_hash_id(const char *id) {
    uint64_t hash = rp_hash_text(id);
    return hash + (hash == 0);
}

/// Fills in all but `order` and each `parent`. The caller frees `actors`.
void rp_scene_read(rp_scene_plan *plan);

/// Checks ids, uids, parents and references, and finds the order.
void rp_scene_link(rp_scene_plan *plan);

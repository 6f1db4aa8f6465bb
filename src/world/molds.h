// Molds: a set of components with their values, prepared once, from which actors are made at the
// cost of little more than copying them.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "world/engine.h"

/// It is no part of the world's state, and outlasts any restore.
typedef struct rp_mold rp_mold;

/// The archetype's components with `components` over them, less `removed`, which is null or ends in
/// null. The values are copied into `arena`, and their strings stay until the mold is retired. Null
/// on failure.
rp_mold *rp_mold_create(rp_world *world, rp_arena *arena, const rp_archetype *archetype,
                        const rp_component_value *components, size_t count,
                        const rp_type *const *removed);

/// Call before its arena or its world goes.
void rp_mold_retire(rp_mold *mold);

/// Text whose key is known.
typedef struct rp_keyed_text {
    const char *bytes;
    size_t size;
    uint64_t key;
} rp_keyed_text;

static inline rp_keyed_text rp_keyed(const char *bytes, size_t size) {
    return (rp_keyed_text){bytes, size, rp_value_key(bytes, size)};
}

static inline void rp_keyed_set(rp_keyed_text *text, const char *bytes, size_t size) {
    text->bytes = bytes;
    text->size = size;
    text->key = rp_value_key(bytes, size);
}

typedef struct rp_casting {
    uint64_t uid;
    rp_keyed_text id, name;
    rp_transform local;
    rp_entity parent;
    const char *parent_joint; ///< May be null.
    uint8_t domain;
    bool active;
    bool is_held; ///< It starts inactive, for rp_roster_enter to hold it next.
} rp_casting;

/// Makes room for so many more actors, whose ids and names have so many bytes in all.
rp_status rp_molds_expect(rp_world *world, size_t count, size_t text_size);

/// Makes room in a mold's table for `count` active actors, beyond those that `*rows` has for that
/// table, which counts these too. Start with a zeroed map, and free it afterwards.
rp_status rp_mold_expect(rp_mold *mold, size_t count, rp_map *rows);

/// Asks for the memory that making this actor will need. There must be room for it.
void rp_casting_prefetch(const rp_world *world, const rp_casting *casting);

/// The same actor as rp_actor_spawn_from would make. Not inside hooks.
rp_status rp_mold_cast(rp_mold *mold, const rp_casting *casting, rp_entity *entity);

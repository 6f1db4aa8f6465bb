// The inside of a world, shared by the files of this layer and by no other.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "base/report.h"
#include "reprise/checkpoint.h"
#include "world/lifecycle.h"
#include "world/store.h"

#include <pthread.h>

/// A registered type, and the storage of those kinds that need no table.
struct rp_type_info {
    rp_type type;        ///< First, so that the world's description leads back here.
    uint64_t key;        ///< The hash of its name.
    rp_column **columns; ///< By table number. Null where the table lacks the type.
    const uint8_t *mask; ///< 0 for each byte of padding. Null if there is none.
    bool is_plain;       ///< Anyone may read, write, add and remove it.
    bool is_simple_set;  ///< Plain and attachable, and no behaviour watches it.
    bool is_derived;     ///< Computed from other state, and so not saved.
    bool holds_values;   ///< Has strings, assets or lists.
    bool holds_entities;
    bool holds_observed;     ///< Is observed, or is the `removed` of a type that is.
    bool is_newcomers;       ///< Is the `newcomers` of some type.
    rp_type_info *newcomers; ///< If observed: marks the entities whose value has yet to start.
    rp_type_info *removed;   ///< If observed: values taken from living entities in this tick.
    /// If observed: marks the entities whose value is awake but not enabled.
    rp_type_info *resting;

    /// Attachable: handles, then values. Resources and rows: values.
    rp_store store;
    rp_column own_columns[2]; ///< The handles, if it has them, and the values.
    /// Attachable: pages of rows by entity index. An entry is only a guess, to be checked against
    /// the handle in that row, so nothing here needs checkpointing.
    RP_ARRAY(uint32_t *) row_pages;
};

/// The entities that have one set of embedded components.
typedef struct rp_table {
    rp_store store;  ///< Handles, then the components in order of name.
    uint32_t number; ///< Incidental: it tells only when the table was made.
    bool is_actor, is_dying, is_observed;
} rp_table;

// A slot says where the entity with that index is, in one word so that a lookup misses the cache
// once. From the low end: row, table, ATTACHED, generation, STAGED, DEAD.
typedef uint64_t rp_slot;

enum {
    RP_ROW_BITS = 25,
    RP_TABLE_BITS = 16,
    RP_GENERATION_SHIFT = 42,
    RP_MAX_ENTITIES = 1 << RP_ROW_BITS,
    RP_MAX_TABLES = 1 << RP_TABLE_BITS,
    RP_LAST_GENERATION = (1 << 20) - 1, ///< A slot that has used it is never used again.
    RP_NO_TABLE = 0,                    ///< Of free slots, and of entities not yet placed.
};

#define RP_SLOT_PLACE (((rp_slot)1 << (RP_ROW_BITS + RP_TABLE_BITS)) - 1)
#define RP_SLOT_ATTACHED ((rp_slot)1 << 41) ///< Has had an attachable component.
#define RP_SLOT_STAGED ((rp_slot)1 << 62)   ///< Has changes that wait for the hooks to end.
#define RP_SLOT_DEAD ((rp_slot)1 << 63)     ///< Free, or despawned and not yet purged.

/// One component's arrival or departure, in a list.
typedef struct rp_change {
    rp_type_info *type;
    const void *value; ///< Null for a removal.
    bool replaces;     ///< The old value was removed before this one was added.
    struct rp_change *next;
} rp_change;

typedef struct rp_staged_entity {
    uint32_t index;
    rp_change *changes;
} rp_staged_entity;

/// Structural changes made inside hooks. They wait here so that no pointer to a component moves.
typedef struct rp_staging {
    rp_arena arena;
    RP_ARRAY(rp_staged_entity *) entities;
    rp_map by_index;
    size_t first_death; ///< How many were dying when the hooks began.
} rp_staging;

/// What a mold holds of the world's strings and lists.
typedef struct rp_mold_values {
    rp_change *changes;
    size_t count;
    rp_string archetype;
    size_t position; ///< In the world's list.
} rp_mold_values;

enum {
    RP_VALUE_SHARDS = 16
};

/// One block for the many strings of a large scene, which goes when the last of them does.
typedef struct rp_value_slab {
    char *bytes;
    size_t size, used, living;
} rp_value_slab;

/// How far a round of reclaiming has come. See reclaim.c.
typedef struct rp_reclaiming {
    enum {
        RP_RECLAIM_IDLE,
        RP_RECLAIM_MARKING,
        RP_RECLAIM_SWEEPING
    } stage;
    uint32_t passes;              ///< Over the stores, that have ended.
    uint64_t since, pass_started; ///< Moments.
    size_t store, shard, entry;
    uint32_t column, chunk;
    size_t visited;        ///< Keys, in the first pass.
    size_t bytes_at_start; ///< Of the pool, less those that were freed since.
    size_t bytes_before;   ///< Of the pool, after the last step.
} rp_reclaiming;

typedef struct rp_value_pool {
    /// By a key's top bits. One map would stall a tick for milliseconds each time that it grew.
    rp_map shards[RP_VALUE_SHARDS];
    size_t bytes, bytes_before_reclaiming;
    uint32_t round; ///< Of marking.
    rp_reclaiming reclaiming;
    rp_value_slab slab;
    pthread_mutex_t lock; ///< Taken only while systems run.
} rp_value_pool;

typedef struct rp_history {
    rp_checkpoint *base;   ///< The checkpoint last taken or restored.
    uint64_t base_moment;  ///< When the world equalled it.
    rp_checkpoint *newest; ///< Of all that exist, in a list.
    rp_checkpoint *spare;
    rp_page *spare_branches;
    uint32_t spare_branch_count;
    size_t bytes;
} rp_history;

/// Actors of one table and one depth, in consecutive rows.
typedef struct rp_span {
    uint32_t table, row, count, depth;
} rp_span;

typedef struct rp_propagation {
    uint64_t moment; ///< Of the last update.
    RP_ARRAY(rp_span) found, sorted;
    RP_ARRAY(uint32_t) depth_starts, children;
    RP_ARRAY(rp_slot) wave;
} rp_propagation;

/// The types that the world itself uses.
typedef struct rp_core_types {
    rp_type_info *actor, *transform, *world_transform, *moved, *parent_link, *child_links;
    rp_type_info *inactive, *dying, *socket, *member, *absent;
    rp_type_info *free_handles, *retired_handles, *dying_handles, *census;
} rp_core_types;

/// A store of 64-bit numbers that follow from hashed state, and so are not hashed themselves.
typedef struct rp_index {
    rp_store store;
    rp_column column;
} rp_index;

/// Entity indexes, or 0.
typedef struct rp_namesakes {
    uint32_t previous, next;
} rp_namesakes;

/// A list of the living actors of each name.
typedef struct rp_name_index {
    bool is_built;
    rp_map firsts;                ///< By the name's key.
    RP_ARRAY(rp_namesakes) links; ///< By entity index, in all its capacity.
    RP_ARRAY(uint32_t) found;     ///< Room for one search.
} rp_name_index;

enum {
    RP_TYPE_CACHE_SIZE = 512,
    RP_MOST_SPAWNED_DIRECTLY = 8,
};

typedef struct rp_cached_type {
    const rp_type *address;
    rp_type_info *info;
} rp_cached_type;

/// Where the last spawn of a plain entity went. The next is often just like it.
typedef struct rp_last_spawn {
    size_t count;
    rp_table *table; ///< Null if there was none.
    struct {
        const rp_type *address;
        const rp_column *column;
    } parts[RP_MOST_SPAWNED_DIRECTLY];
} rp_last_spawn;

struct rp_world {
    rp_store slots;
    rp_column slot_column;
    rp_map types_by_address; ///< Of every description that stands for the type.
    uint64_t now;
    rp_world_mode mode;
    bool in_tick, dying_resolve;
    rp_status failure;
    RP_ARRAY(rp_table *) tables; ///< By number.
    rp_map tables_by_key;
    rp_core_types core;
    rp_last_spawn last_spawn;

    struct rp_sim *sim;
    uint32_t awake_sides; ///< See sides.h, as for the next two.
    struct rp_side *side;
    const rp_entity *acting;
    bool awaits_archiving; ///< See archive.h.
    rp_services services;
    rp_arena arena; ///< What lasts as long as the world.
    RP_ARRAY(rp_store *) stores;
    RP_ARRAY(rp_type_info *) types; ///< By name.
    RP_ARRAY(rp_type_info *) attachables;
    RP_ARRAY(rp_type_info *) filled_sets; ///< Room to list those of them that are not empty.
    size_t table_capacity;                ///< Of each type's `columns`.
    RP_ARRAY(rp_table *) ordered_tables;
    RP_ARRAY(rp_query *) queries;
    rp_map queries_by_key;
    RP_ARRAY(rp_archetype *) archetypes; ///< Those of prefabs' parts too.
    RP_ARRAY(rp_archetype *) defined_archetypes;
    rp_map archetypes_by_key;
    RP_ARRAY(rp_mold_values *) molds;
    RP_ARRAY(struct rp_prefab *) prefabs;
    rp_map prefabs_by_key;
    RP_ARRAY(struct rp_tag *) tags; ///< By id.
    rp_map tags_by_key;             ///< Former and retired ids too.
    rp_arena drafts;                ///< Room for one spawn of an actor or a prefab.
    rp_index uid_index, id_index;
    rp_name_index names;
    RP_ARRAY(rp_outside_state) outside_states;
    rp_staging staging;
    rp_value_pool values;
    rp_history history;
    rp_propagation propagation;
    uint64_t hash_moment;
    rp_buffer unpadded;          ///< Room for one chunk of any type that has padding.
    RP_ARRAY(rp_change) changes; ///< Room for building one list.
    rp_cached_type type_cache[RP_TYPE_CACHE_SIZE]; ///< Most of `types_by_address`.
};

static inline const rp_allocator *rp_world_allocator(const rp_world *world) {
    return &world->services.allocator;
}

static inline uint32_t rp_slot_row(rp_slot slot) {
    return (uint32_t)slot & (RP_MAX_ENTITIES - 1);
}

static inline uint32_t rp_slot_table(rp_slot slot) {
    return (uint32_t)(slot >> RP_ROW_BITS) & (RP_MAX_TABLES - 1);
}

static inline uint32_t rp_slot_generation(rp_slot slot) {
    return (uint32_t)(slot >> RP_GENERATION_SHIFT) & RP_LAST_GENERATION;
}

static inline rp_slot rp_slot_make(uint32_t generation, uint32_t table, uint32_t row) {
    return (rp_slot)generation << RP_GENERATION_SHIFT | (rp_slot)table << RP_ROW_BITS | row;
}

static inline const rp_slot *rp_world_slots(const rp_world *world) {
    return (const rp_slot *)(const void *)world->slot_column.data;
}

static inline rp_slot *rp_slot_edit(rp_world *world, uint32_t index) {
    rp_column_stamp(&world->slot_column, index, world->now);
    return (rp_slot *)(void *)world->slot_column.data + index;
}

/// The handle's slot, or a dead one with no place if the handle is stale.
static inline rp_slot rp_slot_of(const rp_world *world, rp_entity entity) {
    if (RP_UNLIKELY(entity.index >= world->slots.count)) {
        return RP_SLOT_DEAD;
    }
    rp_slot slot = rp_world_slots(world)[entity.index];
    return RP_LIKELY(rp_slot_generation(slot) == entity.generation) ? slot : RP_SLOT_DEAD;
}

/// Alive, with every component in its storage.
static inline bool rp_slot_is_settled(rp_slot slot) {
    return slot < RP_SLOT_STAGED;
}

/// Whether the handle's slot is settled, in as few steps as can be. If so, `*slot` is that slot.
static inline bool rp_slot_find_settled(const rp_world *world, rp_entity entity, rp_slot *slot) {
    if (RP_UNLIKELY(entity.index >= world->slots.count)) {
        return false;
    }
    *slot = rp_world_slots(world)[entity.index];
    // With either flag set, the left side is no generation that a handle is ever given.
    return RP_LIKELY((int64_t)*slot >> RP_GENERATION_SHIFT == (int64_t)entity.generation);
}

/// Whether the entity can be read: it is alive, or dying while on_destroy hooks run.
static inline bool rp_slot_resolves(const rp_world *world, rp_slot slot) {
    return !(slot & RP_SLOT_DEAD) || (world->dying_resolve && ((slot & RP_SLOT_STAGED) ||
                                                               rp_slot_table(slot) != RP_NO_TABLE));
}

/// The null handle for index 0.
static inline rp_entity rp_entity_at(const rp_world *world, uint32_t index) {
    return (rp_entity){index, rp_slot_generation(rp_world_slots(world)[index])};
}

// world.c

/// Makes a store known to checkpoints and hashes, for which room must have been reserved.
void rp_world_track(rp_world *world, rp_store *store);

rp_status rp_world_refuse_change(const rp_world *world, const char *action);

/// Reports and refuses `action` in a frame hook.
static inline rp_status rp_world_allow_change(const rp_world *world, const char *action) {
    return RP_LIKELY(world->mode != RP_WORLD_PRESENTING) ? RP_OK
                                                         : rp_world_refuse_change(world, action);
}

/// Refuses `action` inside a tick or a hook, or else brings outside state into the world.
rp_status rp_world_capture(rp_world *world, const char *action);

/// Brings everything that is derived up to date, after stores were overwritten since `moment`.
void rp_world_after_overwrite(rp_world *world, uint64_t moment);

// types.c

rp_type_info *rp_type_search(const rp_world *world, const rp_type *type);

/// Descriptions are more than 64 bytes long, so neighbours get different entries.
static inline size_t rp_type_cache_place(const rp_type *type) {
    return (uintptr_t)type / 64 % RP_TYPE_CACHE_SIZE;
}

/// Null for an unregistered type, and for the few that another has pushed out of the cache.
static inline rp_type_info *rp_type_cached(const rp_world *world, const rp_type *type) {
    const rp_cached_type *cached = &world->type_cache[rp_type_cache_place(type)];
    if (RP_UNLIKELY(cached->address != type)) {
        return NULL;
    }
    RP_ASSUME(cached->info);
    return cached->info;
}

/// Null if the type is not registered.
static inline rp_type_info *rp_type_lookup(const rp_world *world, const rp_type *type) {
    rp_type_info *info = rp_type_cached(world, type);
    return RP_LIKELY(info) ? info : rp_type_search(world, type);
}

rp_status rp_type_register(rp_world *world, const rp_type *type, bool is_derived,
                           rp_type_info **info);

rp_status rp_type_register_on_use(rp_world *world, const rp_type *type, rp_type_info **info);

/// Looks the type up, registering it if need be. An unregistered resource is refused: its value
/// counts in the hash, which merely asking for it must not change.
static inline rp_status rp_type_require(rp_world *world, const rp_type *type, rp_type_info **info) {
    *info = rp_type_cached(world, type);
    return RP_LIKELY(*info) ? RP_OK : rp_type_register_on_use(world, type, info);
}

static inline bool rp_type_is_component(const rp_type_info *info) {
    return info->type.storage == RP_STORAGE_EMBEDDED || info->type.storage == RP_STORAGE_ATTACHABLE;
}

/// The values of a type that is not embedded.
static inline rp_column *rp_type_values(const rp_type_info *info) {
    return (rp_column *)&info->own_columns[1];
}

void rp_column_describe(rp_column *column, const rp_type_info *info);

/// Copies `count` values with their padding zeroed.
void rp_type_copy_unpadded(const rp_type_info *info, void *to, const void *from, size_t count);
void rp_types_free(rp_world *world);

// tables.c

rp_status rp_tables_init(rp_world *world);
void rp_tables_free(rp_world *world);

/// The table of entities with no embedded component.
static inline rp_table *rp_table_of_nothing(const rp_world *world) {
    return world->tables.items[RP_NO_TABLE + 1];
}

/// The table that `changes` lead to from `from`, made if need be.
rp_status rp_table_after(rp_world *world, const rp_table *from, const rp_change *changes,
                         rp_table **table);

/// Where `table` goes in an array of tables that is in order of their components' names.
size_t rp_table_position(rp_table *const *tables, size_t count, const rp_table *table);

/// Removes a row, and tells the entity that takes its place.
static inline void rp_table_remove(rp_world *world, rp_table *table, uint32_t row) {
    uint32_t last = table->store.count - 1;
    if (row != last) {
        rp_slot *moved = rp_slot_edit(world, rp_store_entities(&table->store)[last].index);
        *moved -= last - row;
    }
    rp_store_remove(&table->store, row, world->now);
}

// query.c

/// Makes room in every query for one more table, and then tells them of it.
bool rp_queries_reserve(rp_world *world);
void rp_queries_add_table(rp_world *world, rp_table *table);
void rp_queries_free(rp_world *world);

// checkpoint.c

void rp_history_free(rp_world *world);

/// Returns whether to go on.
typedef bool rp_values_visitor(void *context, const rp_type_info *type, const void *values,
                               size_t count);

/// Calls `visit` once in a round for each distinct page of a type that holds values, in any
/// checkpoint. Returns whether it got to the end. If not, the next call goes on from there.
bool rp_history_visit(rp_world *world, uint32_t round, rp_values_visitor *visit, void *context);

// What the engine's other layers may do to a world, beyond the public API.
#pragma once

#include "base/buffer.h"
#include "reprise/actor.h"
#include "reprise/query.h"

const rp_services *rp_world_services(const rp_world *world);
void rp_world_set_reporter(rp_world *world, rp_reporter reporter);

/// The world's description of `type`, with its name, offsets and defaults. Null if unregistered.
const rp_type *rp_world_describe(const rp_world *world, const rp_type *type);

/// Reports that memory ran out in the middle of changing the world, which fails the tick.
void rp_world_note_failure(rp_world *world);

/// The same, and returns RP_OUT_OF_MEMORY.
static inline rp_status rp_world_fail(rp_world *world) {
    rp_world_note_failure(world);
    return RP_OUT_OF_MEMORY;
}

/// For a managed resource, which rp_resource_edit refuses to change.
void *rp_managed_edit_resource(rp_world *world, const rp_type *type);

/// The same for managed components. Adding copies `value`, or the defaults if it is null.
void *rp_managed_add(rp_world *world, rp_entity entity, const rp_type *type, const void *value);
void *rp_managed_edit(rp_world *world, rp_entity entity, const rp_type *type);
rp_status rp_managed_remove(rp_world *world, rp_entity entity, const rp_type *type);

// Rows: a module's own arrays of state, of a registered type with RP_STORAGE_ROWS. They are
// checkpointed, hashed and saved like components, in chunks of RP_CHUNK_ROWS.

enum {
    RP_CHUNK_ROWS = 256
};

const void *rp_rows_get(const rp_world *world, const rp_type *type, size_t *count);

/// Row `first`, with leave to change `count` rows from there.
void *rp_rows_edit(rp_world *world, const rp_type *type, size_t first, size_t count);

/// New rows have the type's defaults. Pointers to rows become invalid.
rp_status rp_rows_resize(rp_world *world, const rp_type *type, size_t count);

/// Add and remove one row, and keep the others in order. `value` must not point into the rows.
rp_status rp_rows_insert(rp_world *world, const rp_type *type, size_t row, const void *value);
void rp_rows_remove(rp_world *world, const rp_type *type, size_t row);

/// State that a library holds outside the world, and that a module mirrors into rows.
typedef struct rp_outside_state {
    /// Called before each checkpoint, hash and save, to bring the rows up to date. How often it is
    /// called must make no difference to the simulation. May be null.
    rp_status (*capture)(void *user);
    /// Called after each restore and load: the rows may now differ from the library's state.
    /// Catch up when next needed, since this cannot fail and may be called many times in a row.
    void (*restored)(void *user);
    void *user;
} rp_outside_state;

rp_status rp_world_add_outside_state(rp_world *world, rp_outside_state state);

// Change tracking. It tells what may have changed, by declared writes and a chunk at a time, and
// a restore counts as a change. So use it only to skip work whose result would be the same.

/// A moment for the functions below. Whatever changes from now on has changed since it.
/// Everything has changed since moment 0.
uint64_t rp_world_moment(rp_world *world);

/// Whether any value of `type` was written, added, removed or moved to another row.
bool rp_type_changed(const rp_world *world, const rp_type *type, uint64_t since);

/// Whether any row in this chunk of a type with RP_STORAGE_ROWS was written, came or went.
bool rp_rows_changed(const rp_world *world, const rp_type *type, uint32_t chunk, uint64_t since);

/// As rp_iterator_next, but only for rows in chunks where a column of the query's required or
/// optional embedded terms changed, or rows came or went. Rows that left are not reported.
bool rp_iterator_next_changed(rp_iterator *iterator, uint64_t since);

/// Hashes everything again. The result differs from rp_world_hash only if something was written
/// without the world being told.
uint64_t rp_world_hash_afresh(rp_world *world);

/// Makes the next restore overwrite everything, such writes included.
void rp_world_assume_changed(rp_world *world);

/// Drops every entity and row and resets every resource, with no hook run. Restore a checkpoint
/// before the next tick.
void rp_world_clear(rp_world *world);

// Strings, assets and lists.

/// The key that rp_string_make and rp_asset_make give to this text, in any world.
uint64_t rp_value_key(const void *bytes, size_t size);

/// Stores bytes as a string, an asset's address or a list's items, and sets their key.
rp_status rp_value_store(rp_world *world, const void *bytes, size_t size, uint64_t *key);

// Archetypes.

typedef struct rp_archetype {
    const char *name;
    const rp_component_value *components; ///< The world's types, each with a value.
    size_t component_count;
} rp_archetype;

/// Null if there is none.
const rp_archetype *rp_archetype_find(const rp_world *world, const char *name);

/// In order of definition. Null past the last.
const rp_archetype *rp_archetype_at(const rp_world *world, size_t index);

/// What a component starts as: the archetype's value, or else the defaults. `archetype` may be
/// null.
const void *rp_archetype_value(const rp_archetype *archetype, const rp_type *type);

/// As rp_actor_spawn, with the archetype already found. `removed`, unless null, lists the world's
/// types of components to leave off, and ends in null.
rp_status rp_actor_spawn_from(rp_world *world, const rp_archetype *archetype,
                              const rp_actor_desc *desc, const rp_type *const *removed,
                              rp_entity *entity);

/// Makes room for `count` more actors in the world's indexes, so that a large scene loads faster.
rp_status rp_actor_reserve(rp_world *world, size_t count);

/// `actor "crate"`, `actor 123` by uid, or `entity 5:1`, for a message. Returns `text`.
const char *rp_entity_label(const rp_world *world, rp_entity entity, char text[static 160]);

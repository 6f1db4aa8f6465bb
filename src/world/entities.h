// Making entities, and changing which components they have.
#pragma once

#include "world/handles.h"
#include "world/sets.h"

// clang-format off
/// The resource in which the world counts.
#define rp_census_FIELDS(F) \
    F(u64, uids_drawn, 0) \
    F(u64, actors, 0, .doc = "Living ones") \
    F(u64, absent, 0, .doc = "Of those")
// clang-format on
RP_STRUCT_(rp_census);

static inline const rp_census *rp_census_of(const rp_world *world) {
    return rp_column_at(rp_type_values(world->core.census), 0);
}

static inline rp_census *rp_census_edit(rp_world *world) {
    return rp_column_edit(rp_type_values(world->core.census), 0, world->now);
}

// spawn.c

/// Makes an entity from a list of additions, at once or staged as the mode says.
rp_status rp_entity_create(rp_world *world, const rp_change *changes, rp_entity *entity);

/// Appends to `world->changes`, or overrides what is there for the same type. A null value keeps
/// one that is there, or else means the defaults. Refuses types that are not components, and
/// managed ones unless `trusted`.
rp_status rp_changes_add(rp_world *world, const rp_type *type, const void *value, bool trusted);

/// Links `world->changes` into a list. Null if it is empty.
rp_change *rp_changes_link(rp_world *world);

// changes.c

/// Stores a list of changes, in which each type stands once, with one move between tables.
rp_status rp_entity_apply(rp_world *world, uint32_t index, const rp_change *changes);

/// Applies or stages one change, as the mode says. A null value removes.
rp_status rp_entity_change(rp_world *world, uint32_t index, rp_type_info *info, const void *value);

/// The stored value of a component, whatever is staged. Null if there is none.
void *rp_entity_stored(const rp_world *world, uint32_t index, const rp_type_info *info);
void *rp_entity_edit_stored(rp_world *world, uint32_t index, const rp_type_info *info);

// staging.c

/// Marks the entity as staged, so that it is looked at when the hooks end.
rp_staged_entity *rp_stage_entity(rp_world *world, uint32_t index);
rp_status rp_stage_change(rp_world *world, uint32_t index, rp_type_info *info, const void *value);

/// The staged change to this type. Null if there is none.
rp_change *rp_staged_change(const rp_world *world, uint32_t index, const rp_type_info *info);
void rp_staging_free(rp_world *world);

/// A component's value, with staged changes taken into account. Null if there is none.
static inline const void *rp_entity_value(const rp_world *world, uint32_t index,
                                          const rp_type_info *info) {
    rp_slot slot = rp_world_slots(world)[index];
    const rp_change *change = slot & RP_SLOT_STAGED ? rp_staged_change(world, index, info) : NULL;
    if (change) {
        return change->value;
    }
    const rp_column *column = info->columns[rp_slot_table(slot)];
    return column ? rp_column_at(column, rp_slot_row(slot)) : rp_entity_stored(world, index, info);
}

/// The same, to change.
static inline void *rp_entity_edit(rp_world *world, uint32_t index, const rp_type_info *info) {
    rp_slot slot = rp_world_slots(world)[index];
    const rp_change *change = slot & RP_SLOT_STAGED ? rp_staged_change(world, index, info) : NULL;
    return change ? (void *)change->value : rp_entity_edit_stored(world, index, info);
}

// despawn.c

/// Frees the dying from position `first` on, or moves those that linger out of queries' sight.
rp_status rp_dying_bury(rp_world *world, size_t first);

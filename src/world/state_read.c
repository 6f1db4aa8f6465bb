// Reading a state into a world, trusting none of it.
//
// The world is emptied and filled in place, after a checkpoint. On any failure that is restored,
// which cannot fail. Unlike swapping in a second world, this keeps queries and checkpoints valid.
#include "base/text.h"
#include "world/field.h"
#include "world/migrate.h"
#include "world/save.h"
#include "world/schema.h"
#include "world/state_check.h"
#include "world/tags.h"

typedef struct stored_type {
    const rp_type *type;
    rp_type_info *target; // Null if it is dropped.
    rp_migration migration;
    bool was_observed;
} stored_type;

typedef struct reading {
    rp_world *world;
    const char *path;
    rp_unknown_types unknown;
    rp_reader reader;
    rp_arena arena;
    stored_type *types;
    uint32_t type_count;
} reading;

static rp_status damaged(const reading *state, const char *problem) {
    rp_report_damaged(&state->world->services, state->path, problem);
    return RP_BAD_INPUT;
}

// Reads a count of things that each take at least `size` bytes.
static rp_status read_count(reading *state, size_t size, uint32_t *count) {
    *count = rp_reader_u32(&state->reader);
    bool fits = !state->reader.failed && (size == 0 || *count <= state->reader.left / size);
    return fits ? RP_OK : damaged(state, "it counts more than it holds");
}

static rp_status read_slots(reading *state) {
    rp_world *world = state->world;
    uint32_t count;
    RP_TRY(read_count(state, sizeof(rp_entity), &count));
    if (count == 0 || count > RP_MAX_ENTITIES) {
        return damaged(state, "the number of entities is impossible");
    }
    if (!rp_slots_reserve(world, count)) {
        return rp_world_fail(world);
    }
    rp_store_set_count(&world->slots, count, world->now);
    memset(world->slot_column.data, 0, count * sizeof(rp_slot));
    return RP_OK;
}

static bool is_taken(const reading *state, const rp_type_info *target) {
    for (const stored_type *other = state->types; other->type; other++) {
        if (other->target == target) {
            return true;
        }
    }
    return false;
}

static const char *why_dropped(const reading *state, const rp_type *stored,
                               const rp_type_info *target) {
    if (rp_type_is_tag(stored) && stored->storage == RP_STORAGE_ATTACHABLE &&
        (!target || rp_type_is_tag(&target->type))) {
        // Several tags may have been merged into one.
        return target ? NULL
                      : "the catalogue has no such tag now; if it was renamed, say so with \"was\"";
    }
    if (!target) {
        return "the game has no such type now; if it was renamed, say so with .was";
    }
    bool was_component = stored->storage <= RP_STORAGE_ATTACHABLE;
    bool keeps_kind = stored->storage == target->type.storage ||
                      (was_component && rp_type_is_component(target) && !target->type.managed);
    return !keeps_kind || target->is_derived ? "it is another kind of thing now"
           : is_taken(state, target)         ? "another stored type has taken its place"
                                             : NULL;
}

// Whether this is what the world keeps beside a behaviour's component, which means nothing alone.
static bool is_companion(const rp_type *type) {
    return type->managed &&
           (rp_text_ends_with(type->name, ".new") || rp_text_ends_with(type->name, ".removed"));
}

static rp_status find_target(reading *state, const rp_type *type, stored_type *stored) {
    rp_world *world = state->world;
    const rp_type *found = rp_world_find_type(world, type->name);
    rp_type_info *target = found ? rp_type_lookup(world, found) : NULL;
    if (!target && state->unknown == RP_UNKNOWN_TYPES_ADOPT) {
        RP_TRY(rp_type_register(world, type, false, &target));
    }
    const char *reason = why_dropped(state, type, target);
    *stored = (stored_type){.type = type, .target = reason ? NULL : target};
    if (!reason) {
        return rp_migration_plan(world, &state->arena, state->path, type, &target->type,
                                 &stored->migration);
    }
    if (!is_companion(type)) {
        rp_report_warning(&world->services, RP_CODE_DATA_DROPPED, rp_place_of_file(state->path),
                          "%s is dropped: %s", type->name, reason);
    }
    return RP_OK;
}

static rp_status read_types(reading *state) {
    enum {
        MOST_TYPES = 1 << 14
    };
    RP_TRY(read_count(state, 1, &state->type_count));
    if (state->type_count > MOST_TYPES) {
        return damaged(state, "the number of types is impossible");
    }
    state->types = rp_arena_zeroed(&state->arena, state->type_count + 1, sizeof(stored_type));
    if (!state->types) {
        return rp_world_fail(state->world);
    }
    rp_arena *arena =
        state->unknown == RP_UNKNOWN_TYPES_ADOPT ? &state->world->arena : &state->arena;
    for (uint32_t i = 0; i < state->type_count; i++) {
        bool was_observed;
        const rp_type *type = rp_schema_read(&state->reader, arena, &was_observed);
        if (!type) {
            return state->reader.failed ? damaged(state, "a type's description is not valid")
                                        : rp_world_fail(state->world);
        }
        RP_TRY(find_target(state, type, &state->types[i]));
        state->types[i].was_observed = was_observed;
    }
    return RP_OK;
}

static rp_status read_values(reading *state) {
    uint32_t count;
    RP_TRY(read_count(state, sizeof(uint32_t), &count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size;
        uint64_t key;
        RP_TRY(read_count(state, 1, &size));
        RP_TRY(rp_value_store(state->world, rp_reader_take(&state->reader, size, 1), size, &key));
    }
    return RP_OK;
}

static rp_entity entity_in(const void *entities, uint32_t row) {
    rp_entity entity;
    memcpy(&entity, (const char *)entities + (size_t)row * sizeof entity, sizeof entity);
    return entity;
}

// Adds components one by one, which is also how one that changed its storage finds the new one.
static rp_status attach_values(reading *state, const stored_type *stored, const void *entities,
                               const char *values, uint32_t count) {
    rp_world *world = state->world;
    rp_type_info *info = stored->target;
    void *value = rp_arena_allocate(&state->arena, info->type.size);
    if (!value) {
        return rp_world_fail(world);
    }
    for (uint32_t row = 0; row < count; row++) {
        rp_entity entity = entity_in(entities, row);
        if (rp_slot_table(rp_slot_of(world, entity)) == RP_NO_TABLE ||
            (rp_entity_stored(world, entity.index, info) && !rp_type_is_tag(&info->type))) {
            return damaged(state, "a component belongs to no entity, or twice to one");
        }
        rp_migration_apply(world, &stored->migration, value,
                           values + (size_t)row * stored->type->size, 1);
        // A behaviour's progress is stored by itself, so this must not count as an arrival.
        rp_type_info *newcomers = info->newcomers;
        info->newcomers = NULL;
        rp_status status = rp_entity_change(world, entity.index, info, value);
        info->newcomers = newcomers;
        RP_TRY(status);
    }
    return RP_OK;
}

static rp_status find_table(reading *state, rp_reader numbers, uint32_t count, rp_table **table) {
    rp_world *world = state->world;
    bool is_actor = false;
    rp_reader again = numbers;
    for (int64_t i = 0, previous = -1; i < count; i++) {
        uint32_t number = rp_reader_u32(&numbers);
        if (number >= state->type_count || number <= previous ||
            state->types[number].type->storage != RP_STORAGE_EMBEDDED) {
            return damaged(state, "a table's list of components is not valid");
        }
        previous = number;
        is_actor |= state->types[number].target == world->core.actor;
    }
    world->changes.count = 0;
    RP_TRY(is_actor ? rp_changes_start_actor(world) : RP_OK);
    for (uint32_t i = 0; i < count; i++) {
        const rp_type_info *target = state->types[rp_reader_u32(&again)].target;
        RP_TRY(target ? rp_changes_add(world, &target->type, NULL, true) : RP_OK);
    }
    RP_TRY(rp_table_after(world, rp_table_of_nothing(world), rp_changes_link(world), table));
    return (*table)->is_actor == is_actor ? RP_OK : damaged(state, "two tables have one key");
}

static rp_status place_entities(reading *state, rp_table *table, const void *entities,
                                uint32_t count) {
    rp_world *world = state->world;
    uint32_t first = table->store.count;
    if (!rp_store_reserve(rp_world_allocator(world), &table->store, count)) {
        return rp_world_fail(world);
    }
    rp_store_set_count(&table->store, first + count, world->now);
    for (uint32_t i = 1; i < table->store.column_count; i++) {
        rp_column *column = &table->store.columns[i];
        rp_column_fill(column, first, count, column->type->type.defaults);
    }
    for (uint32_t row = 0; row < count; row++) {
        rp_entity entity = entity_in(entities, row);
        rp_slot slot = rp_slot_make(entity.generation, table->number, first + row);
        if (!rp_slot_claim(world, entity, slot | (table->is_dying ? RP_SLOT_DEAD : 0))) {
            return damaged(state, "a handle is not valid, or is used twice");
        }
        rp_store_entities(&table->store)[first + row] = entity;
    }
    return RP_OK;
}

static rp_status read_table(reading *state) {
    rp_world *world = state->world;
    uint32_t column_count;
    uint32_t count;
    rp_table *table;
    RP_TRY(read_count(state, sizeof(uint32_t), &column_count));
    rp_reader numbers = state->reader;
    rp_reader_take(&state->reader, column_count, sizeof(uint32_t));
    RP_TRY(find_table(state, numbers, column_count, &table));
    RP_TRY(read_count(state, sizeof(rp_entity), &count));
    const void *entities = rp_reader_take(&state->reader, count, sizeof(rp_entity));
    uint32_t first = table->store.count;
    RP_TRY(place_entities(state, table, entities, count));
    for (uint32_t i = 0; i < column_count && count > 0; i++) {
        const stored_type *stored = &state->types[rp_reader_u32(&numbers)];
        const char *values = rp_reader_take(&state->reader, count, stored->type->size);
        rp_column *column = stored->target ? stored->target->columns[table->number] : NULL;
        if (!values) {
            return damaged(state, "it counts more than it holds");
        }
        if (column) {
            rp_migration_apply(world, &stored->migration, rp_column_at(column, first), values,
                               count);
        } else if (stored->target && stored->target->type.storage == RP_STORAGE_ATTACHABLE) {
            RP_TRY(attach_values(state, stored, entities, values, count));
        }
    }
    return RP_OK;
}

static rp_status read_store(reading *state, const stored_type *stored) {
    rp_storage storage = stored->type->storage;
    size_t entity_size = storage == RP_STORAGE_ATTACHABLE ? sizeof(rp_entity) : 0;
    uint32_t count;
    RP_TRY(read_count(state, entity_size + stored->type->size, &count));
    const void *entities = rp_reader_take(&state->reader, count, entity_size);
    const char *values = rp_reader_take(&state->reader, count, stored->type->size);
    if (storage == RP_STORAGE_RESOURCE ? count != 1 : entity_size + stored->type->size == 0) {
        return damaged(state, "a resource or a list of rows has an impossible size");
    }
    if (!stored->target) {
        return RP_OK;
    }
    if (storage == RP_STORAGE_ATTACHABLE) {
        return attach_values(state, stored, entities, values, count);
    }
    const rp_type *type = &stored->target->type;
    RP_TRY(rp_rows_resize(state->world, type, count));
    rp_migration_apply(state->world, &stored->migration, rp_rows_edit(state->world, type, 0, count),
                       values, count);
    return RP_OK;
}

// A component that has gained a behaviour since the state was written has yet to awake.
static rp_status mark_newcomers(rp_world *world, const rp_type_info *info) {
    rp_type_info *marker = info->newcomers;
    for (uint32_t index = 1; index < world->slots.count; index++) {
        if (rp_entity_stored(world, index, info) && !rp_entity_stored(world, index, marker)) {
            RP_TRY(rp_entity_change(world, index, marker, marker->type.defaults));
        }
    }
    return RP_OK;
}

static rp_status read_state(reading *state) {
    rp_world_clear(state->world);
    RP_TRY(read_slots(state));
    RP_TRY(read_types(state));
    RP_TRY(read_values(state));
    uint32_t tables;
    RP_TRY(read_count(state, 2 * sizeof(uint32_t), &tables));
    for (uint32_t i = 0; i < tables; i++) {
        RP_TRY(read_table(state));
    }
    for (uint32_t i = 0; i < state->type_count; i++) {
        if (state->types[i].type->storage != RP_STORAGE_EMBEDDED) {
            RP_TRY(read_store(state, &state->types[i]));
        }
    }
    if (state->reader.left > 0) {
        return damaged(state, "it holds more than it counts");
    }
    for (const stored_type *stored = state->types; stored->type; stored++) {
        if (stored->target && stored->target->newcomers && !stored->was_observed) {
            RP_TRY(mark_newcomers(state->world, stored->target));
        }
    }
    RP_TRY(state->world->failure);
    RP_TRY(rp_state_complete(state->world, state->path));
    for (const stored_type *stored = state->types; stored->type; stored++) {
        RP_TRY(rp_migration_finish(state->world, &stored->migration));
    }
    return RP_OK;
}

rp_status rp_state_read(rp_world *world, const char *path, const void *bytes, size_t size,
                        rp_unknown_types unknown) {
    RP_TRY(rp_world_allow_between_ticks(world, "load a save"));
    bool kept_history = world->history.newest != NULL;
    rp_checkpoint *before = rp_world_checkpoint(world);
    if (!before) {
        return RP_OUT_OF_MEMORY;
    }
    uint64_t moment = rp_world_moment(world);
    reading state = {
        .world = world,
        .path = path,
        .unknown = unknown,
        .reader = {.next = bytes, .left = size},
        .arena = {.allocator = rp_world_allocator(world)},
    };
    world->failure = RP_OK;
    rp_status status = read_state(&state);
    world->failure = RP_OK;
    if (status == RP_OK) {
        rp_world_after_overwrite(world, moment);
    } else {
        rp_world_restore(world, before);
    }
    rp_checkpoint_destroy(before);
    if (!kept_history) {
        rp_world_assume_changed(world); // Frees the copy, which would stay as the base.
    }
    rp_arena_free(&state.arena);
    return status;
}

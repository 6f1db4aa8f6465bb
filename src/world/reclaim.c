// Freeing the strings and lists that nothing refers to, in steps so small that no tick shows them.
//
// A round marks what the checkpoints and the stores hold, and then sweeps the pool. The game goes
// on meanwhile, so it passes over the stores again and again, each time only over the chunks that
// changed since the pass before. Marking ends when one step is enough for a whole pass.
#include "world/field.h"
#include "world/values.h"

enum {
    LEAST_STEP = 1024,   // Keys to mark, or entries to sweep.
    BYTES_FOR_A_KEY = 8, // A step is larger by one for so many new bytes, and so keeps up.
    MOST_DOUBLINGS = 20, // Each pass has twice the step, since a game may rewrite everything.
    ENTRIES_FOR_A_FREE = 8,
    MOST_FOR_CHECKPOINTS = 248 << 10,
};

typedef struct marking {
    rp_world *world;
    uint64_t last_key; // Neighbouring rows often hold the same value.
    size_t visited, budget;
    rp_value_keys *keys; // May be null.
    bool failed;
} marking;

static void mark_key(marking *state, uint64_t key) {
    state->visited++;
    if (key == 0 || key == state->last_key) {
        return;
    }
    state->last_key = key;
    rp_value *found = rp_map_get(RP_VALUE_SHARD(&state->world->values, key), key);
    if (found && found->round != state->world->values.round) {
        found->round = state->world->values.round;
        state->failed |=
            state->keys && !RP_ARRAY_PUSH(rp_world_allocator(state->world), state->keys, key);
    }
}

static void mark_field(marking *state, const rp_field *field, const char *component) {
    if (field->shape != RP_SHAPE_ARRAY) {
        mark_key(state, *(const uint64_t *)(const void *)(component + field->offset));
    }
    if (field->shape != RP_SHAPE_SINGLE && rp_kind_is_text(field->kind)) {
        size_t count;
        const uint64_t *keys = rp_field_items(state->world, field, component, &count);
        for (size_t i = 0; i < count; i++) {
            mark_key(state, keys[i]);
        }
    }
}

static bool mark_values(void *context, const rp_type_info *info, const void *values, size_t count) {
    marking *state = context;
    for (uint32_t i = 0; info->holds_values && i < info->type.field_count; i++) {
        const rp_field *field = &info->type.fields[i];
        if (field->shape == RP_SHAPE_LIST || rp_kind_is_text(field->kind)) {
            for (size_t row = 0; row < count; row++) {
                mark_field(state, field, (const char *)values + row * info->type.size);
            }
        }
    }
    return state->visited < state->budget;
}

// The two below go on from where `at` says, and return whether they got to the end.

static bool mark_column(marking *state, rp_reclaiming *at, const rp_store *store) {
    const rp_column *column = &store->columns[at->column];
    bool is_due = column->type && column->type->holds_values &&
                  (at->since == 0 || rp_column_changed(store, column, at->since));
    while (is_due && at->chunk < rp_chunk_count(store->count)) {
        uint32_t chunk = at->chunk++;
        if ((at->since == 0 || rp_chunk_changed(store, column, chunk, at->since)) &&
            !mark_values(state, column->type, rp_column_at(column, chunk * RP_CHUNK_ROWS),
                         rp_chunk_rows(store->count, chunk))) {
            return false;
        }
    }
    return true;
}

static bool mark_stores(marking *state, rp_reclaiming *at) {
    for (; at->store < state->world->stores.count; at->store++, at->column = 0) {
        const rp_store *store = state->world->stores.items[at->store];
        for (; at->column < store->column_count; at->column++, at->chunk = 0) {
            if (!mark_column(state, at, store)) {
                return false;
            }
        }
    }
    return true;
}

static void mark_definitions(marking *state) {
    const rp_world *world = state->world;
    for (size_t i = 0; i < world->types.count; i++) {
        mark_values(state, world->types.items[i], world->types.items[i]->type.defaults, 1);
    }
    for (size_t i = 0; i < world->archetypes.count; i++) {
        const rp_archetype *archetype = world->archetypes.items[i];
        for (size_t c = 0; c < archetype->component_count; c++) {
            const rp_component_value *component = &archetype->components[c];
            mark_values(state, rp_type_lookup(world, component->type), component->value, 1);
        }
    }
    for (size_t i = 0; i < world->molds.count; i++) {
        const rp_mold_values *mold = world->molds.items[i];
        mark_key(state, mold->archetype.key);
        for (size_t c = 0; c < mold->count; c++) {
            mark_values(state, mold->changes[c].type, mold->changes[c].value, 1);
        }
    }
}

static void begin_round(rp_value_pool *pool, int stage) {
    pool->round++;
    pool->reclaiming =
        (rp_reclaiming){.stage = stage, .bytes_at_start = pool->bytes, .bytes_before = pool->bytes};
}

bool rp_values_in_use(rp_world *world, rp_value_keys *keys) {
    begin_round(&world->values, RP_RECLAIM_IDLE);
    marking state = {.world = world, .budget = SIZE_MAX, .keys = keys};
    mark_stores(&state, &(rp_reclaiming){0});
    return !state.failed;
}

// Returns whether all is marked.
static bool mark_some(marking *state) {
    rp_world *world = state->world;
    rp_reclaiming *at = &world->values.reclaiming;
    if (!rp_history_visit(world, world->values.round, mark_values, state)) {
        return false;
    }
    bool is_whole = at->pass_started == 0;
    at->pass_started = is_whole ? rp_world_moment(world) : at->pass_started;
    size_t before = state->visited;
    bool is_done = mark_stores(state, at);
    at->visited += at->passes == 0 ? state->visited - before : 0;
    if (!is_done) {
        return false;
    }
    at->since = at->pass_started;
    at->pass_started = at->store = 0;
    at->passes++;
    if (is_whole) {
        mark_definitions(state);
    }
    return is_whole;
}

// If the map grows meanwhile, some entries are missed, and wait for the next round.
static void sweep_some(rp_world *world, size_t budget) {
    rp_value_pool *pool = &world->values;
    rp_reclaiming *at = &pool->reclaiming;
    for (size_t spent = 0; spent < budget && at->shard < RP_VALUE_SHARDS; spent++) {
        rp_map *map = &pool->shards[at->shard];
        if (at->entry >= map->capacity) {
            at->shard++;
            at->entry = 0;
            continue;
        }
        rp_map_entry entry = map->entries[at->entry];
        if (entry.value && ((const rp_value *)entry.value)->round != pool->round) {
            pool->bytes -= rp_value_cost(entry.value);
            at->bytes_at_start -= rp_value_cost(entry.value);
            rp_map_remove(map, entry.key); // Another entry may take this place.
            rp_value_free(world, entry.value);
            spent += ENTRIES_FOR_A_FREE;
        } else {
            at->entry++;
        }
    }
    if (at->shard == RP_VALUE_SHARDS) {
        at->stage = RP_RECLAIM_IDLE;
        // Waiting for this much garbage keeps the cost for each value made constant. What was
        // made during the round does not count, since much of that is garbage already.
        // A round also goes through every checkpoint. A small world with few of them reclaims
        // often, and so keeps using memory that is in the cache.
        pool->bytes_before_reclaiming =
            at->bytes_at_start * 3 / 2 + at->visited + RP_LEAST_WORTH_RECLAIMING +
            RP_MIN(world->history.bytes / 16, (size_t)MOST_FOR_CHECKPOINTS);
    }
}

static void step(rp_world *world, size_t budget) {
    rp_reclaiming *at = &world->values.reclaiming;
    if (at->stage == RP_RECLAIM_SWEEPING) {
        sweep_some(world, budget);
        return;
    }
    marking state = {.world = world, .budget = budget};
    at->stage = mark_some(&state) ? RP_RECLAIM_SWEEPING : RP_RECLAIM_MARKING;
}

void rp_values_reclaim_some(rp_world *world) {
    rp_value_pool *pool = &world->values;
    rp_reclaiming *at = &pool->reclaiming;
    if (at->stage == RP_RECLAIM_IDLE && pool->bytes <= pool->bytes_before_reclaiming) {
        return;
    }
    if (at->stage == RP_RECLAIM_IDLE) {
        begin_round(pool, RP_RECLAIM_MARKING);
    }
    // New checkpoints may bring keys faster than they are marked. Then the pool grows, and each
    // eighth that it gains doubles the step too.
    size_t eighths = (pool->bytes - at->bytes_at_start) / (at->bytes_at_start / 8 + 1);
    size_t doublings =
        at->stage == RP_RECLAIM_MARKING ? RP_MIN(at->passes + eighths, MOST_DOUBLINGS) : 0;
    step(world,
         ((size_t)LEAST_STEP << doublings) + (pool->bytes - at->bytes_before) / BYTES_FOR_A_KEY);
    at->bytes_before = pool->bytes;
}

rp_status rp_world_reclaim(rp_world *world) {
    RP_TRY(rp_world_allow_between_ticks(world, "reclaim values"));
    begin_round(&world->values, RP_RECLAIM_MARKING);
    while (world->values.reclaiming.stage != RP_RECLAIM_IDLE) {
        step(world, SIZE_MAX / 2);
    }
    return RP_OK;
}

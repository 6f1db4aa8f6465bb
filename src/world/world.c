// Making and destroying a world, and the guards that all its operations share.
#include "world/actors.h"
#include "world/values.h"

static const rp_field handle_field = {.name = "handle", .kind = RP_KIND_ENTITY};

#define HANDLE_ROWS(rows_name) \
    { \
        .name = rows_name, .fields = &handle_field, .field_count = 1, .size = sizeof(rp_entity), \
        .storage = RP_STORAGE_ROWS, .managed = true \
    }

static const rp_type free_handles_type = HANDLE_ROWS("world.free_handles");
static const rp_type retired_handles_type = HANDLE_ROWS("world.retired_handles");
static const rp_type dying_handles_type = HANDLE_ROWS("world.dying_handles");
static const rp_type dying_type = {.name = "world.dying", .managed = true};
static RP_COMPONENT_DEFINE(rp_census, .name = "world.census", .storage = RP_STORAGE_RESOURCE,
                           .managed = true);

void rp_world_track(rp_world *world, rp_store *store) {
    assert(world->stores.count < world->stores.capacity);
    world->stores.items[world->stores.count++] = store;
}

static rp_status add_index(rp_world *world, rp_store *store, rp_column *column) {
    if (!RP_ARRAY_RESERVE(rp_world_allocator(world), &world->stores, world->stores.count + 1)) {
        return rp_world_fail(world);
    }
    *store = (rp_store){.columns = column, .column_count = 1};
    *column = (rp_column){.stride = sizeof(uint64_t), .role = RP_COLUMN_UNHASHED};
    rp_world_track(world, store);
    return RP_OK;
}

static rp_status init_world(rp_world *world) {
    rp_core_types *core = &world->core;
    RP_TRY(add_index(world, &world->slots, &world->slot_column));
    RP_TRY(add_index(world, &world->uid_index.store, &world->uid_index.column));
    RP_TRY(add_index(world, &world->id_index.store, &world->id_index.column));
    if (!rp_slots_reserve(world, 1)) {
        return rp_world_fail(world);
    }
    // Slot 0 belongs to the null handle.
    *rp_slot_edit(world, rp_store_append(&world->slots, world->now)) = RP_SLOT_DEAD;
    RP_TRY(rp_tables_init(world));
    RP_TRY(rp_type_require(world, &free_handles_type, &core->free_handles));
    RP_TRY(rp_type_require(world, &retired_handles_type, &core->retired_handles));
    RP_TRY(rp_type_require(world, &dying_handles_type, &core->dying_handles));
    RP_TRY(rp_type_require(world, &dying_type, &core->dying));
    RP_TRY(rp_type_register(world, &rp_census_type, false, &core->census));
    return rp_actors_init(world);
}

rp_world *rp_world_create(const rp_services *services) {
    rp_services used = services ? *services : rp_services_default();
    rp_world *world = RP_NEW(&used.allocator, rp_world);
    if (!world) {
        rp_report_out_of_memory(&used);
        return NULL;
    }
    world->services = used;
    world->now = 1;
    // A null type must not match this empty entry.
    world->type_cache[rp_type_cache_place(NULL)].address = (const rp_type *)(void *)world;
    world->arena.allocator = rp_world_allocator(world);
    world->drafts.allocator = rp_world_allocator(world);
    world->staging.arena.allocator = rp_world_allocator(world);
    world->unpadded.allocator = rp_world_allocator(world);
    rp_value_pool_init(&world->values);
    if (init_world(world) != RP_OK) {
        rp_world_destroy(world);
        return NULL;
    }
    return world;
}

void rp_world_destroy(rp_world *world) {
    if (!world) {
        return;
    }
    if (world->awaits_archiving) {
        world->awaits_archiving = false;
        world->sim = NULL;
        world->outside_states.count = 0;
        return;
    }
    rp_allocator allocator = world->services.allocator;
    rp_history_free(world);
    rp_queries_free(world);
    rp_propagation_free(world);
    rp_staging_free(world);
    rp_tables_free(world);
    rp_types_free(world);
    rp_value_pool_free(world);
    rp_store_free(&allocator, &world->slots);
    rp_store_free(&allocator, &world->uid_index.store);
    rp_store_free(&allocator, &world->id_index.store);
    rp_map_free(&allocator, &world->archetypes_by_key);
    RP_ARRAY_FREE(&allocator, &world->archetypes);
    RP_ARRAY_FREE(&allocator, &world->defined_archetypes);
    rp_map_free(&allocator, &world->prefabs_by_key);
    RP_ARRAY_FREE(&allocator, &world->molds);
    RP_ARRAY_FREE(&allocator, &world->prefabs);
    rp_map_free(&allocator, &world->tags_by_key);
    RP_ARRAY_FREE(&allocator, &world->tags);
    rp_names_free(world);
    rp_arena_free(&world->drafts);
    RP_ARRAY_FREE(&allocator, &world->stores);
    RP_ARRAY_FREE(&allocator, &world->outside_states);
    RP_ARRAY_FREE(&allocator, &world->changes);
    rp_buffer_free(&world->unpadded);
    rp_arena_free(&world->arena);
    rp_free(&allocator, world);
}

void rp_world_set_reporter(rp_world *world, rp_reporter reporter) {
    world->services.reporter = reporter;
}

const rp_services *rp_world_services(const rp_world *world) {
    return &world->services;
}

void rp_world_note_failure(rp_world *world) {
    // Systems on several threads may run out of memory at once.
    __atomic_store_n(&world->failure, RP_OUT_OF_MEMORY, __ATOMIC_RELAXED);
    rp_report_out_of_memory(&world->services);
}

rp_status rp_world_refuse_change(const rp_world *world, const char *action) {
    rp_report_error(&world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                    "a frame hook cannot %s: what is drawn must not change the simulation", action);
    return RP_REFUSED;
}

rp_status rp_world_allow_between_ticks(const rp_world *world, const char *action) {
    if (!world->in_tick && world->mode == RP_WORLD_OPEN) {
        return RP_OK;
    }
    rp_report_error(&world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                    "cannot %s inside a tick or a hook", action);
    return RP_REFUSED;
}

rp_status rp_world_allow_simulating(const rp_world *world, const char *action) {
    if (world->mode != RP_WORLD_PARALLEL) {
        return rp_world_allow_change(world, action);
    }
    rp_report_error(&world->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                    "a system cannot %s; do that in a behaviour", action);
    return RP_REFUSED;
}

rp_status rp_world_begin_tick(rp_world *world) {
    RP_TRY(rp_world_allow_between_ticks(world, "run a tick"));
    world->in_tick = true;
    world->failure = RP_OK;
    return RP_OK;
}

rp_status rp_world_end_tick(rp_world *world) {
    world->in_tick = false;
    rp_values_reclaim_some(world);
    return world->failure;
}

rp_status rp_world_add_outside_state(rp_world *world, rp_outside_state state) {
    return RP_ARRAY_PUSH(rp_world_allocator(world), &world->outside_states, state)
               ? RP_OK
               : rp_world_fail(world);
}

rp_status rp_world_capture(rp_world *world, const char *action) {
    RP_TRY(rp_world_allow_between_ticks(world, action));
    for (size_t i = 0; i < world->outside_states.count; i++) {
        const rp_outside_state *state = &world->outside_states.items[i];
        RP_TRY(state->capture ? state->capture(state->user) : RP_OK);
    }
    return RP_OK;
}

void rp_world_clear(rp_world *world) {
    for (size_t i = 0; i < world->stores.count; i++) {
        rp_store *store = world->stores.items[i];
        const rp_type_info *info = store->columns->type;
        if (info && info->type.storage == RP_STORAGE_RESOURCE) {
            rp_copy(rp_column_edit(store->columns, 0, world->now), info->type.defaults,
                    info->type.size);
        } else {
            rp_store_set_count(store, 0, world->now);
        }
    }
    *rp_slot_edit(world, rp_store_append(&world->slots, world->now)) = RP_SLOT_DEAD;
    world->names.is_built = false;
}

void rp_world_after_overwrite(rp_world *world, uint64_t moment) {
    rp_sets_reindex(world, moment);
    if (world->names.is_built && rp_type_changed(world, &rp_actor_type, moment)) {
        world->names.is_built = false;
    }
    // If this finds no memory, the actors stay marked as moved for the next update.
    (void)rp_propagate(world);
    for (size_t i = 0; i < world->outside_states.count; i++) {
        world->outside_states.items[i].restored(world->outside_states.items[i].user);
    }
}

// Installs physics in a simulation, and runs its part of the tick.
#include "physics/module.h"

#include "base/report.h"
#include "sim/engine.h"

RP_COMPONENT_DEFINE(rp_physics, .name = "physics", .doc = "A rigid body and its collider");
RP_COMPONENT_DEFINE(rp_physics_settings, .name = "physics_settings", .storage = RP_STORAGE_RESOURCE,
                    .doc = "What all rigid bodies share");

#define ROWS .storage = RP_STORAGE_ROWS, .managed = true
RP_COMPONENT_DEFINE(rp_body_config, .name = "physics_body_config", ROWS);
RP_COMPONENT_DEFINE(rp_body_motion, .name = "physics_body_motion", ROWS);
RP_COMPONENT_DEFINE(rp_touch, .name = "physics_touch", ROWS);
RP_COMPONENT_DEFINE(rp_solver_row, .name = "physics_solver", ROWS);

_Static_assert(sizeof(rp_body_config) == 88, "It is compared as bytes, so it must have no padding");

rp_physics rp_physics_make(rp_body_type body_type, rp_collider_shape collider_shape) {
    return (rp_physics){
        .body_type = (int32_t)body_type,
        .collider_shape = (int32_t)collider_shape,
        .collider_box_size = {1, 1, 1},
        .collider_radius = 0.5f,
        .collider_height = 2,
        .mass = 1,
        .friction = 0.5f,
        .angular_damping = 0.05f,
        .gravity_scale = 1,
        .layer = 1,
        .mask = UINT32_MAX,
        .is_active = true,
    };
}

static void set_gravity(rp_physics_module *physics, rp_vec3 gravity) {
    if (!rp_vec3_is_same(physics->gravity, gravity)) {
        RP_EACH_SLOT(slot, &physics->movable) {
            rp_jolt_wake(physics->jolt, slot);
        }
    }
    physics->gravity = gravity;
}

// Runs the tick's steps, unless one has more pairs than `limit`. Either way sets `pairs` to the
// most that were seen.
static rp_status try_steps(rp_physics_module *physics, float dt, uint32_t count, uint32_t limit,
                           uint32_t *pairs) {
    *pairs = 0;
    physics->contacts.count = 0;
    rp_slot_set_clear(&physics->moved);
    for (uint32_t number = 0; number < count && *pairs <= limit; number++) {
        if (!RP_ARRAY_RESERVE(physics->allocator, &physics->contacts,
                              physics->contacts.count + limit)) {
            return rp_world_fail(physics->world);
        }
        rp_jolt_step step = {
            .dt = dt / (float)count,
            .number = number,
            .gravity = physics->gravity,
            .pair_limit = limit,
            .contacts = physics->contacts.items + physics->contacts.count,
            .fell_asleep = &physics->moved,
        };
        rp_jolt_outcome outcome = rp_jolt_advance(physics->jolt, &step);
        physics->contacts.count += outcome.contact_count;
        physics->touches_may_change |= outcome.contacts_changed;
        physics->pairs = outcome.pairs;
        *pairs = RP_MAX(*pairs, outcome.pairs);
    }
    rp_jolt_add_awake(physics->jolt, &physics->moved);
    return RP_OK;
}

// Jolt has fixed room for pairs, and drops contacts by chance when that runs out. Room is made
// ahead of need, but a crowd can appear at once. The tick is then run again from the records, with
// more. That loses the contact cache, so when it happens must follow from state alone: it goes by
// rp_pair_limit, and not by the room that this Jolt happens to have.
static rp_status advance(rp_physics_module *physics, float dt, uint32_t step_count) {
    uint32_t limit = rp_pair_limit(physics->pairs, rp_jolt_awake_count(physics->jolt));
    RP_TRY(rp_mirror_reserve(physics, limit));
    rp_slot_set_clear(&physics->awake);
    rp_jolt_add_awake(physics->jolt, &physics->awake);
    for (;;) {
        uint32_t pairs;
        RP_TRY(try_steps(physics, dt, step_count, limit, &pairs));
        if (pairs <= limit) {
            return RP_OK;
        }
        if (pairs > RP_MAX_PAIRS) {
            rp_report_error(physics->services, RP_CODE_PHYSICS_FULL, RP_NOWHERE,
                            "more than %d pairs of bodies touch or nearly touch; "
                            "were many spawned in one place?",
                            RP_MAX_PAIRS);
            return RP_REFUSED;
        }
        limit = rp_pair_limit(pairs, rp_jolt_awake_count(physics->jolt));
        RP_TRY(rp_mirror_rebuild(physics, limit, &physics->awake));
    }
}

static rp_status take_changes(rp_physics_module *physics, float dt) {
    uint32_t awake_count = 0;
    RP_TRY(rp_slots_admit(physics, &awake_count));
    if (rp_slot_count(physics) == 0) {
        return RP_OK;
    }
    if (physics->jolt) {
        awake_count += rp_jolt_awake_count(physics->jolt);
    } else {
        physics->pairs = 0;
    }
    RP_TRY(rp_mirror_reserve(physics, rp_pair_limit(physics->pairs, awake_count)));
    rp_slots_sweep(physics);
    rp_bodies_sync(physics, dt);
    physics->synced = rp_world_moment(physics->world);
    return RP_OK;
}

static rp_status catch_up(rp_physics_module *physics) {
    if (!physics->jolt_is_behind) {
        return RP_OK;
    }
    physics->jolt_is_behind = false;
    physics->rows_are_behind = true;
    return rp_mirror_catch_up(physics);
}

static rp_status run_tick(rp_physics_module *physics, float dt) {
    RP_TRY(catch_up(physics));
    RP_TRY(take_changes(physics, dt));
    if (!physics->jolt) {
        return RP_OK;
    }
    physics->rows_are_behind = true;
    rp_physics_settings settings =
        rp_physics_settings_limit(*RP_GET_RESOURCE(physics->world, rp_physics_settings));
    set_gravity(physics, settings.gravity);
    RP_TRY(advance(physics, dt, settings.collision_steps));
    RP_TRY(rp_bodies_write_back(physics));
    RP_TRY(rp_collisions_report(physics));
    RP_TRY(rp_slots_trim(physics));
    if (rp_slot_count(physics) == 0) {
        rp_mirror_drop(physics);
    }
    return RP_OK;
}

static void restored(void *user) {
    rp_physics_module *physics = user;
    physics->jolt_is_behind = true;
    physics->rows_are_behind = false;
}

rp_physics_module *rp_physics_to_ask(rp_world *world) {
    rp_physics_module *physics = rp_sim_find_extension(world, "physics");
    if (physics && catch_up(physics) != RP_OK) {
        rp_mirror_drop(physics);
        restored(physics);
    }
    return physics && physics->jolt ? physics : NULL;
}

static rp_status step(void *user, float dt) {
    rp_physics_module *physics = user;
    rp_status status = dt > 0 ? run_tick(physics, dt) : RP_OK;
    if (status == RP_BAD_INPUT) {
        rp_report_error(physics->services, RP_CODE_CORRUPT_FILE, RP_NOWHERE,
                        "a body's pose is no longer finite; was a damaged save loaded?");
    }
    if (status != RP_OK) {
        rp_mirror_drop(physics);
        restored(physics);
    }
    return status;
}

static rp_status capture(void *user) {
    rp_physics_module *physics = user;
    if (physics->rows_are_behind) {
        RP_TRY(rp_mirror_capture(physics));
        physics->rows_are_behind = false;
    }
    return RP_OK;
}

static void destroy(void *user) {
    rp_physics_module *physics = user;
    const rp_allocator *allocator = physics->allocator;
    rp_mirror_drop(physics);
    RP_ARRAY_FREE(allocator, &physics->in_jolt);
    RP_ARRAY_FREE(allocator, &physics->slot_of_entity);
    RP_ARRAY_FREE(allocator, &physics->taken);
    RP_ARRAY_FREE(allocator, &physics->movable);
    RP_ARRAY_FREE(allocator, &physics->awake);
    RP_ARRAY_FREE(allocator, &physics->moved);
    RP_ARRAY_FREE(allocator, &physics->driven);
    RP_ARRAY_FREE(allocator, &physics->contacts);
    RP_ARRAY_FREE(allocator, &physics->touches);
    RP_ARRAY_FREE(allocator, &physics->placed);
    rp_buffer_free(&physics->solver_state);
    rp_free(allocator, physics);
}

static rp_status check_machine(const rp_services *services) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi")) {
        rp_report_error(services, RP_CODE_UNSUPPORTED_CPU, RP_NOWHERE,
                        "physics needs a processor with AVX2, and this one has none");
        return RP_REFUSED;
    }
#endif
    if (!rp_jolt_matches_headers()) {
        rp_report_error(services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                        "the Jolt library is not the one that Reprise was built for; it must be "
                        "the same version, built with CROSS_PLATFORM_DETERMINISTIC");
        return RP_REFUSED;
    }
    return RP_OK;
}

static rp_status register_types(rp_world *world) {
    if (rp_world_describe(world, &rp_solver_row_type)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "rp_physics_install was already called for this simulation");
        return RP_REFUSED;
    }
    const rp_type *types[] = {&rp_physics_type,     &rp_physics_settings_type,
                              &rp_body_config_type, &rp_body_motion_type,
                              &rp_touch_type,       &rp_solver_row_type};
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        RP_TRY(rp_world_register(world, types[i]));
    }
    return RP_OK;
}

rp_status rp_physics_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(check_machine(services));
    RP_TRY(register_types(world));
    rp_query *query = RP_QUERY(world, RP_READ(rp_physics), RP_READ(rp_world_transform));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_physics_module *physics = RP_NEW(&services->allocator, rp_physics_module);
    if (!physics) {
        return rp_report_out_of_memory(services);
    }
    physics->sim = sim;
    physics->world = world;
    physics->services = services;
    physics->allocator = physics->solver_state.allocator = &services->allocator;
    physics->query = query;
    rp_sim_extension extension = {.name = "physics",
                                  .phase = RP_PHASE_PHYSICS,
                                  .step = step,
                                  .destroy = destroy,
                                  .user = physics};
    rp_status status = rp_sim_extend(sim, extension);
    if (status != RP_OK) {
        destroy(physics);
        return status;
    }
    return rp_world_add_outside_state(world, (rp_outside_state){capture, restored, physics});
}

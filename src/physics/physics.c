// Installs physics in a simulation, and runs its part of the tick.
#include "physics/model_geometry.h"
#include "physics/module.h"

#include "base/report.h"
#include "reprise/character.h"
#include "reprise/joint.h"
#include "sim/absence.h"
#include "world/absence.h"

enum {
    MAX_WARNINGS_IN_A_TICK = 20,
    MAX_STEPS_IN_A_TICK = 256,
};

// Below this, dividing by it is not safe, and time counts as standing still.
#define MIN_DT 1e-6f

void rp_physics_warn(rp_physics_module *physics, rp_entity actor, rp_body_problem problem) {
    if (physics->warnings++ < MAX_WARNINGS_IN_A_TICK) {
        char label[160];
        rp_code code =
            problem >= RP_PROBLEM_JOINT_CHOICE ? RP_CODE_BAD_JOINT : RP_CODE_BAD_COLLIDER;
        rp_report_warning(physics->services, code, RP_NOWHERE, "%s %s",
                          rp_entity_label(physics->world, actor, label),
                          rp_body_problem_text(problem));
    }
}

rp_shapes *rp_physics_shapes(rp_physics_module *physics) {
    if (!physics->shapes) {
        physics->shapes = rp_shapes_create(physics->world);
    }
    return physics->shapes;
}

static void set_gravity(rp_physics_module *physics, rp_vec3 gravity) {
    if (!rp_vec3_is_same(physics->gravity, gravity)) {
        RP_EACH_SLOT(slot, &physics->movable) {
            rp_jolt_wake(physics->jolt, slot);
        }
    }
    physics->gravity = gravity;
}

// Runs the tick's steps, unless one has more pairs than `limit` or tears a joint. Either way sets
// `pairs` to the most that were seen.
static rp_status try_steps(rp_physics_module *physics, float dt, uint32_t count, uint32_t limit,
                           uint32_t *pairs, bool *torn) {
    *pairs = 0;
    *torn = false;
    physics->contacts.count = 0;
    rp_slot_set_clear(&physics->moved);
    for (uint32_t number = 0; number < count && *pairs <= limit && !*torn; number++) {
        if (!RP_ARRAY_RESERVE(physics->allocator, &physics->contacts,
                              physics->contacts.count + limit)) {
            return rp_world_fail(physics->world);
        }
        for (size_t i = 0; i < physics->pushes.count; i++) {
            const rp_push *push = &physics->pushes.items[i];
            rp_jolt_push(physics->jolt, push->slot, push->force, push->torque);
        }
        rp_jolt_step step = {
            .dt = dt / (float)count,
            .number = number,
            .gravity = physics->gravity,
            .pair_limit = limit,
            .contacts = physics->contacts.items + physics->contacts.count,
            .fell_asleep = &physics->moved,
            .rides = physics->rides.items,
            .ride_count = physics->rides.count,
        };
        rp_jolt_outcome outcome = rp_jolt_advance(physics->jolt, &step);
        physics->contacts.count += outcome.contact_count;
        physics->touches_may_change |= outcome.contacts_changed;
        physics->pairs = outcome.pairs;
        *pairs = RP_MAX(*pairs, outcome.pairs);
        *torn = *pairs <= limit && rp_joints_tear(physics);
    }
    rp_jolt_add_awake(physics->jolt, &physics->moved);
    return RP_OK;
}

// Jolt has fixed room for pairs, and drops contacts by chance when that runs out. Room is made
// ahead of need, but a crowd can appear at once. The tick is then run again from the records, with
// more. That loses the contact cache, so when it happens must follow from state alone: it goes by
// rp_pair_limit, and not by the room that this Jolt happens to have.
//
// A tick that tears joints is run again in the same way, without them.
static rp_status advance(rp_physics_module *physics, float dt, uint32_t step_count) {
    uint32_t limit = rp_pair_limit(physics->pairs, rp_jolt_awake_count(physics->jolt));
    RP_TRY(rp_mirror_reserve(physics, limit));
    rp_slot_set_clear(&physics->awake);
    rp_jolt_add_awake(physics->jolt, &physics->awake);
    for (;;) {
        uint32_t pairs;
        bool torn;
        RP_TRY(try_steps(physics, dt, step_count, limit, &pairs, &torn));
        if (torn) {
            RP_TRY(rp_mirror_rebuild(physics, limit, &physics->awake));
            RP_TRY(rp_joints_sync(physics));
            rp_jolt_add_awake(physics->jolt, &physics->awake);
            continue;
        }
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

static rp_status take_bodies(rp_physics_module *physics, float dt) {
    uint32_t awake_count = 0;
    physics->has_colliders = rp_query_count(physics->colliders) > 0;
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
    rp_slots_sweep(physics, dt == 0);
    RP_TRY(rp_parts_find_changes(physics));
    RP_TRY(rp_bodies_sync(physics, dt));
    physics->synced = rp_world_moment(physics->world);
    return RP_OK;
}

static rp_status take_changes(rp_physics_module *physics, float dt) {
    physics->warnings = 0;
    RP_TRY(take_bodies(physics, dt));
    RP_TRY(rp_joints_sync(physics));
    RP_TRY(rp_forces_take(physics, dt));
    RP_TRY(rp_rides_find(physics));
    if (physics->warnings > MAX_WARNINGS_IN_A_TICK) {
        rp_report_warning(physics->services, RP_CODE_BAD_COLLIDER, RP_NOWHERE,
                          "and %u more warnings about bodies in this tick",
                          physics->warnings - MAX_WARNINGS_IN_A_TICK);
    }
    return RP_OK;
}

// So that no step is longer than it would be at a time scale of 1, give or take rounding.
static uint32_t steps_for(const rp_world *world, float dt, uint32_t collision_steps) {
    float scale = dt * (float)RP_GET_RESOURCE(world, rp_clock)->rate;
    float wanted = rp_ceil(scale - 0.001f) * (float)collision_steps;
    return (uint32_t)rp_clamp(wanted, (float)collision_steps, MAX_STEPS_IN_A_TICK);
}

static rp_status simulate(rp_physics_module *physics, float dt) {
    physics->rows_are_behind = true;
    rp_physics_settings settings =
        rp_physics_settings_limit(*RP_GET_RESOURCE(physics->world, rp_physics_settings));
    set_gravity(physics, settings.gravity);
    if (dt == 0) {
        return RP_OK;
    }
    uint32_t step_count = steps_for(physics->world, dt, settings.collision_steps);
    RP_TRY(advance(physics, dt, step_count));
    RP_TRY(rp_bodies_write_back(physics));
    RP_TRY(rp_collisions_report(physics, step_count));
    RP_TRY(rp_slots_trim(physics));
    if (rp_slot_count(physics) == 0) {
        rp_mirror_drop(physics);
    }
    return RP_OK;
}

static rp_status run_tick(rp_physics_module *physics, float dt) {
    if (physics->jolt_is_behind) {
        physics->jolt_is_behind = false;
        physics->rows_are_behind = true;
        RP_TRY(rp_mirror_catch_up(physics));
    }
    RP_TRY(take_changes(physics, dt));
    if (physics->jolt) {
        RP_TRY(simulate(physics, dt));
    }
    rp_joints_write_back(physics);
    return RP_OK;
}

static void restored(void *user) {
    rp_physics_module *physics = user;
    physics->jolt_is_behind = true;
    physics->rows_are_behind = false;
    physics->touches_may_change = true;
}

rp_physics_module *rp_physics_to_ask(rp_world *world) {
    rp_physics_module *physics = rp_sim_find_extension(world, "physics");
    if (physics && physics->jolt_is_behind) {
        // Mending rows would change the world, so that is left to the step.
        physics->jolt_is_behind = rp_mirror_load(physics) != RP_OK;
        if (physics->jolt_is_behind) {
            rp_mirror_drop(physics);
        }
    }
    return physics && physics->jolt ? physics : NULL;
}

static rp_status step(void *user, float dt) {
    rp_physics_module *physics = user;
    rp_status status = run_tick(physics, dt >= MIN_DT ? dt : 0);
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
    rp_shapes_destroy(physics->shapes);
    rp_model_geometries_free(allocator, &physics->geometry.models);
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
    RP_ARRAY_FREE(allocator, &physics->with_parts);
    RP_ARRAY_FREE(allocator, &physics->owner_of_part);
    RP_ARRAY_FREE(allocator, &physics->teleported);
    RP_ARRAY_FREE(allocator, &physics->exits);
    RP_ARRAY_FREE(allocator, &physics->parts);
    RP_ARRAY_FREE(allocator, &physics->part_geometry);
    RP_ARRAY_FREE(allocator, &physics->part_actors);
    RP_ARRAY_FREE(allocator, &physics->pushes);
    RP_ARRAY_FREE(allocator, &physics->rides);
    RP_ARRAY_FREE(allocator, &physics->joints);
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

static bool is_loose(const rp_world *world, rp_entity actor) {
    const rp_physics *body = RP_GET(world, actor, rp_physics);
    return (body && body->body_type == RP_BODY_DYNAMIC) || RP_HAS(world, actor, rp_character);
}

rp_status rp_physics_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(check_machine(services));
    RP_TRY(rp_physics_register_types(world));
    rp_sim_set_loose_test(sim, is_loose);
    rp_query *query = RP_QUERY(world, RP_READ(rp_physics), RP_READ(rp_world_transform));
    rp_query *colliders = RP_QUERY(world, RP_WITH(rp_collider));
    rp_query *forces = RP_QUERY(world, RP_READ(rp_force), RP_OPTIONAL_READ(rp_inactive));
    rp_query *joints = RP_QUERY(world, RP_READ(rp_joint), RP_OPTIONAL_READ(rp_absent));
    if (!query || !colliders || !forces || !joints) {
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
    physics->colliders = colliders;
    physics->forces = forces;
    physics->joint_query = joints;
    rp_sim_extension extension = {.name = "physics",
                                  .phase = RP_PHASE_PHYSICS,
                                  .step = step,
                                  .destroy = destroy,
                                  .user = physics};
    RP_TRY(rp_sim_extend(sim, extension));
    return rp_world_add_outside_state(world, (rp_outside_state){capture, restored, physics});
}

// Making a simulation, and the order of a tick.
#include "base/traps.h"
#include "sim/post.h"

RP_COMPONENT_DEFINE(rp_sim_counters, .name = "sim.counters", .storage = RP_STORAGE_RESOURCE,
                    .managed = true);

enum {
    DEFAULT_RATE = 60,
    HIGHEST_RATE = 1000,
};

static rp_status init_sim(rp_sim *sim, const rp_sim_desc *desc) {
    if (desc->rate > HIGHEST_RATE) {
        rp_report_error(&sim->services, RP_CODE_OUT_OF_RANGE, RP_NOWHERE,
                        "the tick rate is %u, and must be from 1 to %d", desc->rate, HIGHEST_RATE);
        return RP_BAD_INPUT;
    }
    sim->world = rp_world_create(&sim->services);
    if (!sim->world) {
        return RP_OUT_OF_MEMORY;
    }
    rp_world_set_sim(sim->world, sim);
    RP_TRY(rp_world_register(sim->world, &rp_sim_counters_type));
    RP_TRY(rp_time_install(sim, desc->seed, desc->rate ? desc->rate : DEFAULT_RATE));
    RP_TRY(rp_faults_install(sim));
    RP_TRY(rp_clocks_install(sim));
    RP_TRY(rp_lod_install(sim));
    RP_TRY(rp_post_install(sim));
    RP_TRY(rp_watching_install(sim));
    for (uint32_t thread = 0; thread < rp_jobs_threads(sim->jobs); thread++) {
        sim->commands[thread] = rp_commands_create(sim->world);
        if (!sim->commands[thread]) {
            return RP_OUT_OF_MEMORY;
        }
    }
    RP_TRY(rp_swarms_install(sim));
    RP_TRY(rp_tools_install(sim));
    return rp_input_create(sim);
}

rp_sim *rp_sim_create(const rp_sim_desc *desc) {
    desc = desc ? desc : &(const rp_sim_desc){0};
    rp_services services = desc->services ? *desc->services : rp_services_default();
    rp_sim *sim = RP_NEW(&services.allocator, rp_sim);
    if (!sim) {
        rp_report_out_of_memory(&services);
        return NULL;
    }
    sim->services = services;
    sim->jobs = desc->jobs;
    sim->candidates = &sim->own_candidates;
    sim->candidates->arena.allocator = &sim->services.allocator;
    if (init_sim(sim, desc) != RP_OK) {
        rp_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

void rp_sim_destroy(rp_sim *sim) {
    if (!sim) {
        return;
    }
    rp_allocator allocator = sim->services.allocator;
    for (size_t i = sim->extensions.count; i-- > 0;) {
        if (sim->extensions.items[i].destroy) {
            sim->extensions.items[i].destroy(sim->extensions.items[i].user);
        }
    }
    for (size_t i = 0; i < RP_MAX_THREADS; i++) {
        rp_commands_destroy(sim->commands[i]);
    }
    rp_input_destroy(sim);
    rp_world_destroy(sim->world);
    rp_post_free(sim);
    rp_map_free(&allocator, &sim->not_presenting);
    RP_ARRAY_FREE(&allocator, &sim->clocks);
    RP_ARRAY_FREE(&allocator, &sim->switched);
    RP_ARRAY_FREE(&allocator, &sim->systems);
    RP_ARRAY_FREE(&allocator, &sim->behaviours);
    rp_candidates_free(sim);
    RP_ARRAY_FREE(&allocator, &sim->extensions);
    RP_ARRAY_FREE(&allocator, &sim->collisions);
    RP_ARRAY_FREE(&allocator, &sim->batches);
    RP_ARRAY_FREE(&allocator, &sim->wave);
    rp_free(&allocator, sim);
}

rp_world *rp_sim_world(rp_sim *sim) {
    return sim->world;
}

rp_jobs *rp_sim_jobs(const rp_sim *sim) {
    return sim->jobs;
}

void rp_sim_trap_crashes(void) {
    rp_traps_install();
}

void rp_sim_set_reporter(rp_sim *sim, rp_reporter reporter) {
    sim->services.reporter = reporter;
    rp_world_set_reporter(sim->world, reporter);
}

rp_status rp_sim_extend(rp_sim *sim, rp_sim_extension extension) {
    if (RP_ARRAY_PUSH(&sim->services.allocator, &sim->extensions, extension)) {
        return RP_OK;
    }
    if (extension.destroy) {
        extension.destroy(extension.user);
    }
    return rp_report_out_of_memory(&sim->services);
}

void *rp_sim_find_extension(const rp_world *world, const char *name) {
    const rp_sim *sim = rp_world_sim(world);
    for (size_t i = 0; sim && i < sim->extensions.count; i++) {
        if (strcmp(sim->extensions.items[i].name, name) == 0) {
            return sim->extensions.items[i].user;
        }
    }
    return NULL;
}

// Runs one part of the tick in a zone of the profiler.
#define TIMED(name, call) \
    do { \
        RP_ZONE(sim->services.profiler, name); \
        RP_TRY(call); \
    } while (0)

static rp_status run_group(rp_sim *sim, rp_group group) {
    RP_TRY(rp_sim_run_systems(sim, group));
    return rp_sim_run_behaviours(sim, group);
}

rp_status rp_sim_run_phase(rp_sim *sim, rp_phase phase) {
    for (size_t i = 0; i < sim->extensions.count; i++) {
        const rp_sim_extension *extension = &sim->extensions.items[i];
        if (extension->step && extension->phase == phase) {
            TIMED(extension->name, extension->step(extension->user, sim->dt));
        }
    }
    return RP_OK;
}

static rp_status update_transforms(const rp_sim *sim) {
    RP_ZONE(sim->services.profiler, "transforms");
    return rp_world_update_transforms(sim->world);
}

static rp_status begin(rp_sim *sim) {
    RP_TRY(rp_sim_run_phase(sim, RP_PHASE_BOUNDARY));
    // Whether anyone updated transforms between ticks must make no difference to the hooks.
    RP_TRY(update_transforms(sim));
    TIMED("start", rp_sim_welcome(sim));
    if (sim->clock.tick == 0 && sim->game.start) {
        TIMED("game", rp_game_run(sim, RP_HOOK_START, sim->game.start));
        TIMED("start", rp_sim_welcome(sim));
    }
    RP_TRY(rp_sim_run_phase(sim, RP_PHASE_STARTED));
    return update_transforms(sim);
}

static rp_status move(rp_sim *sim) {
    TIMED("pre_physics", run_group(sim, RP_GROUP_PRE_PHYSICS));
    RP_TRY(update_transforms(sim));
    RP_TRY(rp_sim_run_phase(sim, RP_PHASE_GEOMETRY));
    RP_TRY(rp_sim_run_phase(sim, RP_PHASE_PHYSICS));
    RP_TRY(update_transforms(sim));
    TIMED("collisions", rp_sim_run_collisions(sim));
    TIMED("post_physics", run_group(sim, RP_GROUP_POST_PHYSICS));
    return rp_sim_run_phase(sim, RP_PHASE_SWARMS);
}

static rp_status update(rp_sim *sim) {
    rp_lod_sweep(sim);
    TIMED("fixed_update", rp_sim_run_clocks(sim));
    TIMED("update", run_group(sim, RP_GROUP_UPDATE));
    RP_TRY(rp_sim_run_phase(sim, RP_PHASE_ANIMATION));
    TIMED("messages", rp_post_deliver_animation_events(sim));
    RP_TRY(update_transforms(sim));
    TIMED("post_update", run_group(sim, RP_GROUP_POST_UPDATE));
    TIMED("game", rp_game_run(sim, RP_HOOK_UPDATE, sim->game.tick));
    return RP_OK;
}

static rp_status finish(rp_sim *sim) {
    TIMED("timers", rp_timers_fire(sim));
    TIMED("messages", rp_post_deliver(sim));
    TIMED("on_changed", rp_sim_run_watchers(sim));
    TIMED("purge", rp_sim_purge(sim));
    RP_TRY(rp_post_keep_rest(sim));
    RP_TRY(update_transforms(sim));
    RP_TRY(rp_input_end_tick(sim->input));
    rp_time_end_tick(sim);
    return RP_OK;
}

static rp_status run_tick(rp_sim *sim) {
    RP_TRY(begin(sim));
    RP_TRY(move(sim));
    RP_TRY(update(sim));
    return finish(sim);
}

rp_status rp_sim_tick(rp_sim *sim) {
    RP_TRY(rp_sim_schedule(sim));
    RP_TRY(rp_world_begin_tick(sim->world));
    sim->is_ticking = true;
    rp_sim_read_clock(sim);
    rp_post_begin_tick(sim);
    sim->collisions.count = 0;
    rp_status status = run_tick(sim);
    sim->is_ticking = false;
    rp_status failure = rp_world_end_tick(sim->world);
    return status == RP_OK ? failure : status;
}

rp_status rp_sim_preview(rp_sim *sim) {
    for (size_t i = 0; i < sim->extensions.count; i++) {
        const rp_sim_extension *extension = &sim->extensions.items[i];
        RP_TRY(extension->is_previewed ? extension->step(extension->user, 0) : RP_OK);
    }
    return rp_world_update_transforms(sim->world);
}

// Making a host's game step by step, and letting go of it in order.
#include "base/report.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "reprise/domain.h"
#include "world/engine.h"

static rp_status launch(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    host->jobs = rp_jobs_create(host->services, desc->threads);
    host->sim = host->jobs ? rp_project_make_sim(desc->project, host->jobs, desc->seed) : NULL;
    if (!host->sim) {
        return RP_BAD_INPUT;
    }
    host->world = rp_sim_world(host->sim);
    rp_host_prepare_supply(host);
    RP_TRY(rp_host_watch_faults(host));
    RP_TRY(rp_built_in_tools_install(host->sim));
    RP_TRY(rp_world_set_domain(host->world, desc->is_shared ? RP_DOMAIN_SHARED : desc->domain));
    RP_TRY(desc->is_physics_only ? rp_sim_run_physics_only(host->sim) : RP_OK);
    return rp_sim_launch(host->sim);
}

static rp_status fill_world(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    if (desc->replay) {
        return rp_host_start_replay(host);
    }
    bool is_elsewhere = rp_host_starts_elsewhere(host);
    RP_TRY(is_elsewhere ? RP_OK : rp_project_load_scene(desc->project, host->world, desc->scene));
    RP_TRY(desc->watched ? rp_host_start_reloading(host) : RP_OK);
    bool can_restart = rp_host_follows_lifecycle(host);
    // A save needs no scene, so one that does not load only leaves nothing to restart with.
    if (can_restart && !desc->watched &&
        (!is_elsewhere || rp_project_try_scene(desc->project, host->world, desc->scene))) {
        RP_TRY(rp_host_keep_first_state(host));
    }
    RP_TRY(desc->reviewed ? rp_timeline_open(host, desc->reviewed) : RP_OK);
    RP_TRY(desc->save ? rp_world_load(host->world, desc->save) : RP_OK);
    RP_TRY(desc->is_physics_only ? rp_sim_run_physics_only(host->sim) : RP_OK);
    RP_TRY(desc->save ? rp_project_renew_partition(desc->project, host->world, NULL, false)
                      : RP_OK);
    return can_restart && !rp_host_first_state(host) ? rp_host_keep_first_state(host) : RP_OK;
}

static rp_status take_script(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    if (desc->input_script) {
        RP_TRY(rp_project_load_input(desc->project, desc->input_script, &host->loaded_script));
    }
    return host->script ? rp_input_script_check(host->script, host->sim) : RP_OK;
}

static uint64_t find_last_tick(const rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    uint64_t end = desc->replay ? rp_recording_last_tick(desc->replay) : RP_ENDLESS;
    uint64_t tick = rp_host_tick(host);
    if (desc->ticks == RP_UNTIL_SCRIPT_ENDS) {
        return host->script ? rp_input_script_end(host->script) : 0;
    }
    return desc->ticks < end - tick ? tick + desc->ticks : end;
}

static rp_status welcome_player(rp_host *host) {
    host->devices = rp_devices_create(host->services, &host->desc.project->bindings);
    RP_TRY(host->devices ? rp_host_gather_audience(host) : RP_OUT_OF_MEMORY);
    rp_devices_focus(host->devices, !host->audience.is_unfocused);
    RP_TRY(rp_host_follow_bindings(host));
    return rp_host_limit_rewind(host);
}

static rp_status load_world(rp_host *host) {
    // Both are read before either can fail the start, to report all that is wrong at once.
    rp_status filled = fill_world(host);
    RP_TRY(take_script(host));
    RP_TRY(filled);
    RP_TRY(rp_world_update_transforms(host->world));
    rp_sim_attach(host->sim);
    host->last_tick = find_last_tick(host);
    bool waits = rp_host_waits_for_start(host);
    // Otherwise the start does that, or the first new tick.
    RP_TRY(waits || host->desc.reviewed || host->desc.is_shared ? RP_OK
                                                                : rp_host_start_recording(host));
    RP_TRY(waits && !host->desc.save ? rp_host_preview(host) : RP_OK);
    if (!waits || host->lifecycle.shows_preview) {
        rp_host_begin_first_ring(host);
    }
    return host->desc.has_player ? welcome_player(host) : RP_OK;
}

// Only a player minds the wait for an asset that is loaded when it is first needed.
static float load_asset(rp_host *host) {
    rp_preload *preload = &host->lifecycle.preload;
    bool goes_on = host->desc.has_player && rp_assets_preload_step(host->world, preload);
    return goes_on && preload->done < preload->total ? (float)preload->done / (float)preload->total
                                                     : 1;
}

// The first ring, if there is one, has the second half of the stage.
static rp_status load_content(rp_host *host, float *fraction) {
    rp_lifecycle *life = &host->lifecycle;
    if (!life->has_preloaded) {
        float loaded = load_asset(host);
        life->has_preloaded = loaded >= 1;
        *fraction = life->first_ring.is_coming ? loaded / 2 : loaded;
        return RP_OK;
    }
    RP_TRY(rp_host_step_first_ring(host));
    *fraction = (1 + life->first_ring.progress) / 2;
    return RP_OK;
}

bool rp_host_loading_stalls(rp_host *host) {
    const rp_lifecycle *life = &host->lifecycle;
    return host->desc.warms_up && life->has_preloaded && life->first_ring.is_coming &&
           !rp_host_layers_are_read(host);
}

static const struct {
    const char *label;
    float progress_at_end;
} stages[] = {
    [RP_LOAD_CODE] = {"code", 0.05f},
    [RP_LOAD_WORLD] = {"scene", 0.2f},
    [RP_LOAD_ASSETS] = {"assets", 0.9f},
    [RP_LOAD_PICTURE] = {"picture", 1},
    [RP_LOAD_DONE] = {"", 1},
};

const char *rp_host_loading_label(const rp_host *host) {
    const rp_lifecycle *life = &host->lifecycle;
    return life->has_preloaded && life->first_ring.is_coming ? "cells" : stages[life->stage].label;
}

rp_status rp_host_load_step(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    RP_TRY(life->stage == RP_LOAD_CODE ? launch(host) : RP_OK);
    RP_TRY(life->stage == RP_LOAD_WORLD ? load_world(host) : RP_OK);
    float fraction = 1;
    RP_TRY(life->stage == RP_LOAD_ASSETS ? load_content(host, &fraction) : RP_OK);
    float start = life->stage > RP_LOAD_CODE ? stages[life->stage - 1].progress_at_end : 0;
    float reached = start + fraction * (stages[life->stage].progress_at_end - start);
    life->progress = RP_MAX(life->progress, reached);
    life->stage += fraction >= 1;
    return RP_OK;
}

bool rp_frontend_wants_warming(const rp_host *host) {
    return host->lifecycle.state == RP_RUN_LOADING && host->lifecycle.stage == RP_LOAD_PICTURE;
}

rp_host *rp_host_open(const rp_host_desc *desc) {
    const rp_services *services = &desc->project->services;
    rp_host *host = RP_NEW(&services->allocator, rp_host);
    if (!host) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    host->desc = *desc;
    host->first_project = desc->project;
    host->services = services;
    host->last_tick = RP_ENDLESS;
    host->script = desc->input_script ? &host->loaded_script : desc->script;
    host->recording_path = desc->record_to;
    host->call_texts.allocator = host->lifecycle.paths.allocator = &services->allocator;
    host->lifecycle.first_state.allocator = &services->allocator;
    host->starting_level = rp_profiler_level(services->profiler);
    return host;
}

rp_host *rp_host_create(const rp_host_desc *desc) {
    rp_host *host = rp_host_open(desc);
    if (!host) {
        return NULL;
    }
    rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_LOAD});
    // With a picture to warm up, there is a window in which to show the assets loading.
    while ((!desc->warms_up || host->lifecycle.stage < RP_LOAD_ASSETS) &&
           rp_lifecycle_load_some(host)) {
    }
    if (host->lifecycle.has_failed) {
        rp_host_destroy(host);
        return NULL;
    }
    return host;
}

// Each part goes before whatever it points into: the audience before the simulation, and that
// before the code that it runs.
void rp_host_unload(rp_host *host) {
    const rp_allocator *allocator = &host->services->allocator;
    if (host->sim) {
        rp_sim_terminate(host->sim);
    }
    rp_host_dismiss_audience(host);
    rp_far_cells_free(&host->far_cells);
    rp_host_free_faults(host);
    rp_host_free_replaying(host);
    rp_timeline_free(host);
    rp_host_stop_sharing(host);
    rp_recorder_destroy(host->recorder);
    rp_rewind_free(&host->rewind);
    rp_host_free_retrace(host);
    rp_devices_destroy(host->devices);
    rp_sim_destroy(host->sim);
    rp_host_stop_reloading(host);
    rp_jobs_destroy(host->jobs);
    rp_input_script_free(&host->loaded_script);
    rp_arena_free(&host->call_texts);
    RP_ARRAY_FREE(allocator, &host->journal);
    RP_ARRAY_FREE(allocator, &host->arrivals.coming);
    rp_buffer_free(&host->lifecycle.first_state);
    rp_arena_free(&host->lifecycle.paths);
    // The project that is running may have been a reload's, and so is gone.
    rp_host_desc desc = {.shell = host->desc.shell, .project = host->first_project};
    *host = (rp_host){.desc = desc,
                      .first_project = host->first_project,
                      .services = host->services,
                      .lifecycle = host->lifecycle,
                      .failure = host->failure,
                      .recording_failure = host->recording_failure};
}

void rp_host_destroy(rp_host *host) {
    if (!host) {
        return;
    }
    if (host->lifecycle.state != RP_RUN_DISPOSED) {
        rp_host_unload(host);
    }
    rp_free(&host->services->allocator, host);
}

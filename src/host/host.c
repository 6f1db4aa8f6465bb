// Starting a game, and running its ticks.
#include "base/report.h"
#include "host/state.h"
#include "reprise/domain.h"
#include "sim/engine.h"

rp_sim *rp_host_sim(const rp_host *host) {
    return host->sim;
}

rp_world *rp_host_world(const rp_host *host) {
    return host->world;
}

uint64_t rp_host_tick(const rp_host *host) {
    return RP_GET_RESOURCE(host->world, rp_clock)->tick;
}

uint64_t rp_host_last_tick(const rp_host *host) {
    return host->last_tick;
}

bool rp_host_has_failed(const rp_host *host) {
    return host->failure != RP_OK;
}

bool rp_host_has_diverged(const rp_host *host) {
    return host->has_diverged;
}

bool rp_host_is_over(const rp_host *host) {
    return host->failure != RP_OK || host->has_diverged || host->must_restart ||
           rp_host_tick(host) >= host->last_tick ||
           (host->desc.goes_on && !host->desc.goes_on(host->desc.user, rp_host_tick(host)));
}

rp_status rp_host_add_entry(rp_host *host, rp_journal_entry entry) {
    return RP_ARRAY_PUSH(&host->services->allocator, &host->journal, entry)
               ? RP_OK
               : rp_report_out_of_memory(host->services);
}

static rp_status add_action(rp_host *host, const char *name, float value) {
    return rp_host_add_entry(
        host, (rp_journal_entry){.kind = RP_JOURNAL_ACTION, .name = name, .value = value});
}

size_t rp_find_tick(const void *items, size_t count, size_t size, uint64_t tick) {
    size_t at = 0;
    for (size_t end = count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (*(const uint64_t *)(const void *)((const char *)items + middle * size) < tick) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

static rp_status gather_from_script(rp_host *host) {
    const rp_input_script *script = host->script;
    uint64_t tick = rp_host_tick(host);
    size_t at = rp_find_tick(script->calls, script->call_count, sizeof *script->calls, tick);
    for (; at < script->call_count && script->calls[at].tick == tick; at++) {
        const rp_tool_call *call = &script->calls[at].call;
        RP_TRY(rp_host_add_entry(host, (rp_journal_entry){RP_JOURNAL_TOOL, call->name, 0,
                                                          call->arguments, &call->place}));
    }
    at = rp_find_tick(script->entries, script->count, sizeof *script->entries, tick);
    for (; at < script->count && script->entries[at].tick == tick; at++) {
        RP_TRY(add_action(host, script->entries[at].action, script->entries[at].value));
    }
    return RP_OK;
}

// The world holds what was pressed back then, and the player may be holding something else.
static rp_status catch_up_with_devices(rp_host *host) {
    const rp_bindings *bindings = &host->desc.project->bindings;
    rp_devices_skip(host->devices);
    for (size_t i = 0; i < bindings->action_count; i++) {
        float value = rp_devices_value(host->devices, i);
        if (value != rp_sim_action_value(host->sim, bindings->action_names[i])) {
            RP_TRY(add_action(host, bindings->action_names[i], value));
        }
    }
    return RP_OK;
}

static rp_status gather_from_devices(rp_host *host) {
    RP_TRY(host->retrace.is_playing ? rp_host_gather_retraced(host) : RP_OK);
    if (host->retrace.is_playing) {
        return RP_OK;
    }
    if (host->must_catch_up) {
        return catch_up_with_devices(host);
    }
    size_t count;
    const rp_action_change *changes = rp_devices_take(host->devices, &count);
    for (size_t i = 0; i < count; i++) {
        RP_TRY(add_action(host, changes[i].action, changes[i].value));
    }
    return RP_OK;
}

static rp_status gather_journal(rp_host *host, rp_journal *journal) {
    if (host->desc.replay) {
        *journal = rp_recording_journal(host->desc.replay, rp_host_tick(host));
        return RP_OK;
    }
    RP_TRY(host->script    ? gather_from_script(host)
           : host->devices ? gather_from_devices(host)
                           : RP_OK);
    *journal = (rp_journal){host->journal.items, host->journal.count};
    host->journal.count = 0;
    host->must_catch_up = false;
    return RP_OK;
}

static uint64_t errors_so_far(const rp_host *host) {
    return host->desc.error_count ? *host->desc.error_count : 0;
}

static rp_status apply_journal(rp_host *host, rp_journal *journal) {
    RP_ZONE(host->services->profiler, "journal");
    RP_TRY(gather_journal(host, journal));
    size_t applied = host->applied_entries;
    host->applied_entries = 0;
    for (size_t i = applied; i < journal->count; i++) {
        uint64_t failed = host->failed_calls, errors = errors_so_far(host);
        RP_TRY(rp_journal_apply((rp_journal){journal->entries + i, 1}, host->sim,
                                &host->failed_calls));
        host->errors_of_failed_calls +=
            host->failed_calls > failed ? errors_so_far(host) - errors : 0;
    }
    return RP_OK;
}

static rp_status step(rp_host *host) {
    rp_profiler *profiler = host->services->profiler;
    rp_journal journal;
    RP_TRY(host->desc.replay ? rp_host_prepare_replayed_tick(host) : RP_OK);
    RP_TRY(apply_journal(host, &journal));
    RP_TRY(rp_host_run_tick(host, &journal));
    if (host->desc.replay) {
        RP_ZONE(profiler, "check replay");
        rp_host_check_replay(host);
    }
    if (host->recorder) {
        RP_ZONE(profiler, "record");
        // A full disk need not end the game. Finishing fails for it.
        rp_recorder_add_tick(host->recorder, journal);
    }
    if (host->rewind.world) {
        RP_ZONE(profiler, "checkpoint");
        RP_TRY(rp_rewind_keep(&host->rewind));
        RP_TRY(rp_host_keep_journal(host, journal));
    }
    rp_arena_reset(&host->call_texts);
    if (host->presenter) {
        RP_ZONE(profiler, "track motion");
        RP_TRY(rp_presenter_step(host->presenter));
    }
    return RP_OK;
}

rp_status rp_host_step(rp_host *host) {
    if (host->failure == RP_OK) {
        host->failure = step(host);
    }
    return host->failure;
}

rp_status rp_host_finish(rp_host *host) {
    RP_TRY(host->failure);
    return host->recorder ? rp_recorder_finish(host->recorder, host->applied_entries == 0) : RP_OK;
}

static rp_status fill_world(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    if (desc->replay) {
        return rp_host_start_replay(host);
    }
    if (!desc->save) {
        RP_TRY(rp_project_load_scene(desc->project, host->world, desc->scene));
    }
    RP_TRY(desc->watched ? rp_host_start_reloading(host) : RP_OK);
    return desc->save ? rp_world_load(host->world, desc->save) : RP_OK;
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
    const rp_project *project = host->desc.project;
    host->devices = rp_devices_create(host->services, &project->bindings);
    host->presenter = host->devices ? rp_presenter_create(host->sim) : NULL;
    if (!host->presenter) {
        return RP_OUT_OF_MEMORY;
    }
    RP_TRY(rp_presenter_cut(host->presenter));
    host->must_catch_up = host->desc.save != NULL;
    return rp_host_limit_rewind(host);
}

rp_status rp_host_limit_rewind(rp_host *host) {
    const rp_project *project = host->desc.project;
    float ticks = project->config.rewind_seconds * (float)project->config.tick_rate;
    if (!host->desc.has_player || project->bindings.rewind.count == 0 || ticks < 1) {
        rp_rewind_free(&host->rewind);
        rp_host_free_retrace(host);
        return RP_OK;
    }
    // The start itself is not kept: before the first tick, no start hook has built anything.
    uint64_t bytes = (uint64_t)project->config.rewind_megabytes << 20;
    return rp_rewind_init(&host->rewind, host->world, (size_t)ticks,
                          (size_t)RP_MIN(bytes, (uint64_t)SIZE_MAX));
}

static rp_status take_script(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    host->script = desc->input_script ? &host->loaded_script : desc->script;
    if (desc->input_script) {
        RP_TRY(rp_project_load_input(desc->project, desc->input_script, &host->loaded_script));
    }
    return host->script ? rp_input_script_check(host->script, host->sim) : RP_OK;
}

static rp_status start(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    const rp_project *project = desc->project;
    host->jobs = rp_jobs_create(host->services, desc->threads);
    host->sim = host->jobs ? rp_project_make_sim(project, host->jobs, desc->seed) : NULL;
    if (!host->sim) {
        return RP_BAD_INPUT;
    }
    host->world = rp_sim_world(host->sim);
    RP_TRY(rp_host_watch_faults(host));
    RP_TRY(rp_built_in_tools_install(host->sim));
    RP_TRY(rp_world_set_domain(host->world, desc->domain));
    RP_TRY(rp_sim_launch(host->sim));
    // Both are read before either can fail the start, to report all that is wrong at once.
    rp_status filled = fill_world(host);
    RP_TRY(take_script(host));
    RP_TRY(filled);
    RP_TRY(rp_world_update_transforms(host->world));
    rp_sim_attach(host->sim);
    host->last_tick = find_last_tick(host);
    if (desc->has_player) {
        RP_TRY(welcome_player(host));
    }
    if (desc->record_to) {
        rp_recording_about about = {
            .engine_version = RP_VERSION,
            .project_folder = project->absolute_folder ? project->absolute_folder : "",
            .rules_hash = project->rules_hash,
            .sources = &project->code.sources,
        };
        host->recorder = desc->has_restarted
                             ? rp_recorder_resume(host->world, desc->record_to, about)
                             : rp_recorder_start(host->world, desc->record_to, about);
    }
    return host->recorder || !desc->record_to ? RP_OK : RP_IO_FAILED;
}

rp_host *rp_host_create(const rp_host_desc *desc) {
    const rp_services *services = &desc->project->services;
    rp_host *host = RP_NEW(&services->allocator, rp_host);
    if (!host) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    host->desc = *desc;
    host->services = services;
    host->call_texts.allocator = &services->allocator;
    host->starting_level = rp_profiler_level(services->profiler);
    if (start(host) != RP_OK) {
        rp_host_destroy(host);
        return NULL;
    }
    return host;
}

void rp_host_destroy(rp_host *host) {
    if (!host) {
        return;
    }
    const rp_allocator *allocator = &host->services->allocator;
    if (host->sim) {
        rp_sim_terminate(host->sim);
    }
    rp_host_free_faults(host);
    rp_host_free_replaying(host);
    rp_recorder_destroy(host->recorder);
    rp_rewind_free(&host->rewind);
    rp_host_free_retrace(host);
    rp_presenter_destroy(host->presenter);
    rp_devices_destroy(host->devices);
    rp_sim_destroy(host->sim);
    rp_host_stop_reloading(host);
    rp_jobs_destroy(host->jobs);
    rp_input_script_free(&host->loaded_script);
    rp_arena_free(&host->call_texts);
    RP_ARRAY_FREE(allocator, &host->journal);
    rp_free(allocator, host);
}

rp_status rp_host_move_audience(rp_host *host) {
    return host->presenter ? rp_presenter_move(host->presenter, host->sim) : RP_OK;
}

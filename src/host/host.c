// Running a game's ticks.
#include "base/hash.h"
#include "base/report.h"
#include "host/controls.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "settings/store.h"
#include "sim/engine.h"

#define RANDOM_CHANGES_A_SECOND 4.0f

rp_sim *rp_host_sim(const rp_host *host) {
    return host->sim;
}

rp_world *rp_host_world(const rp_host *host) {
    return host->world;
}

uint64_t rp_host_tick(const rp_host *host) {
    return host->world ? RP_GET_RESOURCE(host->world, rp_clock)->tick : 0;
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

bool rp_host_has_ended(const rp_host *host) {
    return host->failure != RP_OK || host->has_diverged || host->must_restart ||
           host->lifecycle.wants_to_quit || host->lifecycle.state == RP_RUN_DISPOSED ||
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

rp_status rp_host_set_action(rp_host *host, const char *name, float value) {
    const char *kept = rp_arena_text(&host->call_texts, name, strlen(name));
    RP_TRY(kept ? add_action(host, kept, value) : rp_report_out_of_memory(host->services));
    rp_timeline_take_over(host);
    return RP_OK;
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

// An action is pushed the ways in which its controls can push it. One with none goes both ways.
static float pick_value(rp_binding_list controls, rp_random *random) {
    if (rp_random_chance(random, 0.5f)) {
        return 0;
    }
    const rp_binding *control =
        controls.count ? &controls.items[rp_random_int(random, 0, (int32_t)controls.count)] : NULL;
    bool is_button = control && !rp_control_is_stick(control->control) &&
                     !rp_control_is_movement(control->control);
    return is_button ? control->scale : rp_random_range(random, -1, 1);
}

static rp_status gather_at_random(rp_host *host) {
    const rp_bindings *bindings = &host->desc.project->bindings;
    const rp_clock *clock = RP_GET_RESOURCE(host->world, rp_clock);
    for (size_t i = 0; i < bindings->action_count; i++) {
        const char *name = bindings->action_names[i];
        rp_random random = rp_random_stream(clock->seed, clock->tick, ~rp_hash_text(name));
        if (rp_random_chance(&random, RANDOM_CHANGES_A_SECOND / (float)clock->rate)) {
            RP_TRY(add_action(host, name, pick_value(bindings->actions[i], &random)));
        }
    }
    return RP_OK;
}

// The world holds what was pressed back then, and the player may be holding something else.
static rp_status catch_up_with_devices(rp_host *host) {
    const rp_bindings *bindings = &host->desc.project->bindings;
    if (!host->has_skipped_input) {
        rp_devices_skip(host->devices);
    }
    for (size_t i = 0; i < bindings->action_count; i++) {
        float value = rp_devices_taken_value(host->devices, i);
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
    RP_TRY(rp_host_follow_bindings(host));
    RP_TRY(host->must_catch_up ? catch_up_with_devices(host) : RP_OK);
    size_t count;
    const rp_action_change *changes = rp_devices_take(host->devices, &count);
    for (size_t i = 0; i < count; i++) {
        RP_TRY(add_action(host, changes[i].action, changes[i].value));
    }
    return RP_OK;
}

rp_journal rp_host_take_own_input(rp_host *host, bool for_tick) {
    host->must_catch_up =
        false; // The world's actions are those of the match, and not the devices'.
    if (for_tick && host->devices && !host->script && host->failure == RP_OK) {
        host->failure = gather_from_devices(host);
    }
    rp_journal journal = {host->journal.items, host->journal.count};
    host->journal.count = 0;
    return journal;
}

static rp_status gather_journal(rp_host *host, rp_journal *journal) {
    if (host->desc.replay) {
        *journal = rp_recording_journal(host->desc.replay, rp_host_tick(host));
        return RP_OK;
    }
    bool takes_input = host->devices && !host->lifecycle.first_ring.is_coming;
    RP_TRY(host->desc.is_shared                        ? RP_OK
           : host->timeline && host->timeline->follows ? rp_timeline_gather(host)
           : host->script                              ? gather_from_script(host)
           : host->desc.has_random_input               ? gather_at_random(host)
           : takes_input                               ? gather_from_devices(host)
                                                       : RP_OK);
    *journal = (rp_journal){host->journal.items, host->journal.count};
    host->must_catch_up = host->has_skipped_input = false;
    return RP_OK;
}

static uint64_t errors_so_far(const rp_host *host) {
    return host->desc.error_count ? *host->desc.error_count : 0;
}

static rp_status apply_entries(rp_host *host, rp_journal journal, size_t first) {
    for (size_t i = first; i < journal.count; i++) {
        uint64_t failed = host->failed_calls, errors = errors_so_far(host);
        RP_TRY(
            rp_journal_apply((rp_journal){journal.entries + i, 1}, host->sim, &host->failed_calls));
        host->errors_of_failed_calls +=
            host->failed_calls > failed ? errors_so_far(host) - errors : 0;
    }
    return RP_OK;
}

static rp_status apply_journal(rp_host *host, rp_journal *journal) {
    RP_ZONE(host->services->profiler, "journal");
    RP_TRY(gather_journal(host, journal));
    size_t applied = host->applied_entries;
    host->applied_entries = 0;
    RP_TRY(apply_entries(host, *journal, applied));
    // Layers come last, since a tool may have asked for one or cancelled one.
    if (host->desc.replay) {
        rp_host_await_recorded_layers(host, *journal);
        return RP_OK;
    }
    applied = journal->count;
    RP_TRY(rp_host_await_layers(host));
    *journal = (rp_journal){host->journal.items, host->journal.count};
    host->journal.count = 0;
    return apply_entries(host, *journal, applied);
}

static rp_status run_new_tick(rp_host *host) {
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
    } else if (host->timeline) {
        RP_ZONE(profiler, "checkpoint");
        RP_TRY(rp_timeline_add(host, journal));
    }
    rp_arena_reset(&host->call_texts);
    return RP_OK;
}

static rp_status step(rp_host *host) {
    bool is_known = false;
    RP_TRY(host->timeline ? rp_timeline_prepare(host, &is_known) : RP_OK);
    RP_TRY(is_known ? rp_timeline_play_known(host) : run_new_tick(host));
    RP_TRY(host->desc.observer ? rp_observer_sample(host->desc.observer, host->world) : RP_OK);
    RP_TRY(host->audience.hearing ? rp_hearing_tick(host->audience.hearing) : RP_OK);
    if (host->presenter && !host->desc.is_shared) {
        RP_ZONE(host->services->profiler, "track motion");
        RP_TRY(rp_presenter_step(host->presenter));
    }
    return RP_OK;
}

rp_status rp_host_step(rp_host *host) {
    if (host->failure != RP_OK || !host->world) {
        return rp_first_failure(host->failure, RP_REFUSED);
    }
    rp_lifecycle_hold(host);
    host->failure = step(host);
    rp_lifecycle_observe(host);
    rp_lifecycle_release(host);
    return host->failure;
}

rp_status rp_host_limit_rewind(rp_host *host) {
    const rp_project *project = host->desc.project;
    float ticks = project->config.rewind_seconds * (float)project->config.tick_rate;
    if (!host->desc.has_player || host->desc.keeps_timeline || host->desc.is_shared ||
        project->bindings.rewind.count == 0 || ticks < 1) {
        rp_rewind_free(&host->rewind);
        rp_host_free_retrace(host);
        return RP_OK;
    }
    // The start itself is not kept: before the first tick, no start hook has built anything.
    uint64_t bytes = (uint64_t)project->config.rewind_megabytes << 20;
    return rp_rewind_init(&host->rewind, host->world, (size_t)ticks,
                          (size_t)RP_MIN(bytes, (uint64_t)SIZE_MAX));
}

rp_status rp_host_finish(rp_host *host) {
    if (host->sharing.is_ahead) {
        rp_host_begin_correction(host, host->sharing.confirmed);
        rp_host_end_correction(host);
    }
    if (host->audience.settings) {
        rp_settings_flush(host->audience.settings);
    }
    RP_TRY(host->failure);
    rp_host_end_recording(host);
    return host->recording_failure;
}

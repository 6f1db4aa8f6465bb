// Real time passing over a host: loading, ticks that fall due, rewinding and shortcuts.
#include "base/real_time.h"
#include "host/state.h"
#include "host/timeline.h"

enum {
    // Going back is twice as fast as going forwards.
    TICKS_BACK_PER_STEP = 2
};

// After a stall, or when ticks take longer than their step, time beyond this is dropped. The game
// slows down rather than falling ever further behind, and dt never changes.
#define LONGEST_CATCH_UP 0.1

// Only to keep the real clock finite.
#define LONGEST_STALL 1e6

// Seconds of loading, or of unpaced ticks, in one advance, after which events, and so a cancel, get
// their turn.
#define LONGEST_LOADING 0.03

const rp_services *rp_frontend_services(const rp_host *host) {
    return host->services;
}

static rp_status restore_past(rp_host *host, size_t ticks) {
    RP_ZONE(host->services->profiler, "rewind");
    host->must_catch_up = true;
    if (host->rewind.count > 0) {
        rp_host_forget_calls(host);
    }
    host->retrace.is_playing = false;
    const rp_era *era;
    RP_TRY(rp_rewind_go_back(&host->rewind, ticks, &era));
    RP_TRY(era ? rp_host_enter_era(host, era) : RP_OK);
    RP_TRY(rp_hearing_rewind(host->audience.hearing));
    return rp_presenter_step(host->presenter);
}

static bool keeps_past(const rp_host *host) {
    return host->rewind.world || host->timeline;
}

static void go_back(rp_host *host, size_t ticks) {
    if (host->timeline) {
        // As in a rewind, there is no going back to before the start hooks have built anything.
        uint64_t tick = rp_host_tick(host), earliest = rp_timeline_describe(host).first + 1;
        rp_timeline_seek(host, tick < earliest + ticks ? RP_MIN(tick, earliest) : tick - ticks,
                         LONGEST_STALL);
        rp_timeline_take_over(host);
        return;
    }
    host->failure = restore_past(host, ticks);
    rp_lifecycle_observe(host);
}

void rp_host_change_pace(rp_host *host) {
    host->has_resumed = host->lifecycle.state == RP_RUN_PLAYING;
    host->must_catch_up = true;
    host->has_skipped_input = host->has_resumed && host->devices;
    if (host->has_skipped_input) {
        rp_devices_skip(host->devices); // Now, so that a tap before the first tick counts.
    }
    host->is_rewinding = false;
    // A still picture shows the latest tick in full, and play goes on from that very picture.
    host->ticks_due = 1;
}

void rp_frontend_set_paused(rp_host *host, bool paused) {
    rp_frontend_send(host, (rp_command){.kind = paused ? RP_COMMAND_PAUSE : RP_COMMAND_RESUME,
                                        .reason = RP_PAUSE_DEBUG});
}

bool rp_frontend_is_paused(const rp_host *host) {
    return host->lifecycle.state == RP_RUN_PAUSED;
}

static bool is_in(const rp_host *host, rp_run_state state) {
    return host->lifecycle.state == state && !rp_host_has_ended(host);
}

static bool is_under_way(const rp_host *host) {
    return is_in(host, RP_RUN_PLAYING) || is_in(host, RP_RUN_PAUSED);
}

void rp_frontend_step(rp_host *host) {
    if (is_under_way(host)) {
        rp_frontend_set_paused(host, true);
    }
    if (is_in(host, RP_RUN_PAUSED)) {
        host->must_catch_up = true;
        rp_host_step(host);
    }
}

void rp_frontend_step_back(rp_host *host) {
    if (is_under_way(host) || (keeps_past(host) && is_in(host, RP_RUN_OVER))) {
        rp_frontend_set_paused(host, true);
    }
    if (keeps_past(host) && (is_in(host, RP_RUN_PAUSED) || is_in(host, RP_RUN_OVER))) {
        go_back(host, 1);
    }
}

bool rp_frontend_replay_forward(rp_host *host) {
    if (is_under_way(host) && rp_timeline_follow(host)) {
        rp_frontend_set_paused(host, false);
        return true;
    }
    return is_under_way(host) && rp_host_retrace(host);
}

bool rp_frontend_is_replaying_forward(const rp_host *host) {
    return host->retrace.is_playing;
}

void rp_frontend_show_profiler(rp_host *host, rp_profile_level level) {
    host->shown_level = level;
    rp_profiler_set_level(host->services->profiler, RP_MAX(level, host->starting_level));
}

static bool takes_press(rp_host *host, rp_shortcut shortcut) {
    return host->devices && rp_devices_take_press(host->devices, shortcut) &&
           (!host->desc.is_exported || host->desc.project->bindings.shortcuts[shortcut].items);
}

static void obey_shortcuts(rp_host *host) {
    while (takes_press(host, RP_SHORTCUT_PAUSE)) {
        bool is_held = host->lifecycle.pauses >> RP_PAUSE_DEBUG & 1;
        rp_frontend_set_paused(host, !is_held && is_under_way(host));
    }
    while (takes_press(host, RP_SHORTCUT_STEP)) {
        rp_frontend_step(host);
    }
    while (takes_press(host, RP_SHORTCUT_STEP_BACK)) {
        rp_frontend_step_back(host);
    }
    while (takes_press(host, RP_SHORTCUT_REPLAY)) {
        rp_frontend_replay_forward(host);
    }
    while (takes_press(host, RP_SHORTCUT_RESTART)) {
        rp_frontend_restart(host);
    }
    while (takes_press(host, RP_SHORTCUT_PROFILER)) {
        rp_frontend_show_profiler(host, (host->shown_level + 1) % (RP_PROFILE_DETAILED + 1));
    }
}

static bool wants_to_rewind(const rp_host *host) {
    return keeps_past(host) && host->devices && rp_devices_rewind_held(host->devices);
}

// Takes one step off `*due`. A state from before a reload costs a migration, so then it takes all
// that are due at once, and a large game rewinds in fewer frames rather than in longer ones.
static void step_backwards(rp_host *host, double *due) {
    size_t steps = host->rewind.era_bytes > 0 ? (size_t)*due : 1;
    *due -= (double)steps;
    go_back(host, steps * TICKS_BACK_PER_STEP);
}

// The player can rewind out of a run's end, or in a programmer's pause.
static void pass_still(rp_host *host, double steps) {
    bool is_held = host->lifecycle.pauses & ~(1u << RP_PAUSE_DEBUG);
    host->is_rewinding = !is_held && wants_to_rewind(host);
    host->steps_back_due = host->is_rewinding ? host->steps_back_due + steps : 0;
    while (host->steps_back_due >= 1 && !rp_host_has_ended(host)) {
        step_backwards(host, &host->steps_back_due);
    }
}

static void pass_playing(rp_host *host, double steps) {
    // The time before a resume belongs to the pause.
    host->ticks_due += host->has_resumed ? 0 : steps;
    host->has_resumed = false;
    while (host->ticks_due >= 1 && is_in(host, RP_RUN_PLAYING)) {
        host->is_rewinding = wants_to_rewind(host);
        if (host->is_rewinding) {
            step_backwards(host, &host->ticks_due);
        } else {
            host->ticks_due -= 1;
            rp_host_step(host);
        }
    }
}

static void pass_unpaced(rp_host *host) {
    double end = rp_seconds_now() + LONGEST_LOADING;
    host->ticks_due = 1;
    do {
        rp_host_step(host);
    } while (is_in(host, RP_RUN_PLAYING) && rp_seconds_now() < end);
}

static void pass_loading(rp_host *host) {
    double end = rp_seconds_now() + LONGEST_LOADING;
    while (rp_lifecycle_load_some(host) && rp_seconds_now() < end) {
    }
}

// After a start or a restart. These ticks take no time of the game's.
static void pass_first_ring(rp_host *host) {
    const rp_first_ring *ring = &host->lifecycle.first_ring;
    double end = rp_seconds_now() + LONGEST_LOADING;
    rp_lifecycle_hold(host);
    while (ring->is_coming && is_in(host, RP_RUN_PLAYING) && rp_seconds_now() < end &&
           rp_host_layers_are_read(host)) {
        host->failure = rp_host_step_first_ring(host);
    }
    rp_lifecycle_release(host);
}

static void pass_loaded(rp_host *host, double seconds) {
    obey_shortcuts(host);
    if (host->desc.is_shared) {
        return;
    }
    if (host->reloader && !rp_host_has_ended(host)) {
        rp_lifecycle_hold(host); // A reload may end a pause, which the shell may answer.
        rp_host_poll_files(host);
        rp_lifecycle_release(host);
    }
    if (rp_host_has_ended(host)) {
        return;
    }
    double rate = RP_MAX(RP_GET_RESOURCE(host->world, rp_clock)->rate, 1u);
    double steps = seconds * rate * (host->desc.speed > 0 ? host->desc.speed : 1);
    if (host->lifecycle.state == RP_RUN_PLAYING && host->lifecycle.first_ring.is_coming) {
        pass_first_ring(host);
    } else if (host->lifecycle.state == RP_RUN_PLAYING && host->desc.is_unpaced &&
               !wants_to_rewind(host)) {
        pass_unpaced(host);
    } else if (host->lifecycle.state == RP_RUN_PLAYING) {
        pass_playing(host, steps);
    } else if (host->lifecycle.state != RP_RUN_ARMED) {
        pass_still(host, steps);
    }
}

bool rp_frontend_advance(rp_host *host, double seconds) {
    if (rp_host_has_ended(host)) {
        return false;
    }
    seconds = seconds > 0 ? RP_MIN(seconds, LONGEST_STALL) : 0;
    host->real_time += seconds;
    const rp_conductor *conductor = host->sharing.conductor;
    if (conductor && host->lifecycle.state > RP_RUN_LOADING) {
        conductor->advance(conductor->user, seconds);
    }
    seconds = RP_MIN(seconds, LONGEST_CATCH_UP);
    rp_host_pass_real_time(host, seconds);
    if (host->lifecycle.state > RP_RUN_LOADING) {
        pass_loaded(host, seconds);
    } else {
        pass_loading(host);
    }
    rp_lifecycle_observe(host);
    return !rp_host_has_ended(host);
}

// The state machine of a run: what each command does in each state, and what the shell is told.
#include "base/hash.h"
#include "base/report.h"
#include "host/state.h"
#include "settings/store.h"

enum {
    MOST_FAILED_FRAMES = 3
};

#define LONGEST_LOSS_OF_GRAPHICS 1.0

bool rp_host_follows_lifecycle(const rp_host *host) {
    return host->desc.has_player && rp_host_follows_devices(host) &&
           host->desc.ticks == RP_ENDLESS && !host->desc.is_shared;
}

bool rp_host_waits_for_start(const rp_host *host) {
    return rp_host_follows_lifecycle(host) && !host->desc.has_restarted && !host->desc.reviewed &&
           (host->desc.shell.hear || host->desc.project->config.lifecycle.waits_for_start);
}

bool rp_host_pauses_itself(const rp_host *host) {
    return rp_host_follows_lifecycle(host) &&
           (host->desc.shell.hear || host->desc.project->config.lifecycle.pauses_when_unfocused);
}

static void tell(rp_host *host, rp_event event) {
    event.state = host->lifecycle.state;
    event.text = event.text ? event.text : "";
    rp_cards_hear(&host->audience.cards, &event);
    if (host->desc.shell.hear) {
        host->desc.shell.hear(host->desc.shell.user, &event);
    }
}

static void enter(rp_host *host, rp_run_state state) {
    rp_lifecycle *life = &host->lifecycle;
    if (state != life->state) {
        life->state = state;
        life->entered_at = host->real_time;
        rp_host_change_pace(host);
        tell(host, (rp_event){.kind = RP_EVENT_STATE});
    }
}

static void fail(rp_host *host, const char *what) {
    if (!host->lifecycle.has_failed) {
        host->lifecycle.has_failed = true;
        host->failure = rp_first_failure(host->failure, RP_REFUSED);
        tell(host, (rp_event){.kind = RP_EVENT_ERROR, .is_fatal = true, .text = what});
    }
}

// For a failure that nothing has reported yet.
static void report_and_fail(rp_host *host, const char *what) {
    rp_report_error(host->services, RP_CODE_RUN_FAILED, RP_NOWHERE, "%s", what);
    fail(host, what);
}

static bool has_pause(const rp_lifecycle *life, rp_pause_reason reason) {
    return life->pauses >> reason & 1;
}

static void follow_pauses(rp_host *host) {
    const rp_lifecycle *life = &host->lifecycle;
    if (life->state == RP_RUN_PLAYING || life->state == RP_RUN_PAUSED) {
        enter(host, life->pauses ? RP_RUN_PAUSED : RP_RUN_PLAYING);
    }
}

static void play(rp_host *host) {
    enter(host, RP_RUN_PLAYING);
    follow_pauses(host);
}

static void follow_result(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    rp_result result = *RP_GET_RESOURCE(host->world, rp_result);
    rp_event event = {.score = result.score, .has_score = result.has_score};
    if (result.has_score != life->told.has_score || result.score != life->told.score) {
        life->told = result;
        event.kind = RP_EVENT_SCORE;
        tell(host, event);
    }
    if (result.is_over && life->state != RP_RUN_OVER &&
        (rp_host_follows_lifecycle(host) || host->desc.is_shared)) {
        event.kind = RP_EVENT_OVER;
        event.text = rp_string_text(host->world, result.summary);
        tell(host, event);
        enter(host, RP_RUN_OVER);
    } else if (!result.is_over && life->state == RP_RUN_OVER) {
        play(host); // The end was rewound.
    }
}

static rp_status prepare_run(rp_host *host, const rp_command *start) {
    rp_lifecycle *life = &host->lifecycle;
    uint64_t seed = RP_GET_RESOURCE(host->world, rp_clock)->seed;
    bool has_ticked = life->shows_preview || (start->has_seed && life->first_ring.ticks > 0);
    if (life->runs == 0 && !has_ticked) {
        if (start->has_seed || rp_host_waits_for_start(host)) {
            rp_host_begin_as_it_is(host, start->has_seed ? start->seed : seed);
        }
        return RP_OK;
    }
    if (life->runs > 0) {
        // 32 bits are short enough to type, for playing the same game again.
        seed = rp_hash_pair(seed, life->runs) >> 32;
    }
    life->told = (rp_result){0};
    return rp_host_reset_run(host, start->has_seed ? start->seed : seed);
}

static void begin_run(rp_host *host, const rp_command *start) {
    host->failure = prepare_run(host, start);
    if (host->failure != RP_OK) {
        fail(host, "the run could not start");
        return;
    }
    // A first run that waits for no start has had its ring while it was loading.
    if (host->lifecycle.first_ring.ticks == 0) {
        rp_host_begin_first_ring(host);
    }
    host->lifecycle.runs++;
    enter(host, RP_RUN_ARMED);
    play(host);
    follow_result(host); // A save may be of a run that is over, which must get no further tick.
}

static void obey_start(rp_host *host, const rp_command *start) {
    rp_lifecycle *life = &host->lifecycle;
    bool is_under_way = life->state == RP_RUN_PLAYING || life->state == RP_RUN_PAUSED;
    if (host->desc.is_shared && life->runs > 0) {
        return;
    }
    if (is_under_way && (start->kind == RP_COMMAND_START || !rp_host_follows_lifecycle(host))) {
        return;
    }
    // Now and not when an early start is taken up, so that a pause sent in between holds.
    life->pauses &= ~(1u << RP_PAUSE_SHELL);
    if (life->state < RP_RUN_ARMED) {
        life->has_early_start = true;
        life->early_start = *start;
    } else {
        begin_run(host, start);
    }
}

static void arm(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    enter(host, RP_RUN_ARMED);
    if (life->has_early_start || !rp_host_waits_for_start(host)) {
        begin_run(host, &life->early_start);
    }
    if (life->state == RP_RUN_PLAYING && !rp_host_waits_for_start(host)) {
        // It never stood still, so its time simply starts.
        host->ticks_due = 0;
        host->has_resumed = false;
    }
}

static void set_pause(rp_host *host, rp_pause_reason reason, bool is_on) {
    rp_lifecycle *life = &host->lifecycle;
    if ((uint32_t)reason >= RP_PAUSE_REASON_COUNT ||
        (host->desc.is_shared && reason != RP_PAUSE_GRAPHICS) || has_pause(life, reason) == is_on) {
        return;
    }
    life->pauses ^= 1u << reason;
    if (is_on && reason == RP_PAUSE_GRAPHICS) {
        life->graphics_lost_at = host->real_time;
    }
    // A hidden page may never run again.
    if (is_on && (reason == RP_PAUSE_HIDDEN || reason == RP_PAUSE_PAGE_HIDDEN) &&
        host->audience.settings) {
        rp_settings_flush(host->audience.settings);
    }
    if (is_on && reason != RP_PAUSE_DEBUG) {
        rp_host_release_input(host);
    }
    follow_pauses(host);
}

static void dispose(rp_host *host) {
    if (host->failure == RP_OK) {
        rp_host_end_recording(host);
    }
    rp_host_unload(host);
    enter(host, RP_RUN_DISPOSED);
    tell(host, (rp_event){.kind = RP_EVENT_DISPOSED});
}

static void obey(rp_host *host, const rp_command *command) {
    rp_lifecycle *life = &host->lifecycle;
    switch (command->kind) {
    case RP_COMMAND_LOAD:
        if (life->state == RP_RUN_BOOT) {
            enter(host, RP_RUN_LOADING);
        }
        break;
    case RP_COMMAND_WARMED:
        if (life->stage == RP_LOAD_PICTURE) {
            host->desc.warms_up = false;
            rp_lifecycle_load_some(host);
        }
        break;
    case RP_COMMAND_START:
    case RP_COMMAND_RESTART:
        obey_start(host, command);
        break;
    case RP_COMMAND_PAUSE:
    case RP_COMMAND_RESUME:
        life->has_paused_itself &= command->reason != RP_PAUSE_SHELL;
        set_pause(host, command->reason, command->kind == RP_COMMAND_PAUSE);
        break;
    case RP_COMMAND_MUTE:
        life->is_muted = command->is_muted;
        break;
    case RP_COMMAND_QUALITY:
        if ((uint32_t)command->quality <= RP_QUALITY_ULTRA) {
            life->has_quality = true;
            life->quality = command->quality;
        }
        break;
    default:
        break;
    }
}

static void check_graphics(rp_host *host) {
    const rp_lifecycle *life = &host->lifecycle;
    if (life->has_failed || !has_pause(life, RP_PAUSE_GRAPHICS)) {
        return;
    }
    if (life->state == RP_RUN_LOADING) {
        report_and_fail(host, "the graphics context was lost while the game was loading");
    } else if (life->state > RP_RUN_LOADING &&
               host->real_time - life->graphics_lost_at >= LONGEST_LOSS_OF_GRAPHICS) {
        report_and_fail(host, "the graphics context was lost, and did not come back in a second");
    }
}

void rp_lifecycle_hold(rp_host *host) {
    host->lifecycle.depth++;
}

void rp_lifecycle_release(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    while (life->depth == 1 && life->waiting_count > 0) {
        rp_command command = life->waiting[0];
        memmove(life->waiting, life->waiting + 1, --life->waiting_count * sizeof command);
        if (life->state != RP_RUN_DISPOSED && command.kind == RP_COMMAND_DISPOSE) {
            dispose(host);
        } else if (life->state != RP_RUN_DISPOSED && !life->has_failed) {
            obey(host, &command);
            check_graphics(host);
        }
    }
    life->depth--;
}

void rp_frontend_send(rp_host *host, rp_command command) {
    rp_lifecycle *life = &host->lifecycle;
    if (life->waiting_count == RP_MOST_WAITING_COMMANDS) {
        rp_report_warning(host->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                          "a shell answered with over %d commands at once, and one was dropped",
                          RP_MOST_WAITING_COMMANDS);
        // Whatever else is lost, a dispose is not.
        life->waiting_count -= command.kind == RP_COMMAND_DISPOSE;
    }
    if (life->waiting_count < RP_MOST_WAITING_COMMANDS) {
        life->waiting[life->waiting_count++] = command;
    }
    rp_lifecycle_hold(host);
    rp_lifecycle_release(host);
}

rp_run_state rp_frontend_state(const rp_host *host) {
    return host->lifecycle.state;
}

bool rp_lifecycle_load_some(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    if (life->state != RP_RUN_LOADING || life->has_failed ||
        (life->stage == RP_LOAD_PICTURE && host->desc.warms_up) || rp_host_loading_stalls(host)) {
        return false;
    }
    rp_lifecycle_hold(host);
    const char *label = rp_host_loading_label(host);
    host->failure = rp_host_load_step(host);
    if (host->failure != RP_OK) {
        fail(host, "the game could not be loaded");
    } else {
        tell(host,
             (rp_event){.kind = RP_EVENT_PROGRESS, .progress = life->progress, .text = label});
    }
    if (life->stage == RP_LOAD_DONE) {
        arm(host);
    }
    rp_lifecycle_release(host);
    return true;
}

static void tell_of_faults(rp_host *host) {
    for (; host->lifecycle.faults_told < rp_host_fault_count(host); host->lifecycle.faults_told++) {
        const rp_listed_fault *fault = rp_host_fault_at(host, host->lifecycle.faults_told);
        tell(host, (rp_event){.kind = RP_EVENT_ERROR,
                              .text = fault ? fault->notice : "game code failed, and is disabled"});
    }
}

void rp_lifecycle_observe(rp_host *host) {
    const rp_lifecycle *life = &host->lifecycle;
    if (life->state == RP_RUN_DISPOSED || life->has_failed) {
        return;
    }
    rp_lifecycle_hold(host);
    if (host->failure != RP_OK) {
        fail(host, "the game cannot go on");
    } else if (life->state > RP_RUN_ARMED) {
        tell_of_faults(host);
        if (!host->sharing.is_ahead) {
            follow_result(host);
        }
    }
    check_graphics(host);
    rp_lifecycle_release(host);
}

void rp_frontend_frame_ended(rp_host *host, rp_status status) {
    rp_lifecycle *life = &host->lifecycle;
    life->failed_frames = status == RP_OK ? 0 : life->failed_frames + 1;
    if (status == RP_OK || life->has_failed || life->state == RP_RUN_DISPOSED) {
        return;
    }
    rp_lifecycle_hold(host);
    if (life->failed_frames < MOST_FAILED_FRAMES) {
        tell(host, (rp_event){.kind = RP_EVENT_ERROR, .text = "a frame could not be made"});
    } else {
        report_and_fail(host, "three frames in a row could not be made");
    }
    rp_lifecycle_release(host);
}

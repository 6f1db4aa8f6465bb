// The host as a platform sees it: device events, real time and frames.
#include "host/overlay.h"
#include "host/state.h"

enum {
    // Going back is twice as fast as going forwards.
    TICKS_BACK_PER_STEP = 2
};

// After a stall, or when ticks take longer than their step, time beyond this is dropped. The game
// slows down rather than falling ever further behind, and dt never changes.
#define LONGEST_CATCH_UP 0.1

// For how many seconds the window says that it has reloaded.
#define RELOAD_SIGN_TIME 1.5

const rp_services *rp_frontend_services(const rp_host *host) {
    return host->services;
}

rp_window_settings rp_frontend_window(const rp_host *host) {
    rp_window_settings window = host->desc.project->config.window;
    window.title = host->desc.project->title;
    window.capture_mouse &= rp_host_follows_devices(host);
    return window;
}

void rp_frontend_key(rp_host *host, uint32_t usage, bool down) {
    rp_devices_key(host->devices, usage, down);
}

void rp_frontend_mouse_button(rp_host *host, rp_mouse_button button, bool down) {
    rp_devices_mouse_button(host->devices, button, down);
}

void rp_frontend_mouse_move(rp_host *host, float x, float y) {
    rp_devices_mouse_move(host->devices, x, y);
}

void rp_frontend_mouse_wheel(rp_host *host, float notches) {
    rp_devices_mouse_wheel(host->devices, notches);
}

void rp_frontend_gamepad(rp_host *host, rp_gamepad_control control, float value) {
    rp_devices_gamepad(host->devices, control, value);
}

void rp_frontend_focus(rp_host *host, bool focused) {
    rp_devices_focus(host->devices, focused);
    if (rp_host_follows_devices(host) && host->failure == RP_OK) {
        host->failure = rp_host_add_entry(
            host, (rp_journal_entry){.kind = RP_JOURNAL_FOCUS, .name = "", .value = focused});
    }
}

static rp_status go_back(rp_host *host, size_t ticks) {
    RP_ZONE(host->services->profiler, "rewind");
    host->must_catch_up = true;
    if (host->rewind.count > 0) {
        rp_host_forget_calls(host);
    }
    host->retrace.is_playing = false;
    const rp_era *era;
    RP_TRY(rp_rewind_go_back(&host->rewind, ticks, &era));
    RP_TRY(era ? rp_host_enter_era(host, era) : RP_OK);
    return rp_presenter_step(host->presenter);
}

void rp_frontend_set_paused(rp_host *host, bool paused) {
    if (paused != host->is_paused) {
        host->is_paused = paused;
        host->has_resumed = !paused;
        host->must_catch_up = true;
        host->is_rewinding = false;
        // A pause shows the latest tick in full, and play goes on from that very picture.
        host->ticks_due = 1;
    }
}

bool rp_frontend_is_paused(const rp_host *host) {
    return host->is_paused;
}

void rp_frontend_step(rp_host *host) {
    rp_frontend_set_paused(host, true);
    if (!rp_host_is_over(host)) {
        host->must_catch_up = true;
        rp_host_step(host);
    }
}

void rp_frontend_step_back(rp_host *host) {
    rp_frontend_set_paused(host, true);
    if (host->rewind.world && !rp_host_is_over(host)) {
        host->failure = go_back(host, 1);
    }
}

bool rp_frontend_replay_forward(rp_host *host) {
    return rp_host_retrace(host);
}

bool rp_frontend_is_replaying_forward(const rp_host *host) {
    return host->retrace.is_playing;
}

void rp_frontend_show_profiler(rp_host *host, rp_profile_level level) {
    host->shown_level = level;
    rp_profiler_set_level(host->services->profiler, RP_MAX(level, host->starting_level));
}

static void obey_shortcuts(rp_host *host) {
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_PAUSE)) {
        rp_frontend_set_paused(host, !host->is_paused);
    }
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_STEP)) {
        rp_frontend_step(host);
    }
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_STEP_BACK)) {
        rp_frontend_step_back(host);
    }
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_REPLAY)) {
        rp_frontend_replay_forward(host);
    }
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_RESTART)) {
        rp_frontend_restart(host);
    }
    while (rp_devices_take_press(host->devices, RP_SHORTCUT_PROFILER)) {
        rp_frontend_show_profiler(host, (host->shown_level + 1) % (RP_PROFILE_DETAILED + 1));
    }
}

static bool wants_to_rewind(const rp_host *host) {
    return host->rewind.world && rp_devices_rewind_held(host->devices);
}

// Takes one step off `*due`. A state from before a reload costs a migration, so then it takes all
// that are due at once, and a large game rewinds in fewer frames rather than in longer ones.
static rp_status step_backwards(rp_host *host, double *due) {
    size_t steps = host->rewind.era_bytes > 0 ? (size_t)*due : 1;
    *due -= (double)steps;
    return go_back(host, steps * TICKS_BACK_PER_STEP);
}

static void pass_paused(rp_host *host, double steps) {
    host->is_rewinding = wants_to_rewind(host);
    host->steps_back_due = host->is_rewinding ? host->steps_back_due + steps : 0;
    while (host->steps_back_due >= 1 && !rp_host_is_over(host)) {
        host->failure = step_backwards(host, &host->steps_back_due);
    }
}

static void pass_playing(rp_host *host, double steps) {
    // The time before a resume belongs to the pause.
    host->ticks_due += host->has_resumed ? 0 : steps;
    host->has_resumed = false;
    while (host->ticks_due >= 1 && !host->is_paused && !rp_host_is_over(host)) {
        host->is_rewinding = wants_to_rewind(host);
        if (host->is_rewinding) {
            host->failure = step_backwards(host, &host->ticks_due);
        } else {
            host->ticks_due -= 1;
            rp_host_step(host);
        }
    }
}

bool rp_frontend_advance(rp_host *host, double seconds) {
    double rate = RP_MAX(RP_GET_RESOURCE(host->world, rp_clock)->rate, 1u);
    seconds = seconds > 0 ? RP_MIN(seconds, LONGEST_CATCH_UP) : 0;
    host->visual_time += seconds;
    if (host->devices) {
        obey_shortcuts(host);
    }
    if (host->reloader && !rp_host_is_over(host)) {
        rp_host_poll_files(host);
    }
    double steps = seconds * rate * (host->desc.speed > 0 ? host->desc.speed : 1);
    if (host->is_paused) {
        pass_paused(host, steps);
    } else {
        pass_playing(host, steps);
    }
    return !rp_host_is_over(host);
}

static const char *fault_notice(const void *host, size_t index) {
    return rp_host_fault_notice(host, index);
}

static void draw_reloading(const rp_host *host, rp_canvas *canvas) {
    const rp_reloader *reloader = host->reloader;
    rp_overlay_draw_problems(
        canvas, (rp_problems){
                    .reload = rp_host_reload_problems(host),
                    .fault = fault_notice,
                    .user = host,
                    .folders = {host->desc.project->absolute_folder, host->desc.project->folder},
                });
    if (reloader && reloader->is_building) {
        rp_overlay_draw_status(canvas, "Building");
    } else if (reloader && reloader->project && reloader->problems.size == 0 &&
               host->visual_time < reloader->reloaded_at + RELOAD_SIGN_TIME) {
        rp_overlay_draw_status(canvas, "Reloaded");
    }
}

static void draw_overlay(void *user, rp_frame_context *cx) {
    rp_canvas *canvas = cx->canvas;
    const rp_host *host = user;
    const rp_retrace *retrace = &host->retrace;
    if (host->is_paused) {
        rp_overlay_draw_pause(canvas, rp_host_tick(host));
    } else if (retrace->is_playing) {
        rp_overlay_draw_retrace(canvas, retrace->start, rp_host_tick(host), retrace->end);
    }
    if (host->desc.has_player) {
        rp_host_draw_replay_notice(host, canvas);
    }
    draw_reloading(host, canvas);
    if (host->shown_level != RP_PROFILE_OFF && host->services->profiler) {
        RP_ZONE(host->services->profiler, "overlay");
        rp_overlay_draw_profile(canvas, host->services->profiler);
    }
}

rp_status rp_frontend_publish(rp_host *host, uint32_t width, uint32_t height) {
    if (rp_profiler_level(host->services->profiler) != RP_PROFILE_OFF) {
        rp_profiler_end_frame(host->services->profiler);
    }
    RP_ZONE(host->services->profiler, "publish");
    if (!host->presenter) {
        host->presenter = rp_presenter_create(host->sim);
        RP_TRY(host->presenter ? rp_presenter_cut(host->presenter) : RP_OUT_OF_MEMORY);
    }
    rp_publish_desc frame = {
        .alpha = host->desc.has_player && !rp_host_is_over(host) ? (float)host->ticks_due : 1,
        .dt = (float)(host->visual_time - host->last_frame_time),
        .time = host->visual_time,
        .rewinding = host->is_rewinding,
        .width = width,
        .height = height,
        .overlay = draw_overlay,
        .user = host,
    };
    host->last_frame_time = host->visual_time;
    return rp_presenter_publish(host->presenter, frame);
}

rp_mailbox *rp_frontend_mailbox(rp_host *host) {
    return rp_presenter_mailbox(host->presenter);
}

// The host as a platform sees it: device events, real time and frames.
#include "host/state.h"

enum {
    // Going back is twice as fast as going forwards.
    TICKS_BACK_PER_STEP = 2
};

// After a stall, or when ticks take longer than their step, time beyond this is dropped. The game
// slows down rather than falling ever further behind, and dt never changes.
#define LONGEST_CATCH_UP 0.1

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
        host->failure = rp_host_add_entry(host, (rp_journal_entry){RP_JOURNAL_FOCUS, "", focused});
    }
}

static rp_status step_back(rp_host *host) {
    host->was_rewound = true;
    RP_TRY(rp_rewind_go_back(&host->rewind, TICKS_BACK_PER_STEP));
    return rp_presenter_step(host->presenter);
}

bool rp_frontend_advance(rp_host *host, double seconds) {
    double rate = RP_MAX(RP_GET_RESOURCE(host->world, rp_clock)->rate, 1u);
    seconds = seconds > 0 ? RP_MIN(seconds, LONGEST_CATCH_UP) : 0;
    host->visual_time += seconds;
    host->ticks_due += seconds * rate * (host->desc.speed > 0 ? host->desc.speed : 1);
    while (host->ticks_due >= 1 && !rp_host_is_over(host)) {
        host->ticks_due -= 1;
        host->is_rewinding = host->rewind.world && rp_devices_rewind_held(host->devices);
        host->failure = host->is_rewinding ? step_back(host) : rp_host_step(host);
    }
    return !rp_host_is_over(host);
}

rp_status rp_frontend_publish(rp_host *host, uint32_t width, uint32_t height) {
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
    };
    host->last_frame_time = host->visual_time;
    return rp_presenter_publish(host->presenter, frame);
}

rp_mailbox *rp_frontend_mailbox(rp_host *host) {
    return rp_presenter_mailbox(host->presenter);
}

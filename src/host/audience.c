// What a host keeps for whoever watches and listens.
#include "host/state.h"
#include "present/ui/input.h"
#include "settings/store.h"

static rp_settings_project settings_of(const rp_project *project) {
    return (rp_settings_project){&project->config.settings, &project->services, project->folder};
}

// A replay's kept code comes and goes, and has no configs of its own.
static const rp_project *configured_project(const rp_host *host) {
    return host->desc.replay ? host->first_project : host->desc.project;
}

rp_status rp_host_gather_audience(rp_host *host) {
    rp_audience *audience = &host->audience;
    if (!host->presenter) {
        host->presenter = rp_presenter_create(host->sim);
    }
    if (!audience->ui) {
        audience->ui = rp_ui_create(host->services);
    }
    if (!audience->settings) {
        audience->settings = rp_settings_open(&(rp_settings_desc){
            host->services, settings_of(configured_project(host)), host->desc.player_folder});
    }
    if (!audience->hearing && host->desc.has_player) {
        audience->hearing = rp_hearing_create(host->sim);
    }
    return host->presenter && audience->ui && audience->settings &&
                   (audience->hearing || !host->desc.has_player)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

void rp_host_dismiss_audience(rp_host *host) {
    rp_hearing_destroy(host->audience.hearing);
    rp_bindings_free(&host->audience.controls.bindings);
    rp_settings_close(host->audience.settings);
    rp_ui_destroy(host->audience.ui);
    rp_presenter_destroy(host->presenter);
    host->audience = (rp_audience){0};
    host->presenter = NULL;
}

rp_status rp_host_move_audience(rp_host *host) {
    rp_audience *audience = &host->audience;
    audience->controls.is_stale = true;
    if (audience->hearing) {
        rp_hearing_move(audience->hearing, host->sim);
    }
    if (audience->settings) {
        rp_settings_set_project(audience->settings, settings_of(configured_project(host)));
    }
    return host->presenter ? rp_presenter_move(host->presenter, host->sim) : RP_OK;
}

rp_status rp_host_reset_audience(rp_host *host) {
    rp_ui_reset(host->audience.ui);
    rp_hearing_cut(host->audience.hearing);
    host->audience.run.shows_options = false;
    return rp_presenter_cut(host->presenter);
}

void rp_host_pass_real_time(rp_host *host, double seconds) {
    rp_audience *audience = &host->audience;
    rp_run_state state = host->lifecycle.state;
    audience->visual_clock += state >= RP_RUN_ARMED && state != RP_RUN_PAUSED ? seconds : 0;
    audience->since_frame += seconds;
    audience->since_sound += seconds;
    if (audience->settings) {
        rp_settings_advance(audience->settings, seconds);
    }
}

static rp_sound_gate gate_of(const rp_host *host) {
    uint32_t out_of_sight =
        1u << RP_PAUSE_SHELL | 1u << RP_PAUSE_HIDDEN | 1u << RP_PAUSE_PAGE_HIDDEN;
    switch (host->lifecycle.has_failed ? RP_RUN_DISPOSED : host->lifecycle.state) {
    case RP_RUN_PLAYING:
        return RP_GATE_PLAYING;
    case RP_RUN_PAUSED:
        return RP_GATE_PAUSED;
    case RP_RUN_OVER:
        return host->lifecycle.pauses & out_of_sight ? RP_GATE_PAUSED : RP_GATE_OVER;
    default:
        return RP_GATE_SHUT;
    }
}

const rp_sound_frame *rp_frontend_hear(rp_host *host) {
    static const rp_sound_frame silence;
    rp_audience *audience = &host->audience;
    if (!audience->hearing) {
        return &silence;
    }
    rp_audio_options audio = rp_settings_options(audience->settings).audio;
    rp_hearing_desc desc = {
        .gate = gate_of(host),
        .is_muted = host->lifecycle.is_muted || audio.muted,
        .dt = (float)audience->since_sound,
        .player = rp_host_local_player(host),
        .volumes =
            &(rp_volumes){audio.master, audio.music, audio.effects, audio.interface, audio.voice},
    };
    audience->since_sound = 0;
    return rp_hearing_publish(audience->hearing, desc);
}

rp_window_settings rp_frontend_window(const rp_host *host) {
    const rp_project *project = configured_project(host);
    rp_window_settings window = project->config.window;
    window.title = project->title;
    return window;
}

rp_window_options rp_frontend_window_options(const rp_host *host) {
    return rp_settings_options(host->audience.settings).window;
}

void rp_frontend_toggle_fullscreen(rp_host *host) {
    bool is_full = rp_frontend_window_options(host).mode == RP_WINDOW_FULLSCREEN;
    rp_settings_set(host->audience.settings, RP_SETTING_WINDOW_MODE,
                    is_full ? RP_WINDOW_WINDOWED : RP_WINDOW_FULLSCREEN);
}

rp_frame_meter *rp_frontend_meter(rp_host *host) {
    return host->audience.settings ? rp_settings_meter(host->audience.settings) : NULL;
}

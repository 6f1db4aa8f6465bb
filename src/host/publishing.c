// A host's frames: the game's picture, what the engine draws over it, and what menus asked for.
#include "base/report.h"
#include "host/overlay.h"
#include "host/state.h"
#include "present/canvas.h"
#include "present/ui/input.h"
#include "reprise/settings.h"
#include "scene/layers.h"

// For how many seconds the window says that it has reloaded.
#define RELOAD_SIGN_TIME 1.5

// Loading that is over sooner shows no bar, which would only flash.
#define LOADING_BAR_DELAY 0.25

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
               host->real_time < reloader->reloaded_at + RELOAD_SIGN_TIME) {
        rp_overlay_draw_status(canvas, "Reloaded");
    }
}

// Escape, or the gamepad's Start, that no menu has taken.
static void obey_back(const rp_host *host, const rp_frame_context *cx) {
    if (!rp_host_follows_lifecycle(host) || !host->desc.project->config.lifecycle.is_given) {
        if (host->audience.back_was_key) {
            rp_run_ask(cx, RP_REQUEST_QUIT);
        }
    } else if (cx->run->state == RP_RUN_PLAYING || cx->run->state == RP_RUN_PAUSED) {
        bool is_asked = host->lifecycle.pauses >> RP_PAUSE_SHELL & 1;
        rp_run_ask(cx, is_asked ? RP_REQUEST_RESUME : RP_REQUEST_PAUSE);
    }
}

static void draw_shell(const rp_host *host, rp_frame_context *cx) {
    const rp_project *project = host->desc.project;
    if (cx->run->state != RP_RUN_LOADING && project->config.lifecycle.shows_score) {
        rp_cards_draw_score(&host->audience.cards, cx);
    }
    if (cx->run->state == RP_RUN_LOADING || host->desc.shell.hear) {
        return;
    }
    rp_cards_draw(&host->audience.cards, cx,
                  (rp_cards_game){project->title, &project->config.lifecycle,
                                  host->lifecycle.pauses, host->desc.is_shared,
                                  !host->desc.cannot_quit});
    if (rp_ui_back(cx)) {
        obey_back(host, cx);
    }
}

static void draw_frame_rate(const rp_frame_context *cx) {
    rp_text_style style = {
        .anchor = RP_ANCHOR_BOTTOM_RIGHT, .offset = {-12, -8}, .size = 18, .shadow = true};
    float rate = rp_settings_frame_rate(cx->settings);
    if (rate > 0) {
        rp_canvas_format(cx->canvas, style, "%d fps", (int)(rate + 0.5f));
    } else {
        rp_canvas_text(cx->canvas, style, "– fps");
    }
}

static void draw_overlay(void *user, rp_frame_context *cx) {
    const rp_host *host = user;
    const rp_retrace *retrace = &host->retrace;
    rp_canvas *canvas = cx->canvas;
    rp_ui_begin_overlay(cx);
    draw_shell(host, cx);
    if (rp_frontend_is_paused(host) && host->lifecycle.pauses == 1u << RP_PAUSE_DEBUG &&
        !host->timeline) {
        rp_overlay_draw_pause(canvas, rp_host_tick(host));
    } else if (retrace->is_playing) {
        rp_overlay_draw_retrace(canvas, retrace->start, rp_host_tick(host), retrace->end);
    }
    if (host->desc.has_player) {
        rp_host_draw_replay_notice(host, canvas);
    }
    if (host->sharing.conductor) {
        rp_text_style style = {
            .anchor = RP_ANCHOR_BOTTOM_LEFT, .offset = {12, -8}, .size = 18, .shadow = true};
        rp_canvas_text(canvas, style, host->sharing.conductor->status);
    }
    draw_reloading(host, canvas);
    if (rp_settings_options(cx->settings).show_frame_rate) {
        draw_frame_rate(cx);
    }
    if (host->shown_level != RP_PROFILE_OFF && host->services->profiler) {
        RP_ZONE(host->services->profiler, "overlay");
        rp_overlay_draw_profile(canvas, host->services->profiler);
    }
}

static rp_graphics choose_graphics(const rp_host *host) {
    rp_graphics graphics = rp_settings_options(host->audience.settings).graphics;
    if (!host->lifecycle.has_quality) {
        return graphics;
    }
    rp_graphics preset = rp_graphics_preset(host->lifecycle.quality);
    preset.adaptive = graphics.adaptive;
    preset.texture_budget_mb = graphics.texture_budget_mb;
    return preset;
}

static bool has_waited_long(const rp_host *host) {
    return host->real_time - host->lifecycle.entered_at >= LOADING_BAR_DELAY;
}

static rp_status publish_loading(rp_host *host, uint32_t width, uint32_t height) {
    rp_mailbox *mailbox = rp_presenter_mailbox(host->presenter);
    rp_frame *frame = rp_mailbox_begin(mailbox);
    frame->width = RP_MAX(width, 1);
    frame->height = RP_MAX(height, 1);
    frame->is_blank = true;
    rp_canvas canvas = {.allocator = &host->services->allocator, .frame = frame};
    if (!host->desc.shell.hear && has_waited_long(host)) {
        rp_cards_draw_loading(&host->audience.cards, &canvas, host->desc.project->title);
    }
    rp_mailbox_publish(mailbox);
    return RP_OK;
}

static rp_status publish_game(rp_host *host, uint32_t width, uint32_t height) {
    rp_audience *audience = &host->audience;
    rp_run *run = &audience->run;
    bool is_warming = host->lifecycle.state == RP_RUN_LOADING;
    *run = (rp_run){
        .state = host->lifecycle.state,
        .seconds_in_state = host->real_time - host->lifecycle.entered_at,
        .player = rp_host_local_player(host),
        .shows_options = run->shows_options && host->lifecycle.state != RP_RUN_PLAYING,
    };
    rp_graphics graphics = choose_graphics(host);
    rp_publish_desc frame = {
        .alpha = host->desc.has_player && !is_warming && !rp_host_has_ended(host)
                     ? (float)host->ticks_due
                     : 1,
        .dt = (float)audience->since_frame,
        .time = audience->visual_clock,
        .rewinding = host->is_rewinding,
        .width = width,
        .height = height,
        .graphics = &graphics,
        .ui = audience->ui,
        .settings = audience->settings,
        .run = run,
        .lens = host->lens ? *host->lens : (rp_lens){0},
        .overlay = draw_overlay,
        .user = host,
    };
    frame.coming = rp_host_coming_assets(host, &frame.coming_count);
    // A lone screenshot, or the first picture of a run, has them all.
    bool waits = !host->desc.has_player || host->lifecycle.state == RP_RUN_LOADING;
    frame.stand_ins = rp_far_cells_show(&host->far_cells, host->services, host->world,
                                        host->desc.project->scenes, waits, &frame.stand_in_count);
    frame.is_between_scenes = rp_layers_are_loading(host->world);
    audience->since_frame = 0;
    // A lone screenshot shows every spring at its end.
    rp_ui_set_reduced_motion(audience->ui,
                             !host->desc.has_player ||
                                 rp_settings_options(audience->settings).reduced_motion);
    rp_ui_begin_frame(audience->ui, host->sim, frame.dt);
    rp_status status = rp_presenter_publish(host->presenter, frame);
    return rp_first_failure(status, rp_ui_end_frame(audience->ui));
}

static rp_status journal_action(rp_host *host, const rp_ui_request *request) {
    const char *name = rp_arena_text(&host->call_texts, request->name, strlen(request->name));
    return name ? rp_host_add_entry(host, (rp_journal_entry){.kind = RP_JOURNAL_ACTION,
                                                             .name = name,
                                                             .value = request->value})
                : rp_report_out_of_memory(host->services);
}

// A script or a recording is the whole of its run's input, so there the menus change nothing.
static void journal_menu_requests(rp_host *host) {
    rp_ui_request request;
    while (host->desc.has_player && rp_host_follows_devices(host) && !rp_host_has_ended(host) &&
           rp_ui_take_request(host->audience.ui, &request)) {
        if (request.arguments) {
            rp_host_call_tool(host, request.name, request.arguments); // It reports its failure.
        } else {
            host->failure = journal_action(host, &request);
        }
    }
}

static bool may_ask(const rp_host *host, rp_run_request request) {
    return !host->desc.shell.starts_runs ||
           (request == RP_REQUEST_PAUSE && host->lifecycle.state == RP_RUN_PLAYING) ||
           (request == RP_REQUEST_RESUME && host->lifecycle.has_paused_itself);
}

static void obey_run_requests(rp_host *host) {
    static const rp_command_kind kinds[] = {
        [RP_REQUEST_START] = RP_COMMAND_START,
        [RP_REQUEST_PAUSE] = RP_COMMAND_PAUSE,
        [RP_REQUEST_RESUME] = RP_COMMAND_RESUME,
        [RP_REQUEST_RESTART] = RP_COMMAND_RESTART,
    };
    rp_run run = host->audience.run;
    for (uint32_t i = 0; i < run.request_count && host->desc.has_player; i++) {
        if (run.requests[i] == RP_REQUEST_QUIT) {
            host->lifecycle.wants_to_quit |= !host->desc.cannot_quit;
        } else if ((uint32_t)run.requests[i] < RP_COUNT(kinds) && may_ask(host, run.requests[i])) {
            rp_frontend_send(
                host, (rp_command){.kind = kinds[run.requests[i]], .reason = RP_PAUSE_SHELL});
            host->lifecycle.has_paused_itself = run.requests[i] == RP_REQUEST_PAUSE;
        }
    }
}

rp_status rp_frontend_publish(rp_host *host, uint32_t width, uint32_t height) {
    const rp_lifecycle *life = &host->lifecycle;
    if (life->stage < RP_LOAD_ASSETS || life->state == RP_RUN_DISPOSED) {
        return RP_REFUSED;
    }
    if (rp_profiler_level(host->services->profiler) != RP_PROFILE_OFF) {
        rp_profiler_end_frame(host->services->profiler);
    }
    RP_ZONE(host->services->profiler, "publish");
    RP_TRY(rp_host_gather_audience(host));
    if (life->stage == RP_LOAD_ASSETS) {
        return publish_loading(host, width, height);
    }
    if (life->state == RP_RUN_PLAYING && life->first_ring.is_coming) {
        // For a moment, the card that began the run stays in view.
        host->audience.cards.progress = life->first_ring.progress;
        return has_waited_long(host) ? publish_loading(host, width, height) : RP_OK;
    }
    rp_status status = publish_game(host, width, height);
    size_t earlier_calls = host->applied_entries;
    journal_menu_requests(host);
    host->lifecycle.fresh_calls = host->applied_entries - earlier_calls;
    obey_run_requests(host);
    host->lifecycle.fresh_calls = 0;
    return status;
}

void rp_host_use_lens(rp_host *host, const rp_lens *lens) {
    host->lens = lens;
}

rp_mailbox *rp_frontend_mailbox(rp_host *host) {
    return host->presenter ? rp_presenter_mailbox(host->presenter) : NULL;
}

// Driving Play.
#include "editor/playing.h"

#include "editor/app.h"
#include "host/timeline.h"

// Of a frame, for running ticks again.
#define SEEK_SECONDS 0.025
#define SCAN_SECONDS 0.010

bool ed_is_in_the_past(const ed_app *app) {
    return ed_host(app) && rp_host_tick(ed_host(app)) < rp_timeline_describe(ed_host(app)).last;
}

void ed_seek(ed_app *app, uint64_t tick) {
    rp_frontend_set_paused(ed_host(app), true);
    app->play.is_seeking = true;
    app->play.target = tick;
    app->play.search = 0;
    app->is_busy = true;
}

void ed_seek_change(ed_app *app, size_t watch, int direction) {
    rp_frontend_set_paused(ed_host(app), true);
    app->play.search = direction;
    app->play.searched = watch;
    app->is_busy = true;
}

bool ed_find_watch(const ed_app *app, uint64_t uid, const char *path, size_t *index) {
    const rp_watch_target *target;
    for (*index = 0; (target = rp_timeline_watch_at(ed_host(app), *index)); ++*index) {
        if (target->uid == uid && strcmp(target->path, path) == 0) {
            return true;
        }
    }
    return false;
}

void ed_watch(ed_app *app, uint64_t uid, const char *path, int direction) {
    size_t watch;
    if (rp_timeline_watch(ed_host(app), uid, path, &watch) == RP_OK) {
        app->raises[ED_TAB_TIMELINE] = true;
        if (direction) {
            ed_seek_change(app, watch, direction);
        }
    }
}

// The present does not count, so that asking again goes on to the change before or after.
static void search(ed_app *app) {
    ed_play *play = &app->play;
    rp_host *host = ed_host(app);
    const rp_watch_target *target = rp_timeline_watch_at(host, play->searched);
    uint64_t now = rp_host_tick(host), tick = play->search < 0 ? now - (now > 0) : now + 1;
    rp_change_search result =
        target ? rp_timeline_find_change(host, play->searched, play->search < 0, &tick)
               : RP_CHANGE_NONE;
    if (result == RP_CHANGE_FOUND) {
        ed_seek(app, tick);
    } else if (result == RP_CHANGE_NONE || !play->is_scanning) {
        rp_logbook_note(app->editor->log, "%s does not change %s this tick",
                        target ? target->path : "It", play->search < 0 ? "before" : "after");
        play->search = 0;
    }
}

static void notice_start_or_stop(ed_app *app) {
    ed_play *play = &app->play;
    bool is_running = ed_host(app) != NULL;
    if (is_running == play->was_running) {
        return;
    }
    rp_fly_camera camera = is_running ? app->viewport.camera : play->parked;
    *play = (ed_play){.was_running = is_running,
                      .has_input = is_running && !app->editor->play.is_review,
                      .parked = camera};
    app->viewport.camera = camera;
    app->raises[ED_TAB_TIMELINE] = is_running;
    app->hierarchy.is_stale = app->selection.wants_reveal = true;
    app->assets.listed_staging = 0;
}

static void end_play(ed_app *app) {
    if (rp_host_must_restart(ed_host(app))) {
        rp_logbook_note(app->editor->log, "Play has stopped, since the change needs a new start");
    }
    rp_editor_stop(app->editor);
    notice_start_or_stop(app);
}

void ed_advance_play(ed_app *app) {
    ed_play *play = &app->play;
    rp_host *host = ed_host(app);
    notice_start_or_stop(app);
    if (!host) {
        return;
    }
    if (play->is_seeking) {
        play->is_seeking = !rp_timeline_seek(host, play->target, SEEK_SECONDS);
        app->is_busy = true;
    }
    if (!rp_frontend_advance(host, app->input.seconds)) {
        end_play(app);
        return;
    }
    bool is_playing = rp_frontend_state(host) == RP_RUN_PLAYING;
    bool was_scanning = play->is_scanning;
    play->is_scanning = !is_playing && !play->is_seeking && !rp_timeline_scan(host, SCAN_SECONDS);
    if (play->search && !play->is_seeking) {
        search(app);
    }
    app->is_busy |= is_playing || was_scanning || play->is_scanning;
}

static void resume(ed_app *app, bool follows) {
    rp_host *host = ed_host(app);
    app->play.is_seeking = false;
    app->play.search = 0;
    if (!(follows && rp_frontend_replay_forward(host))) {
        rp_timeline_take_over(host);
        rp_frontend_set_paused(host, false);
        rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_RESUME, .reason = RP_PAUSE_SHELL});
        app->play.has_input = !app->play.is_free;
    }
}

static void toggle_free_camera(ed_app *app) {
    ed_play *play = &app->play;
    play->is_free = !play->is_free;
    play->has_input = !play->is_free && !rp_frontend_is_paused(ed_host(app));
    if (play->is_free) {
        app->viewport.camera = rp_fly_like(&app->viewport.game_view, 10);
    }
}

static void toggle_play(ed_app *app) {
    if (ed_is_editing(app)) {
        rp_editor_play(app->editor, (rp_play_desc){.has_player = true});
    } else {
        rp_editor_stop(app->editor);
        notice_start_or_stop(app);
    }
}

void ed_run_play_command(ed_app *app, ed_command command) {
    rp_host *host = ed_host(app);
    if (command == ED_PLAY) {
        toggle_play(app);
    } else if (command == ED_FREE_CAMERA) {
        toggle_free_camera(app);
    } else if (command == ED_FOLLOW || command == ED_TAKE_OVER) {
        resume(app, command == ED_FOLLOW);
    } else if (command == ED_PAUSE && rp_frontend_is_paused(host)) {
        resume(app, app->editor->play.is_review);
    } else {
        uint64_t tick = app->play.is_seeking ? app->play.target : rp_host_tick(host);
        rp_frontend_set_paused(host, true);
        app->play.has_input = false;
        if (command == ED_STEP_BACK) {
            ed_seek(app, tick - (tick > 0));
        } else if (command == ED_STEP && !app->play.is_seeking) {
            rp_timeline_follow(host);
            rp_frontend_step(host);
        }
    }
}

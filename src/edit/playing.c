// Building, handing over and freeing the game that Play runs.
#include "base/files.h"
#include "base/report.h"
#include "edit/bounds.h"
#include "edit/editor.h"
#include "host/fault_files.h"
#include "host/timeline.h"

#include <inttypes.h>

enum {
    KEPT_RECORDINGS = 8
};

typedef struct rp_session {
    rp_shadow shadow;
    rp_play_desc desc;
    const char *project_path, *folder, *scene;
    rp_buffer document; ///< Empty if the scene's file is as good.
    rp_game_code code;
    rp_arena arena;
    rp_project *project;
    rp_host *host;
    atomic_bool is_withdrawn;
} rp_session;

static rp_status empty_session(void *user) {
    rp_session *session = user;
    if (session->host) {
        rp_host_finish(session->host);
    }
    rp_host_destroy(session->host);
    rp_project_close(session->project);
    rp_game_code_unload(&session->code);
    rp_shadow_clear(&session->shadow);
    rp_buffer_free(&session->document);
    session->host = NULL;
    session->project = NULL;
    return RP_OK;
}

static void destroy_session(rp_session *session) {
    if (session) {
        rp_allocator allocator = session->shadow.base.allocator;
        empty_session(session);
        rp_arena_free(&session->arena);
        rp_free(&allocator, session);
    }
}

// In the form that a save would have, so that the recording's cells are those of the saved scene.
static rp_status lay_document_over(rp_session *session) {
    rp_buffer text = {.allocator = session->document.allocator};
    rp_status status = rp_text_put_canonical(&session->shadow.base, &session->document, &text);
    if (status == RP_OK) {
        status = rp_shadow_add(&session->shadow,
                               (rp_shadowed_file){session->scene, text.bytes, text.size});
    }
    rp_buffer_free(&text);
    rp_buffer_free(&session->document);
    return status;
}

// Null if the project cannot be written to.
static const char *name_recording(rp_session *session) {
    rp_services quiet = rp_services_quiet(&session->shadow.base);
    const char *folder = rp_private_folder_make(&quiet, &session->arena, session->folder, "play");
    // The recording that is being opened may be the oldest of these.
    uint32_t kept = session->desc.recording ? UINT32_MAX : KEPT_RECORDINGS;
    return rp_recordings_next(&quiet, &session->arena, folder, "-play", "", kept);
}

static rp_status load_host(rp_session *session) {
    const rp_play_desc *desc = &session->desc;
    // With no folder of the player's, whatever the game does to its settings ends with it.
    rp_host *host = session->host = rp_host_open(&(rp_host_desc){
        .project = session->project,
        .reviewed = desc->recording,
        .scene = session->scene,
        .seed = desc->seed,
        .record_to = name_recording(session),
        .keeps_timeline = true,
        .ticks = RP_ENDLESS,
        .watched = desc->has_player ? session->project : NULL,
        .has_player = desc->has_player,
    });
    RP_TRY(host ? RP_OK : RP_OUT_OF_MEMORY);
    rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_LOAD});
    rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_START});
    rp_frontend_set_paused(host, desc->starts_paused || desc->recording);
    while (!session->is_withdrawn && rp_frontend_state(host) < RP_RUN_ARMED &&
           rp_frontend_advance(host, 0)) {
    }
    return rp_host_has_failed(host) ? RP_BAD_INPUT : RP_OK;
}

static rp_status build(rp_session *session) {
    RP_TRY(session->document.size > 0 ? lay_document_over(session) : RP_OK);
    RP_TRY(session->is_withdrawn ? RP_REFUSED : RP_OK);
    session->project =
        rp_project_open_with(&session->shadow.services, session->project_path, &session->code);
    RP_TRY(!session->project ? RP_BAD_INPUT : session->is_withdrawn ? RP_REFUSED : RP_OK);
    return load_host(session);
}

static rp_status build_or_empty(void *user) {
    rp_status status = build(user);
    if (status != RP_OK) {
        empty_session(user);
    }
    return status;
}

static const char *keep(rp_session *session, const char *text) {
    return text ? rp_arena_text(&session->arena, text, strlen(text)) : NULL;
}

rp_status rp_editor_play(rp_editor *editor, rp_play_desc desc) {
    rp_editor_stop(editor);
    rp_editor_end_gesture(editor);
    rp_session *session = RP_NEW(&editor->services->allocator, rp_session);
    if (!session) {
        return rp_report_out_of_memory(editor->services);
    }
    rp_shadow_init(&session->shadow, editor->services);
    session->arena.allocator = session->document.allocator = &session->shadow.base.allocator;
    session->desc = desc;
    session->desc.recording = keep(session, desc.recording);
    session->scene = keep(session, editor->path);
    session->project_path = editor->is_lone ? session->scene : editor->project;
    session->folder = editor->folder;
    if (rp_editor_is_modified(editor) || !editor->disk.exists || editor->disk.has_changed) {
        rp_document_compose(editor->document, NULL, 0, &session->document);
    }
    if (!session->scene || session->document.failed ||
        (desc.recording && !session->desc.recording)) {
        destroy_session(session);
        return rp_report_out_of_memory(editor->services);
    }
    editor->play.wanted = session;
    editor->play.state = RP_PLAY_STARTING;
    editor->play.is_review = desc.recording != NULL;
    return RP_OK;
}

static void start_work(rp_play *play, rp_status (*work)(void *session)) {
    play->is_working = true;
    rp_background_start(&play->worker, play->services, work, play->session);
}

void rp_editor_stop(rp_editor *editor) {
    rp_play *play = &editor->play;
    destroy_session(play->wanted);
    if (play->session) {
        play->session->is_withdrawn = true;
    }
    if (play->host) {
        start_work(play, empty_session);
    }
    play->wanted = NULL;
    play->host = NULL;
    play->state = RP_PLAY_STOPPED;
}

static void finish_work(rp_play *play) {
    rp_session *session = play->session;
    play->is_working = false;
    if (session->host && session->is_withdrawn) {
        start_work(play, empty_session);
    } else if (session->host) {
        play->host = session->host;
        play->state = RP_PLAY_RUNNING;
    } else {
        play->state = session->is_withdrawn ? play->state : RP_PLAY_STOPPED;
        destroy_session(session);
        play->session = NULL;
    }
}

static void begin(rp_editor *editor) {
    rp_play *play = &editor->play;
    rp_status status = RP_REFUSED;
    if (editor->refresher.has_failed) {
        rp_report_error(editor->services, RP_CODE_RELOAD_FAILED, RP_NOWHERE,
                        "cannot play until the project's errors are fixed");
    } else {
        status = rp_game_code_share(editor->services, &editor->stage->project->code,
                                    &play->wanted->code);
    }
    if (status != RP_OK) {
        rp_editor_stop(editor);
        return;
    }
    play->session = play->wanted;
    play->wanted = NULL;
    start_work(play, build_or_empty);
}

static void finish_due_work(rp_play *play, bool waits) {
    while (play->is_working && (waits ? rp_background_wait : rp_background_finish)(&play->worker)) {
        finish_work(play);
    }
}

void rp_editor_advance_play(rp_editor *editor, bool waits) {
    rp_play *play = &editor->play;
    finish_due_work(play, waits);
    if (play->wanted && !play->session) {
        rp_editor_refresh(editor, waits); // The Play before has kept that waiting.
        if (!editor->refresher.is_working) {
            begin(editor);
        }
    }
    finish_due_work(play, waits);
}

void rp_play_free(rp_play *play) {
    if (play->session) {
        play->session->is_withdrawn = true;
    }
    rp_background_free(&play->worker);
    destroy_session(play->session);
    destroy_session(play->wanted);
}

static rp_status save_recording(const rp_editor *editor, rp_arena *arena, const char *given,
                                bool overwrites) {
    const rp_services *services = editor->services;
    const char *path = rp_path_inside(services, arena, editor->folder, given, ".rec");
    RP_TRY(path && editor->play.host ? RP_OK : RP_BAD_INPUT);
    if (!overwrites && rp_file_exists(services, path)) {
        rp_report_error(
            services, RP_CODE_CHANGED_ON_DISK, rp_place_of_file(path),
            "not saved: there is such a file already; choose another name, or to overwrite it");
        return RP_REFUSED;
    }
    const char *folder = rp_path_folder(arena, path);
    RP_TRY(folder ? rp_folder_make(services, folder) : rp_report_out_of_memory(services));
    return rp_timeline_save(editor->play.host, path);
}

rp_status rp_editor_save_recording(rp_editor *editor, const char *path, bool overwrites) {
    rp_arena arena = {.allocator = &editor->services->allocator};
    rp_status status = save_recording(editor, &arena, path, overwrites);
    rp_arena_free(&arena);
    return status;
}

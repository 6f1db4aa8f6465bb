// Opening, saving and quitting, and what the answers to dialogs lead to.
#include "base/files.h"
#include "editor/app.h"
#include "editor/panels/panels.h"

#include <stdio.h>

static const char *suggestion_for(ed_app *app, ed_question question) {
    switch (question) {
    case ED_ASK_NEW_SCENE:
        return "scenes/level.json";
    case ED_ASK_SAVE_AS:
        return app->editor->scene;
    case ED_ASK_SAVE_RECORDING:
        return "recordings/play.rec";
    case ED_ASK_PREFAB_NAME:
        return ed_id_of(app, ed_primary(app));
    default:
        return "";
    }
}

void ed_ask(ed_app *app, ed_question question) {
    ed_dialog *dialog = &app->dialog;
    dialog->question = question;
    dialog->problem[0] = '\0';
    dialog->would_replace = false;
    snprintf(dialog->text, sizeof dialog->text, "%s", suggestion_for(app, question));
    app->assets.listed_staging = 0;
    app->is_busy = true;
    if (ed_host(app)) {
        rp_frontend_set_paused(ed_host(app), true);
    }
}

void ed_take_up_scene(ed_app *app) {
    ed_select_none(app);
    ed_place_camera(app);
    app->assets.listed_staging = 0;
    if (app->editor->abandoned[0]) {
        ed_ask(app, ED_ASK_RECOVER);
    }
}

static void leave(ed_app *app) {
    ed_dialog *dialog = &app->dialog;
    uint64_t before = rp_hash_text(app->editor->scene);
    rp_fly_camera camera = app->viewport.camera;
    dialog->is_leaving = false;
    if (dialog->quits) {
        app->has_quit = app->abandons = true;
    } else if (rp_editor_open_scene(app->editor, dialog->scene) == RP_OK) {
        ed_take_up_scene(app);
        uint64_t after = rp_hash_text(app->editor->scene);
        if (after == before || after == dialog->left_scene) {
            app->viewport.camera = after == before ? camera : dialog->left_camera;
        }
        dialog->left_scene = before;
        dialog->left_camera = camera;
    }
}

// A null scene quits.
static void ask_to_leave(ed_app *app, const char *scene) {
    ed_dialog *dialog = &app->dialog;
    dialog->is_leaving = true;
    dialog->quits = !scene;
    snprintf(dialog->scene, sizeof dialog->scene, "%s", scene ? scene : "");
    if (rp_editor_is_modified(app->editor)) {
        ed_ask(app, ED_ASK_UNSAVED);
    } else {
        leave(app);
    }
}

void ed_open_scene(ed_app *app, const char *path) {
    if (rp_editor_require_stopped(app->editor) == RP_OK) {
        ask_to_leave(app, path);
    }
}

static const char *in_project(ed_app *app, const char *path) {
    return path[0] == '/' ? path : ed_format(app, "%s/%s", app->editor->folder, path);
}

void ed_open_recording(ed_app *app, const char *path) {
    rp_editor_play(app->editor,
                   (rp_play_desc){.recording = in_project(app, path), .has_player = true});
}

static void save(ed_app *app, bool overwrites) {
    rp_editor_look_at_disk(app->editor);
    const rp_disk_state *disk = &app->editor->disk;
    if (disk->has_changed && !disk->is_excused && !overwrites) {
        ed_ask(app, ED_ASK_CHANGED_ON_DISK);
        return;
    }
    bool is_saved = rp_editor_save(app->editor, NULL, disk->has_changed) == RP_OK;
    if (is_saved && app->dialog.is_leaving) {
        leave(app);
    }
    app->dialog.is_leaving = false;
    app->assets.listed_staging = 0;
}

void ed_run_file_command(ed_app *app, ed_command command) {
    static const ed_question questions[ED_COMMAND_COUNT] = {
        [ED_NEW_SCENE] = ED_ASK_NEW_SCENE,
        [ED_OPEN_SCENE] = ED_ASK_OPEN_SCENE,
        [ED_SAVE_AS] = ED_ASK_SAVE_AS,
        [ED_OPEN_RECORDING] = ED_ASK_OPEN_RECORDING,
        [ED_SAVE_RECORDING] = ED_ASK_SAVE_RECORDING,
        [ED_SHORTCUTS] = ED_ASK_SHORTCUTS,
    };
    if (questions[command]) {
        ed_ask(app, questions[command]);
    } else if (command == ED_SAVE) {
        save(app, false);
    } else {
        ask_to_leave(app, command == ED_QUIT ? NULL : app->editor->scene);
    }
}

static bool object(ed_app *app, const char *problem) {
    snprintf(app->dialog.problem, sizeof app->dialog.problem, "%s", problem);
    return false;
}

static const char *with_ending(ed_app *app, const char *path, const char *ending) {
    return ed_format(app, "%s%s", path, rp_text_ends_with(path, ending) ? "" : ending);
}

static bool write_file(ed_app *app, const char *path, bool is_scene) {
    ed_dialog *dialog = &app->dialog;
    if (rp_file_exists(app->services, in_project(app, path)) && !dialog->would_replace) {
        dialog->would_replace = true;
        return object(app, "There is a file of that name already.");
    }
    return (is_scene ? rp_editor_save : rp_editor_save_recording)(app->editor, path,
                                                                  dialog->would_replace) == RP_OK;
}

// False if the dialog is to stay.
static bool take_text(ed_app *app, ed_question question, const char *text) {
    bool is_recording = question == ED_ASK_OPEN_RECORDING || question == ED_ASK_SAVE_RECORDING;
    bool opens = question == ED_ASK_OPEN_RECORDING || question == ED_ASK_OPEN_SCENE;
    const char *path = opens && rp_file_exists(app->services, in_project(app, text))
                           ? ed_format(app, "%s", text)
                           : with_ending(app, text, is_recording ? ".rec" : ".json");
    bool exists = rp_file_exists(app->services, in_project(app, path));
    if (question == ED_ASK_PREFAB_NAME) {
        return rp_editor_apply_text(
                   app->editor,
                   ed_format(app, "{\"op\": \"make_prefab\", \"id\": %s, \"name\": %s}",
                             ed_quote(app, ed_id_of(app, ed_primary(app))), ed_quote(app, text))) ==
               RP_OK;
    }
    if (question == ED_ASK_SAVE_AS || question == ED_ASK_SAVE_RECORDING) {
        return write_file(app, path, !is_recording);
    }
    if (exists != opens) {
        return object(app,
                      exists ? "There is a file of that name already." : "There is no such file.");
    }
    (is_recording ? ed_open_recording : ed_open_scene)(app, path);
    return true;
}

static void take_button(ed_app *app, ed_question question, bool is_yes) {
    if (question == ED_ASK_RECOVER && is_yes) {
        rp_editor_recover(app->editor);
    } else if (question == ED_ASK_RECOVER) {
        rp_editor_discard_abandoned(app->editor);
    } else if (is_yes && question != ED_ASK_SHORTCUTS) {
        save(app, question == ED_ASK_CHANGED_ON_DISK);
    } else if (question == ED_ASK_UNSAVED) {
        leave(app);
    }
}

void ed_serve_dialog(ed_app *app) {
    ed_dialog *dialog = &app->dialog;
    ed_question question = dialog->question;
    ed_answer answer = dialog->answer;
    if (!answer) {
        return;
    }
    dialog->answer = ED_NO_ANSWER;
    dialog->question = ED_NO_QUESTION;
    app->is_busy = true;
    app->assets.listed_staging = 0;
    uint64_t errors = app->editor->log->errors;
    if (answer == ED_CANCEL) {
        dialog->is_leaving = false;
    } else if (question >= ED_ASK_UNSAVED) {
        take_button(app, question, answer == ED_YES);
    } else if (!take_text(app, question, ed_format(app, "%s", dialog->text))) {
        dialog->question = question;
        if (app->editor->log->errors != errors) {
            object(app, ed_latest_error(app));
        }
    }
}

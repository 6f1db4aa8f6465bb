// Questions that block the window, and the commands on files that lead to them.
#pragma once

#include "edit/sight.h"
#include "editor/commands.h"

#include <limits.h>

typedef enum ed_question {
    ED_NO_QUESTION,
    // These take a text.
    ED_ASK_NEW_SCENE,
    ED_ASK_OPEN_SCENE,
    ED_ASK_SAVE_AS,
    ED_ASK_OPEN_RECORDING,
    ED_ASK_SAVE_RECORDING,
    ED_ASK_PREFAB_NAME,
    // These take a button.
    ED_ASK_UNSAVED,
    ED_ASK_CHANGED_ON_DISK,
    ED_ASK_RECOVER,
    ED_ASK_SHORTCUTS,
    ED_QUESTION_COUNT,
} ed_question;

typedef enum ed_answer {
    ED_NO_ANSWER,
    ED_YES,
    ED_NO,
    ED_CANCEL,
} ed_answer;

typedef struct ed_dialog {
    ed_question question, shown;
    ed_answer answer;
    char text[PATH_MAX];
    char problem[400];  ///< With the last answer.
    bool would_replace; ///< The text names a file that is there, and the user has been told.

    /// What waits for the unsaved changes to be dealt with: quitting, or else opening `scene`.
    bool is_leaving, quits;
    char scene[PATH_MAX];

    /// The scene before this one, by the hash of its path, and where the camera was in it.
    uint64_t left_scene;
    rp_fly_camera left_camera;
} ed_dialog;

// dialogs.c
void ed_show_dialog(ed_app *app);

// files.c
void ed_ask(ed_app *app, ed_question question);

/// Acts on the answer that a frame has got, if any.
void ed_serve_dialog(ed_app *app);
void ed_run_file_command(ed_app *app, ed_command command);

/// Both take a path from the project's folder. The first asks about unsaved changes.
void ed_open_scene(ed_app *app, const char *path);
void ed_open_recording(ed_app *app, const char *path);

/// Call when the editor has another scene.
void ed_take_up_scene(ed_app *app);

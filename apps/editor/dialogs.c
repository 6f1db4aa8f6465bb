// How the dialogs look.
#include "editor/app.h"

#include <SDL_scancode.h>
#include <stdio.h>

static const struct wording {
    const char *title, *text;
    const char *yes, *no, *cancel; ///< The last two may be null.
} wordings[ED_QUESTION_COUNT] = {
    [ED_ASK_NEW_SCENE] = {"New scene",
                          "Its file, from the project's folder. It is written when you save.",
                          "Create", NULL, "Cancel"},
    [ED_ASK_OPEN_SCENE] = {"Open scene", "Choose one, or type a path from the project's folder.",
                           "Open", NULL, "Cancel"},
    [ED_ASK_SAVE_AS] = {"Save as", "The new file, from the project's folder.", "Save", NULL,
                        "Cancel"},
    [ED_ASK_OPEN_RECORDING] =
        {"Open recording", "Choose one, or type any path. You can also drop a file on the window.",
         "Open", NULL, "Cancel"},
    [ED_ASK_SAVE_RECORDING] = {"Save recording", "Its file, from the project's folder.", "Save",
                               NULL, "Cancel"},
    [ED_ASK_PREFAB_NAME] =
        {"Make prefab",
         "Its name. It is written to prefabs/, and the actor becomes an instance of it.", "Make",
         NULL, "Cancel"},
    [ED_ASK_UNSAVED] = {"Unsaved changes", "Save the changes to this scene first?", "Save",
                        "Discard", "Cancel"},
    [ED_ASK_CHANGED_ON_DISK] =
        {"Changed on disk",
         "Something else has changed this scene's file. Saving replaces those changes with yours.",
         "Overwrite", NULL, "Cancel"},
    [ED_ASK_RECOVER] =
        {"Unsaved work",
         "An editor ended with changes to this scene that were not saved. Take them up again?",
         "Recover", "Discard", "Later"},
    [ED_ASK_SHORTCUTS] = {"Keys and mouse", NULL, "Close", NULL, NULL},
};

static void show_shortcut(const char *keys, const char *meaning) {
    rp_vec2 at = gui_cursor();
    gui_text(GUI_ACCENT, keys);
    gui_draw_text((rp_vec2){at.x + 11 * gui_em(), at.y}, GUI_TEXT, meaning, 0);
}

static void show_shortcuts(ed_app *app) {
    static const char *const gestures[][2] = {
        {"Right drag", "Look around"},
        {"Right button, W A S D Q E", "Fly; Shift is faster, the wheel sets the speed"},
        {"Middle drag", "Pan"},
        {"Alt and left drag", "Orbit"},
        {"Wheel", "Move closer or away"},
        {"Ctrl and click", "Add to the selection, or take from it"},
        {"Ctrl in a drag", "Snap, or do not"},
        {"Escape in a drag", "Take it back"},
    };
    gui_begin_scroller("shortcuts", (rp_vec2){0, RP_MIN(app->input.size.y * 0.65f, 30 * gui_em())},
                       false);
    for (size_t i = 0; i < RP_COUNT(gestures); i++) {
        show_shortcut(gestures[i][0], gestures[i][1]);
    }
    gui_separator();
    for (ed_command command = 1; command < ED_COMMAND_COUNT; command++) {
        if (ed_command_keys(command)) {
            show_shortcut(ed_command_keys(command), ed_command_label(app, command));
        }
    }
    gui_end_scroller();
}

static void show_files(ed_app *app, int kind) {
    ed_dialog *dialog = &app->dialog;
    gui_begin_scroller("files", (rp_vec2){0, 8 * gui_row_height()}, true);
    for (size_t i = 0; i < app->assets.items.list.count; i++) {
        const rp_item *item = &app->assets.items.list.items[i];
        if (item->kind != kind) {
            continue;
        }
        if (ed_list_line(app, ed_item_icon(kind), item->name, NULL,
                         strcmp(item->name, dialog->text) == 0)) {
            snprintf(dialog->text, sizeof dialog->text, "%s", item->name);
        }
        if (gui_is_hovered() && gui_was_double_clicked() && dialog->text[0]) {
            dialog->answer = ED_YES;
        }
    }
    gui_end_scroller();
}

static void show_text_box(ed_app *app, ed_question question) {
    ed_dialog *dialog = &app->dialog;
    if (question == ED_ASK_OPEN_SCENE || question == ED_ASK_OPEN_RECORDING) {
        show_files(app, question == ED_ASK_OPEN_SCENE ? (int)RP_ASSET_SCENE : RP_ITEM_RECORDING);
    }
    if (gui_is_appearing()) {
        gui_focus_next();
    }
    gui_set_width(-1);
    if (gui_edit_text("##text", "", dialog->text, sizeof dialog->text, 1)) {
        dialog->would_replace = false;
        dialog->problem[0] = '\0';
    }
    ed_mark(app, "dialog", "text");
}

static ed_answer show_buttons(ed_app *app, ed_question question) {
    const struct wording *wording = &wordings[question];
    bool lacks_text = question < ED_ASK_UNSAVED && !app->dialog.text[0];
    // What replaces a file takes a click.
    bool takes_enter =
        !gui_is_appearing() && !app->dialog.would_replace && question != ED_ASK_CHANGED_ON_DISK;
    gui_space((rp_vec2){0, gui_em() / 4});
    gui_begin_disabled(lacks_text);
    bool is_yes = ed_main_button(app, app->dialog.would_replace ? "Replace" : wording->yes) ||
                  (takes_enter && !lacks_text && gui_was_key_pressed(SDL_SCANCODE_RETURN));
    gui_end_disabled();
    ed_answer answer = is_yes                                     ? ED_YES
                       : gui_was_key_pressed(SDL_SCANCODE_ESCAPE) ? ED_CANCEL
                                                                  : ED_NO_ANSWER;
    const char *others[] = {wording->no, wording->cancel};
    for (size_t i = 0; i < RP_COUNT(others); i++) {
        if (others[i]) {
            gui_same_line(gui_em() / 2);
            answer = ed_button(app, others[i], NULL) ? (ed_answer)(ED_NO + i) : answer;
        }
    }
    return answer;
}

void ed_show_dialog(ed_app *app) {
    ed_dialog *dialog = &app->dialog;
    if (!dialog->shown && dialog->question) {
        dialog->shown = dialog->question;
        gui_open_popup(wordings[dialog->shown].title);
    }
    ed_question question = dialog->shown;
    if (!question || !gui_begin_dialog(
                         wordings[question].title,
                         (rp_vec2){(question == ED_ASK_SHORTCUTS ? 32.0f : 27.0f) * gui_em(), 0})) {
        dialog->shown = ED_NO_QUESTION;
        return;
    }
    if (question == ED_ASK_SHORTCUTS) {
        show_shortcuts(app);
    } else {
        gui_wrapped_text(GUI_TEXT, wordings[question].text);
    }
    if (question < ED_ASK_UNSAVED) {
        show_text_box(app, question);
    } else if (question != ED_ASK_SHORTCUTS) {
        gui_wrapped_text(GUI_DIM, app->editor->scene);
    }
    if (dialog->problem[0]) {
        gui_wrapped_text(GUI_DANGER, dialog->problem);
    }
    ed_answer answer = show_buttons(app, question);
    dialog->answer = answer ? answer : dialog->answer;
    if (dialog->question != question) {
        dialog->shown = ED_NO_QUESTION;
        dialog->answer = ED_NO_ANSWER;
        app->is_busy = true;
        gui_close_popup();
    }
    gui_end_popup();
}

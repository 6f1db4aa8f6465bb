// The table of commands, and what each does.
#include "edit/operations.h"
#include "editor/app.h"
#include "editor/playing.h"

#include <SDL_keycode.h>

enum {
    CONTROL = 1,
    SHIFT = 2,
    REPEATS = 4,
    ANYWHERE = 8, ///< Its key also works in a text box, and while the game has the keys.
    EDITING = 16,
    PLAYING = 32,
    SELECTION = 64,
    PROJECT = 128,
    EDITS = EDITING | SELECTION,
};

typedef struct command_info {
    const char *label, *keys;
    SDL_Keycode key;
    uint32_t flags;
} command_info;

// clang-format off
static const command_info commands[ED_COMMAND_COUNT] = {
    [ED_NEW_SCENE] = {"New scene…", "Ctrl+N", SDLK_n, CONTROL | EDITING | PROJECT},
    [ED_OPEN_SCENE] = {"Open scene…", "Ctrl+O", SDLK_o, CONTROL | EDITING | PROJECT},
    [ED_SAVE] = {"Save", "Ctrl+S", SDLK_s, CONTROL | ANYWHERE},
    [ED_SAVE_AS] = {"Save as…", "Ctrl+Shift+S", SDLK_s, CONTROL | SHIFT | EDITING},
    [ED_REVERT] = {"Load again from disk", NULL, 0, EDITING},
    [ED_OPEN_RECORDING] = {"Open recording…", NULL, 0, 0},
    [ED_SAVE_RECORDING] = {"Save recording…", NULL, 0, PLAYING},
    [ED_QUIT] = {"Quit", "Ctrl+Q", SDLK_q, CONTROL | ANYWHERE},
    [ED_UNDO] = {"Undo", "Ctrl+Z", SDLK_z, CONTROL | REPEATS | EDITING},
    [ED_REDO] = {"Redo", "Ctrl+Y", SDLK_y, CONTROL | REPEATS | EDITING},
    [ED_CUT] = {"Cut", "Ctrl+X", SDLK_x, CONTROL | EDITS},
    [ED_COPY] = {"Copy", "Ctrl+C", SDLK_c, CONTROL | EDITS},
    [ED_PASTE] = {"Paste", "Ctrl+V", SDLK_v, CONTROL | EDITING},
    [ED_DUPLICATE] = {"Duplicate", "Ctrl+D", SDLK_d, CONTROL | EDITS},
    [ED_DELETE] = {"Delete", "Delete", SDLK_DELETE, EDITS},
    [ED_RENAME] = {"Rename", "F2", SDLK_F2, EDITS},
    [ED_SELECT_ALL] = {"Select all", "Ctrl+A", SDLK_a, CONTROL},
    [ED_DESELECT] = {"Select none", "Escape", SDLK_ESCAPE, SELECTION},
    [ED_SELECT_ABOVE] = {"Select the row above", "Up", SDLK_UP, REPEATS},
    [ED_SELECT_BELOW] = {"Select the row below", "Down", SDLK_DOWN, REPEATS},
    [ED_SEARCH] = {"Search actors", "Ctrl+F", SDLK_f, CONTROL},
    [ED_MAKE_PREFAB] = {"Make prefab…", NULL, 0, EDITS | PROJECT},
    [ED_UNPARENT] = {"Move to the top level", NULL, 0, EDITS},
    [ED_ALIGN_WITH_VIEW] = {"Align with the view", "Ctrl+Shift+F", SDLK_f, CONTROL | SHIFT | EDITS},
    [ED_MOVE_TOOL] = {"Move", "W", SDLK_w, EDITING},
    [ED_ROTATE_TOOL] = {"Rotate", "E", SDLK_e, EDITING},
    [ED_SCALE_TOOL] = {"Scale", "R", SDLK_r, EDITING},
    [ED_LOCAL_AXES] = {"The actor's own axes", "X", SDLK_x, EDITING},
    [ED_SNAP] = {"Snap", "Y", SDLK_y, EDITING},
    [ED_FRAME] = {"Frame the selection", "F", SDLK_f, SELECTION},
    [ED_LOOK_FROM_FRONT] = {"From the front", "1", SDLK_1, 0},
    [ED_LOOK_FROM_SIDE] = {"From the side", "3", SDLK_3, 0},
    [ED_LOOK_FROM_TOP] = {"From the top", "7", SDLK_7, 0},
    [ED_ORTHOGRAPHIC] = {"Orthographic", "5", SDLK_5, 0},
    [ED_SHOW_GRID] = {"Grid", "G", SDLK_g, 0},
    [ED_SHOW_ICONS] = {"Icons", NULL, 0, 0},
    [ED_SHOW_COLLIDERS] = {"All colliders", "C", SDLK_c, 0},
    [ED_SHOW_CELLS] = {"Partition cells", NULL, 0, 0},
    [ED_PLAY] = {"Play", "Ctrl+P", SDLK_p, CONTROL | ANYWHERE},
    [ED_PAUSE] = {"Pause", "F5", SDLK_F5, ANYWHERE | PLAYING},
    [ED_STEP_BACK] = {"Step back", "F6", SDLK_F6, ANYWHERE | REPEATS | PLAYING},
    [ED_STEP] = {"Step", "F7", SDLK_F7, ANYWHERE | REPEATS | PLAYING},
    [ED_FOLLOW] = {"Play on with the recorded input", "F8", SDLK_F8, ANYWHERE | PLAYING},
    [ED_TAKE_OVER] = {"Play on with new input", NULL, 0, PLAYING},
    [ED_FREE_CAMERA] = {"Free camera", "F10", SDLK_F10, ANYWHERE | PLAYING},
    [ED_SHORTCUTS] = {"Keys and mouse", "F1", SDLK_F1, 0},
};
// clang-format on

const char *ed_command_label(ed_app *app, ed_command command) {
    const char *step = command == ED_UNDO   ? rp_editor_undo_label(app->editor)
                       : command == ED_REDO ? rp_editor_redo_label(app->editor)
                                            : NULL;
    if (step) {
        return ed_format(app, "%s: %s", commands[command].label, step);
    }
    return command == ED_PLAY && !ed_is_editing(app) ? "Stop" : commands[command].label;
}

const char *ed_command_keys(ed_command command) {
    return commands[command].keys;
}

bool ed_command_is_enabled(const ed_app *app, ed_command command) {
    uint32_t flags = commands[command].flags;
    if ((flags & EDITING && !ed_is_editing(app)) || (flags & PLAYING && !ed_host(app)) ||
        (flags & PROJECT && app->editor->is_lone) ||
        (flags & SELECTION && rp_entity_is_null(ed_primary(app)))) {
        return false;
    }
    switch (command) {
    case ED_UNDO:
        return rp_editor_undo_label(app->editor) != NULL;
    case ED_REDO:
        return rp_editor_redo_label(app->editor) != NULL;
    case ED_REVERT:
        return app->editor->disk.exists;
    case ED_FOLLOW:
        return ed_is_in_the_past(app);
    default:
        return true;
    }
}

// The setting that a command flips. Null for any other.
static const bool *switch_of(const ed_app *app, ed_command command) {
    const ed_preferences *preferences = &app->preferences;
    const bool *switches[ED_COMMAND_COUNT] = {
        [ED_LOCAL_AXES] = &preferences->is_local,
        [ED_SNAP] = &preferences->snaps,
        [ED_SHOW_GRID] = &preferences->shows_grid,
        [ED_SHOW_ICONS] = &preferences->shows_icons,
        [ED_SHOW_COLLIDERS] = &preferences->shows_colliders,
        [ED_SHOW_CELLS] = &preferences->shows_cells,
        [ED_ORTHOGRAPHIC] = &app->viewport.camera.is_orthographic,
    };
    return switches[command];
}

bool ed_command_is_on(const ed_app *app, ed_command command) {
    if (command >= ED_MOVE_TOOL && command <= ED_SCALE_TOOL) {
        return app->viewport.gizmo.tool == (ed_tool)(command - ED_MOVE_TOOL);
    }
    const bool *setting = switch_of(app, command);
    return setting
               ? *setting
               : (command == ED_FREE_CAMERA && app->play.is_free) ||
                     (command == ED_PAUSE && ed_host(app) && rp_frontend_is_paused(ed_host(app)));
}

static bool copy_selection(ed_app *app) {
    size_t count = 0;
    const char **ids = ed_selected_ids(app, NULL, &count);
    rp_buffer text = {.allocator = &app->services->allocator};
    bool is_copied = rp_editor_copy(app->editor, ids, count, &text) == RP_OK;
    if (is_copied) {
        gui_set_clipboard(rp_buffer_text(&text));
    }
    rp_buffer_free(&text);
    return is_copied;
}

static void paste(ed_app *app) {
    const char *text = gui_clipboard();
    if (text[strspn(text, " \t\r\n")] == '\0') {
        ed_refuse(app, "there is nothing to paste; copy some actors first");
    } else {
        ed_edit(app, "paste", "\"text\": %s", ed_quote(app, text));
    }
}

static void align_with_view(ed_app *app) {
    const rp_fly_camera *camera = &app->viewport.camera;
    ed_edit(app, "set_transform",
            "\"id\": %s, \"space\": \"world\", \"position\": %s, \"rotation_euler\": %s",
            ed_selected_json(app, NULL), ed_vec3_json(app, camera->position),
            ed_vec3_json(app, rp_vec3_make(camera->pitch, camera->yaw, 0)));
}

static void run_edit(ed_app *app, ed_command command) {
    switch (command) {
    case ED_UNDO:
    case ED_REDO:
        (command == ED_UNDO ? rp_editor_undo : rp_editor_redo)(app->editor);
        break;
    case ED_COPY:
        copy_selection(app);
        break;
    case ED_CUT:
    case ED_DELETE:
        if (command == ED_DELETE || copy_selection(app)) {
            ed_edit(app, "remove", "\"id\": %s", ed_selected_json(app, NULL));
        }
        break;
    case ED_PASTE:
        paste(app);
        break;
    case ED_DUPLICATE:
        ed_edit(app, "duplicate", "\"id\": %s", ed_selected_json(app, NULL));
        break;
    case ED_RENAME:
        app->wants_rename = app->raises[ED_TAB_INSPECTOR] = true;
        break;
    case ED_SELECT_ALL:
        ed_select_all(app);
        break;
    case ED_DESELECT:
        ed_select_none(app);
        break;
    case ED_SELECT_ABOVE:
    case ED_SELECT_BELOW:
        app->hierarchy.move = command == ED_SELECT_ABOVE ? -1 : 1;
        break;
    case ED_SEARCH:
        app->hierarchy.wants_search = true;
        break;
    case ED_MAKE_PREFAB:
        ed_ask(app, ED_ASK_PREFAB_NAME);
        break;
    case ED_UNPARENT:
        ed_edit(app, "set_parent", "\"id\": %s, \"parent_id\": null", ed_selected_json(app, NULL));
        break;
    default:
        align_with_view(app);
    }
}

void ed_command_run(ed_app *app, ed_command command) {
    bool *setting = (bool *)switch_of(app, command);
    if (!ed_command_is_enabled(app, command)) {
        return;
    }
    if (setting) {
        *setting = !*setting;
    } else if (command <= ED_QUIT || command == ED_SHORTCUTS) {
        ed_run_file_command(app, command);
    } else if (command <= ED_ALIGN_WITH_VIEW) {
        run_edit(app, command);
    } else if (command <= ED_SCALE_TOOL) {
        app->viewport.gizmo.tool = (ed_tool)(command - ED_MOVE_TOOL);
    } else if (command < ED_PLAY) {
        ed_run_view_command(app, command);
    } else {
        ed_run_play_command(app, command);
    }
}

static ed_command command_of(SDL_Keycode key, uint32_t held) {
    for (ed_command command = 1; command < ED_COMMAND_COUNT; command++) {
        if (commands[command].key == key && key &&
            (commands[command].flags & (CONTROL | SHIFT)) == held) {
            return command;
        }
    }
    return key == SDLK_z && held == (CONTROL | SHIFT) ? ED_REDO : ED_NO_COMMAND;
}

bool ed_press_key(ed_app *app, int32_t key, bool control, bool shift, bool is_repeat) {
    ed_command command = command_of(key, (control ? CONTROL : 0u) | (shift ? SHIFT : 0u));
    uint32_t flags = commands[command].flags;
    bool is_taken = app->play.has_input || gui_is_typing() || gui_has_popup();
    // A game may well use Ctrl and S together, to crouch and step back.
    bool works = is_taken ? flags & ANYWHERE && !(app->play.has_input && command <= ED_QUIT)
                          : !gui_is_any_active() || flags & PLAYING;
    if (!command || !works || app->dialog.question) {
        return false;
    }
    if (!is_repeat || flags & REPEATS) {
        ed_request(app, command);
    }
    return true;
}

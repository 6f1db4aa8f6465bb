// The menus, the toolbar, the banner and the status line.
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "editor/playing.h"

#include <inttypes.h>

#define ERROR_SECONDS 8
#define LINE ED_COMMAND_COUNT
#define ITEMS(...) ((const ed_command[]){__VA_ARGS__, ED_NO_COMMAND})

static void show_items(ed_app *app, const ed_command *commands) {
    for (; *commands; commands++) {
        if (*commands == LINE) {
            gui_separator();
        } else {
            ed_command_item(app, *commands);
        }
    }
}

// With no commands, it is the one that adds actors.
static void show_menu(ed_app *app, const char *label, const ed_command *commands) {
    rp_vec2 at = gui_cursor();
    ed_mark_point(app, "menu", label, (rp_vec2){at.x + gui_em(), at.y + gui_em() / 2});
    if (!gui_begin_menu(label, commands || ed_is_editing(app))) {
        return;
    }
    if (commands) {
        show_items(app, commands);
    } else {
        ed_show_add_menu(app);
    }
    gui_end_menu();
}

void ed_show_actor_menu(ed_app *app) {
    show_menu(app, "Add actor", NULL);
    show_items(app, ITEMS(LINE, ED_CUT, ED_COPY, ED_PASTE, ED_DUPLICATE, ED_RENAME, ED_DELETE, LINE,
                          ED_FRAME, ED_ALIGN_WITH_VIEW, ED_UNPARENT, ED_MAKE_PREFAB));
}

void ed_show_menus(ed_app *app) {
    if (!gui_begin_menu_bar()) {
        return;
    }
    show_menu(app, "File",
              ITEMS(ED_NEW_SCENE, ED_OPEN_SCENE, LINE, ED_SAVE, ED_SAVE_AS, ED_REVERT, LINE,
                    ED_OPEN_RECORDING, ED_SAVE_RECORDING, LINE, ED_QUIT));
    show_menu(app, "Edit",
              ITEMS(ED_UNDO, ED_REDO, LINE, ED_CUT, ED_COPY, ED_PASTE, ED_DUPLICATE, ED_RENAME,
                    ED_DELETE, LINE, ED_SELECT_ALL, ED_DESELECT, ED_SEARCH, LINE,
                    ED_ALIGN_WITH_VIEW, ED_UNPARENT, ED_MAKE_PREFAB));
    show_menu(app, "Add", NULL);
    show_menu(app, "View",
              ITEMS(ED_FRAME, ED_LOOK_FROM_FRONT, ED_LOOK_FROM_SIDE, ED_LOOK_FROM_TOP,
                    ED_ORTHOGRAPHIC, LINE, ED_SHOW_GRID, ED_SHOW_ICONS, ED_SHOW_COLLIDERS,
                    ED_SHOW_CELLS));
    show_menu(app, "Play",
              ITEMS(ED_PLAY, ED_PAUSE, ED_STEP_BACK, ED_STEP, LINE, ED_FOLLOW, ED_TAKE_OVER, LINE,
                    ED_FREE_CAMERA));
    show_menu(app, "Help", ITEMS(ED_SHORTCUTS));
    gui_end_menu_bar();
}

static void show_step(ed_app *app, const char *label, float *step, ed_number form) {
    double value = *step;
    ed_label(app, GUI_TEXT, label, NULL);
    if (ed_edit_number(app, label, &value, form, ed_value_width())) {
        *step = (float)value;
    }
}

static void show_steps(ed_app *app) {
    ed_preferences *preferences = &app->preferences;
    if (gui_button(ICON_OPEN "###steps", (rp_vec2){gui_em(), gui_row_height()}, GUI_RAISED,
                   GUI_DIM)) {
        gui_drop_popup("steps");
    }
    ed_mark(app, "button", "Steps");
    gui_tooltip("The steps of snapping, and the speed of flying");
    if (gui_begin_popup("steps", (rp_vec2){17 * gui_em(), 0})) {
        show_step(app, "Move by", &preferences->move_step,
                  (ed_number){.min = 0.001, .max = 1e4, .unit = "m"});
        show_step(app, "Rotate by", &preferences->turn_step,
                  (ed_number){.min = 0.1, .max = 180, .step = 1, .unit = "°"});
        show_step(app, "Scale by", &preferences->scale_step, (ed_number){.min = 0.001, .max = 100});
        show_step(app, "Fly at", &preferences->fly_speed,
                  (ed_number){.min = 0.1, .max = 2000, .step = 1, .unit = "m/s"});
        gui_end_popup();
    }
}

typedef struct tool_button {
    ed_command command;
    const char *icon;
} tool_button;

// From `x` on, unless the buttons before reach further.
static void show_buttons(ed_app *app, float x, const tool_button *buttons, size_t count) {
    gui_set_cursor((rp_vec2){rp_floor(RP_MAX(x, gui_cursor().x)), gui_cursor().y});
    for (size_t i = 0; i < count; i++) {
        ed_command_button(app, buttons[i].command, buttons[i].icon);
        gui_same_line(2);
    }
}

void ed_show_toolbar(ed_app *app) {
    bool is_paused = ed_host(app) && rp_frontend_is_paused(ed_host(app));
    const tool_button tools[] = {
        {ED_MOVE_TOOL, ICON_MOVE}, {ED_ROTATE_TOOL, ICON_ROTATE}, {ED_SCALE_TOOL, ICON_SCALE}};
    const tool_button aids[] = {{ED_LOCAL_AXES, app->preferences.is_local ? ICON_CUBE : ICON_GLOBE},
                                {ED_SNAP, ICON_MAGNET}};
    const tool_button play[] = {{ED_PLAY, ed_is_editing(app) ? ICON_PLAY : ICON_STOP},
                                {ED_PAUSE, is_paused ? ICON_PLAY : ICON_PAUSE},
                                {ED_STEP, ICON_STEP},
                                {ED_FREE_CAMERA, ICON_FLY}};
    const tool_button views[] = {{ED_SHOW_GRID, ICON_GRID},
                                 {ED_SHOW_ICONS, ICON_LIGHT},
                                 {ED_SHOW_COLLIDERS, ICON_COLLIDER},
                                 {ED_SHOW_CELLS, ICON_MAP}};
    float button = rp_floor(gui_row_height() * 1.3f) + 2, em = gui_em(), width = app->input.size.x;
    show_buttons(app, 0, tools, RP_COUNT(tools));
    show_buttons(app, gui_cursor().x + em, aids, RP_COUNT(aids));
    show_steps(app);
    gui_same_line(em);
    show_buttons(app, width / 2 - 2 * button, play, RP_COUNT(play));
    show_buttons(app, width - 4 * button - em / 2, views, RP_COUNT(views));
}

const char *ed_latest_error(ed_app *app) {
    rp_logbook *log = app->editor->log;
    pthread_mutex_lock(&log->lock);
    const char *text =
        ed_format(app, "%.*s", (int)strcspn(log->latest_error, "\n"), log->latest_error);
    pthread_mutex_unlock(&log->lock);
    return text;
}

static const char *activity(ed_app *app) {
    const rp_editor *editor = app->editor;
    return editor->refresher.is_working
               ? "Building the project…"
               : ed_format(app, "%s%s", editor->scene,
                           rp_editor_is_modified(editor) ? ", not saved" : "");
}

void ed_show_status(ed_app *app) {
    ed_console *console = &app->console;
    rp_logbook *log = app->editor->log;
    pthread_mutex_lock(&log->lock);
    uint64_t errors = log->errors;
    size_t counts[] = {log->counts[RP_LOG_WARNING], log->counts[RP_LOG_ERROR]};
    pthread_mutex_unlock(&log->lock);
    console->error_until =
        errors != console->seen_errors ? app->time + ERROR_SECONDS : console->error_until;
    console->seen_errors = errors;

    const char *parts[] = {ed_format(app, "%zu actors", rp_actor_count(ed_world(app))),
                           ed_format(app, ICON_WARNING " %zu", counts[0]),
                           ed_format(app, ICON_ERROR " %zu", counts[1])};
    const gui_color colors[] = {GUI_DIM, counts[0] ? GUI_WARNING : GUI_DIM,
                                counts[1] ? GUI_DANGER : GUI_DIM};
    rp_vec2 at = gui_cursor();
    float right = at.x + gui_room().x;
    if (gui_hotspot("status", gui_room())) {
        app->raises[ED_TAB_CONSOLE] = true;
    }
    at.y += (gui_row_height() - gui_em()) / 2;
    for (size_t i = RP_COUNT(parts); i-- > 0; right -= gui_em()) {
        right -= gui_text_width(parts[i]);
        gui_draw_text((rp_vec2){right, at.y}, colors[i], parts[i], 0);
    }
    bool shows_error = app->time < console->error_until;
    gui_draw_text(at, shows_error ? GUI_DANGER : GUI_DIM,
                  shows_error ? ed_format(app, ICON_ERROR " %s", ed_latest_error(app))
                              : activity(app),
                  RP_MAX(right - at.x, 1));
}

static bool has_changed_on_disk(const ed_app *app) {
    return ed_is_editing(app) && app->editor->disk.has_changed && !app->editor->disk.is_excused;
}

bool ed_has_banner(const ed_app *app) {
    return has_changed_on_disk(app) || (ed_is_editing(app) && app->editor->refresher.has_failed);
}

void ed_show_banner(ed_app *app) {
    bool is_disk = has_changed_on_disk(app);
    gui_fill_rect(gui_area(), GUI_FADED(is_disk ? GUI_WARNING : GUI_DANGER, 45), 0);
    gui_align_text();
    gui_text(is_disk ? GUI_WARNING : GUI_DANGER,
             is_disk ? ICON_WARNING " The scene's file has changed on disk."
                     : ICON_ERROR " The project has errors, so this shows it as it was.");
    gui_same_line(gui_em());
    if (!is_disk) {
        app->raises[ED_TAB_CONSOLE] |= ed_button(app, "Show them", NULL);
        return;
    }
    gui_begin_disabled(!ed_command_is_enabled(app, ED_REVERT));
    if (ed_button(app, "Load it", NULL)) {
        ed_request(app, ED_REVERT);
    }
    gui_end_disabled();
    gui_same_line(gui_em() / 3);
    app->editor->disk.is_excused |= ed_button(app, "Keep mine", NULL);
}

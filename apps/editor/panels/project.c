// The project's settings. Each change is written to its file in configs/ at once, and can be
// undone.
#include "base/files.h"
#include "base/json/edit.h"
#include "base/report.h"
#include "edit/parameters.h"
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "settings/catalogue.h"

void ed_set_setting(ed_app *app, const char *file, const char *path, const char *value) {
    ed_edit(app, "set_setting", "\"file\": \"%s\", \"path\": %s%s%s", file, ed_quote(app, path),
            value ? ", \"value\": " : "", value ? value : "");
}

static const rp_json *read_config(ed_app *app, const char *name) {
    rp_services quiet = rp_services_quiet(app->services);
    rp_arena *arena = &app->configs.arena;
    rp_buffer text = {.allocator = arena->allocator};
    const char *kept =
        rp_file_read(&quiet, ed_format(app, "%s/configs/%s.json", app->editor->folder, name),
                     RP_JSON_MAX_BYTES, &text) == RP_OK
            ? rp_arena_text(arena, rp_buffer_text(&text), text.size)
            : NULL;
    const rp_json *root =
        kept ? rp_excerpt_read(&quiet, arena, &(rp_excerpt){.text = kept, .size = text.size})
             : NULL;
    rp_buffer_free(&text);
    return root;
}

// Any change of a config makes a new stage.
static void read_configs(ed_app *app) {
    ed_configs *configs = &app->configs;
    if (configs->staging != app->editor->stagings + 1) {
        configs->staging = app->editor->stagings + 1;
        rp_arena_reset(&configs->arena);
        configs->game = read_config(app, "game");
        configs->input = read_config(app, "input");
    }
}

static void show_reset(ed_app *app, bool is_stated, const char *file, const char *path) {
    gui_push_id(rp_hash_text(path));
    if (is_stated && ed_row_button(app, "Reset", ICON_RESET, GUI_FADED(GUI_DIM, 150))) {
        ed_set_setting(app, file, path, NULL);
    }
    gui_pop_id();
}

static bool begin_key(ed_app *app, const char *path, const char *label, const char *tip) {
    bool is_stated = rp_json_find_path(app->configs.game, path) != NULL;
    ed_label(app, is_stated ? GUI_TEXT : GUI_DIM, label, tip);
    return is_stated;
}

static void show_text_key(ed_app *app, const char *path, const char *label, const char *hint) {
    const rp_json *stated = rp_json_find_path(app->configs.game, path);
    begin_key(app, path, label, NULL);
    const char *text = ed_edit_text(
        app, path, hint, stated && stated->type == RP_JSON_STRING ? stated->text : "", 1);
    if (text) {
        ed_set_setting(app, "game", path, text[0] ? ed_quote(app, text) : NULL);
    }
}

static void show_number_key(ed_app *app, const char *path, const char *label, double value,
                            ed_number form) {
    bool is_stated = begin_key(app, path, label, NULL);
    form.is_costly = true;
    if (ed_edit_number(app, path, &value, form, ed_value_width())) {
        ed_set_setting(app, "game", path, ed_number_json(app, value));
    }
    show_reset(app, is_stated, "game", path);
}

static void show_startup_scene(ed_app *app, const char *present) {
    begin_key(app, "startup_scene", "Start-up scene",
              "Where the game begins. Play begins with the open scene.");
    if (!ed_begin_picker(app, present)) {
        return;
    }
    for (size_t i = 0; i < app->assets.items.list.count; i++) {
        const rp_item *item = &app->assets.items.list.items[i];
        if (item->kind == RP_ASSET_SCENE &&
            ed_option(app, ICON_MAP, item->name, NULL, strcmp(item->name, present) == 0)) {
            ed_set_setting(app, "game", "startup_scene", ed_quote(app, item->name));
        }
    }
    ed_end_options(app);
    gui_end_popup();
}

static void show_game(ed_app *app) {
    const rp_project *project = app->editor->stage->project;
    const rp_game_config *config = &project->config;
    bool captures = config->window.capture_mouse;
    show_text_key(app, "title", "Title", project->title);
    show_startup_scene(app, config->startup_scene);
    show_text_key(app, "lifecycle.instructions", "Instructions", "For the start card");
    show_number_key(app, "tick_rate", "Tick rate", config->tick_rate,
                    (ed_number){.min = 1, .max = 1000, .is_whole = true, .unit = "a second"});
    show_number_key(app, "rewind.seconds", "Rewind", config->rewind_seconds,
                    (ed_number){.max = 3600, .step = 1, .unit = "s"});
    show_number_key(app, "rewind.megabytes", "Rewind memory", config->rewind_megabytes,
                    (ed_number){.min = 1, .max = 1 << 20, .is_whole = true, .unit = "MB"});
    begin_key(app, "window.capture_mouse", "Capture mouse",
              "Hides and holds the pointer, for a game that steers with it");
    if (ed_edit_switch(app, &captures)) {
        ed_set_setting(app, "game", "window.capture_mouse", captures ? "true" : NULL);
    }
}

// Null if there is no new value.
static const char *edit_setting(ed_app *app, const rp_setting_info *info, double value) {
    bool is_on = value != 0;
    int choice = (int)value;
    if (info->type == RP_SETTING_IS_SWITCH) {
        return ed_edit_switch(app, &is_on) ? ed_bool_json(is_on) : NULL;
    }
    if (info->type == RP_SETTING_IS_CHOICE) {
        return ed_edit_choice(app, info->choices, &choice) ? ed_quote(app, info->choices[choice])
                                                           : NULL;
    }
    ed_number form = {info->min, info->max, .is_whole = info->type == RP_SETTING_IS_WHOLE,
                      .is_slider = info->max == 1, .is_costly = true};
    return ed_edit_number(app, info->name, &value, form, ed_value_width())
               ? ed_number_json(app, value)
               : NULL;
}

static void show_group(ed_app *app, const char *title, rp_settings_group group) {
    const rp_settings_layer *layer = &app->editor->stage->project->config.settings;
    rp_player_options options = rp_options_default();
    rp_options_overlay(&options, layer);
    bool is_open = ed_section(app, title, false);
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT && is_open; setting++) {
        rp_setting_place place = rp_setting_place_of(setting);
        const char *file = rp_settings_files[place.file].name;
        if (place.group != group) {
            continue;
        }
        ed_label(app, layer->has[setting] ? GUI_TEXT : GUI_DIM, rp_setting_describe(setting)->label,
                 "The default, which a player may change");
        const char *value =
            edit_setting(app, rp_setting_describe(setting), rp_options_get(&options, setting));
        if (value) {
            ed_set_setting(app, file, place.path, value);
        }
        show_reset(app, layer->has[setting], file, place.path);
    }
}

void ed_show_project(ed_app *app) {
    if (app->editor->is_lone) {
        ed_placeholder("A scene by itself has no project.");
        return;
    }
    read_configs(app);
    gui_begin_disabled(!ed_is_editing(app));
    gui_wrapped_text(GUI_DIM, "Changes here are written to configs/ at once.");
    if (ed_section(app, "Game", true)) {
        show_game(app);
    }
    if (app->wants_tags) {
        gui_unfold_next();
    }
    if (ed_section(app, "Tags", true)) {
        ed_show_tag_catalogue(app);
    }
    if (ed_section(app, "Input", false)) {
        ed_show_input_bindings(app);
    }
    show_group(app, "Window", RP_GROUP_WINDOW);
    show_group(app, "Graphics", RP_GROUP_RENDER);
    show_group(app, "Sound", RP_GROUP_AUDIO);
    show_group(app, "Interface", RP_GROUP_INTERFACE);
    gui_end_disabled();
}

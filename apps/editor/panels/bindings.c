// The project's actions, and the controls that each is bound to.
#include "base/json/edit.h"
#include "base/json/read.h"
#include "edit/parameters.h"
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "host/controls.h"
#include "host/json_values.h"

#include <stdlib.h>

typedef struct action {
    const char *path;
    const rp_json *bindings;
    uint32_t count;
} action;

// Writes the action with one binding replaced, taken away by null, or added past the last.
static void rebind(ed_app *app, action bound, uint32_t index, const char *binding) {
    rp_buffer json = {.allocator = app->arena.allocator};
    for (uint32_t i = 0; i <= bound.count; i++) {
        if (i == index ? !binding : i == bound.count) {
            continue;
        }
        rp_buffer_append_text(&json, json.size ? ", " : "");
        if (i == index) {
            rp_buffer_append_text(&json, binding);
        } else {
            rp_json_put_value(&json, &bound.bindings[i]);
        }
    }
    ed_set_setting(app, "input", bound.path,
                   json.failed ? "" : ed_format(app, "[%s]", rp_buffer_text(&json)));
    rp_buffer_free(&json);
}

static double number_in(ed_app *app, const rp_json *binding, const char *key, double otherwise) {
    const rp_json *value = rp_json_find(binding, key);
    return value && value->type == RP_JSON_NUMBER
               ? strtod(ed_format(app, "%.*s", (int)value->count, value->text), NULL)
               : otherwise;
}

static void show_binding(ed_app *app, action bound, uint32_t index, float left) {
    const rp_json *binding = &bound.bindings[index];
    const char *control =
        binding->type == RP_JSON_STRING ? binding->text : rp_argument_text(binding, "control", "");
    double scale = number_in(app, binding, "scale", 1),
           dead_zone = number_in(app, binding, "dead_zone", -1);
    const char *text =
        scale == 1 ? control : ed_format(app, "%s × %s", control, ed_number_json(app, scale));
    if (index > 0) {
        ed_flow(gui_text_width(text) + 2 * gui_em());
        gui_set_cursor((rp_vec2){RP_MAX(gui_cursor().x, left), gui_cursor().y});
    }
    gui_push_id(index + 1);
    ed_chip_press press =
        ed_chip(app, text, GUI_TEXT, "Click to scale it, as by -1 for the other direction");
    if (press == ED_CHIP_DISMISSED) {
        rebind(app, bound, index, NULL);
    } else if (press == ED_CHIP_PRESSED) {
        gui_drop_popup("binding");
    }
    if (gui_begin_popup("binding", (rp_vec2){13 * gui_em(), 0})) {
        ed_label(app, GUI_TEXT, "Scale", NULL);
        if (ed_edit_number(app, "number", &scale, (ed_number){.is_costly = true},
                           ed_value_width())) {
            rebind(app, bound, index,
                   ed_format(app, "{\"control\": %s, \"scale\": %s%s%s}", ed_quote(app, control),
                             ed_number_json(app, scale), dead_zone < 0 ? "" : ", \"dead_zone\": ",
                             dead_zone < 0 ? "" : ed_number_json(app, dead_zone)));
        }
        gui_end_popup();
    }
    gui_pop_id();
}

static void show_control_picker(ed_app *app, action bound) {
    if (!ed_begin_popup_picker(app, "controls")) {
        return;
    }
    for (uint32_t control = 0; control < RP_CONTROL_COUNT; control++) {
        const char *name = rp_control_name(control);
        if (name && ed_option(app, NULL, name, NULL, false)) {
            rebind(app, bound, bound.count, ed_quote(app, name));
        }
    }
    ed_end_options(app);
    gui_end_popup();
}

static void show_action(ed_app *app, const rp_json *stated) {
    bool is_list = stated->type == RP_JSON_ARRAY;
    action bound = {ed_format(app, "actions.%s", stated->key), is_list ? stated->items : stated,
                    is_list ? stated->count : 1u};
    gui_push_id(rp_hash_text(stated->key));
    gui_begin_disabled(strchr(stated->key, '.') != NULL); // A path cannot name it.
    ed_label(app, GUI_TEXT, stated->key, NULL);
    gui_same_line(0);
    if (ed_button(app, "Bind", "+")) {
        gui_drop_popup("controls");
    }
    ed_mark(app, "bind", stated->key);
    show_control_picker(app, bound);
    app->widgets.row = stated->key;
    if (ed_row_button(app, "Remove action", "×", GUI_DIM)) {
        ed_set_setting(app, "input", bound.path, NULL);
    }
    float left = gui_cursor().x;
    for (uint32_t i = 0; i < bound.count; i++) {
        show_binding(app, bound, i, left);
    }
    gui_end_disabled();
    gui_separator();
    gui_pop_id();
}

void ed_show_input_bindings(ed_app *app) {
    const rp_json *actions = rp_json_find(app->configs.input, "actions");
    for (uint32_t i = 0; actions && actions->type == RP_JSON_OBJECT && i < actions->count; i++) {
        if (!rp_json_is_remark(actions->items[i].key)) {
            show_action(app, &actions->items[i]);
        }
    }
    ed_label(app, GUI_DIM, "New action", NULL);
    const char *name = ed_edit_text(app, "new action", "A name, and Enter", "", 1);
    if (name && (strchr(name, '.') || rp_json_find(actions, name))) {
        ed_refuse(app, "an action needs a name that no other has, with no dot in it");
    } else if (name) {
        ed_set_setting(app, "input", ed_format(app, "actions.%s", name), "[]");
    }
}

// Rows, boxes and buttons.
#include "editor/app.h"

#include <SDL_scancode.h>
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static float label_width(void) {
    return rp_floor(rp_clamp(gui_room().x * 0.35f, 4 * gui_em(), 11 * gui_em()));
}

static float row_button_width(void) {
    return rp_floor(1.25f * gui_em());
}

float ed_value_width(void) {
    return RP_MAX(gui_room().x - row_button_width(), gui_em());
}

const char *ed_unique_label(ed_app *app, const char *name) {
    return ed_format(app, "##%s %" PRIx64, name, rp_hash_text(app->widgets.row));
}

static float text_drop(void) {
    return (gui_row_height() - gui_em()) / 2;
}

void ed_label(ed_app *app, gui_color color, const char *text, const char *tip) {
    rp_vec2 at = gui_cursor();
    float width = label_width(), room = width - gui_em() / 4;
    app->widgets.row = text;
    gui_push_id(rp_hash_text(text));
    gui_hotspot("label", (rp_vec2){width, gui_row_height()});
    gui_pop_id();
    ed_mark(app, "label", text);
    if (gui_is_hovered()) {
        gui_tooltip(gui_text_width(text) <= room ? tip
                    : tip                        ? ed_format(app, "%s\n%s", text, tip)
                                                 : text);
    }
    gui_draw_text((rp_vec2){at.x, at.y + text_drop()}, color, text, room);
    gui_same_line(0);
    gui_set_width(ed_value_width());
}

void ed_fact(ed_app *app, const char *label, const char *value) {
    ed_label(app, GUI_DIM, label, NULL);
    gui_align_text();
    gui_wrapped_text(GUI_TEXT, value);
}

static void decorate_number(ed_number form) {
    gui_rect rect = gui_last_rect();
    float em = gui_em(), unit = form.unit ? gui_text_width(form.unit) : 0;
    if (form.strip) {
        gui_fill_rect((gui_rect){rect.x, rect.y + em / 5, em / 8, rect.height - em * 0.4f},
                      form.strip, 0);
    }
    if (form.unit && rect.width > 2 * unit + 4 * em && !gui_is_active()) {
        gui_draw_text((rp_vec2){rect.x + rect.width - unit - em / 3, rect.y + text_drop()},
                      GUI_FADED(GUI_DIM, 170), form.unit, 0);
    }
}

static double tidy(double value, ed_number form, bool is_dragged) {
    if (is_dragged) {
        double steps = form.step > 0 ? 1 / form.step : 100;
        // So that a step of 0.1f gives 0.3, and not its product with the float nearest to a tenth.
        value = round(round(value * steps) / steps * 1e6) / 1e6;
    }
    value = form.is_whole ? round(value) : value;
    return (form.min < form.max ? fmin(fmax(value, form.min), form.max) : value) + 0.0;
}

static const char *format_within(ed_app *app, double value, float width) {
    return gui_text_width(ed_format(app, "%.7g", value)) <= width ? "%.7g"
           : fabs(value) < 1                                      ? "%.3f"
                                                                  : "%.5g";
}

bool ed_edit_number(ed_app *app, const char *name, double *value, ed_number form, float width) {
    ed_widgets *widgets = &app->widgets;
    const char *label = ed_unique_label(app, name);
    uint32_t id = gui_id(label);
    double held = widgets->draft_id == id ? widgets->draft_number : *value;
    double speed = form.step > 0   ? form.step / 3
                   : form.is_whole ? 0.2
                                   : fmax(0.02, fabs(held) / 500);
    const char *format = form.is_whole ? "%.0f" : format_within(app, held, width - gui_em() / 2);
    bool is_entered = gui_is_typing_in(id) && gui_was_key_pressed(SDL_SCANCODE_RETURN);
    gui_set_width(width);
    bool has_changed = gui_edit_number(
        label, &held, (gui_number){speed, form.min, form.max, format, form.is_slider});
    ed_mark(app, name, widgets->row);
    decorate_number(form);
    if (has_changed || is_entered) {
        widgets->draft_id = id;
        widgets->draft_number = held;
        widgets->is_dragged = gui_is_down(GUI_LEFT) && !gui_is_typing();
    }
    if (widgets->draft_id == id && gui_was_key_pressed(SDL_SCANCODE_ESCAPE)) {
        widgets->draft_id = 0;
        app->requests.cancels_drag = true;
        gui_stop_typing();
    }
    bool is_over = !gui_is_active(), is_live = widgets->is_dragged && !form.is_costly;
    if (widgets->draft_id != id || !(is_over || (has_changed && is_live))) {
        return false;
    }
    widgets->draft_id = is_over ? 0 : id;
    double before = *value;
    *value = tidy(widgets->draft_number, form, widgets->is_dragged);
    app->requests.is_drag |= is_live;
    // What was typed counts even if it is the value shown: others of the selection may differ.
    return isfinite(*value) && !(is_over && is_live) && (*value != before || !widgets->is_dragged);
}

int ed_edit_parts(ed_app *app, float *parts, size_t count, ed_number form) {
    static const char *const names[] = {"x", "y", "z", "w"};
    static const gui_color strips[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z, GUI_AXIS_W};
    float gap = rp_floor(gui_em() / 5),
          width = rp_floor((ed_value_width() + gap) / (float)count - gap);
    int changed = -1;
    form.unit = NULL;
    for (size_t i = 0; i < RP_MIN(count, RP_COUNT(names)); i++) {
        double value = parts[i] + 0.0;
        form.strip = strips[i];
        if (i > 0) {
            gui_same_line(gap);
        }
        if (ed_edit_number(app, names[i], &value, form, width)) {
            parts[i] = (float)value;
            changed = (int)i;
        }
    }
    return changed;
}

const char *ed_edit_text(ed_app *app, const char *name, const char *hint, const char *text,
                         int lines) {
    ed_widgets *widgets = &app->widgets;
    const char *label = ed_unique_label(app, name);
    uint32_t id = gui_id(label);
    char held[ED_TEXT_SIZE];
    // A longer one would be cut by any edit.
    gui_begin_disabled(
        snprintf(held, sizeof held, "%s", widgets->draft_id == id ? widgets->draft_text : text) >=
        ED_TEXT_SIZE);
    if (gui_edit_text(label, hint, held, sizeof held, lines)) {
        widgets->draft_id = id;
        memcpy(widgets->draft_text, held, strlen(held) + 1);
    }
    gui_end_disabled();
    ed_mark(app, name, widgets->row);
    if (widgets->draft_id != id || gui_is_active()) {
        return NULL;
    }
    widgets->draft_id = 0;
    return strcmp(held, text) != 0 ? ed_format(app, "%s", held) : NULL;
}

bool ed_edit_switch(ed_app *app, bool *value) {
    bool has_changed = gui_checkbox(ed_unique_label(app, "switch"), value);
    ed_mark(app, "switch", app->widgets.row);
    return has_changed;
}

bool ed_search_box(ed_app *app, const char *hint, char *text, size_t size, float width) {
    gui_set_width(width);
    bool has_changed =
        gui_edit_text("##search", ed_format(app, ICON_SEARCH " %s", hint), text, size, 1);
    ed_mark(app, "search", hint);
    return has_changed;
}

static bool fold(ed_app *app, const char *text, bool has_ground, bool starts_open) {
    rp_vec2 at = gui_cursor();
    float width = gui_room().x;
    gui_push_id(rp_hash_text(text));
    bool is_open = gui_fold("##fold", has_ground, starts_open);
    gui_pop_id();
    ed_mark(app, "fold", text);
    gui_push_bold();
    gui_draw_text((rp_vec2){at.x + 1.6f * gui_em(), at.y + text_drop()},
                  has_ground ? GUI_TEXT : GUI_DIM, text, width - 3 * gui_em());
    gui_pop_bold();
    return is_open;
}

bool ed_section(ed_app *app, const char *text, bool starts_open) {
    gui_space((rp_vec2){0, 1});
    return fold(app, text, true, starts_open);
}

bool ed_category(ed_app *app, const char *text) {
    return fold(app, text, false, true);
}

bool ed_button(ed_app *app, const char *name, const char *icon) {
    bool is_pressed = gui_button(icon ? ed_format(app, "%s %s", icon, name) : name, (rp_vec2){0},
                                 GUI_RAISED, GUI_TEXT);
    ed_mark(app, "button", name);
    return is_pressed;
}

bool ed_main_button(ed_app *app, const char *name) {
    float width = RP_MAX(gui_text_width(name) + gui_em(), 5 * gui_em());
    bool is_pressed = gui_button(name, (rp_vec2){width, 0}, GUI_CHOSEN, GUI_TEXT);
    ed_mark(app, "button", name);
    return is_pressed;
}

static bool icon_button(ed_app *app, const char *name, const char *icon, bool is_on) {
    float row = gui_row_height();
    bool is_pressed =
        gui_button(ed_format(app, "%s###%s", icon, name),
                   (rp_vec2){rp_floor(RP_MAX(row * 1.3f, gui_text_width(icon) + row * 0.4f)), row},
                   is_on ? GUI_CHOSEN : GUI_RAISED, GUI_TEXT);
    ed_mark(app, "button", name);
    return is_pressed;
}

bool ed_icon_button(ed_app *app, const char *name, const char *icon, bool is_on) {
    bool is_pressed = icon_button(app, name, icon, is_on);
    gui_tooltip(name);
    return is_pressed;
}

bool ed_row_button(ed_app *app, const char *name, const char *icon, gui_color ink) {
    float left = gui_cursor().x, right = left + gui_room().x, width = row_button_width();
    gui_same_line(0);
    gui_set_cursor((rp_vec2){right - width, gui_cursor().y});
    bool is_pressed = gui_button(ed_format(app, "%s###%s", icon, name),
                                 (rp_vec2){width, gui_row_height()}, 0, ink);
    ed_mark(app, name, app->widgets.row);
    gui_tooltip(name);
    return is_pressed;
}

void ed_command_button(ed_app *app, ed_command command, const char *icon) {
    const char *label = ed_command_label(app, command), *keys = ed_command_keys(command);
    gui_begin_disabled(!ed_command_is_enabled(app, command));
    if (icon_button(app, label, icon, ed_command_is_on(app, command))) {
        ed_request(app, command);
    }
    gui_end_disabled();
    gui_tooltip(keys ? ed_format(app, "%s (%s)", label, keys) : label);
}

void ed_command_item(ed_app *app, ed_command command) {
    const char *label = ed_command_label(app, command);
    if (gui_menu_item(label, ed_command_keys(command), ed_command_is_on(app, command),
                      ed_command_is_enabled(app, command))) {
        ed_request(app, command);
    }
    ed_mark(app, "item", label);
}

bool ed_menu_item(ed_app *app, const char *name, bool is_checked, bool is_enabled) {
    bool is_pressed = gui_menu_item(name, NULL, is_checked, is_enabled);
    ed_mark(app, "item", name);
    return is_pressed;
}

void ed_flow(float width) {
    gui_rect last = gui_last_rect();
    float gap = rp_floor(gui_em() / 4);
    if (last.x + last.width + gap + width <= gui_cursor().x + gui_room().x) {
        gui_same_line(gap);
    }
}

ed_chip_press ed_chip(ed_app *app, const char *text, gui_color ink, const char *tip) {
    float em = gui_em(), row = gui_row_height();
    float words = RP_MIN(gui_text_width(text) + 0.6f * em, RP_MAX(gui_room().x - row, em));
    rp_vec2 at = gui_cursor();
    gui_fill_rect((gui_rect){at.x, at.y, words + row, row},
                  ink == GUI_TEXT ? GUI_RAISED : GUI_FADED(ink, 50), row / 2);
    gui_draw_text((rp_vec2){at.x + 0.55f * em, at.y + text_drop()}, ink, text, words - 0.5f * em);
    ed_chip_press press =
        gui_hotspot("chip", (rp_vec2){words, row}) ? ED_CHIP_PRESSED : ED_CHIP_UNTOUCHED;
    ed_mark(app, "chip", text);
    gui_tooltip(tip);
    gui_same_line(0);
    press = gui_hotspot("dismiss", (rp_vec2){row, row}) ? ED_CHIP_DISMISSED : press;
    ed_mark(app, "dismiss", text);
    gui_draw_text((rp_vec2){at.x + words + 0.3f * em, at.y + text_drop()},
                  gui_is_hovered() ? GUI_DANGER : GUI_DIM, "×", 0);
    return press;
}

bool ed_list_line(ed_app *app, const char *icon, const char *text, const char *detail,
                  bool is_chosen) {
    rp_vec2 at = gui_cursor();
    float em = gui_em(), width = gui_room().x, indent = icon ? 1.7f * em : 0.4f * em;
    float aside = detail ? RP_MIN(gui_text_width(detail), width * 0.55f) + em / 2 : 0;
    gui_push_id(rp_hash_pair(rp_hash_text(text), rp_hash_text(detail ? detail : "")));
    bool is_pressed = gui_list_row("##line", is_chosen, (rp_vec2){width, gui_row_height()});
    gui_pop_id();
    ed_mark(app, "line", text);
    at.y += text_drop();
    if (icon) {
        gui_draw_text((rp_vec2){at.x + 0.3f * em, at.y}, GUI_DIM, icon, 0);
    }
    gui_draw_text((rp_vec2){at.x + indent, at.y}, GUI_TEXT, text, width - indent - aside - em / 4);
    if (detail) {
        gui_draw_text((rp_vec2){at.x + width - aside, at.y}, GUI_DIM, detail, aside);
    }
    return is_pressed;
}

void ed_placeholder(const char *text) {
    rp_vec2 at = gui_cursor(), room = gui_room();
    gui_set_cursor((rp_vec2){at.x + RP_MAX(room.x - gui_text_width(text), 0) / 2,
                             at.y + rp_clamp(room.y / 2 - gui_em(), 0, 4 * gui_em())});
    gui_wrapped_text(GUI_DIM, text);
}

const char *ed_title(ed_app *app, const char *name) {
    char *title = rp_arena_text(&app->arena, name, strlen(name));
    for (char *letter = title; letter && *letter; letter++) {
        *letter = (char)(*letter == '_'    ? ' '
                         : letter == title ? toupper((unsigned char)*letter)
                                           : *letter);
    }
    return title ? title : name;
}

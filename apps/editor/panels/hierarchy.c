// The hierarchy panel. Only the rows in view are looked at.
#include "edit/outline.h"
#include "editor/panels/panels.h"
#include "editor/panels/rows.h"

#include <stdio.h>

static void show_search(ed_app *app) {
    static const char *const examples[][2] = {
        {"", "Everything"},
        {"is:pinned", "Always loaded"},
        {"is:inactive", "Switched off"},
        {"is:prefab", "Instances of prefabs"},
        {"has:light", "With a component"},
        {"tag:", "With a tag"},
        {"grid:", "On a grid"},
        {"archetype:", "Of an archetype"},
    };
    char filter[RP_FILTER_SIZE];
    snprintf(filter, sizeof filter, "%s", app->editor->filter);
    if (app->hierarchy.wants_search) {
        app->hierarchy.wants_search = false;
        gui_focus_next();
    }
    bool has_changed =
        ed_search_box(app, "Search actors", filter, sizeof filter, -(2.6f * gui_row_height() + 6));
    gui_same_line(3);
    if (ed_icon_button(app, "Filters", ICON_FILTER, filter[0] != '\0')) {
        gui_drop_popup("filters");
    }
    if (gui_begin_popup("filters", (rp_vec2){17 * gui_em(), 0})) {
        for (size_t i = 0; i < RP_COUNT(examples); i++) {
            if (ed_list_line(app, NULL, examples[i][1], examples[i][0], false)) {
                snprintf(filter, sizeof filter, "%s", examples[i][0]);
                has_changed = true;
                gui_close_popup();
            }
        }
        gui_end_popup();
    }
    if (has_changed) {
        rp_editor_set_filter(app->editor, filter);
        app->hierarchy.is_stale = app->selection.wants_reveal = true;
    }
}

static void show_add_button(ed_app *app) {
    gui_begin_disabled(!ed_is_editing(app));
    if (ed_icon_button(app, "Add actor", ICON_ADD, false)) {
        gui_drop_popup("add");
    }
    gui_end_disabled();
    if (gui_begin_popup("add", (rp_vec2){0})) {
        ed_show_add_menu(app);
        gui_end_popup();
    }
}

static void click_row(ed_app *app, size_t index) {
    size_t from;
    if (app->input.shift && ed_reveal_row(app, ed_primary(app), &from)) {
        for (size_t i = from; i != index;) {
            i += from < index ? 1 : SIZE_MAX;
            ed_select(app, ed_row_at(app, i).actor, ED_SELECT_TOO);
        }
    } else {
        ed_select(app, ed_row_at(app, index).actor,
                  app->input.control ? ED_SELECT_TOGGLE : ED_SELECT_ONLY);
    }
    app->selection.wants_reveal = false;
}

// Dragging one of the selection drags all of it.
static void reparent(ed_app *app, rp_entity parent, const char *side, rp_entity sibling) {
    rp_entity dragged = rp_actor_find_uid(ed_world(app), app->dragged_actor);
    size_t count = ed_is_selected(app, dragged) ? app->selection.uids.count : 1;
    const char *parent_json =
        rp_entity_is_null(parent) ? "null" : ed_quote(app, ed_id_of(app, parent));
    const char *place =
        side ? ed_format(app, ", \"%s\": %s", side, ed_quote(app, ed_id_of(app, sibling))) : "";
    for (size_t i = 0; i < count; i++) {
        // Each comes right next to the sibling, so those after it go last first.
        rp_entity actor =
            count > 1 ? ed_selected_at(app, side && side[0] == 'a' ? i : count - 1 - i) : dragged;
        if (!rp_entity_is_null(actor) && !rp_entity_equals(actor, sibling) &&
            !(count > 1 && ed_has_selected_ancestor(app, actor))) {
            ed_edit(app, "set_parent", "\"id\": %s, \"parent_id\": %s%s",
                    ed_quote(app, ed_id_of(app, actor)), parent_json, place);
        }
    }
    app->requests.select_afterwards =
        count > 1 ? NULL : ed_format(app, "%s", ed_id_of(app, dragged));
    app->selection.wants_reveal = true;
}

// The edges of a row stand for beside it, and its middle for inside it.
static void take_drop(ed_app *app, ed_row row, gui_rect rect, float indent) {
    gui_drop drop = gui_drop_here("actor");
    float depth = (gui_pointer().y - rect.y) / rect.height;
    const char *side = !row.node                                             ? NULL
                       : depth < 0.25f                                       ? "before"
                       : depth > 0.75f && !(row.has_children && row.is_open) ? "after"
                                                                             : NULL;
    float y = depth < 0.5f ? rect.y : rect.y + rect.height;
    if (drop == GUI_HOVERS && side) {
        gui_draw_line((rp_vec2){rect.x + indent, y}, (rp_vec2){rect.x + rect.width, y}, GUI_ACCENT,
                      2);
    } else if (drop == GUI_HOVERS) {
        gui_draw_rect(rect, GUI_ACCENT, 2, 2);
    } else if (drop == GUI_DROPPED) {
        reparent(app, side ? rp_actor_parent(ed_world(app), row.actor) : row.actor, side,
                 row.actor);
    }
}

static void draw_row(ed_app *app, ed_row row, gui_rect rect, float indent) {
    float em = gui_em(), y = rect.y + (rect.height - em) / 2;
    bool is_faint = row.is_context || !rp_actor_is_active(ed_world(app), row.actor);
    bool is_pinned = row.node && row.node->excerpt->is_pinned && app->editor->partition.is_enabled;
    gui_color ink =
        row.is_inner || (row.node && row.node->excerpt->prefab) ? GUI_RGB(0x9cc6ffu) : GUI_TEXT;
    if (row.has_children) {
        gui_draw_text((rp_vec2){rect.x + indent, y}, GUI_DIM, row.is_open ? ICON_OPEN : ICON_FOLDED,
                      0);
    }
    gui_draw_text((rp_vec2){rect.x + indent + em, y}, GUI_FADED(GUI_DIM, is_faint ? 110 : 255),
                  ed_icon_of(app, row.actor), 0);
    gui_draw_text((rp_vec2){rect.x + indent + 2.3f * em, y}, GUI_FADED(ink, is_faint ? 110 : 255),
                  ed_name_of(app, row.actor),
                  RP_MAX(rect.width - indent - (is_pinned ? 3.5f : 2.4f) * em, 1));
    // The id tells copies apart.
    const char *id = ed_id_of(app, row.actor);
    float end = indent + 2.8f * em + gui_text_width(ed_name_of(app, row.actor));
    float room = rect.width - end - (is_pinned ? 1.2f * em : 0);
    if (row.node && row.node->excerpt->name &&
        !rp_text_equals_folded(id, row.node->excerpt->name) && room > 2 * em) {
        gui_draw_text((rp_vec2){rect.x + end, y}, GUI_FADED(GUI_DIM, 150), id, room);
    }
    if (is_pinned) {
        gui_draw_text((rp_vec2){rect.x + rect.width - 1.1f * em, y}, GUI_DIM, ICON_PIN, 0);
    }
}

// Returns whether the rows have changed.
static bool show_row(ed_app *app, size_t index, gui_rect rect) {
    ed_row row = ed_row_at(app, index);
    if (rp_entity_is_null(row.actor)) {
        return false;
    }
    float indent = RP_MIN((float)row.depth * 0.85f * gui_em(), rect.width / 2),
          at = gui_pointer().x - rect.x - indent;
    bool is_selected = ed_is_selected(app, row.actor),
         is_at_arrow = row.has_children && at > -4 && at < 1.1f * gui_em();
    const char *id = ed_id_of(app, row.actor);
    gui_set_cursor((rp_vec2){rect.x, rect.y});
    gui_push_id(ed_uid_of(app, row.actor));
    bool is_clicked = gui_list_row("##row", is_selected, (rp_vec2){rect.width, rect.height});
    gui_pop_id();
    ed_mark(app, "actor", id);
    if (gui_is_hovered() && gui_was_pressed(GUI_RIGHT) && !is_selected) {
        ed_select(app, row.actor, ED_SELECT_ONLY);
    }
    if (gui_is_hovered() && gui_was_double_clicked() && !is_at_arrow && !app->input.control) {
        ed_request(app, ED_FRAME);
    }
    if (ed_is_editing(app)) {
        take_drop(app, row, rect, indent);
    }
    if (gui_drag_from("actor", ed_name_of(app, row.actor))) {
        app->dragged_actor = ed_uid_of(app, row.actor);
    }
    draw_row(app, row, rect, indent);
    if (is_clicked && is_at_arrow) {
        ed_fold_row(app, row);
    } else if (is_clicked) {
        click_row(app, index);
    }
    return is_clicked;
}

static void follow_selection(ed_app *app) {
    size_t index = 0, count = ed_count_rows(app);
    int move = app->hierarchy.move;
    if (move && count > 0) {
        bool has_row = ed_reveal_row(app, ed_primary(app), &index);
        index = !has_row   ? 0
                : move < 0 ? index - (index > 0)
                           : RP_MIN(index + 1, ed_count_rows(app) - 1);
        ed_select(app, ed_row_at(app, index).actor, ED_SELECT_ONLY);
    }
    if (app->selection.wants_reveal && ed_reveal_row(app, ed_primary(app), &index)) {
        float row = gui_row_height(), top = (float)index * row;
        gui_set_scroll(rp_clamp(gui_scroll(), top + row - gui_area().height, top));
        app->is_busy = true;
    }
    app->hierarchy.move = 0;
    app->selection.wants_reveal = false;
}

static void show_rows(ed_app *app) {
    follow_selection(app);
    rp_vec2 origin = gui_cursor();
    float row = gui_row_height(), width = gui_room().x, height = gui_area().height;
    size_t count = ed_count_rows(app), first = (size_t)(gui_scroll() / row),
           end = first + (size_t)(height / row) + 2;
    for (size_t i = first; i < RP_MIN(end, count); i++) {
        if (show_row(app, i, (gui_rect){origin.x, origin.y + (float)i * row, width, row})) {
            count = ed_count_rows(app);
        }
    }
    // What is left below the rows stands for the top level.
    gui_set_cursor((rp_vec2){origin.x, origin.y + (float)count * row});
    if (gui_hotspot("rest", (rp_vec2){width, RP_MAX(height - (float)count * row - 1, row)}) &&
        gui_was_released(GUI_LEFT)) {
        ed_select_none(app);
    }
    ed_mark(app, "hierarchy", "rest");
    if (ed_is_editing(app) && gui_drop_here("actor") == GUI_DROPPED) {
        reparent(app, (rp_entity){0}, NULL, (rp_entity){0});
    }
    if (count == 0) {
        gui_set_cursor(origin);
        ed_placeholder(app->editor->document->is_filtered ? "No actor matches." : "No actors yet.");
    }
}

void ed_show_hierarchy(ed_app *app) {
    RP_ZONE(app->services->profiler, "Hierarchy");
    show_search(app);
    gui_same_line(3);
    show_add_button(app);
    gui_begin_scroller("rows", (rp_vec2){0}, false);
    show_rows(app);
    if (gui_is_area_hovered() && gui_was_released(GUI_RIGHT)) {
        gui_open_popup("actors");
    }
    if (gui_begin_popup("actors", (rp_vec2){0})) {
        ed_show_actor_menu(app);
        gui_end_popup();
    }
    gui_end_scroller();
}

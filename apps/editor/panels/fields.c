// Which rows a type has, in what order, and what each offers besides its value.
#include "editor/panels/fields.h"

#include "base/json/edit.h"
#include "edit/operations.h"
#include "editor/playing.h"
#include "host/timeline.h"
#include "world/field.h"
#include "world/lifecycle.h"

enum {
    COMPARED_ACTORS = 50,
    SHOWN_ITEMS = 64,
};

const rp_json *ed_stated_actor(ed_app *app) {
    const char *id = ed_id_of(app, ed_primary(app));
    const rp_node *node = ed_host(app) ? NULL : rp_document_owner(app->editor->document, id);
    const rp_json *actor = node ? rp_excerpt_read(app->services, &app->arena, node->excerpt) : NULL;
    const char *inner = actor ? id + strlen(node->excerpt->id) : "";
    return inner[0] ? rp_json_follow(actor, RP_ROUTE("overrides", inner + 1)) : actor;
}

// The members that name the owner and one of its paths.
static const char *target_json(ed_app *app, const ed_owner *owner, const char *path) {
    const char *whole = ed_quote(app, ed_format(app, "%s.%s", owner->type->name, path));
    return rp_entity_is_null(owner->actor) ? ed_format(app, "\"path\": %s", whole)
                                           : ed_format(app, "\"id\": %s, \"path\": %s",
                                                       ed_selected_json(app, owner->type), whole);
}

void ed_set_value(ed_app *app, const ed_owner *owner, const char *path, const char *value) {
    if (ed_host(app)) {
        ed_call_set_field(app, ed_uid_of(app, owner->actor),
                          ed_format(app, "%s.%s", owner->type->name, path), value);
    } else {
        ed_edit(app, "set_field", "%s, \"value\": %s", target_json(app, owner, path), value);
    }
}

static bool is_mixed(const ed_app *app, const ed_owner *owner, const rp_field *field) {
    size_t count = rp_entity_is_null(owner->actor) || ed_host(app)
                       ? 0
                       : RP_MIN(app->selection.uids.count, COMPARED_ACTORS);
    for (size_t i = 0; i < count; i++) {
        rp_entity actor = ed_selected_at(app, i);
        const char *other =
            rp_entity_is_null(actor) ? NULL : rp_stored_get(ed_world(app), actor, owner->type);
        if (other && memcmp(other + field->offset, (const char *)owner->value + field->offset,
                            rp_field_size(field)) != 0) {
            return true;
        }
    }
    return false;
}

static bool is_stated(const ed_owner *owner, const rp_field *field) {
    return rp_stated_field(owner->stated, owner->type, field) ||
           (field->kind == RP_KIND_QUAT && rp_json_find(owner->stated, "rotation_euler"));
}

static bool is_locked(const ed_app *app, const ed_owner *owner, const rp_field *field) {
    return field->read_only || (ed_host(app) ? owner->type->presentation || owner->type->managed
                                             : field->transient || owner->type->runtime_only);
}

static void show_context_menu(ed_app *app, const ed_owner *owner, const char *path,
                              bool can_reset) {
    if (gui_is_hovered() && gui_was_released(GUI_RIGHT)) {
        gui_open_popup("field");
    }
    if (!gui_begin_popup("field", (rp_vec2){0})) {
        return;
    }
    const char *whole = ed_format(app, "%s.%s", owner->type->name, path);
    static const char *const watches[] = {"Go to its last change", "Plot it over time",
                                          "Go to its next change"};
    for (int direction = -1; direction <= 1; direction++) {
        if (ed_menu_item(app, watches[direction + 1], false, ed_host(app) != NULL)) {
            ed_watch(app, ed_uid_of(app, owner->actor), whole, direction);
        }
    }
    gui_separator();
    if (ed_menu_item(app, "Reset", false, can_reset)) {
        ed_edit(app, "reset_field", "%s", target_json(app, owner, path));
    }
    if (ed_menu_item(app, "Copy its path", false, true)) {
        gui_set_clipboard(whole);
    }
    gui_end_popup();
}

static void show_row_button(ed_app *app, const ed_owner *owner, const char *path, bool can_reset) {
    if (can_reset && ed_row_button(app, "Reset", ICON_RESET, GUI_FADED(GUI_DIM, 150))) {
        ed_edit(app, "reset_field", "%s", target_json(app, owner, path));
    }
    if (!ed_host(app) || owner->type->presentation) {
        return;
    }
    const char *whole = ed_format(app, "%s.%s", owner->type->name, path);
    size_t watch;
    bool is_plotted = ed_find_watch(app, ed_uid_of(app, owner->actor), whole, &watch);
    if (!ed_row_button(app, "Plot", ICON_CHART,
                       is_plotted ? GUI_ACCENT : GUI_FADED(GUI_DIM, 110))) {
        return;
    }
    if (is_plotted) {
        rp_timeline_unwatch(ed_host(app), watch);
    } else {
        ed_watch(app, ed_uid_of(app, owner->actor), whole, 0);
    }
}

static const char *tip_of(ed_app *app, const rp_field *field, bool differs) {
    const char *tip = field->doc ? field->doc : "";
    tip = field->unit ? ed_format(app, "%s%sIn %s", tip, tip[0] ? "\n" : "", field->unit) : tip;
    tip = differs
              ? ed_format(app, "%s%sThe selected actors differ in this", tip, tip[0] ? "\n" : "")
              : tip;
    return tip[0] ? tip : NULL;
}

static void show_count(ed_app *app, const ed_owner *owner, const rp_field *field, size_t count) {
    double wanted = (double)count;
    gui_begin_disabled(field->shape == RP_SHAPE_ARRAY);
    if (ed_edit_number(
            app, "count", &wanted,
            (ed_number){.max = 1e6, .is_whole = true, .is_costly = true, .unit = "items"},
            ed_value_width())) {
        ed_set_value(app, owner, ed_format(app, "%s.count", field->name),
                     ed_number_json(app, wanted));
    }
    gui_end_disabled();
}

static void show_items(ed_app *app, const ed_owner *owner, const rp_field *field, size_t count) {
    for (uint32_t i = 0; i < RP_MIN(count, SHOWN_ITEMS); i++) {
        const char *path = ed_format(app, "%s[%u]", field->name, i);
        gui_push_id(i + 1);
        ed_label(app, GUI_DIM, ed_format(app, "    %u", i), NULL);
        show_context_menu(app, owner, path, false);
        gui_begin_disabled(is_locked(app, owner, field));
        ed_show_value(app, owner, field, i, path);
        gui_end_disabled();
        show_row_button(app, owner, path, false);
        gui_pop_id();
    }
    if (count > SHOWN_ITEMS) {
        gui_text(GUI_DIM, ed_format(app, "    and %zu more", count - SHOWN_ITEMS));
    }
}

static void show_field(ed_app *app, const ed_owner *owner, const rp_field *field) {
    bool differs = is_mixed(app, owner, field), is_single = field->shape == RP_SHAPE_SINGLE;
    bool can_reset = !ed_host(app) && is_stated(owner, field) && !is_locked(app, owner, field);
    const char *label = field->label ? field->label : ed_title(app, field->name);
    const char *path =
        is_single || !ed_host(app) ? field->name : ed_format(app, "%s.count", field->name);
    size_t count;
    rp_field_items(ed_world(app), field, owner->value, &count);
    gui_push_id(rp_hash_text(field->name));
    ed_label(app,
             differs                     ? GUI_WARNING
             : can_reset || ed_host(app) ? GUI_TEXT
                                         : GUI_DIM,
             label, tip_of(app, field, differs));
    show_context_menu(app, owner, path, can_reset);
    gui_begin_disabled(is_locked(app, owner, field));
    if (is_single) {
        ed_show_value(app, owner, field, 0, field->name);
    } else {
        show_count(app, owner, field, count);
    }
    gui_end_disabled();
    show_row_button(app, owner, path, can_reset);
    if (!is_single) {
        show_items(app, owner, field, count);
    }
    gui_pop_id();
}

static int compare_fields(const void *first, const void *second) {
    const rp_field *a = *(const rp_field *const *)first, *b = *(const rp_field *const *)second;
    return a->order != b->order ? RP_COMPARE(a->order, b->order) : RP_COMPARE(a, b);
}

void ed_show_fields(ed_app *app, const ed_owner *owner) {
    const rp_type *type = owner->type;
    const rp_field **fields =
        (const rp_field **)rp_arena_zeroed(&app->arena, type->field_count + 1, sizeof *fields);
    size_t count = 0;
    for (uint32_t i = 0; fields && i < type->field_count; i++) {
        const rp_field *field = &type->fields[i];
        if (!field->hidden && (!field->transient || field->read_only || ed_host(app))) {
            fields[count++] = field;
        }
    }
    rp_sort((void *)fields, count, sizeof *fields, compare_fields);
    const char *category = "";
    bool is_open = true;
    gui_push_id(rp_hash_text(type->name));
    for (size_t i = 0; i < count; i++) {
        const char *own = fields[i]->category ? fields[i]->category : "";
        if (strcmp(own, category) != 0) {
            category = own;
            is_open = !own[0] || ed_category(app, own);
        }
        if (is_open) {
            show_field(app, owner, fields[i]);
        }
    }
    gui_pop_id();
}

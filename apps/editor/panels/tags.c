// An actor's tags, and the project's catalogue of them.
#include "editor/panels/fields.h"
#include "editor/panels/panels.h"
#include "reprise/tag.h"
#include "world/lifecycle.h"

enum {
    SHOWN_TAGS = 64
};

// Each goes beside the one before if it fits, and otherwise below the first.
static void place_chip(float left, const char *text, size_t *placed) {
    if ((*placed)++ > 0) {
        ed_flow(gui_text_width(text) + 2 * gui_em());
        gui_set_cursor((rp_vec2){RP_MAX(gui_cursor().x, left), gui_cursor().y});
    }
}

static void show_chip(ed_app *app, const char *id, float left, size_t *placed) {
    const rp_tag *tag = rp_tag_find(ed_world(app), id);
    place_chip(left, tag ? tag->label : id, placed);
    gui_push_id(rp_hash_text(id));
    if (ed_chip(app, tag ? tag->label : id, tag ? GUI_TEXT : GUI_DANGER,
                tag ? id : "The catalogue has no such tag") == ED_CHIP_DISMISSED) {
        const char *owners =
            tag ? ed_selected_json(app, NULL) : ed_quote(app, ed_id_of(app, ed_primary(app)));
        ed_edit(app, "remove_tag", "\"id\": %s, \"tag\": %s", owners, ed_quote(app, id));
    }
    gui_pop_id();
}

static void show_tag_picker(ed_app *app) {
    const rp_tag *tag;
    if (!ed_begin_popup_picker(app, "tags")) {
        return;
    }
    for (size_t i = 0; (tag = rp_tag_at(ed_world(app), i)); i++) {
        if (!rp_stored_has(ed_world(app), ed_primary(app), tag->type) &&
            ed_option(app, NULL, tag->label, strcmp(tag->label, tag->id) != 0 ? tag->id : NULL,
                      false)) {
            ed_edit(app, "add_tag", "\"id\": %s, \"tag\": %s", ed_selected_json(app, NULL),
                    ed_quote(app, tag->id));
        }
    }
    ed_end_options(app);
    gui_separator();
    if (ed_menu_item(app, "Manage tags…", false, !app->editor->is_lone)) {
        app->raises[ED_TAB_PROJECT] = app->wants_tags = true;
    }
    gui_end_popup();
}

void ed_show_actor_tags(ed_app *app) {
    const char *ids[SHOWN_TAGS];
    size_t count = rp_tag_list(ed_world(app), ed_primary(app), ids, SHOWN_TAGS), placed = 0;
    const rp_json *stated = rp_json_find(ed_stated_actor(app), "tags");
    ed_label(app, GUI_DIM, "Tags", "What code finds it by");
    float left = gui_cursor().x;
    for (size_t i = 0; i < RP_MIN(count, SHOWN_TAGS); i++) {
        show_chip(app, ids[i], left, &placed);
    }
    for (uint32_t i = 0; stated && stated->type == RP_JSON_ARRAY && i < stated->count; i++) {
        if (stated->items[i].type == RP_JSON_STRING &&
            !rp_tag_find(ed_world(app), stated->items[i].text)) {
            show_chip(app, stated->items[i].text, left, &placed);
        }
    }
    place_chip(left, "Add tag", &placed);
    if (ed_button(app, "Add tag", "+")) {
        gui_drop_popup("tags");
    }
    show_tag_picker(app);
}

static void show_tag(ed_app *app, const rp_tag *tag) {
    size_t uses = rp_stored_attachments(ed_world(app), tag->type).count;
    gui_push_id(rp_hash_text(tag->id));
    ed_label(app, GUI_TEXT, tag->id,
             "Its id, which scenes and code use. The label beside it is for people.");
    gui_set_width(ed_value_width() - 2.5f * gui_em());
    const char *label =
        ed_edit_text(app, "text", "Label", strcmp(tag->label, tag->id) != 0 ? tag->label : "", 1);
    if (label) {
        ed_edit(app, "define_tag", "\"tag\": %s, \"label\": %s", ed_quote(app, tag->id),
                ed_quote(app, label));
    }
    gui_same_line(0);
    if (gui_button(ed_format(app, "%zu###uses", uses), (rp_vec2){2.5f * gui_em(), 0}, 0,
                   uses ? GUI_ACCENT : GUI_DIM)) {
        rp_editor_set_filter(app->editor, ed_format(app, "tag:%s", tag->id));
    }
    gui_tooltip("So many actors in this scene have it. Click to list them.");
    if (ed_row_button(app, "Remove tag", "×", GUI_DIM)) {
        ed_edit(app, "delete_tag", "\"tag\": %s", ed_quote(app, tag->id));
    }
    gui_pop_id();
}

void ed_show_tag_catalogue(ed_app *app) {
    const rp_tag *tag;
    for (size_t i = 0; (tag = rp_tag_at(ed_world(app), i)); i++) {
        show_tag(app, tag);
    }
    ed_label(app, GUI_DIM, "New tag", "Letters, digits, and any of _ - . /");
    if (app->wants_tags) {
        app->wants_tags = false;
        gui_focus_next();
    }
    const char *id = ed_edit_text(app, "new tag", "An id, and Enter", "", 1);
    if (id) {
        ed_edit(app, "define_tag", "\"tag\": %s", ed_quote(app, id));
    }
}

// Widgets that choose from a list.
#include "editor/app.h"

#include <SDL_scancode.h>

enum {
    MOST_OPTIONS = 300
};

const char *ed_item_icon(int kind) {
    static const char *const icons[RP_ITEM_KIND_COUNT] = {
        [RP_ASSET_MODEL] = ICON_CUBE,      [RP_ASSET_MATERIAL] = ICON_MATERIAL,
        [RP_ASSET_TEXTURE] = ICON_PICTURE, [RP_ASSET_SOUND] = ICON_SOUND,
        [RP_ASSET_FONT] = ICON_FONT,       [RP_ASSET_GRAPH] = ICON_GRAPH,
        [RP_ASSET_SCENE] = ICON_MAP,       [RP_ITEM_PREFAB] = ICON_PREFAB,
        [RP_ITEM_RECORDING] = ICON_FILM,
    };
    return icons[kind] ? icons[kind] : ICON_EMPTY;
}

const char *ed_item_path(const char *name) {
    const char *start = RP_ADDRESS_SCHEME "./";
    return rp_text_starts_with(name, start) ? name + strlen(start) : name;
}

static void begin_options(ed_app *app) {
    ed_widgets *widgets = &app->widgets;
    float width = 17 * gui_em();
    // The list is as tall as it was a frame ago, since its options have yet to come.
    float rows = rp_clamp((float)widgets->options, 1, 12.5f);
    if (gui_is_appearing()) {
        widgets->search[0] = '\0';
        gui_focus_next();
    }
    ed_search_box(app, "Search", widgets->search, sizeof widgets->search, width);
    gui_begin_scroller("options", (rp_vec2){width, rows * gui_row_height()}, false);
    widgets->options = 0;
}

static bool begin_box(ed_app *app, const char *text) {
    gui_rect rect = {gui_cursor().x, gui_cursor().y, ed_value_width(), gui_row_height()};
    ed_mark_point(app, "choice", app->widgets.row,
                  (rp_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2});
    return gui_begin_choice(ed_unique_label(app, "choice"), text);
}

bool ed_begin_picker(ed_app *app, const char *text) {
    bool is_open = begin_box(app, text);
    if (is_open) {
        begin_options(app);
    }
    return is_open;
}

bool ed_begin_popup_picker(ed_app *app, const char *label) {
    bool is_open = gui_begin_popup(label, (rp_vec2){0});
    if (is_open) {
        begin_options(app);
    }
    return is_open;
}

// Whether more options could be of no use.
static bool picker_is_full(const ed_app *app) {
    return app->widgets.options >= MOST_OPTIONS;
}

bool ed_option(ed_app *app, const char *icon, const char *text, const char *detail,
               bool is_chosen) {
    ed_widgets *widgets = &app->widgets;
    if (picker_is_full(app) || !(rp_text_has_folded(text, widgets->search) ||
                                 (detail && rp_text_has_folded(detail, widgets->search)))) {
        return false;
    }
    bool is_first = widgets->options++ == 0 && widgets->search[0];
    bool is_picked =
        ed_list_line(app, icon, text, detail, widgets->search[0] ? is_first : is_chosen) ||
        (is_first && gui_was_key_pressed(SDL_SCANCODE_RETURN));
    if (is_picked) {
        gui_close_popup();
    }
    return is_picked;
}

void ed_end_options(ed_app *app) {
    if (app->widgets.options == 0 || picker_is_full(app)) {
        gui_align_text();
        gui_text(GUI_DIM, app->widgets.options ? "Search to see the rest" : "Nothing to choose");
    }
    gui_end_scroller();
}

bool ed_edit_choice(ed_app *app, const char *const *choices, int *index) {
    const char *shown = "";
    int before = *index;
    for (int i = 0; choices[i]; i++) {
        shown = i == before ? choices[i] : shown;
    }
    if (begin_box(app, ed_title(app, shown))) {
        for (int i = 0; choices[i]; i++) {
            if (ed_list_line(app, NULL, ed_title(app, choices[i]), NULL, i == before)) {
                *index = i;
                gui_close_popup();
            }
        }
        gui_end_popup();
    }
    return *index != before;
}

static const char *spell_bits(ed_app *app, uint32_t bits) {
    bool is_mostly_set = __builtin_popcount(bits) > 16;
    uint32_t listed = is_mostly_set ? ~bits : bits;
    const char *text = !listed ? (bits ? "All" : "None") : is_mostly_set ? "All but " : "";
    for (int bit = 0; bit < 32; bit++) {
        if (listed >> bit & 1) {
            text = ed_format(app, "%s%d%s", text, bit, listed >> bit > 1 ? ", " : "");
        }
    }
    return text;
}

bool ed_edit_bits(ed_app *app, uint32_t *bits) {
    uint32_t before = *bits;
    if (!begin_box(app, spell_bits(app, before))) {
        return false;
    }
    float row = gui_row_height();
    for (int bit = 0; bit < 32; bit++) {
        if (bit % 8) {
            gui_same_line(row / 8);
        }
        if (gui_button(ed_format(app, "%d", bit), (rp_vec2){row * 1.2f, row},
                       before >> bit & 1 ? GUI_CHOSEN : GUI_WELL, GUI_TEXT)) {
            *bits ^= 1u << bit;
        }
    }
    *bits = ed_button(app, "All", NULL) ? UINT32_MAX : *bits;
    gui_same_line(row / 8);
    *bits = ed_button(app, "None", NULL) ? 0 : *bits;
    gui_end_popup();
    return *bits != before;
}

static bool takes_drop(const char *kind) {
    gui_drop drop = gui_drop_here(kind);
    if (drop == GUI_HOVERS) {
        gui_draw_rect(gui_last_rect(), GUI_ACCENT, 3, 2);
    }
    return drop == GUI_DROPPED;
}

static bool is_asset_of(const rp_item *item, int kind) {
    return item->kind < RP_ASSET_SCENE && (item->kind == kind || kind == (int)RP_ANY_ASSET);
}

const char *ed_pick_asset(ed_app *app, int kind, const char *address) {
    const rp_items *items = &app->assets.items;
    if (!ed_begin_picker(app, address[0] ? ed_item_path(address) : "None")) {
        const rp_item *dragged =
            app->dragged_item < items->list.count ? &items->list.items[app->dragged_item] : NULL;
        return dragged && is_asset_of(dragged, kind) && takes_drop("item") ? dragged->name : NULL;
    }
    const char *picked = ed_option(app, NULL, "None", NULL, !address[0]) ? "" : NULL;
    for (size_t i = 0; i < items->list.count; i++) {
        const rp_item *item = &items->list.items[i];
        if (is_asset_of(item, kind) &&
            ed_option(app, ed_item_icon(item->kind), ed_item_path(item->name),
                      item->is_broken     ? "broken"
                      : item->is_built_in ? "built in"
                                          : NULL,
                      strcmp(item->name, address) == 0)) {
            picked = item->name;
        }
    }
    ed_end_options(app);
    gui_end_popup();
    return picked;
}

const char *ed_pick_actor(ed_app *app, const char *text) {
    if (!ed_begin_picker(app, text[0] ? text : "None")) {
        const char *id = takes_drop("actor")
                             ? ed_id_of(app, rp_actor_find_uid(ed_world(app), app->dragged_actor))
                             : "";
        return id[0] ? id : NULL;
    }
    const char *picked = ed_option(app, NULL, "None", NULL, !text[0]) ? "" : NULL;
    for (const rp_node *node = app->editor->document->first; node && !picker_is_full(app);
         node = node->next) {
        const rp_excerpt *actor = node->excerpt;
        if (ed_option(app, NULL, actor->name ? actor->name : actor->id,
                      actor->name ? actor->id : NULL, false)) {
            picked = actor->id;
        }
    }
    ed_end_options(app);
    gui_end_popup();
    return picked;
}

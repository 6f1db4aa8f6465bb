// The asset browser.
#include "base/files.h"
#include "editor/app.h"
#include "editor/panels/panels.h"

static const char *const kinds[RP_ITEM_KIND_COUNT] = {
    [RP_ASSET_MODEL] = "Models",        [RP_ASSET_MATERIAL] = "Materials",
    [RP_ASSET_TEXTURE] = "Textures",    [RP_ASSET_SOUND] = "Sounds",
    [RP_ASSET_FONT] = "Fonts",          [RP_ASSET_GRAPH] = "Graphs",
    [RP_ASSET_SCENE] = "Scenes",        [RP_ITEM_PREFAB] = "Prefabs",
    [RP_ITEM_RECORDING] = "Recordings",
};

static void show_kind(ed_app *app, const char *label, int kind) {
    ed_flow(gui_text_width(label) + gui_em());
    if (gui_button(label, (rp_vec2){0}, app->assets.kind == kind ? GUI_CHOSEN : 0,
                   app->assets.kind == kind ? GUI_TEXT : GUI_DIM)) {
        app->assets.kind = kind;
        app->assets.listed_staging = 0;
    }
    ed_mark(app, "button", label);
}

static void show_kinds(ed_app *app) {
    const rp_items *items = &app->assets.items;
    show_kind(app, "All", 0);
    for (size_t i = 0; i < items->list.count; i++) {
        int kind = items->list.items[i].kind;
        if (kinds[kind] && (i == 0 || kind != items->list.items[i - 1].kind)) {
            show_kind(app, kinds[kind], kind + 1);
        }
    }
}

static void take_input(ed_app *app, size_t index, const char *name) {
    const rp_item *item = &app->assets.items.list.items[index];
    bool opens = item->kind == RP_ASSET_SCENE || item->kind == RP_ITEM_RECORDING;
    if (gui_is_hovered()) {
        gui_tooltip(ed_format(app, "%s\n%s", item->name,
                              item->is_broken ? "It could not be imported. See the console."
                              : opens
                                  ? "Double-click to open it."
                                  : "Drag it into the viewport or onto a field, or double-click."));
    }
    if (gui_is_hovered() && gui_was_double_clicked() && (opens || ed_is_editing(app))) {
        app->requests.placed_item = index + 1;
    }
    if (gui_drag_from("item", name)) {
        app->dragged_item = index;
    }
}

static void show_tile(ed_app *app, size_t index, gui_rect tile) {
    const rp_item *item = &app->assets.items.list.items[index];
    const char *name = rp_path_name(item->name);
    float em = gui_em(), side = rp_floor(tile.height - 1.9f * em);
    gui_rect square = {rp_floor(tile.x + (tile.width - side) / 2), tile.y + 0.3f * em, side, side};
    gui_set_cursor((rp_vec2){tile.x, tile.y});
    gui_push_id(index + 1);
    gui_list_row("##tile",
                 item->kind == RP_ASSET_SCENE && strcmp(item->name, app->editor->scene) == 0,
                 (rp_vec2){tile.width, tile.height});
    gui_pop_id();
    ed_mark(app, rp_item_kind_name(item->kind), ed_item_path(item->name));
    take_input(app, index, name);
    uint32_t texture = ed_thumbnail_of(app, index);
    if (texture) {
        gui_draw_picture(square, texture, em / 4);
        gui_draw_text((rp_vec2){square.x + 2, square.y + 1}, GUI_FADED(GUI_TEXT, 150),
                      ed_item_icon(item->kind), 0);
    } else {
        gui_fill_rect(square, GUI_WELL, em / 4);
        gui_draw_large_icon((rp_vec2){square.x + side / 2, square.y + side / 2},
                            item->is_broken ? GUI_DANGER : GUI_DIM, ed_item_icon(item->kind));
    }
    name = ed_format(app, "%.*s", (int)strcspn(name + 1, ".") + 1, name);
    float width = RP_MIN(gui_text_width(name) + 1, tile.width - em / 3);
    gui_draw_text((rp_vec2){tile.x + (tile.width - width) / 2, square.y + side + 0.25f * em},
                  item->is_broken ? GUI_DANGER : GUI_TEXT, name, width);
}

// What a level is built from comes first.
static void show_tiles(ed_app *app) {
    const rp_items *items = &app->assets.items;
    rp_vec2 origin = gui_cursor(), size = {rp_floor(5.6f * gui_em()), rp_floor(6.1f * gui_em())};
    gui_rect area = gui_area();
    size_t columns = (size_t)RP_MAX(gui_room().x / size.x, 1), shown = 0, count = items->list.count;
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const rp_item *item = &items->list.items[turn % count];
        if ((item->kind == RP_ITEM_PREFAB) != (turn < count) ||
            (app->assets.kind && item->kind != app->assets.kind - 1) ||
            !rp_text_has_folded(ed_item_path(item->name), app->assets.search)) {
            continue;
        }
        size_t row = shown / columns, column = shown++ % columns;
        gui_rect tile = {origin.x + (float)column * size.x, origin.y + (float)row * size.y, size.x,
                         size.y};
        if (tile.y + size.y > area.y && tile.y < area.y + area.height) {
            show_tile(app, turn % count, tile);
        }
    }
    size_t rows = (shown + columns - 1) / columns;
    gui_set_cursor(origin);
    gui_space((rp_vec2){0, (float)rows * size.y});
    if (shown == 0) {
        ed_placeholder("Nothing matches. Files that you put in assets/ appear here.");
    }
}

void ed_show_assets(ed_app *app) {
    ed_search_box(app, "Search assets", app->assets.search, sizeof app->assets.search,
                  11 * gui_em());
    show_kinds(app);
    gui_begin_scroller("tiles", (rp_vec2){0}, false);
    show_tiles(app);
    gui_end_scroller();
}

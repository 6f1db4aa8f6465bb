// Panels and menus, in frame hooks.
#include "reprise/options_menu.h"
#include "script/api/drawing.h"

#include <math.h>

static const rp_option theme_keys[] = {
    RP_OPTION(rp_theme, font, STRING, "The address of a font asset"),
    RP_OPTION(rp_theme, text_size, F32, "24. Rows, gaps and titles are in proportion to it"),
    RP_OPTION(rp_theme, radius, F32, "Of a control's corners: 10. Below 0 they are square"),
    RP_OPTION(rp_theme, text, COLOR, ""),
    RP_OPTION(rp_theme, faint_text, COLOR, ""),
    RP_OPTION(rp_theme, accent, COLOR, "The focus ring, and whatever is filled or switched on"),
    RP_OPTION(rp_theme, panel, COLOR, "Behind the contents"),
    RP_OPTION(rp_theme, control, COLOR, "Behind a button or a row"),
    RP_OPTION(rp_theme, veil, COLOR, "Over the rest of the picture, while a menu is up"),
    RP_OPTION(rp_theme, panel_image, STRING, "A texture in place of the colour"),
    RP_OPTION(rp_theme, control_image, STRING, "Likewise"),
    RP_OPTION(rp_theme, image_border, F32, "The texels at their edges that do not stretch"),
    RP_OPTION(rp_theme, focus_sound, STRING, "The address of a sound asset"),
    RP_OPTION(rp_theme, accept_sound, STRING, "Likewise"),
};
static const rp_options theme_options = {"Theme", RP_ALL(theme_keys), false};

static const rp_option panel_keys[] = {
    RP_OPTION(rp_panel, title, STRING, ""),
    RP_PLACING(rp_panel),
    RP_OPTION(rp_panel, width, F32, "By default, what its contents need"),
    RP_OPTION(rp_panel, is_bare, BOOL, "It has no background, padding or veil"),
    RP_OWN_OPTION("theme", "Theme", ""),
};
static const rp_options panel_options = {"PanelOptions", RP_ALL(panel_keys), false};

static const rp_option label_keys[] = {
    RP_OPTION(rp_label, size, F32, "The theme's by default"),
    RP_OPTION(rp_label, color, COLOR, "Likewise"),
    RP_OPTION(rp_label, align, ENUM, "Left, centre or right", .choices = rp_lua_anchors),
    RP_OPTION(rp_label, is_faint, BOOL, "In the theme's colour for remarks"),
};
static const rp_options label_options = {"LabelOptions", RP_ALL(label_keys), false};

static const rp_option slider_keys[] = {
    RP_OPTION(rp_slider, min, F32, "With neither end it goes from 0 to 1, as a percentage"),
    RP_OPTION(rp_slider, max, F32, ""),
    RP_OPTION(rp_slider, step, F32, "A twentieth of the range by default"),
    RP_OPTION(rp_slider, unit, STRING, "Shown after the number"),
};
static const rp_options slider_options = {"SliderOptions", RP_ALL(slider_keys), false};

// The context of the frame, for the length of the enclosing block.
#define FRAME ((rp_frame_context[]){rp_lua_frame(cx)})

typedef struct container {
    const char *name;
    rp_panel panel;
    rp_theme theme;
} container;

static void begin_root(rp_frame_context *cx, const void *argument) {
    const container *root = argument;
    if (root->name) {
        rp_ui_begin_menu(cx, root->name, root->panel);
    } else {
        rp_ui_begin_panel(cx, root->panel);
    }
}

static int show_root(lua_State *L, rp_context *cx, const char *name, int options) {
    luaL_checktype(L, options + 1, LUA_TFUNCTION);
    container root = {.name = name};
    rp_lua_read_options(L, options, &panel_options, &root.panel);
    if (rp_lua_push_option(L, options, "theme")) {
        rp_lua_read_options(L, lua_gettop(L), &theme_options, &root.theme);
        root.panel.theme = &root.theme;
    }
    return rp_lua_call_scope(L, cx, options + 1, begin_root, &root, rp_ui_end);
}

static int panel(lua_State *L, rp_context *cx) {
    return show_root(L, cx, NULL, 2);
}

static int menu(lua_State *L, rp_context *cx) {
    return show_root(L, cx, rp_lua_check_text(L, 2), 3);
}

static void begin_row(rp_frame_context *cx, const void *unused) {
    (void)unused;
    rp_ui_begin_row(cx);
}

static void begin_column(rp_frame_context *cx, const void *unused) {
    (void)unused;
    rp_ui_begin_column(cx);
}

static void begin_list(rp_frame_context *cx, const void *height) {
    rp_ui_begin_list(cx, *(const float *)height);
}

static int row(lua_State *L, rp_context *cx) {
    return rp_lua_call_scope(L, cx, 2, begin_row, NULL, rp_ui_end);
}

static int column(lua_State *L, rp_context *cx) {
    return rp_lua_call_scope(L, cx, 2, begin_column, NULL, rp_ui_end);
}

static int list(lua_State *L, rp_context *cx) {
    return rp_lua_call_scope(L, cx, 3, begin_list, &(float){rp_lua_check_float(L, 2)}, rp_ui_end);
}

static int label(lua_State *L, rp_context *cx) {
    const char *words = rp_lua_check_words(L, 2);
    rp_label style = {0};
    rp_lua_read_options(L, 3, &label_options, &style);
    rp_ui_format(FRAME, style, "%s", words);
    return 0;
}

static int heading(lua_State *L, rp_context *cx) {
    rp_ui_heading(FRAME, rp_lua_check_words(L, 2));
    return 0;
}

static int progress_bar(lua_State *L, rp_context *cx) {
    const char *words = rp_lua_check_words(L, 2);
    rp_ui_progress(FRAME, words, rp_lua_check_float(L, 3));
    return 0;
}

static int picture(lua_State *L, rp_context *cx) {
    rp_ui_image(FRAME, rp_lua_check_image(L, 2));
    return 0;
}

static int space(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, RP_COST_OF_A_SHAPE);
    rp_ui_space(FRAME, lua_isnoneornil(L, 2) ? 0 : rp_lua_check_float(L, 2));
    return 0;
}

static int button(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_ui_button(FRAME, rp_lua_check_words(L, 2)));
}

static int toggle(lua_State *L, rp_context *cx) {
    const char *words = rp_lua_check_words(L, 2);
    bool value = rp_lua_check_bool(L, 3), is_changed = rp_ui_toggle(FRAME, words, &value);
    lua_pushboolean(L, value);
    return 1 + rp_lua_give_bool(L, is_changed);
}

static int slider(lua_State *L, rp_context *cx) {
    const char *words = rp_lua_check_words(L, 2);
    float value = rp_lua_check_float(L, 3);
    rp_slider range = {0};
    rp_lua_read_options(L, 4, &slider_options, &range);
    bool is_changed = rp_ui_slider(FRAME, words, &value, range);
    lua_Integer whole;
    if (!is_changed) {
        lua_pushvalue(L, 3);
    } else if (lua_isinteger(L, 3) && value == floorf(value) &&
               lua_numbertointeger(value, &whole)) {
        lua_pushinteger(L, whole);
    } else {
        lua_pushnumber(L, value);
    }
    return 1 + rp_lua_give_bool(L, is_changed);
}

// The value is one of the names, as an enum field's is, or its position.
static int choice(lua_State *L, rp_context *cx) {
    const char *words = rp_lua_check_words(L, 2);
    const char *chosen = lua_type(L, 3) == LUA_TSTRING ? lua_tostring(L, 3) : NULL;
    lua_Integer position = chosen ? 0 : luaL_checkinteger(L, 3);
    lua_settop(L, 4);
    lua_Integer count = rp_lua_push_names(L, "names");
    const char **names = rp_lua_push_memory(L, (size_t)count + 1, sizeof *names);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, 5, i);
        names[i - 1] = rp_lua_check_words(L, -1);
        position = chosen && strcmp(chosen, names[i - 1]) == 0 ? i : position;
        lua_pop(L, 1);
    }
    int32_t index = position >= 1 && position <= count ? (int32_t)position - 1 : -1;
    bool is_changed = rp_ui_choice(FRAME, words, &index, names);
    if (!is_changed) {
        lua_pushvalue(L, 3);
    } else if (chosen) {
        lua_pushstring(L, names[index]);
    } else {
        lua_pushinteger(L, index + 1);
    }
    return 1 + rp_lua_give_bool(L, is_changed);
}

static int enable_controls(lua_State *L, rp_context *cx) {
    rp_ui_set_enabled(FRAME, rp_lua_check_bool(L, 2));
    return 0;
}

static int prefer_next(lua_State *L, rp_context *cx) {
    (void)L;
    rp_ui_prefer_next(FRAME);
    return 0;
}

static int back(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_ui_back(FRAME));
}

static int open_menu(lua_State *L, rp_context *cx) {
    rp_ui_open(FRAME, rp_lua_check_words(L, 2));
    return 0;
}

static int close_menu(lua_State *L, rp_context *cx) {
    rp_ui_close(FRAME, rp_lua_check_words(L, 2));
    return 0;
}

static int is_menu_open(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_ui_is_open(FRAME, rp_lua_check_words(L, 2)));
}

static int options_menu(lua_State *L, rp_context *cx) {
    rp_theme theme = {0};
    rp_lua_read_options(L, 2, &theme_options, &theme);
    rp_lua_charge(L, (size_t)100 * RP_COST_OF_A_SHAPE);
    return rp_lua_give_bool(L, rp_ui_options(FRAME, &theme));
}

static int settings_controls(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, (size_t)100 * RP_COST_OF_A_SHAPE);
    rp_ui_settings(FRAME);
    return 0;
}

static int call_tool(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_words(L, 2);
    rp_ui_call_json(FRAME, name, lua_isnoneornil(L, 3) ? NULL : rp_lua_push_json(L, 3));
    return 0;
}

static int set_action(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_words(L, 2);
    rp_ui_set_action(FRAME, name, rp_lua_check_float(L, 3));
    return 0;
}

static int tap_action(lua_State *L, rp_context *cx) {
    rp_ui_tap_action(FRAME, rp_lua_check_words(L, 2));
    return 0;
}

static const rp_binding bindings[] = {
    {"panel", panel, RP_USE_FRAME, "options: PanelOptions, contents: function", "",
     "rp_ui_begin_panel rp_ui_end",
     "A part of the HUD, with the widgets that `contents` adds. The mouse works its controls."},
    {"menu", menu, RP_USE_FRAME, "name: string, options: PanelOptions, contents: function", "",
     "rp_ui_begin_menu",
     "A menu. The last one of a frame has the keys, the gamepad and the mouse."},
    {"row", row, RP_USE_FRAME, "contents: function", "", "rp_ui_begin_row",
     "Puts widgets side by side."},
    {"column", column, RP_USE_FRAME, "contents: function", "", "rp_ui_begin_column",
     "Puts widgets under each other, inside a row."},
    {"list", list, RP_USE_FRAME, "height: number, contents: function", "", "rp_ui_begin_list",
     "A column that scrolls when it is higher than `height`, unless that is 0, or than the "
     "picture."},
    {"label", label, RP_USE_FRAME, "text: string|number, options?: LabelOptions", "",
     "rp_ui_label rp_ui_format", "Text, which wraps."},
    {"heading", heading, RP_USE_FRAME, "text: string", "", "rp_ui_heading",
     "The name of a group of controls."},
    {"progress_bar", progress_bar, RP_USE_FRAME, "label: string, fraction: number", "",
     "rp_ui_progress", "A bar, filled from 0 to 1."},
    {"picture", picture, RP_USE_FRAME, "options: ImageOptions", "", "rp_ui_image",
     "An image that the layout places."},
    {"space", space, RP_USE_FRAME, "size?: number", "", "rp_ui_space",
     "A gap. With no size, it takes all that is spare in a row."},
    {"button", button, RP_USE_FRAME, "label: string", "boolean", "rp_ui_button",
     "True in the frame in which it is pressed."},
    {"toggle", toggle, RP_USE_FRAME, "label: string, value: boolean", "boolean, boolean",
     "rp_ui_toggle", "Gives the value, and whether the player has just changed it."},
    {"slider", slider, RP_USE_FRAME, "label: string, value: number, options?: SliderOptions",
     "number, boolean", "rp_ui_slider",
     "Likewise. An integer stays one while the steps are whole."},
    {"choice", choice, RP_USE_FRAME, "label: string, value: string|integer, names: string[]",
     "any, boolean", "rp_ui_choice", "Likewise. The value is one of the names, or its position."},
    {"enable_controls", enable_controls, RP_USE_FRAME, "is_enabled: boolean", "",
     "rp_ui_set_enabled", "With false, greys out the controls that follow in this container."},
    {"prefer_next", prefer_next, RP_USE_FRAME, "", "", "rp_ui_prefer_next",
     "Has the next control start with the focus."},
    {"back", back, RP_USE_FRAME, "", "boolean", "rp_ui_back",
     "Takes a press of back: inside the menu that has the focus, or outside when none has."},
    {"open_menu", open_menu, RP_USE_FRAME, "name: string", "", "rp_ui_open",
     "Has `is_menu_open` true from the next frame on."},
    {"close_menu", close_menu, RP_USE_FRAME, "name: string", "", "rp_ui_close",
     "Has it false again."},
    {"is_menu_open", is_menu_open, RP_USE_FRAME, "name: string", "boolean", "rp_ui_is_open",
     "Whether the game has opened this name, and not closed it."},
    {"options_menu", options_menu, RP_USE_FRAME, "theme?: Theme", "boolean", "rp_ui_options",
     "Shows the ready-made menu of settings while \"options\" is open, and says whether it did."},
    {"settings_controls", settings_controls, RP_USE_FRAME, "", "", "rp_ui_settings",
     "Only that menu's headings and controls."},
    {"call_tool", call_tool, RP_USE_FRAME, "name: string, arguments?: table", "",
     "rp_ui_call rp_ui_call_json", "Calls a tool after this frame, through the journal."},
    {"set_action", set_action, RP_USE_FRAME, "action: string, value: number", "",
     "rp_ui_set_action",
     "Gives an action a value, through the journal. It holds until it is changed."},
    {"tap_action", tap_action, RP_USE_FRAME, "action: string", "", "rp_ui_tap_action",
     "Presses and releases an action, for the next tick."},
};
const rp_topic rp_ui_topic = {
    "Menus", RP_ALL(bindings), {&panel_options, &label_options, &slider_options, &theme_options}};

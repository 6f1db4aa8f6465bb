// Panels and menus, for frame hooks. A hook says each frame what there is, and the kit lays it out,
// draws it, and keeps track of the focus.
//
//     rp_ui_begin_menu(cx, "shop", (rp_panel){.title = "Shop"});
//     if (rp_ui_button(cx, "Buy a potion")) {
//         RP_UI_CALL(cx, buy, .price = 10); // A tool, so it goes through the journal.
//     }
//     if (rp_ui_button(cx, "Leave") || rp_ui_back(cx)) {
//         rp_ui_close(cx, "shop");
//     }
//     rp_ui_end(cx);
//
// Lengths are in the canvas's units. All text is copied. Where no host runs the game, nothing is
// drawn and nothing is pressed.
#pragma once

#include "reprise/canvas.h"
#include "reprise/spring.h"
#include "reprise/tool.h"

/// Whatever is left out comes from the default theme.
typedef struct rp_theme {
    const char *font;
    float text_size; ///< 24. Rows, gaps and titles are in proportion to it.
    float radius;    ///< Of a control's corners: 10. Below 0 they are square.
    rp_color text, faint_text;
    rp_color accent;  ///< The focus ring, and whatever is filled or switched on.
    rp_color panel;   ///< Behind the contents.
    rp_color control; ///< Behind a button or a row.
    rp_color veil;    ///< Over the rest of the picture, while a menu is up.
    /// Textures to draw in place of the two colours, in nine slices with edges of `image_border`
    /// texels.
    const char *panel_image, *control_image;
    float image_border;
    const char *focus_sound, *accept_sound;
} rp_theme;

/// Every member may be left out.
typedef struct rp_panel {
    const char *title;
    rp_anchor anchor; ///< By default the centre for a menu, and the top left for a panel.
    rp_vec2 offset;
    rp_anchor align; ///< Its own point that goes there: the same as `anchor` by default.
    float width;     ///< By default, what its contents need. It shrinks to fit a narrow picture.
    bool is_bare;    ///< It has no background, padding or veil.
    const rp_theme *theme;
} rp_panel;

// Containers. Each lasts until its rp_ui_end, and holds a column unless it is a row.

/// A part of the HUD. The mouse works its controls, and the game keeps the keys.
RP_API void rp_ui_begin_panel(rp_frame_context *cx, rp_panel panel);

/// A menu lies over all of the HUD. The last one of a frame has the focus: keys, gamepad and mouse
/// work it, and nothing under it. `name` tells it from other menus.
RP_API void rp_ui_begin_menu(rp_frame_context *cx, const char *name, rp_panel panel);

/// These go inside a panel or a menu, as all widgets do.
RP_API void rp_ui_begin_row(rp_frame_context *cx);
RP_API void rp_ui_begin_column(rp_frame_context *cx);

/// A column that scrolls when it is higher than `height`, or than the picture has room for. With a
/// height of 0, only the picture limits it.
RP_API void rp_ui_begin_list(rp_frame_context *cx, float height);

RP_API void rp_ui_end(rp_frame_context *cx);

// Widgets that only show something.

/// Every member may be left out.
typedef struct rp_label {
    float size;      ///< The theme's by default.
    rp_color color;  ///< Likewise.
    rp_anchor align; ///< Left, centre or right.
    bool is_faint;   ///< In the theme's colour for remarks.
} rp_label;

/// Text, which wraps.
RP_API void rp_ui_label(rp_frame_context *cx, const char *text);
RP_API void rp_ui_format(rp_frame_context *cx, rp_label style, const char *format, ...)
    RP_PRINTF(3, 4);

/// The name of a group of controls, with a rule.
RP_API void rp_ui_heading(rp_frame_context *cx, const char *text);

/// A bar, filled from 0 to 1. `label` may be null.
RP_API void rp_ui_progress(rp_frame_context *cx, const char *label, float fraction);

/// The layout places it, so its anchor and offset are not used.
RP_API void rp_ui_image(rp_frame_context *cx, rp_image image);

/// A gap. One of 0 in a row takes all that is spare.
RP_API void rp_ui_space(rp_frame_context *cx, float size);

// Controls. Each is true in the frame in which the player presses it or changes its value.

RP_API bool rp_ui_button(rp_frame_context *cx, const char *label);
RP_API bool rp_ui_toggle(rp_frame_context *cx, const char *label, bool *value);

/// With `min` and `max` left out it goes from 0 to 1, and shows a percentage.
typedef struct rp_slider {
    float min, max;
    float step;       ///< Values are whole steps from `min`. By default there are 20.
    const char *unit; ///< Shown after the number.
} rp_slider;

RP_API bool rp_ui_slider(rp_frame_context *cx, const char *label, float *value, rp_slider range);

/// Steps through `names`, which end with a null.
RP_API bool rp_ui_choice(rp_frame_context *cx, const char *label, int32_t *index,
                         const char *const *names);

/// Greys out the controls that follow in this container, or stops doing so.
RP_API void rp_ui_set_enabled(rp_frame_context *cx, bool is_enabled);

/// Has the next control start with the focus, in place of the menu's first.
RP_API void rp_ui_prefer_next(rp_frame_context *cx);

/// Takes a press of back, which is Escape or the gamepad's east button. Inside a menu it is true
/// only if that menu has the focus, and outside only if none has. One call gets each press.
RP_API bool rp_ui_back(rp_frame_context *cx);

// A set of names, to remember which menus are open with no state of the game's own. A change shows
// from the next frame on, so one menu gives way to another with no gap. A restart closes all.

RP_API void rp_ui_open(rp_frame_context *cx, const char *name);
RP_API void rp_ui_close(rp_frame_context *cx, const char *name);
RP_API bool rp_ui_is_open(const rp_frame_context *cx, const char *name);

// Changing the simulation. These take effect after the frame, in order, through the journal: so
// recordings have them, and replay with no window. During a replay they are dropped.

/// Calls a tool that RP_TOOL declared in this file, as in `RP_UI_CALL(cx, heal, .amount = 5)`. As
/// in any initialiser, arguments that are left out are zero.
#define RP_UI_CALL(cx, T, ...) rp_ui_call(cx, T##_tool.name, &(T##_arguments){__VA_ARGS__})

/// `arguments` is the tool's struct, or null for its defaults.
RP_API void rp_ui_call(rp_frame_context *cx, const char *tool, const void *arguments);

/// The same with a JSON object, which suits text arguments, and tools of Lua or of the engine.
RP_API void rp_ui_call_json(rp_frame_context *cx, const char *tool, const char *arguments);

/// Gives an action a value, which holds until it is changed.
RP_API void rp_ui_set_action(rp_frame_context *cx, const char *action, float value);

/// Presses and releases an action, for the next tick.
RP_API void rp_ui_tap_action(rp_frame_context *cx, const char *action);

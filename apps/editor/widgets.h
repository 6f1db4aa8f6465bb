// The widgets that panels are made of. A `name` is never a user's text, and also names the widget
// in the trace. Those that edit return whether there is a new value to take.
#pragma once

#include "editor/commands.h"
#include "editor/gui/gui.h"

enum {
    ED_TEXT_SIZE = 4096
};

typedef struct ed_widgets {
    /// What is being typed or dragged, until it is taken.
    uint32_t draft_id;
    double draft_number;
    bool is_dragged;
    char draft_text[ED_TEXT_SIZE];

    const char *row; ///< What the last label said.
    char search[128];
    size_t options; ///< That the open picker has shown.
} ed_widgets;

typedef struct ed_number {
    double min, max;
    double step; ///< Dragging gives multiples of it. 0 is a hundredth.
    bool is_whole, is_slider;
    bool is_costly; ///< So a drag gives only its last value.
    const char *unit;
    gui_color strip; ///< At its left edge, unless 0.
} ed_number;

bool ed_edit_number(ed_app *app, const char *name, double *value, ed_number form, float width);

/// Side by side, in the colours of the axes. Returns which has changed, or -1.
int ed_edit_parts(ed_app *app, float *parts, size_t count, ed_number form);

/// Returns the new text once typing has ended, and otherwise null. It lasts for the frame.
const char *ed_edit_text(ed_app *app, const char *name, const char *hint, const char *text,
                         int lines);
bool ed_edit_switch(ed_app *app, bool *value);

/// Its text changes with every key.
bool ed_search_box(ed_app *app, const char *hint, char *text, size_t size, float width);

/// Starts a row with a label, which is the last widget afterwards. The next gets ed_value_width.
void ed_label(ed_app *app, gui_color color, const char *text, const char *tip);
float ed_value_width(void);

/// For a widget of the present row, with nothing to show.
const char *ed_unique_label(ed_app *app, const char *name);

/// A whole row that only shows a value.
void ed_fact(ed_app *app, const char *label, const char *value);

/// Both return whether what follows is unfolded.
bool ed_section(ed_app *app, const char *text, bool starts_open);
bool ed_category(ed_app *app, const char *text);

bool ed_button(ed_app *app, const char *name, const char *icon);
bool ed_main_button(ed_app *app, const char *name);
bool ed_icon_button(ed_app *app, const char *name, const char *icon, bool is_on);

/// A faint one at the right edge of the present row.
bool ed_row_button(ed_app *app, const char *name, const char *icon, gui_color ink);

/// These request their command.
void ed_command_button(ed_app *app, ed_command command, const char *icon);
void ed_command_item(ed_app *app, ed_command command);
bool ed_menu_item(ed_app *app, const char *name, bool is_checked, bool is_enabled);

/// Puts the next widget beside the last if it has room there.
void ed_flow(float width);

typedef enum ed_chip_press {
    ED_CHIP_UNTOUCHED,
    ED_CHIP_PRESSED,
    ED_CHIP_DISMISSED,
} ed_chip_press;

ed_chip_press ed_chip(ed_app *app, const char *text, gui_color ink, const char *tip);

/// A line of a list. `icon` and `detail` may be null.
bool ed_list_line(ed_app *app, const char *icon, const char *text, const char *detail,
                  bool is_chosen);

/// Text in the middle of an empty panel.
void ed_placeholder(const char *text);

/// "max_speed" gives "Max speed".
const char *ed_title(ed_app *app, const char *name);

// A picker is a popup of options with a search box. pickers.c

/// It opens from a box that shows `text`.
bool ed_begin_picker(ed_app *app, const char *text);

/// It opens from gui_open_popup.
bool ed_begin_popup_picker(ed_app *app, const char *label);

/// Shows one if the search finds it, and returns whether it has been picked.
bool ed_option(ed_app *app, const char *icon, const char *text, const char *detail, bool is_chosen);

/// Ends the list. gui_end_popup must follow.
void ed_end_options(ed_app *app);

/// One of a few `choices`, which end in null.
bool ed_edit_choice(ed_app *app, const char *const *choices, int *index);
bool ed_edit_bits(ed_app *app, uint32_t *bits);

/// These return an address or an id, which is empty for none, or null if nothing was picked.
const char *ed_pick_asset(ed_app *app, int kind, const char *address);
const char *ed_pick_actor(ed_app *app, const char *text);

const char *ed_item_icon(int kind);

/// Without the start that all addresses share.
const char *ed_item_path(const char *name);

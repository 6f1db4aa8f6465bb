// Dear ImGui for C: as much of it as the editor uses, and no logic.
//
// A `label` is also a widget's id, and what follows ## in it is not shown, so it is never a user's
// text. A `text` is shown as it is. A size of 0 is the natural one, and one below 0 leaves so much.
#pragma once

#include "editor/gui/theme.h"
#include "reprise/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gui_rect {
    float x, y, width, height;
} gui_rect;

static inline bool gui_rect_holds(gui_rect rect, rp_vec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width &&
           point.y < rect.y + rect.height;
}

typedef enum gui_button_index {
    GUI_LEFT,
    GUI_RIGHT,
    GUI_MIDDLE,
} gui_button_index;

// context.cpp. A process has one context at a time.

/// The devices as of the events that a frame has had, which may be fewer than have come.
typedef struct gui_input {
    rp_vec2 size, pointer;
    float seconds;
    float density; ///< Pixels to a point of the screen.
    bool buttons[3], control, shift, alt;
} gui_input;

union SDL_Event;
struct SDL_Window;

/// With a null window nothing is ever drawn. Otherwise its OpenGL context must be current.
void gui_create(struct SDL_Window *window, float zoom);
void gui_destroy(void);
void gui_take_event(const union SDL_Event *event);
void gui_begin_frame(const gui_input *input);
void gui_end_frame(void);
void gui_render(void);

/// The height of the text, and that of a row of widgets.
float gui_em(void);
float gui_row_height(void);

rp_vec2 gui_pointer(void);
rp_vec2 gui_pointer_motion(void);
float gui_wheel(void);
bool gui_is_down(gui_button_index button);
bool gui_was_pressed(gui_button_index button);
bool gui_was_released(gui_button_index button);
bool gui_was_double_clicked(void);
/// Whether it has moved far enough since the press for that to be no click.
bool gui_has_dragged(gui_button_index button);
bool gui_is_key_down(int scancode);
bool gui_was_key_pressed(int scancode);
bool gui_is_typing(void);
bool gui_is_typing_in(uint32_t id);
bool gui_is_any_active(void);
bool gui_has_popup(void);
void gui_stop_typing(void);
void gui_use_resize_cursor(bool is_across);
const char *gui_clipboard(void);
void gui_set_clipboard(const char *text);

// layout.cpp. Each "begin" that returns a bool needs its "end" only if that is true.

typedef enum gui_panel_style {
    GUI_PANEL_PLAIN,
    GUI_PANEL_BAR,  ///< With little margin, and dark.
    GUI_PANEL_BARE, ///< With no margin and no ground.
} gui_panel_style;

/// A panel may be begun again in a frame, to add to it.
void gui_begin_panel(const char *label, gui_rect rect, gui_panel_style style);
void gui_end_panel(void);
void gui_begin_scroller(const char *label, rp_vec2 size, bool is_well);
void gui_end_scroller(void);
bool gui_is_area_hovered(void);
/// Whether a point is in the part of the present panel that is not scrolled away.
bool gui_shows_point(rp_vec2 point);
float gui_scroll(void);
float gui_scroll_limit(void);
void gui_set_scroll(float scroll);
gui_rect gui_area(void);

bool gui_begin_tabs(const char *label);
void gui_end_tabs(void);
bool gui_begin_tab(const char *label, bool comes_forward);
void gui_end_tab(void);

bool gui_begin_menu_bar(void);
void gui_end_menu_bar(void);
bool gui_begin_menu(const char *label, bool is_enabled);
void gui_end_menu(void);
bool gui_menu_item(const char *label, const char *keys, bool is_checked, bool is_enabled);

/// At the pointer, or under the last widget.
void gui_open_popup(const char *label);
void gui_drop_popup(const char *label);
bool gui_begin_popup(const char *label, rp_vec2 size);
/// In the middle of the window, which it blocks.
bool gui_begin_dialog(const char *label, rp_vec2 size);
void gui_close_popup(void);
void gui_end_popup(void);
bool gui_is_appearing(void);

void gui_push_id(uint64_t id);
void gui_pop_id(void);
uint32_t gui_id(const char *label);
void gui_begin_disabled(bool is_disabled);
void gui_end_disabled(void);

/// Where the next widget goes, on the screen, and how much room is left from there.
rp_vec2 gui_cursor(void);
void gui_set_cursor(rp_vec2 at);
rp_vec2 gui_room(void);
void gui_same_line(float gap);
void gui_set_width(float width);
void gui_space(rp_vec2 size);
void gui_separator(void);

// widgets.cpp. Those that edit return whether the value has changed.

void gui_text(gui_color color, const char *text);
void gui_wrapped_text(gui_color color, const char *text);
/// Lowers the text on this line to where that of widgets is.
void gui_align_text(void);
void gui_push_bold(void);
void gui_pop_bold(void);
float gui_text_width(const char *text);

/// A `fill` of 0 shows none until it is pointed at.
bool gui_button(const char *label, rp_vec2 size, gui_color fill, gui_color ink);
/// Shows nothing, and takes every button of the mouse.
bool gui_hotspot(const char *label, rp_vec2 size);
/// A line of a list, with nothing on it. Widgets may be put over it.
bool gui_list_row(const char *label, bool is_chosen, rp_vec2 size);
bool gui_checkbox(const char *label, bool *value);
/// Shows nothing but its arrow and its ground, and returns whether it is open.
bool gui_fold(const char *label, bool has_ground, bool starts_open);
void gui_unfold_next(void);

typedef struct gui_number {
    double speed, min, max; ///< With equal ends there is no limit.
    const char *format;     ///< For one double.
    bool is_slider;
} gui_number;

bool gui_edit_number(const char *label, double *value, gui_number form);
bool gui_edit_color(const char *label, float parts[4], bool may_exceed_one);
bool gui_edit_text(const char *label, const char *hint, char *text, size_t size, int lines);
void gui_focus_next(void);
/// Begins a popup, as gui_begin_popup does, while its box is open.
bool gui_begin_choice(const char *label, const char *text);
void gui_progress(float fraction, rp_vec2 size);

// Of the widget that came last.
gui_rect gui_last_rect(void);
bool gui_is_hovered(void);
bool gui_is_active(void);
/// After the pointer has rested there for a moment. Null shows none.
void gui_tooltip(const char *text);
/// Returns whether it is being dragged, with `text` at the pointer.
bool gui_drag_from(const char *kind, const char *text);

typedef enum gui_drop {
    GUI_NO_DROP,
    GUI_HOVERS,
    GUI_DROPPED,
} gui_drop;

gui_drop gui_drop_here(const char *kind);

// drawing.cpp. All is in the present panel, and in coordinates of the screen.

void gui_draw_line(rp_vec2 from, rp_vec2 to, gui_color color, float width);
void gui_draw_path(const rp_vec2 *points, size_t count, gui_color color, float width);
void gui_fill_convex(const rp_vec2 *points, size_t count, gui_color color);
void gui_draw_rect(gui_rect rect, gui_color color, float rounding, float width);
void gui_fill_rect(gui_rect rect, gui_color color, float rounding);
void gui_fill_circle(rp_vec2 centre, float radius, gui_color color);
/// Whatever is past `width` is cut off, unless that is 0.
void gui_draw_text(rp_vec2 at, gui_color color, const char *text, float width);
/// Its rows go from the bottom, as OpenGL draws them.
void gui_draw_picture(gui_rect rect, uint32_t texture, float rounding);
void gui_draw_large_icon(rp_vec2 centre, gui_color color, const char *icon);

#ifdef __cplusplus
}
#endif

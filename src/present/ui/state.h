// What the files of the menu kit share.
//
// Hooks describe a tree of nodes. When a panel ends, it is laid out and drawn at once, so no frame
// shows a stale layout. Input is matched against the tree of the frame before, which is what the
// player saw, and gives each frame at most one command for one control.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/map.h"
#include "present/canvas.h"
#include "present/ui/input.h"

enum {
    RP_UI_REMEMBERED_MENUS = 8,
    RP_UI_WAITING_KEYS = 16,
    RP_UI_DEEPEST = 32,
    RP_UI_MOST_NAMES = 256,
    RP_UI_MOST_NODES = 1 << 16,
};

/// The containers come first, and the controls last.
typedef enum rp_node_kind {
    RP_NODE_PANEL,
    RP_NODE_MENU,
    RP_NODE_ROW,
    RP_NODE_COLUMN,
    RP_NODE_LIST,
    RP_NODE_LABEL,
    RP_NODE_HEADING,
    RP_NODE_PROGRESS,
    RP_NODE_IMAGE,
    RP_NODE_SPACE,
    RP_NODE_BUTTON,
    RP_NODE_TOGGLE,
    RP_NODE_SLIDER,
    RP_NODE_CHOICE,
} rp_node_kind;

typedef struct rp_box {
    float x, y, width, height;
} rp_box;

/// What a node takes over from the one with its id in the frame before.
typedef struct rp_node_motion {
    rp_spring glow;  ///< Of the focus; of a menu, how far it has appeared.
    rp_spring value; ///< A knob's place, or a list's scroll.
    float scroll;    ///< Where a list is going.
} rp_node_motion;

typedef struct rp_ui_node rp_ui_node;
struct rp_ui_node {
    rp_node_kind kind;
    uint64_t id;
    rp_ui_node *root, *parent, *first, *last, *next; ///< A root has no parent.
    uint32_t namesakes;    ///< How many later nodes would have had its id.
    const rp_theme *theme; ///< Complete.
    const char *text, *value_text;
    float value; ///< From 0 to 1.
    bool is_disabled, is_preferred, is_new;
    bool is_hidden; ///< A root that has faded out, which the pointer passes through.
    rp_node_motion motion;
    union {
        rp_panel panel;
        rp_label label;
        rp_image image;
        float size; ///< A space's, or the most that a list may take.
    };

    // The layout. A root is laid out in units of its own, which its `scale` turns into the
    // canvas's.
    rp_box box;
    rp_vec2 rows; ///< The top and bottom of what the lists around it show.
    float natural_width;
    float text_width;
    float value_width;              ///< Of a choice's longest name.
    float label_width, field_width; ///< The most that a column's bars, sliders and choices need.
    float full_height;              ///< If no list scrolled.
    float full_y;                   ///< Likewise. The focus moves by this.
    float inner_height;             ///< Of a list's contents.
    float scale;
};

typedef struct rp_node_tree {
    rp_arena arena;
    RP_ARRAY(rp_ui_node *) nodes; ///< In the order of their making.
    rp_map by_id;
    rp_ui_node *menu; ///< The one that has the focus. May be null.
} rp_node_tree;

/// What the player does to a control in this frame.
typedef struct rp_ui_command {
    uint64_t id;
    bool is_press;
    int steps; ///< To the right.
    bool is_drag;
    float fraction; ///< Where it is dragged to.
} rp_ui_command;

typedef struct rp_ui_focus {
    uint64_t menu, id;
    size_t place; ///< Among the menu's controls, for when this one goes.
    bool has_been_on_top;
} rp_ui_focus;

typedef struct rp_ui_devices {
    bool is_held[RP_UI_KEY_COUNT];
    rp_ui_key waiting[RP_UI_WAITING_KEYS];
    size_t waiting_count;
    rp_ui_key repeating;
    float until_repeat; ///< In seconds. 0 if no key repeats.
    bool has_pointer, has_moved;
    rp_vec2 pointer, pressed_at; ///< In pixels.
    bool is_button_held, was_pressed;
    float wheel;
} rp_ui_devices;

typedef struct rp_ui_name {
    uint64_t hash;
    bool is_open, will_be_open;
} rp_ui_name;

struct rp_ui {
    const rp_services *services;
    rp_sim *sim;
    float seconds;
    bool has_reduced_motion, failed, has_warned;
    rp_node_tree trees[2], *now, *before;
    float pixels_per_unit;

    struct {
        rp_ui_node *node;
        bool is_disabled;
    } open[RP_UI_DEEPEST];
    size_t depth; ///< Containers that could not be made count too.
    bool prefers_next;
    RP_ARRAY(rp_ui_name) names;

    rp_ui_devices devices;
    rp_ui_command command;
    bool is_back_pressed, has_focus_moved, must_reveal_focus;
    uint64_t hovered, grabbed;
    float grip;                                  ///< Where a scroll bar's thumb is held.
    rp_ui_focus focuses[RP_UI_REMEMBERED_MENUS]; ///< The latest menu's is first.
    float seconds_without_menu;
    rp_spring veil;
    bool has_veil; ///< So far in this frame.

    RP_ARRAY(rp_ui_request) requests; ///< Their texts are in the tree's arena.
    size_t requests_taken;
    rp_buffer json;
};

static inline bool rp_node_is_control(const rp_ui_node *node) {
    return node->kind >= RP_NODE_BUTTON;
}

static inline rp_ui_node *rp_tree_find(const rp_node_tree *tree, uint64_t id) {
    return id ? rp_map_get(&tree->by_id, id) : NULL;
}

/// A length of the default theme, in proportion to the node's.
static inline float rp_node_units(const rp_ui_node *node, float length) {
    return length * node->theme->text_size / 24;
}

/// How far it can scroll. 0 for what is no list.
static inline float rp_list_travel(const rp_ui_node *list) {
    float travel = list->inner_height - list->box.height;
    return list->kind == RP_NODE_LIST && travel > 0.5f ? travel : 0;
}

// tree.c

/// Adds a node to the open container. Null if there is no host, container or memory.
rp_ui_node *rp_ui_add(rp_frame_context *cx, rp_node_kind kind, const char *text);

/// A copy that lasts through the next frame. Empty for null, or if memory ran out.
const char *rp_ui_keep(rp_ui *ui, const char *text);

/// Warns of a mistake in a game's use of the kit, once.
void rp_ui_complain(rp_ui *ui, const char *format, ...) RP_PRINTF(2, 3);

// theme.c

/// With its texts copied. `given` may be null.
const rp_theme *rp_ui_complete_theme(rp_ui *ui, const rp_theme *given);

// layout.c, in units of the default theme

#define RP_UI_INSET 16.0f    ///< From a control's edge to its contents.
#define RP_UI_ARROW 36.0f    ///< The width of each end of a choice.
#define RP_UI_NUMBER 82.0f   ///< The width of a slider's number.
#define RP_UI_HEADING 0.75f  ///< Of the size of text.
#define RP_UI_RING_ROOM 4.0f ///< That a list shows beyond its box.

void rp_ui_lay_out(rp_ui *ui, rp_canvas *canvas, rp_ui_node *root);

/// The part of a control or a bar that shows its value.
rp_box rp_node_field(const rp_ui_node *node);

/// What a slider's knob, or a list's thumb, moves along.
rp_box rp_node_track(const rp_ui_node *node);
rp_box rp_list_thumb(const rp_ui_node *list);

// focus.c

/// Settles which control of a menu that has ended has its focus, and returns its id.
uint64_t rp_ui_settle_focus(rp_ui *ui, const rp_ui_node *menu);

/// Puts the frame's menu first among those that are remembered, or forgets them all.
void rp_ui_remember_menu(rp_ui *ui);

/// The id of the control that a menu's focus is on, or was on. 0 if there is none.
uint64_t rp_ui_focus_of(const rp_ui *ui, const rp_ui_node *menu);

bool rp_node_takes_focus(const rp_ui_node *node);
void rp_ui_set_focus(rp_ui *ui, const rp_ui_node *node);

/// Moves the focus in the tree of the frame before.
void rp_ui_move_focus(rp_ui *ui, rp_ui_key key, bool wraps);

// input.c

/// Turns the events since the last frame into this frame's command.
void rp_ui_read_devices(rp_ui *ui);

// paint.c

void rp_ui_paint(rp_ui *ui, rp_canvas *canvas, rp_ui_node *root);

// spring.c

/// As rp_spring_step, with no bounce. A frame that takes no time shows where it will come to rest.
rp_spring rp_ui_spring(const rp_ui *ui, rp_spring spring, float target, float seconds);

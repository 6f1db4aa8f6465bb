// From keys and the pointer to the focus, scrolling, and the frame's command.
#include "present/ui/state.h"

#include <math.h>

#define REPEAT_DELAY 0.4f
#define REPEAT_INTERVAL 0.08f
#define SCROLL_STEP 54.0f // In units of the default theme.

void rp_ui_set_key(rp_ui *ui, rp_ui_key key, bool is_held) {
    rp_ui_devices *devices = &ui->devices;
    if ((unsigned)key >= RP_UI_KEY_COUNT || devices->is_held[key] == is_held) {
        return;
    }
    devices->is_held[key] = is_held;
    if (is_held && devices->waiting_count < RP_UI_WAITING_KEYS) {
        devices->waiting[devices->waiting_count++] = key;
    }
}

void rp_ui_move_pointer(rp_ui *ui, float x, float y) {
    rp_ui_devices *devices = &ui->devices;
    if (isfinite(x + y)) {
        devices->has_moved |=
            !devices->has_pointer || x != devices->pointer.x || y != devices->pointer.y;
        devices->has_pointer = true;
        devices->pointer = (rp_vec2){x, y};
    }
}

void rp_ui_set_button(rp_ui *ui, bool is_held) {
    rp_ui_devices *devices = &ui->devices;
    if (is_held && !devices->is_button_held && devices->has_pointer) {
        devices->was_pressed = true;
        devices->pressed_at = devices->pointer;
    }
    devices->is_button_held = is_held;
}

void rp_ui_turn_wheel(rp_ui *ui, float notches) {
    ui->devices.wheel += isfinite(notches) ? notches : 0;
}

void rp_ui_release_input(rp_ui *ui) {
    ui->devices = (rp_ui_devices){0};
    ui->grabbed = 0;
}

static rp_vec2 point_for(const rp_ui *ui, const rp_ui_node *node, rp_vec2 pixels) {
    float scale = ui->pixels_per_unit * node->root->scale;
    return (rp_vec2){pixels.x / scale, pixels.y / scale};
}

static bool shows_at(const rp_ui_node *node, rp_box box, rp_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width &&
           point.y >= RP_MAX(box.y, node->rows.x) &&
           point.y < RP_MIN(box.y + box.height, node->rows.y);
}

// The topmost control or scroll bar at a place, or with `is_for_wheel` the list that scrolls.
static rp_ui_node *find_at(const rp_ui *ui, const rp_node_tree *tree, rp_vec2 pixels,
                           bool is_for_wheel) {
    for (size_t i = ui->devices.has_pointer ? tree->nodes.count : 0; i-- > 0;) {
        rp_ui_node *node = tree->nodes.items[i];
        bool scrolls = rp_list_travel(node) > 0;
        if ((tree->menu && node->root != tree->menu) || node->root->is_hidden ||
            (!scrolls && (is_for_wheel || !rp_node_is_control(node)))) {
            continue;
        }
        rp_vec2 point = point_for(ui, node, pixels);
        if ((scrolls && shows_at(node, rp_node_track(node), point)) ||
            (scrolls == is_for_wheel && shows_at(node, node->box, point))) {
            return node;
        }
    }
    return NULL;
}

bool rp_ui_wants_pointer(const rp_ui *ui) {
    return ui->now->menu || ui->grabbed || find_at(ui, ui->now, ui->devices.pointer, false) ||
           find_at(ui, ui->now, ui->devices.pointer, true);
}

// False if it was at that end already.
static bool scroll_by(rp_ui_node *list, float steps) {
    float was = list->motion.scroll;
    list->motion.scroll =
        rp_canvas_clamp(was + steps * rp_node_units(list, SCROLL_STEP), 0, rp_list_travel(list));
    return list->motion.scroll != was;
}

static void grab(rp_ui *ui, const rp_ui_node *node, rp_vec2 point) {
    if (node->kind == RP_NODE_LIST) {
        rp_box thumb = rp_list_thumb(node);
        ui->grip = shows_at(node, thumb, point) ? point.y - thumb.y : thumb.height / 2;
    } else {
        rp_ui_set_focus(ui, node);
    }
    // A press on a slider's label or number must not send its value to one end.
    rp_box track = rp_node_track(node);
    float reach = rp_node_units(node, RP_UI_INSET);
    if (node->kind != RP_NODE_SLIDER ||
        (point.x > track.x - reach && point.x < track.x + track.width + reach)) {
        ui->grabbed = node->id;
    }
}

static void drag(rp_ui *ui, rp_ui_node *node, rp_vec2 point) {
    rp_box track = rp_node_track(node);
    if (node->kind == RP_NODE_SLIDER) {
        ui->command =
            (rp_ui_command){.id = node->id,
                            .is_drag = true,
                            .fraction = rp_canvas_clamp((point.x - track.x) / track.width, 0, 1)};
    } else if (rp_list_travel(node) > 0) {
        float fraction =
            (point.y - ui->grip - track.y) / (track.height - rp_list_thumb(node).height);
        node->motion.scroll = rp_canvas_clamp(fraction, 0, 1) * rp_list_travel(node);
    }
}

static void click(rp_ui *ui, const rp_ui_node *node, rp_vec2 point) {
    rp_box field = rp_node_field(node);
    bool goes_back = node->kind == RP_NODE_CHOICE &&
                     point.x > field.x - rp_node_units(node, RP_UI_INSET) &&
                     point.x < field.x + field.width / 3;
    ui->command = (rp_ui_command){.id = node->id, .is_press = !goes_back, .steps = -goes_back};
}

static void read_pointer(rp_ui *ui) {
    rp_ui_devices *devices = &ui->devices;
    rp_ui_node *list = devices->wheel != 0 ? find_at(ui, ui->before, devices->pointer, true) : NULL;
    if (list) {
        scroll_by(list, -devices->wheel);
    }
    const rp_ui_node *pressed =
        devices->was_pressed ? find_at(ui, ui->before, devices->pressed_at, false) : NULL;
    if (pressed && !pressed->is_disabled) {
        grab(ui, pressed, point_for(ui, pressed, devices->pressed_at));
    }
    const rp_ui_node *hovered = find_at(ui, ui->before, devices->pointer, false);
    rp_ui_node *grabbed = rp_tree_find(ui->before, ui->grabbed);
    ui->hovered =
        hovered && !hovered->is_disabled && (!grabbed || grabbed == hovered) ? hovered->id : 0;
    if (grabbed && (grabbed->kind == RP_NODE_SLIDER || grabbed->kind == RP_NODE_LIST)) {
        if (devices->has_moved || devices->was_pressed) {
            drag(ui, grabbed, point_for(ui, grabbed, devices->pointer));
        }
    } else if (grabbed && grabbed == hovered && !devices->is_button_held) {
        click(ui, grabbed, point_for(ui, grabbed, devices->pointer));
    } else if (ui->hovered && devices->has_moved && rp_node_is_control(hovered)) {
        rp_ui_set_focus(ui, hovered);
    }
    ui->grabbed = grabbed && devices->is_button_held ? ui->grabbed : 0;
    devices->has_moved = devices->was_pressed = false;
    devices->wheel = 0;
}

// A key that repeats stops at the end of a menu, and only a new press goes round.
static void obey_key(rp_ui *ui, rp_ui_key key, bool is_repeat) {
    rp_ui_node *focused = ui->before->menu ? rp_tree_find(ui->before, ui->focuses[0].id) : NULL;
    ui->is_back_pressed = key == RP_UI_BACK;
    if (!focused || key == RP_UI_BACK) {
        return;
    }
    ui->must_reveal_focus = true;
    bool is_sideways = key == RP_UI_LEFT || key == RP_UI_RIGHT;
    bool is_vertical = key == RP_UI_UP || key == RP_UI_DOWN;
    if (key == RP_UI_ACCEPT) {
        ui->command = (rp_ui_command){.id = focused->id, .is_press = true};
    } else if (is_sideways && focused->kind > RP_NODE_BUTTON) {
        if (!is_repeat || focused->kind == RP_NODE_SLIDER) {
            ui->command = (rp_ui_command){.id = focused->id, .steps = key == RP_UI_LEFT ? -1 : 1};
        }
    } else if (!is_vertical || !scroll_by(focused, key == RP_UI_UP ? -1 : 1)) {
        rp_ui_move_focus(ui, key, !is_repeat);
    }
}

// Presses that follow one with an effect wait for the next frame, which shows that effect.
static void read_keys(rp_ui *ui) {
    rp_ui_devices *devices = &ui->devices;
    size_t taken = 0;
    while (taken < devices->waiting_count && !ui->command.id && !ui->is_back_pressed) {
        rp_ui_key key = devices->waiting[taken++];
        obey_key(ui, key, false);
        devices->repeating = key;
        devices->until_repeat = key < RP_UI_ACCEPT ? REPEAT_DELAY : 0;
    }
    devices->waiting_count -= taken;
    memmove(devices->waiting, devices->waiting + taken, devices->waiting_count * sizeof(rp_ui_key));
    if (!devices->is_held[devices->repeating]) {
        devices->until_repeat = 0;
    } else if (taken == 0 && devices->until_repeat > 0 && !ui->command.id) {
        devices->until_repeat -= ui->seconds;
        if (devices->until_repeat <= 0) {
            devices->until_repeat = RP_MAX(devices->until_repeat + REPEAT_INTERVAL, 1e-3f);
            obey_key(ui, devices->repeating, true);
        }
    }
}

void rp_ui_read_devices(rp_ui *ui) {
    ui->command = (rp_ui_command){0};
    ui->is_back_pressed = ui->has_focus_moved = ui->must_reveal_focus = false;
    read_pointer(ui);
    read_keys(ui);
}

// Where a device's events go: to the game's actions, to the menus, or to both.
#include "host/controls.h"
#include "host/state.h"
#include "present/ui/input.h"

enum {
    KEY_ENTER = 40,
    KEY_ESCAPE,
    KEY_TAB = 43,
    KEY_SPACE,
    KEY_RIGHT = 79,
    KEY_LEFT,
    KEY_DOWN,
    KEY_UP,
    KEY_KEYPAD_ENTER = 88,
    KEY_LEFT_SHIFT = 225,
    KEY_RIGHT_SHIFT = 229,
    PAD = RP_CONTROL_FIRST_GAMEPAD,
};

// A stick must come back a little before it counts as let go, or it would flutter at the edge.
#define PUSHED 0.6f
#define LET_GO 0.4f

static const struct {
    uint32_t control;
    rp_ui_key key;
    float direction;
} menu_controls[] = {
    {KEY_UP, RP_UI_UP, 1},
    {KEY_DOWN, RP_UI_DOWN, 1},
    {KEY_LEFT, RP_UI_LEFT, 1},
    {KEY_RIGHT, RP_UI_RIGHT, 1},
    {KEY_TAB, RP_UI_NEXT, 1},
    {KEY_ENTER, RP_UI_ACCEPT, 1},
    {KEY_KEYPAD_ENTER, RP_UI_ACCEPT, 1},
    {KEY_SPACE, RP_UI_ACCEPT, 1},
    {KEY_ESCAPE, RP_UI_BACK, 1},
    {PAD + RP_GAMEPAD_UP, RP_UI_UP, 1},
    {PAD + RP_GAMEPAD_DOWN, RP_UI_DOWN, 1},
    {PAD + RP_GAMEPAD_LEFT, RP_UI_LEFT, 1},
    {PAD + RP_GAMEPAD_RIGHT, RP_UI_RIGHT, 1},
    {PAD + RP_GAMEPAD_LEFT_Y, RP_UI_UP, 1},
    {PAD + RP_GAMEPAD_LEFT_Y, RP_UI_DOWN, -1},
    {PAD + RP_GAMEPAD_LEFT_X, RP_UI_LEFT, -1},
    {PAD + RP_GAMEPAD_LEFT_X, RP_UI_RIGHT, 1},
    {PAD + RP_GAMEPAD_SOUTH, RP_UI_ACCEPT, 1},
    {PAD + RP_GAMEPAD_EAST, RP_UI_BACK, 1},
    {PAD + RP_GAMEPAD_START, RP_UI_BACK, 1},
};

// With no menu up, back opens one. East never does, and Escape or Start only if the game has no use
// for it.
static bool may_mean_back(const rp_host *host, uint32_t control) {
    return rp_ui_has_focus(host->audience.ui) ||
           (control != PAD + RP_GAMEPAD_EAST && !rp_bindings_use(rp_host_bindings(host), control));
}

static void tell_menu_keys(const rp_audience *audience) {
    bool is_held[RP_UI_KEY_COUNT] = {0};
    for (size_t i = 0; i < RP_COUNT(menu_controls); i++) {
        rp_ui_key key = menu_controls[i].key;
        key = key == RP_UI_NEXT && audience->is_shifted ? RP_UI_PREVIOUS : key;
        is_held[key] |= audience->menu_controls >> i & 1;
    }
    for (int key = 0; key < RP_UI_KEY_COUNT; key++) {
        rp_ui_set_key(audience->ui, (rp_ui_key)key, is_held[key]);
    }
}

// Returns what the game gets of the value: nothing, if a menu has the focus and uses the control.
static float offer_to_menus(rp_host *host, uint32_t control, float value) {
    rp_audience *audience = &host->audience;
    bool is_theirs = false;
    for (size_t i = 0; i < RP_COUNT(menu_controls) && !audience->is_unfocused; i++) {
        if (menu_controls[i].control != control) {
            continue;
        }
        bool was_held = audience->menu_controls >> i & 1;
        bool is_held = value * menu_controls[i].direction >= (was_held ? LET_GO : PUSHED);
        if (menu_controls[i].key == RP_UI_BACK && is_held) {
            is_held = may_mean_back(host, control);
            audience->back_was_key = control == KEY_ESCAPE;
        }
        audience->menu_controls ^= (uint32_t)(is_held != was_held) << i;
        is_theirs = true;
    }
    if (is_theirs) {
        tell_menu_keys(audience);
    }
    return is_theirs && rp_ui_has_focus(audience->ui) ? 0 : value;
}

void rp_frontend_key(rp_host *host, uint32_t usage, bool down) {
    if (!host->devices || usage >= RP_CONTROL_FIRST_MOUSE_BUTTON) {
        return;
    }
    if (usage == KEY_LEFT_SHIFT || usage == KEY_RIGHT_SHIFT) {
        host->audience.is_shifted = down;
    }
    rp_devices_key(host->devices, usage, offer_to_menus(host, usage, down) != 0);
}

void rp_frontend_gamepad(rp_host *host, rp_gamepad_control control, float value) {
    if (host->devices) {
        rp_devices_gamepad(host->devices, control, offer_to_menus(host, PAD + control, value));
    }
}

void rp_frontend_own_gamepad(rp_host *host, uint32_t gamepad, rp_gamepad_control control,
                             float value) {
    if (host->devices) {
        rp_devices_own_gamepad(host->devices, gamepad, control,
                               rp_ui_has_focus(host->audience.ui) ? 0 : value);
    }
}

void rp_frontend_mouse_button(rp_host *host, rp_mouse_button button, bool down) {
    if (!host->devices) {
        return;
    }
    rp_ui *ui = host->audience.ui;
    rp_devices_mouse_button(host->devices, button, down && !rp_ui_wants_pointer(ui));
    if (button == RP_MOUSE_LEFT) {
        rp_ui_set_button(ui, down);
    }
}

void rp_frontend_mouse_move(rp_host *host, float x, float y) {
    if (host->devices && !rp_ui_has_focus(host->audience.ui)) {
        rp_devices_mouse_move(host->devices, x, y);
    }
}

void rp_frontend_pointer(rp_host *host, float x, float y) {
    if (host->devices && !rp_frontend_captures_mouse(host)) {
        rp_ui_move_pointer(host->audience.ui, x, y);
    }
}

void rp_frontend_mouse_wheel(rp_host *host, float notches) {
    if (host->devices && rp_ui_wants_pointer(host->audience.ui)) {
        rp_ui_turn_wheel(host->audience.ui, notches);
    } else if (host->devices) {
        rp_devices_mouse_wheel(host->devices, notches);
    }
}

bool rp_frontend_captures_mouse(const rp_host *host) {
    return host->devices && host->desc.project->config.window.capture_mouse &&
           rp_host_follows_devices(host) && host->lifecycle.state == RP_RUN_PLAYING &&
           !rp_ui_has_focus(host->audience.ui);
}

void rp_host_release_input(rp_host *host) {
    if (host->devices) {
        rp_devices_release(host->devices);
    }
}

static void tell_input_of_focus(rp_host *host, bool focused) {
    rp_audience *audience = &host->audience;
    rp_devices_focus(host->devices, focused);
    if (!focused) {
        audience->menu_controls = 0;
        audience->is_shifted = false;
        rp_ui_release_input(audience->ui);
    }
    if (rp_host_follows_devices(host) && host->failure == RP_OK) {
        host->failure = rp_host_add_entry(
            host, (rp_journal_entry){.kind = RP_JOURNAL_FOCUS, .name = "", .value = focused});
    }
}

void rp_frontend_focus(rp_host *host, bool focused) {
    host->audience.is_unfocused = !focused;
    if (host->devices) {
        tell_input_of_focus(host, focused);
    }
    if (focused || rp_host_pauses_itself(host)) {
        rp_frontend_send(host, (rp_command){.kind = focused ? RP_COMMAND_RESUME : RP_COMMAND_PAUSE,
                                            .reason = RP_PAUSE_UNFOCUSED});
    }
}

void rp_frontend_visibility(rp_host *host, bool is_visible) {
    if (is_visible || rp_host_pauses_itself(host)) {
        rp_frontend_send(host,
                         (rp_command){.kind = is_visible ? RP_COMMAND_RESUME : RP_COMMAND_PAUSE,
                                      .reason = RP_PAUSE_HIDDEN});
    }
}

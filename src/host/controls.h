// Every key, button and axis of the player's devices: its number, and its name in configs.
#pragma once

#include "base/text.h"
#include "host/frontend.h"

/// A key's number is its USB HID usage.
enum {
    RP_CONTROL_F1 = 58,
    RP_CONTROL_FIRST_MOUSE_BUTTON = 256,
    RP_CONTROL_MOUSE_X = RP_CONTROL_FIRST_MOUSE_BUTTON + RP_MOUSE_FORWARD + 1,
    RP_CONTROL_MOUSE_Y,
    RP_CONTROL_WHEEL,
    RP_CONTROL_WHEEL_UP,
    RP_CONTROL_WHEEL_DOWN,
    RP_CONTROL_FIRST_GAMEPAD,
    // Those of all gamepads as one come first, and then those of each.
    RP_CONTROL_COUNT = RP_CONTROL_FIRST_GAMEPAD + (1 + RP_MAX_GAMEPADS) * RP_GAMEPAD_CONTROLS,
};

/// Whether it measures movement since the last tick, and not a position.
static inline bool rp_control_is_movement(uint32_t control) {
    return control >= RP_CONTROL_MOUSE_X && control <= RP_CONTROL_WHEEL_DOWN;
}

static inline bool rp_control_is_stick(uint32_t control) {
    uint32_t own = (control - RP_CONTROL_FIRST_GAMEPAD) % RP_GAMEPAD_CONTROLS;
    return control >= RP_CONTROL_FIRST_GAMEPAD && own >= RP_GAMEPAD_LEFT_X &&
           own <= RP_GAMEPAD_RIGHT_Y;
}

/// The control with a name such as "key:space", in any letter case. 0 if there is none.
uint32_t rp_control_find(const char *name);

/// Null for a number that no control has.
const char *rp_control_name(uint32_t control);

/// Offers the names of all controls.
void rp_control_suggest(rp_suggestion *suggestion);

// The state of the player's devices, turned into changes of actions for the next tick.
//
// Events may come at any rate. Changes wait until a tick takes them, so exactly one tick sees each
// press, however many or few ticks a frame has. Nothing here allocates after the start.
#pragma once

#include "host/bindings.h"
#include "host/frontend.h"

typedef struct rp_devices rp_devices;

typedef struct rp_action_change {
    const char *action;
    float value;
} rp_action_change;

/// Both arguments must outlive the result. Null on failure.
rp_devices *rp_devices_create(const rp_services *services, const rp_bindings *bindings);

/// Devices with other bindings, on which the same controls are held. As after rp_devices_skip, the
/// caller must give the world each action's value. Null on failure.
rp_devices *rp_devices_rebind(const rp_devices *devices, const rp_bindings *bindings);

/// Null is ignored.
void rp_devices_destroy(rp_devices *devices);

/// As in host/frontend.h. Unknown controls, and values that are not finite, are ignored.
void rp_devices_key(rp_devices *devices, uint32_t usage, bool down);
void rp_devices_mouse_button(rp_devices *devices, rp_mouse_button button, bool down);
void rp_devices_mouse_move(rp_devices *devices, float x, float y);
void rp_devices_mouse_wheel(rp_devices *devices, float notches);
void rp_devices_gamepad(rp_devices *devices, rp_gamepad_control control, float value);
void rp_devices_own_gamepad(rp_devices *devices, uint32_t gamepad, rp_gamepad_control control,
                            float value);

/// Every control is up from now on, until it is next pressed or moved.
void rp_devices_release(rp_devices *devices);

/// Losing focus releases everything, and events are ignored until it is back.
void rp_devices_focus(rp_devices *devices, bool focused);

/// Call once before each tick. Gives the changes since the last call, by action and then by time,
/// valid until the next call. Of an action's changes, those are kept that decide its value and
/// whether it was pressed and released.
const rp_action_change *rp_devices_take(rp_devices *devices, size_t *count);

/// Drops waiting changes and mouse movement, as after a rewind. The caller must then give the
/// world each action's rp_devices_value, since later changes are relative to those.
void rp_devices_skip(rp_devices *devices);

/// What the controls give now, for an index into the bindings' actions.
float rp_devices_value(const rp_devices *devices, size_t action);

/// What they gave at the last take or skip.
float rp_devices_taken_value(const rp_devices *devices, size_t action);

bool rp_devices_rewind_held(const rp_devices *devices);

/// True once for each time that the shortcut has been pressed.
bool rp_devices_take_press(rp_devices *devices, rp_shortcut shortcut);

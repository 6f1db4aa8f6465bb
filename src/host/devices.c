// From device events to changes of actions.
#include "host/devices.h"

#include "base/report.h"
#include "host/controls.h"

enum {
    /// Enough for both edges and the final value.
    KEPT_CHANGES = 3
};

/// Keeps sums finite, however long no tick takes them.
static const float farthest_movement = 1e9f;

/// What the last tick was given, and then the values that wait.
typedef struct history {
    float values[1 + KEPT_CHANGES];
    uint32_t waiting;
} history;

typedef struct shortcut_state {
    rp_binding_list controls;
    bool is_held;
    uint32_t presses; ///< That nobody has taken.
} shortcut_state;

struct rp_devices {
    const rp_services *services;
    const rp_bindings *bindings;
    float controls[RP_CONTROL_COUNT];
    bool unfocused;
    history *histories;
    rp_action_change *changes;
    shortcut_state shortcuts[RP_SHORTCUT_COUNT];
};

rp_devices *rp_devices_create(const rp_services *services, const rp_bindings *bindings) {
    const rp_allocator *allocator = &services->allocator;
    rp_devices *devices = RP_NEW(allocator, rp_devices);
    if (devices) {
        size_t count = bindings->action_count;
        devices->services = services;
        devices->bindings = bindings;
        for (int i = 0; i < RP_SHORTCUT_COUNT; i++) {
            devices->shortcuts[i].controls = rp_bindings_shortcut(bindings, (rp_shortcut)i);
        }
        devices->histories = rp_allocate_zeroed(allocator, count, sizeof(history));
        devices->changes =
            rp_allocate_zeroed(allocator, count, KEPT_CHANGES * sizeof(rp_action_change));
        if (devices->histories && devices->changes) {
            return devices;
        }
    }
    rp_devices_destroy(devices);
    rp_report_out_of_memory(services);
    return NULL;
}

void rp_devices_destroy(rp_devices *devices) {
    if (devices) {
        const rp_allocator *allocator = &devices->services->allocator;
        rp_free(allocator, devices->histories);
        rp_free(allocator, devices->changes);
        rp_free(allocator, devices);
    }
}

static float clamp(float value, float limit) {
    return value < -limit ? -limit : value > limit ? limit : value;
}

static bool is_held(float value) {
    return __builtin_fabsf(value) >= 0.5f;
}

// What is outside the dead zone is stretched, so that the value has no jump.
static float past_dead_zone(float value, float dead_zone) {
    float past = __builtin_fabsf(value) - dead_zone;
    return past > 0 ? __builtin_copysignf(past / (1 - dead_zone), value) : 0;
}

static float evaluate(const rp_devices *devices, rp_binding_list list) {
    float sum = 0;
    bool has_movement = false;
    for (size_t i = 0; i < list.count; i++) {
        rp_binding binding = list.items[i];
        float value = devices->controls[binding.control];
        bool is_movement = rp_control_is_movement(binding.control);
        sum += binding.scale * (is_movement ? value : past_dead_zone(value, binding.dead_zone));
        has_movement |= is_movement;
    }
    return has_movement ? sum : clamp(sum, 1);
}

float rp_devices_value(const rp_devices *devices, size_t action) {
    return evaluate(devices, devices->bindings->actions[action]);
}

float rp_devices_taken_value(const rp_devices *devices, size_t action) {
    return devices->histories[action].values[0];
}

bool rp_devices_rewind_held(const rp_devices *devices) {
    return is_held(evaluate(devices, devices->bindings->rewind));
}

static void watch_shortcuts(rp_devices *devices) {
    for (int i = 0; i < RP_SHORTCUT_COUNT; i++) {
        shortcut_state *shortcut = &devices->shortcuts[i];
        bool was_held = shortcut->is_held;
        shortcut->is_held = is_held(evaluate(devices, shortcut->controls));
        shortcut->presses += shortcut->is_held && !was_held;
    }
}

bool rp_devices_take_press(rp_devices *devices, rp_shortcut shortcut) {
    bool was_pressed = devices->shortcuts[shortcut].presses > 0;
    devices->shortcuts[shortcut].presses -= was_pressed;
    return was_pressed;
}

rp_devices *rp_devices_rebind(const rp_devices *devices, const rp_bindings *bindings) {
    rp_devices *next = rp_devices_create(devices->services, bindings);
    if (next) {
        memcpy(next->controls, devices->controls, sizeof next->controls);
        next->unfocused = devices->unfocused;
        for (int i = 0; i < RP_SHORTCUT_COUNT; i++) {
            next->shortcuts[i].is_held = is_held(evaluate(next, next->shortcuts[i].controls));
            next->shortcuts[i].presses = devices->shortcuts[i].presses;
        }
        rp_devices_skip(next);
    }
    return next;
}

static void record(history *action, float value) {
    const float *last = &action->values[action->waiting];
    if (value == *last) {
        return;
    }
    bool last_is_edge = action->waiting > 0 && is_held(last[0]) != is_held(last[-1]);
    if (action->waiting == 0 || (last_is_edge && is_held(value) != is_held(*last))) {
        // A fourth edge tells a tick nothing that the second did not.
        action->waiting = action->waiting == KEPT_CHANGES ? KEPT_CHANGES - 1 : action->waiting + 1;
    }
    action->values[action->waiting] = value;
}

static void record_all(rp_devices *devices) {
    for (size_t i = 0; i < devices->bindings->action_count; i++) {
        record(&devices->histories[i], rp_devices_value(devices, i));
    }
}

static void set_control(rp_devices *devices, uint32_t control, float value) {
    if (devices->unfocused || devices->controls[control] == value) {
        return;
    }
    devices->controls[control] = value;
    watch_shortcuts(devices);
    for (size_t i = 0; i < devices->bindings->action_count; i++) {
        rp_binding_list list = devices->bindings->actions[i];
        for (size_t j = 0; j < list.count; j++) {
            if (list.items[j].control == control) {
                record(&devices->histories[i], evaluate(devices, list));
                break;
            }
        }
    }
}

static void add_movement(rp_devices *devices, uint32_t control, float amount) {
    if (!devices->unfocused && __builtin_isfinite(amount)) {
        devices->controls[control] = clamp(devices->controls[control] + amount, farthest_movement);
    }
}

static void clear_movement(rp_devices *devices) {
    for (uint32_t control = RP_CONTROL_MOUSE_X; rp_control_is_movement(control); control++) {
        devices->controls[control] = 0;
    }
}

void rp_devices_key(rp_devices *devices, uint32_t usage, bool down) {
    if (usage < RP_CONTROL_FIRST_MOUSE_BUTTON) {
        set_control(devices, usage, down);
    }
}

void rp_devices_mouse_button(rp_devices *devices, rp_mouse_button button, bool down) {
    if ((uint32_t)button <= RP_MOUSE_FORWARD) {
        set_control(devices, RP_CONTROL_FIRST_MOUSE_BUTTON + button, down);
    }
}

void rp_devices_mouse_move(rp_devices *devices, float x, float y) {
    add_movement(devices, RP_CONTROL_MOUSE_X, x);
    add_movement(devices, RP_CONTROL_MOUSE_Y, y);
}

void rp_devices_mouse_wheel(rp_devices *devices, float notches) {
    add_movement(devices, RP_CONTROL_WHEEL, notches);
    add_movement(devices, notches > 0 ? RP_CONTROL_WHEEL_UP : RP_CONTROL_WHEEL_DOWN,
                 __builtin_fabsf(notches));
}

void rp_devices_own_gamepad(rp_devices *devices, uint32_t gamepad, rp_gamepad_control control,
                            float value) {
    if (gamepad <= RP_MAX_GAMEPADS && (uint32_t)control < RP_GAMEPAD_CONTROLS &&
        __builtin_isfinite(value)) {
        set_control(devices, RP_CONTROL_FIRST_GAMEPAD + gamepad * RP_GAMEPAD_CONTROLS + control,
                    clamp(value, 1));
    }
}

void rp_devices_gamepad(rp_devices *devices, rp_gamepad_control control, float value) {
    rp_devices_own_gamepad(devices, 0, control, value);
}

void rp_devices_release(rp_devices *devices) {
    memset(devices->controls, 0, sizeof devices->controls);
    watch_shortcuts(devices);
    record_all(devices);
}

void rp_devices_focus(rp_devices *devices, bool focused) {
    devices->unfocused = !focused;
    if (!focused) {
        rp_devices_release(devices);
    }
}

const rp_action_change *rp_devices_take(rp_devices *devices, size_t *count) {
    record_all(devices);
    clear_movement(devices);
    *count = 0;
    for (size_t i = 0; i < devices->bindings->action_count; i++) {
        history *action = &devices->histories[i];
        for (uint32_t j = 1; j <= action->waiting; j++) {
            if (action->values[j] != action->values[j - 1]) {
                devices->changes[(*count)++] =
                    (rp_action_change){devices->bindings->action_names[i], action->values[j]};
            }
        }
        *action = (history){.values = {action->values[action->waiting]}};
    }
    return devices->changes;
}

void rp_devices_skip(rp_devices *devices) {
    clear_movement(devices);
    for (size_t i = 0; i < devices->bindings->action_count; i++) {
        devices->histories[i] = (history){.values = {rp_devices_value(devices, i)}};
    }
}

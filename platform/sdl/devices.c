// Turns SDL's events into calls on the host's front end.
#include "sdl/devices.h"

#include "base/report.h"

#include <math.h>

static void capture_mouse(rp_devices *devices) {
    bool wanted = !devices->is_sidelined && rp_frontend_captures_mouse(devices->host);
    if (wanted != devices->captures_mouse) {
        devices->captures_mouse = wanted;
        SDL_SetRelativeMouseMode(wanted ? SDL_TRUE : SDL_FALSE);
    }
}

void rp_devices_open(rp_devices *devices, rp_host *host, SDL_Window *window) {
    *devices = (rp_devices){.host = host, .window = window};
    // Keys are positions, which an input method would hold back to compose text.
    SDL_StopTextInput();
    capture_mouse(devices);
    // Gamepads that are already plugged in arrive as events too.
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        rp_report_warning(rp_frontend_services(host), RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                          "gamepads will not work: %s", SDL_GetError());
    }
}

void rp_devices_close(rp_devices *devices) {
    for (int i = 0; i < RP_MAX_GAMEPADS; i++) {
        SDL_GameControllerClose(devices->gamepads[i]);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_SetRelativeMouseMode(SDL_FALSE);
    devices->captures_mouse = false;
}

static const SDL_GameControllerButton gamepad_buttons[] = {
    [RP_GAMEPAD_SOUTH] = SDL_CONTROLLER_BUTTON_A,
    [RP_GAMEPAD_EAST] = SDL_CONTROLLER_BUTTON_B,
    [RP_GAMEPAD_WEST] = SDL_CONTROLLER_BUTTON_X,
    [RP_GAMEPAD_NORTH] = SDL_CONTROLLER_BUTTON_Y,
    [RP_GAMEPAD_BACK] = SDL_CONTROLLER_BUTTON_BACK,
    [RP_GAMEPAD_START] = SDL_CONTROLLER_BUTTON_START,
    [RP_GAMEPAD_LEFT_STICK] = SDL_CONTROLLER_BUTTON_LEFTSTICK,
    [RP_GAMEPAD_RIGHT_STICK] = SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    [RP_GAMEPAD_LEFT_SHOULDER] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    [RP_GAMEPAD_RIGHT_SHOULDER] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    [RP_GAMEPAD_UP] = SDL_CONTROLLER_BUTTON_DPAD_UP,
    [RP_GAMEPAD_DOWN] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    [RP_GAMEPAD_LEFT] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    [RP_GAMEPAD_RIGHT] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
};

static float read_control(SDL_GameController *gamepad, rp_gamepad_control control) {
    static const SDL_GameControllerAxis axes[] = {
        SDL_CONTROLLER_AXIS_LEFTX,       SDL_CONTROLLER_AXIS_LEFTY,
        SDL_CONTROLLER_AXIS_RIGHTX,      SDL_CONTROLLER_AXIS_RIGHTY,
        SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
    };
    if (control < RP_GAMEPAD_LEFT_X) {
        return SDL_GameControllerGetButton(gamepad, gamepad_buttons[control]);
    }
    int raw = SDL_GameControllerGetAxis(gamepad, axes[control - RP_GAMEPAD_LEFT_X]);
    raw = RP_MAX(raw, -SDL_JOYSTICK_AXIS_MAX);
    bool points_down = control == RP_GAMEPAD_LEFT_Y || control == RP_GAMEPAD_RIGHT_Y;
    return (float)(points_down ? -raw : raw) / SDL_JOYSTICK_AXIS_MAX;
}

static void send_control(rp_devices *devices, uint32_t gamepad, rp_gamepad_control control,
                         float value) {
    if (value == devices->sent[gamepad][control]) {
        return;
    }
    devices->sent[gamepad][control] = value;
    if (gamepad == 0) {
        rp_frontend_gamepad(devices->host, control, value);
    } else {
        rp_frontend_own_gamepad(devices->host, gamepad, control, value);
    }
}

/// All gamepads also act as one, in which each control is as far as any of them has pushed it. So
/// one that is unplugged lets go of what it held.
static void send_gamepads(rp_devices *devices) {
    for (int control = 0; control < RP_GAMEPAD_CONTROLS; control++) {
        float furthest = 0;
        for (uint32_t i = 0; i < RP_MAX_GAMEPADS; i++) {
            bool is_heard = devices->gamepads[i] && !devices->unfocused && !devices->is_sidelined;
            float value = is_heard ? read_control(devices->gamepads[i], control) : 0;
            send_control(devices, i + 1, control, value);
            furthest = fabsf(value) > fabsf(furthest) ? value : furthest;
        }
        send_control(devices, 0, control, furthest);
    }
}

/// A press is sent at once, since the button may be up again by the time that gamepads are read.
static void handle_press(rp_devices *devices, const SDL_ControllerButtonEvent *event) {
    const SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(event->which);
    for (size_t control = 0; control < RP_COUNT(gamepad_buttons); control++) {
        if (gamepad_buttons[control] != event->button || devices->is_sidelined) {
            continue;
        }
        for (uint32_t i = 0; i <= RP_MAX_GAMEPADS; i++) {
            if (i == 0 || (gamepad && devices->gamepads[i - 1] == gamepad)) {
                send_control(devices, i, (rp_gamepad_control)control, 1);
            }
        }
    }
}

static void plug_in(rp_devices *devices, int device) {
    for (int i = 0; i < RP_MAX_GAMEPADS; i++) {
        if (!devices->gamepads[i]) {
            devices->gamepads[i] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

static void close_unplugged(rp_devices *devices) {
    for (int i = 0; i < RP_MAX_GAMEPADS; i++) {
        if (devices->gamepads[i] && !SDL_GameControllerGetAttached(devices->gamepads[i])) {
            SDL_GameControllerClose(devices->gamepads[i]);
            devices->gamepads[i] = NULL;
        }
    }
}

static void handle_key(rp_devices *devices, const SDL_KeyboardEvent *event) {
    bool down = event->state == SDL_PRESSED;
    SDL_Scancode key = event->keysym.scancode;
    if (event->repeat) {
        return;
    }
    if (key == SDL_SCANCODE_F11) {
        if (down) {
            rp_frontend_toggle_fullscreen(devices->host);
        }
    } else if (key != SDL_SCANCODE_UNKNOWN && key <= SDL_SCANCODE_RGUI) {
        // Up to there, SDL's scancodes are the USB usage numbers.
        rp_frontend_key(devices->host, key, down);
    }
}

// SDL counts in the window's points, of which a dense display has fewer than pixels.
static void send_pointer(const rp_devices *devices, int x, int y) {
    int points, pixels;
    SDL_GetWindowSize(devices->window, &points, NULL);
    SDL_GL_GetDrawableSize(devices->window, &pixels, NULL);
    float density = points > 0 ? (float)pixels / (float)points : 1;
    rp_frontend_pointer(devices->host, (float)(x - devices->origin.x) * density,
                        (float)(y - devices->origin.y) * density);
}

static void handle_button(rp_devices *devices, const SDL_MouseButtonEvent *event) {
    static const rp_mouse_button buttons[] = {
        [SDL_BUTTON_LEFT] = RP_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = RP_MOUSE_MIDDLE,
        [SDL_BUTTON_RIGHT] = RP_MOUSE_RIGHT, [SDL_BUTTON_X1] = RP_MOUSE_BACK,
        [SDL_BUTTON_X2] = RP_MOUSE_FORWARD,
    };
    send_pointer(devices, event->x, event->y);
    if (event->button >= SDL_BUTTON_LEFT && event->button <= SDL_BUTTON_X2) {
        rp_frontend_mouse_button(devices->host, buttons[event->button],
                                 event->state == SDL_PRESSED);
    }
}

static void handle_window(rp_devices *devices, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED ||
        event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        devices->unfocused = event->event == SDL_WINDOWEVENT_FOCUS_LOST;
        rp_frontend_focus(devices->host, !devices->unfocused);
    } else if (event->event == SDL_WINDOWEVENT_MINIMIZED ||
               event->event == SDL_WINDOWEVENT_HIDDEN) {
        rp_frontend_visibility(devices->host, false);
    } else if (event->event == SDL_WINDOWEVENT_RESTORED || event->event == SDL_WINDOWEVENT_SHOWN ||
               event->event == SDL_WINDOWEVENT_MAXIMIZED) {
        rp_frontend_visibility(devices->host, true);
    }
}

bool rp_devices_handle(rp_devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        send_pointer(devices, event->motion.x, event->motion.y);
        rp_frontend_mouse_move(devices->host, (float)event->motion.xrel,
                               (float)-event->motion.yrel);
        break;
    case SDL_MOUSEWHEEL:
        rp_frontend_mouse_wheel(devices->host, event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED
                                                   ? -event->wheel.preciseY
                                                   : event->wheel.preciseY);
        break;
    case SDL_WINDOWEVENT:
        handle_window(devices, &event->window);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(devices, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        close_unplugged(devices);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        handle_press(devices, &event->cbutton);
        break;
    default:
        break;
    }
    return true;
}

void rp_devices_settle(rp_devices *devices) {
    send_gamepads(devices);
    capture_mouse(devices);
}

bool rp_devices_pump(rp_devices *devices) {
    bool going = true;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        going &= rp_devices_handle(devices, &event);
    }
    rp_devices_settle(devices);
    return going;
}

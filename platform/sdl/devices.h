// Keyboard, mouse, gamepads and the window's own events, passed on to the host.
#pragma once

#include "sdl/window.h"

typedef struct rp_devices {
    rp_host *host;
    SDL_Window *window;
    SDL_GameController *gamepads[RP_MAX_GAMEPADS];
    float sent[1 + RP_MAX_GAMEPADS]
              [RP_GAMEPAD_CONTROLS]; ///< What the host was last told, first of all as one.
    bool captures_mouse;
    bool unfocused;
    // For a game that has only a part of the window:
    SDL_Point origin;  ///< Of that part.
    bool is_sidelined; ///< The rest has the mouse and the gamepads.
} rp_devices;

void rp_devices_open(rp_devices *devices, rp_host *host, SDL_Window *window);
void rp_devices_close(rp_devices *devices);

/// Handles every waiting event. False if the player asked to quit.
bool rp_devices_pump(rp_devices *devices);

/// The two halves of that, for a caller with a loop of its own: one event, and then what is due
/// after the last.
bool rp_devices_handle(rp_devices *devices, const SDL_Event *event);
void rp_devices_settle(rp_devices *devices);

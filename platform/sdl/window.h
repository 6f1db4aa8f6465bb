// A window with an OpenGL context and a renderer. SDL allows a process one video driver at a time,
// so only one can be open.
#pragma once

#include "host/frontend.h"
#include "render/renderer.h"

#include <SDL.h>

typedef struct rp_window {
    SDL_Window *handle;
    SDL_GLContext context;
    rp_renderer *renderer;
    rp_window_options options; ///< That it was last given.
} rp_window;

/// Opens one on the display, with its context current.
rp_status rp_window_open(const rp_services *services, const char *title, rp_window_options options,
                         rp_window *window);

/// Changes its mode and size, where they differ from what it was last given.
void rp_window_apply(rp_window *window, rp_window_options options);

/// Opens one that needs no display and shows nothing, with its context current.
rp_status rp_window_open_offscreen(const rp_services *services, rp_window *window);

/// No other thread may have the context current.
void rp_window_close(rp_window *window);

/// A steady clock.
static inline double rp_window_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

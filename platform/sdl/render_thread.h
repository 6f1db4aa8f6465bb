// The thread that draws the mailbox's frames to a window.
#pragma once

#include "present/mailbox.h"
#include "sdl/window.h"

#include <stdatomic.h>

typedef struct rp_render_thread {
    const rp_services *services;
    rp_window *window;
    rp_mailbox *mailbox;
    bool vsync;
    SDL_Thread *thread;
    SDL_sem *taken; ///< Posted when the thread starts on a frame, and so wants another made.
    _Atomic rp_status status;
} rp_render_thread;

/// Starts a thread whose first four members are set. It takes over the window's context.
rp_status rp_render_thread_start(rp_render_thread *thread);

/// Waits until the thread wants another frame, but for no longer than this. Fails if it has
/// failed.
rp_status rp_render_thread_wait(rp_render_thread *thread, uint32_t milliseconds);

/// Lets it finish its frame, and gives up the context.
rp_status rp_render_thread_stop(rp_render_thread *thread);

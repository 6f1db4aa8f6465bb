// The thread that draws the mailbox's frames to a window.
#pragma once

#include "present/mailbox.h"
#include "sdl/window.h"
#include "settings/meter.h"

#include <stdatomic.h>

typedef struct rp_render_thread {
    const rp_services *services;
    rp_window *window;
    rp_mailbox *mailbox;
    rp_frame_meter *meter;
    _Atomic bool vsync; ///< May be changed while it runs.
    SDL_Thread *thread;
    SDL_sem *taken; ///< Posted when the thread starts on a frame, and so wants another made.
    _Atomic rp_status status;       ///< Of its start.
    _Atomic uint64_t last_drawn;    ///< The frame's number.
    _Atomic uint64_t last_uploaded; ///< Of the latest frame that has nothing more coming.
    _Atomic uint64_t failures;      ///< Frames that could not be drawn.
} rp_render_thread;

/// Starts a thread whose first five members are set. It takes over the window's context.
rp_status rp_render_thread_start(rp_render_thread *thread);

/// Waits until the thread wants another frame, but for no longer than this.
void rp_render_thread_wait(rp_render_thread *thread, uint32_t milliseconds);

/// Lets it finish its frame, and gives up the context.
rp_status rp_render_thread_stop(rp_render_thread *thread);

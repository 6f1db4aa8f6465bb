// Work on another thread while the game goes on, such as a build or a cook.
#pragma once

#include "base/buffer.h"

#include <pthread.h>
#include <stdatomic.h>

/// A zeroed one is idle.
typedef struct rp_background {
    rp_services services; ///< For the work to use.
    rp_reporter reporter;
    rp_status (*work)(void *user);
    void *user;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_done;

    // The outcome, for whoever has finished it.
    rp_status status;
    rp_buffer messages; ///< What the work has put there, and the errors that it reported.
} rp_background;

void rp_background_start(rp_background *task, const rp_services *services,
                         rp_status (*work)(void *user), void *user);

/// True once for each start, when the work is done. It never waits.
bool rp_background_finish(rp_background *task);

/// The same, but it waits. False only if no work was under way.
bool rp_background_wait(rp_background *task);

/// Waits for work that is under way.
void rp_background_free(rp_background *task);

/// Appends an error as a line of text. A warning adds nothing.
void rp_append_error(rp_buffer *text, const rp_diagnostic *diagnostic);

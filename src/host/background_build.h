// Building a project's C code on another thread, while the game goes on.
#pragma once

#include "host/game_code.h"

#include <pthread.h>
#include <stdatomic.h>

/// A zeroed one is idle.
typedef struct rp_background_build {
    rp_services services;
    rp_reporter reporter;
    const char *folder;
    char running[PATH_MAX];
    pthread_t thread;
    bool is_under_way;
    atomic_bool is_done;

    // The outcome, for whoever has finished it.
    rp_status status;
    rp_game_code code;  ///< To take, or to unload.
    rp_buffer messages; ///< The compiler's, and then the errors that were reported.
} rp_background_build;

/// As rp_game_code_rebuild. `folder` must last until the build is finished.
void rp_background_build_start(rp_background_build *build, const rp_services *services,
                               const char *folder, const char *running);

/// True once for each build, when it is done. It never waits.
bool rp_background_build_finish(rp_background_build *build);

/// Waits for a build that is under way, and drops what it made.
void rp_background_build_free(rp_background_build *build);

/// Appends an error as a line of text. A warning adds nothing.
void rp_append_error(rp_buffer *text, const rp_diagnostic *diagnostic);

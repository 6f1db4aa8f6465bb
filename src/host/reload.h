// Hot reload. Whatever was saved, it is one mechanism: open the project anew, make a simulation,
// carry the state over, and only then let go of the old one. reload.c decides when, and swap.c
// does it. Only assets that no simulation can read are replaced under the running one.
#pragma once

#include "host/background.h"
#include "host/host.h"
#include "host/rewind.h"
#include "host/saving.h"

typedef struct rp_reloader {
    /// The host's, with a reporter that listens in. Reloaded projects have these.
    rp_services services;
    rp_reporter reporter;
    bool is_listening, is_quiet;

    rp_arena arena;
    const char *path;        ///< Of the project.
    const char *scene;       ///< The running one. Null if a save began the run and there is none.
    const char *asked_scene; ///< The same, even if it did not load.
    rp_project *project;     ///< Null until the first reload.
    rp_buffer authored;      ///< The state that the running project's files give to a new game.

    rp_saving saving;
    rp_background build, cook;
    bool is_building, is_cooking;
    bool has_edited_scenes;        ///< Since the last reload, so loaded cells may be out of date.
    bool awaits_split;             ///< A scene has been saved that no cook has finished with.
    const char *folder;            ///< The project's, from the root. The build reads it.
    char running_code[PATH_MAX];   ///< Likewise.
    rp_game_code built;            ///< What the build has made.
    const rp_catalog *cooked;      ///< What the cook has made.
    const rp_catalog *last_cooked; ///< The one before, whether or not it was taken up.
    const rp_catalog *catalog;     ///< The latest that cooked.
    rp_game_code code;             ///< The latest that built.
    uint64_t doubted_at;           ///< The saving's `events` when a reload was put off.
    bool wants_restart;            ///< As soon as all is well.
    rp_buffer build_errors;        ///< Empty unless the latest build failed.
    rp_buffer cook_errors;         ///< Likewise for the latest cook.
    rp_buffer load_errors;         ///< Likewise for the latest try to swap.
    rp_buffer unknown_types;       ///< What that try was warned of.
    rp_buffer problems;            ///< All three kinds of errors.
    double reloaded_at;            ///< On the visual clock.
} rp_reloader;

// reload.c

/// Call when the game has been launched and its scene loaded, or before a save is.
rp_status rp_host_start_reloading(rp_host *host);

/// Call after destroying the simulation.
void rp_host_stop_reloading(rp_host *host);

/// Does whatever saved files call for, between ticks. It never waits for a build.
void rp_host_poll_files(rp_host *host);

// swap.c

typedef enum rp_swap_outcome {
    RP_SWAP_DONE,
    RP_SWAP_FAILED,  ///< The old simulation goes on, untouched.
    RP_SWAP_PUT_OFF, ///< Likewise, because a file may have been read half written.
} rp_swap_outcome;

rp_swap_outcome rp_host_swap(rp_host *host);

/// Makes the state of an era's world the present, as a reload at that tick would have.
rp_status rp_host_enter_era(rp_host *host, const rp_era *era);

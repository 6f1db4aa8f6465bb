// Which parts of a project have been saved, and whether the saving is over.
#pragma once

#include "base/array.h"
#include "host/watcher.h"

typedef enum rp_part {
    RP_PART_CODE,    ///< What the compiler reads.
    RP_PART_CONTENT, ///< Scripts, prefabs, configs and the running scene.
    RP_PART_ASSETS,  ///< What the cook reads.
    RP_PART_SCENES,  ///< Any scene, and whatever else decides how the cook splits one.
    RP_PART_COUNT,
} rp_part;

/// A file that is half written, or is missing and may be about to come back.
typedef struct rp_unsettled_file {
    uint64_t key;
    double until;
    rp_part part;
    uint32_t move; ///< Of the event, if it went by a rename.
} rp_unsettled_file;

typedef struct rp_saving {
    const rp_services *services;
    const char *project, *scene; ///< Either may be null.
    rp_watcher *watcher;         ///< Null if the system refused.
    RP_ARRAY(rp_unsettled_file) unsettled;
    bool has_changed[RP_PART_COUNT]; ///< The caller clears these.
    uint64_t events;                 ///< Grows with every change.
} rp_saving;

/// All that is passed must outlive it.
void rp_saving_start(rp_saving *saving, const rp_services *services, const char *project,
                     const char *scene);
void rp_saving_free(rp_saving *saving);

/// Takes note of what has happened since the last call. It never waits.
void rp_saving_look(rp_saving *saving);

/// Counts the part as changed, and gives an editor that may be at work on it time to finish.
void rp_saving_wait(rp_saving *saving, rp_part part);

/// Whether the part's files were whole at the last look.
bool rp_saving_is_over(const rp_saving *saving, rp_part part);

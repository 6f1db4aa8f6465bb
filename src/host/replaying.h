// A host that plays a recording. docs/replays.md says which code plays which part.
#pragma once

#include "host/host.h"
#include "reprise/canvas.h"

typedef enum rp_replay_manner {
    RP_REPLAY_WHOLE,
    // These two keep to the project's code, report nothing, and must end with their stretch.
    RP_REPLAY_AS_WITNESS, ///< It has diverged at the first hash that is not the recorded one.
    RP_REPLAY_UNCHECKED,
} rp_replay_manner;

/// What is wanted of a replay, and what came of it. It must outlive the host.
typedef struct rp_replay_review {
    rp_replay_manner manner;
    bool plays_on; ///< After the outcome has differed.
    /// Called after a difference has been reported, if there are fields to show. May be null.
    void (*show_fields)(void *user, const rp_world *recorded, const rp_world *present);
    void *user;

    // The host fills in the rest as it goes.
    uint64_t first_tick; ///< Of the keyframe that it started from.
    uint64_t tick, hash;
    size_t actors;
    uint64_t unchecked_ticks;
    uint64_t ticks_on_kept_code;
    bool code_differs; ///< Changed code has been compared with the recording.
    bool outcome_differs;
    uint64_t differs_at; ///< The first tick at which it is known to.
    bool has_failed;     ///< A reload's keyframe could not be loaded, which has been reported.
} rp_replay_review;

/// Fills the world from a keyframe, and runs up to the tick that was asked for.
rp_status rp_host_start_replay(rp_host *host);

/// Before each tick, and after it. At a reload, the second may give the host another simulation.
rp_status rp_host_prepare_replayed_tick(rp_host *host);
void rp_host_check_replay(rp_host *host);

/// Whether the next tick is one whose difference from the recording would be reported.
bool rp_host_replay_is_checked(const rp_host *host);

/// A line for the viewer, while what is shown is not what was recorded. Else null.
const char *rp_host_replay_notice(const rp_host *host);

/// Draws that line, if there is one.
void rp_host_draw_replay_notice(const rp_host *host, rp_canvas *canvas);

/// Call once the simulation has terminated. One that runs kept code is destroyed here.
void rp_host_free_replaying(rp_host *host);

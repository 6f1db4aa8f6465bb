// The state machine of a run, inside the host. lifecycle.c decides, and the others do.
#pragma once

#include "assets/store.h"
#include "base/arena.h"
#include "base/buffer.h"
#include "host/frontend.h"

typedef enum rp_load_stage {
    RP_LOAD_CODE,
    RP_LOAD_WORLD,
    RP_LOAD_ASSETS,
    RP_LOAD_PICTURE, ///< Until RP_COMMAND_WARMED.
    RP_LOAD_DONE,
} rp_load_stage;

enum {
    RP_MOST_WAITING_COMMANDS = 32
};

/// The cells around a partitioned scene's first focus, which a player waits for.
typedef struct rp_first_ring {
    bool is_coming;
    uint32_t ticks; ///< That it has taken.
    float progress;
} rp_first_ring;

typedef struct rp_lifecycle {
    rp_run_state state;
    double entered_at; ///< In real time.
    uint32_t pauses;   ///< A bit for each reason.
    bool is_muted, has_failed, wants_to_quit;
    bool has_paused_itself; ///< RP_PAUSE_SHELL is at the game's own request.
    bool has_quality;
    rp_quality quality; ///< The shell's, in place of that of the settings.

    rp_load_stage stage;
    rp_preload preload;
    bool has_preloaded;
    rp_first_ring first_ring;
    float progress;
    bool has_early_start;
    rp_command early_start;

    bool shows_preview; ///< The world is ahead of the run that is to start.
    uint32_t runs;      ///< That were started.
    rp_result told;     ///< The score that the shell knows.
    size_t fresh_calls; ///< Of tools, by the frame whose requests are being obeyed.
    size_t faults_told;
    double graphics_lost_at;
    uint32_t failed_frames; ///< In a row.

    uint32_t depth; ///< Of calls into the machine. Commands wait until it is 0.
    rp_command waiting[RP_MOST_WAITING_COMMANDS];
    uint32_t waiting_count;

    rp_buffer first_state; ///< That a restart goes back to, unless the project is watched.
    rp_arena paths;        ///< Of the recordings of later runs.
} rp_lifecycle;

// lifecycle.c

/// Whether the host leaves starting, pausing and ending to a person. A replay, and a run with a
/// script or a set length, start at once and go on to their last tick.
bool rp_host_follows_lifecycle(const rp_host *host);

/// Whether it stays armed until it is told to start.
bool rp_host_waits_for_start(const rp_host *host);

/// Whether it pauses while it is hidden or has no focus.
bool rp_host_pauses_itself(const rp_host *host);

/// Around anything that may tell the shell something, so that its answers wait.
void rp_lifecycle_hold(rp_host *host);
void rp_lifecycle_release(rp_host *host);

/// Does the next piece of the loading, and arms the host after the last. False if there is none to
/// do now.
bool rp_lifecycle_load_some(rp_host *host);

/// Tells the shell what has changed. Call it after each tick or step back, and as real time passes.
void rp_lifecycle_observe(rp_host *host);

// loading.c

/// Does a piece of the present stage, and moves the stage and the progress on.
rp_status rp_host_load_step(rp_host *host);

/// What the present stage is about, in a word or two.
const char *rp_host_loading_label(const rp_host *host);

/// Lets go of all that loading made, in order.
void rp_host_unload(rp_host *host);

/// Whether the next piece of loading would only wait for a disk, while a window wants its turn.
bool rp_host_loading_stalls(rp_host *host);

// first_ring.c

/// Call when a run or its preview begins. Sets `is_coming` if a player has cells to wait for.
void rp_host_begin_first_ring(rp_host *host);

/// Runs one tick towards them.
rp_status rp_host_step_first_ring(rp_host *host);

// runs.c

/// Call when the world is as a new game's, to keep it for restarts.
rp_status rp_host_keep_first_state(rp_host *host);

/// The state that a restart goes back to. Null if there is none yet.
const rp_buffer *rp_host_first_state(const rp_host *host);

/// What a recording that starts now says of the project.
struct rp_recording_about rp_host_recording_about(const rp_host *host);

/// Starts the timeline and the recording that the host was asked for, if any.
rp_status rp_host_start_recording(rp_host *host);

/// Finishes the recording, if there is one. A failure is kept for rp_host_finish.
void rp_host_end_recording(rp_host *host);

/// Most games build part of their world in start hooks. So that an armed game has all of it to
/// show, this runs a tick, which the start takes back.
rp_status rp_host_preview(rp_host *host);

/// Takes the world back to a new game's, and forgets all of the run before.
rp_status rp_host_reset_run(rp_host *host, uint64_t seed);

/// Begins a first run, and its recording, from the world as it is but for the seed.
void rp_host_begin_as_it_is(rp_host *host, uint64_t seed);

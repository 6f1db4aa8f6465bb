// The inside of a host, shared by the files that make it up.
#pragma once

#include "host/arrivals.h"
#include "host/audience.h"
#include "host/devices.h"
#include "host/far_cells.h"
#include "host/faults.h"
#include "host/host.h"
#include "host/lifecycle.h"
#include "host/recorder.h"
#include "host/reload.h"
#include "host/replaying.h"
#include "host/retrace.h"
#include "host/rewind.h"
#include "host/sharing.h"
#include "present/presenter.h"

struct rp_host {
    rp_host_desc desc; ///< Its project is the one that is running.
    const rp_project *first_project;
    const rp_services *services;
    rp_lifecycle lifecycle;
    rp_jobs *jobs;
    rp_sim *sim;
    rp_world *world;
    uint64_t last_tick;
    rp_status failure; ///< Of a step. It ends the run.
    bool has_diverged;
    struct rp_replaying *replaying;
    struct rp_host_faults *faults;
    rp_reloader *reloader; ///< Null unless the project is watched.
    bool must_restart;

    rp_input_script loaded_script;
    const rp_input_script *script; ///< Null if there is none.
    rp_devices *devices;
    RP_ARRAY(rp_journal_entry) journal; ///< For the next tick.
    /// How many of its first entries have been applied: tool calls act when they are made.
    size_t applied_entries;
    rp_arena call_texts; ///< Of those calls.
    uint64_t failed_calls, errors_of_failed_calls;
    rp_recorder *recorder;
    const char *recording_path; ///< Of this run.
    rp_status recording_failure;
    rp_rewind rewind; ///< Zeroed if the player cannot rewind.
    rp_retrace retrace;
    struct rp_timeline *timeline; ///< Null unless it keeps one, and the run has begun.
    rp_sharing sharing;
    rp_arrivals arrivals;
    /// After a rewind or a pause, the world's actions may not be the devices'.
    bool must_catch_up;
    bool has_skipped_input; ///< What the devices have had since then is for the next tick.

    rp_presenter *presenter; ///< Made when first needed.
    const rp_lens *lens;
    rp_far_cells far_cells;
    rp_audience audience;
    double ticks_due; ///< The fraction of a tick that real time is ahead by.
    double real_time; ///< Real seconds so far.
    bool is_rewinding;
    bool has_resumed;                             ///< Since real time last passed.
    double steps_back_due;                        ///< As `ticks_due`, for rewinding while paused.
    rp_profile_level shown_level, starting_level; ///< Of the profiler.
};

/// Whether the journal comes from the player's devices.
static inline bool rp_host_follows_devices(const rp_host *host) {
    return !host->desc.replay && !host->script && !host->desc.has_random_input;
}

/// Whether the world comes from a file, so that the scene is only for restarts and reloads.
static inline bool rp_host_starts_elsewhere(const rp_host *host) {
    return host->desc.save || host->desc.reviewed;
}

/// Adds an entry to the next tick's journal.
rp_status rp_host_add_entry(rp_host *host, rp_journal_entry entry);

/// Takes the tool calls since the last tick out of the journal, for a rewind that undoes them.
void rp_host_forget_calls(rp_host *host);

/// Call when the run's state has changed, for ticks and input to go on from there.
void rp_host_change_pace(rp_host *host);

/// Gives the rewind history the limits that the project sets.
rp_status rp_host_limit_rewind(rp_host *host);

/// Call while the world still exists.
void rp_host_stop_sharing(rp_host *host);

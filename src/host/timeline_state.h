// The inside of a timeline, and what the rest of the host tells it.
#pragma once

#include "host/ladder.h"
#include "host/timeline.h"

typedef struct rp_timeline_tick {
    size_t offset, size; ///< Of its journal.
    uint64_t hash;       ///< After it.
} rp_timeline_tick;

typedef struct rp_watch {
    rp_watch_target target;
    RP_ARRAY(rp_sample) samples;
} rp_watch;

typedef struct rp_timeline {
    uint64_t first, first_hash, last_known;
    RP_ARRAY(rp_timeline_tick) ticks;
    rp_buffer journals, spelt;
    RP_ARRAY(rp_journal_entry) entries; ///< Of the tick that is being run again.
    bool follows, differs;
    uint64_t differs_from;
    bool is_repeating; ///< The running tick is a known one.
    rp_ladder ladder;

    /// The recording as it was last read. Its keyframes stand in where a reload has made the
    /// checkpoints useless, or there have been none. Those after `last_anchor` are void.
    rp_recording file;
    bool has_file;
    uint64_t last_anchor;
    rp_services quiet; ///< For reading it.

    rp_watch watches[RP_MAX_WATCHES];
    size_t watch_count;
    RP_ARRAY(uint8_t) scanned; ///< For each known tick, whether it has run with these watches.
    size_t scanned_count;
    rp_rung resumption; ///< Where the last scan stopped. It may have no checkpoint.
} rp_timeline;

static inline uint64_t rp_timeline_last(const rp_timeline *timeline) {
    return timeline->first + timeline->ticks.count;
}

static inline uint64_t rp_timeline_hash_at(const rp_timeline *timeline, uint64_t tick) {
    return tick == timeline->first ? timeline->first_hash
                                   : timeline->ticks.items[tick - timeline->first - 1].hash;
}

// timeline.c

/// Begins anew at the present. The watches stay.
rp_status rp_timeline_begin(rp_host *host);

/// Makes the recording at `path` the timeline, and its start the world.
rp_status rp_timeline_open(rp_host *host, const char *path);

/// Call while the simulation still exists.
void rp_timeline_free(rp_host *host);

/// Call before each tick. If that is to be a new one, the future is cut off.
rp_status rp_timeline_prepare(rp_host *host, bool *is_known);

/// For a new tick that follows: adds the recorded input to the host's journal.
rp_status rp_timeline_gather(rp_host *host);

/// After a new tick.
rp_status rp_timeline_add(rp_host *host, rp_journal journal);

/// In place of a new tick: runs a known one, and makes a new one of it if it comes out otherwise.
rp_status rp_timeline_play_known(rp_host *host);

/// After a reload, while the old simulation still exists.
rp_status rp_timeline_reloaded(rp_host *host);

/// The journal of a tick. It lasts until the next call.
rp_status rp_timeline_read_journal(rp_host *host, uint64_t tick, rp_journal *journal);

/// Reads the recording again, if one is being written. A failure only leaves the old keyframes.
void rp_timeline_read_file(rp_host *host);

// timeline_seek.c

/// Runs the known tick at the present, with no sound, no recording and no picture.
rp_status rp_timeline_repeat(rp_host *host);

/// Loads a keyframe at the present, if the world is not as that is. With `only_jumps`, it does so
/// only where the recorded run itself jumped.
rp_status rp_timeline_heed_keyframe(rp_host *host, bool only_jumps);

/// Puts the world at the best start for running to `tick`. `other`, which may be null, is one more
/// to choose from, and so is the present if `may_stay`.
rp_status rp_timeline_approach(rp_host *host, uint64_t tick, const rp_rung *other, bool may_stay);

// timeline_watch.c

/// Samples the present. `has_run` says that the tick before it has just been.
void rp_timeline_sample(rp_host *host, bool has_run);

/// Makes room for the samples up to `last_known`, and drops those past it.
rp_status rp_timeline_fit_samples(rp_host *host);
void rp_timeline_forget_samples(rp_timeline *timeline);
void rp_timeline_forget_resumption(rp_timeline *timeline);

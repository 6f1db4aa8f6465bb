// The timeline of a host that `keeps_timeline`: its whole run, of which any tick can be made the
// present. It holds each tick's journal and hash, and checkpoints from which to run them again.
#pragma once

#include "host/host.h"
#include "reprise/path.h"

typedef struct rp_timeline_info {
    uint64_t first, last; ///< Ticks.
    /// After this one there is only input, whose ticks have yet to run on the present code.
    uint64_t last_known;
    bool follows; ///< The next tick takes the recorded input.
    bool differs; ///< The present is not as it was recorded, since the code or a scene has changed.
    /// The first tick that has been seen to come out otherwise than it was recorded, or 0. Samples
    /// from there on may be of a past that never was.
    uint64_t differs_from;
    float scanned; ///< From 0 to 1: of how much the watches have samples, and the faults are known.
} rp_timeline_info;

/// All zero until the run has begun.
rp_timeline_info rp_timeline_describe(const rp_host *host);

/// Moves the present towards a tick, or the nearest that there is, for about `seconds` of real time
/// at most. Returns whether it is over, which it also is after a failure of the host. Nothing is
/// lost but tool calls since the last tick, and the ticks from there on take the recorded input.
bool rp_timeline_seek(rp_host *host, uint64_t tick, double seconds);

/// Has the next tick take new input, which replaces all that was recorded after the present.
void rp_timeline_take_over(rp_host *host);

/// Has the ticks take the recorded input until it runs out, which pauses. False if it has.
bool rp_timeline_follow(rp_host *host);

/// Writes the run so far as a recording.
rp_status rp_timeline_save(rp_host *host, const char *path);

enum {
    RP_MAX_WATCHES = 8,
    RP_WATCHED_PATH_SIZE = 200,
};

/// A field that is sampled at every tick.
typedef struct rp_watch_target {
    uint64_t uid; ///< 0 for a resource.
    char path[RP_WATCHED_PATH_SIZE];
} rp_watch_target;

typedef struct rp_sample {
    uint64_t key;       ///< Equal for equal values. 0 where the actor or the field is missing.
    float parts[4];     ///< To plot: a number, a vector, the index of a choice, or 0 and 1.
    uint8_t part_count; ///< 0 for any other value.
    bool is_known;
} rp_sample;

/// Sets the index of the watch for a field path, which is added if there is none. With no room, it
/// takes the place of the oldest.
rp_status rp_timeline_watch(rp_host *host, uint64_t uid, const char *path, size_t *index);
void rp_timeline_unwatch(rp_host *host, size_t index);

/// Null past the last.
const rp_watch_target *rp_timeline_watch_at(const rp_host *host, size_t index);

/// One for each tick from `first` to `last_known`. They last until the host is next used.
const rp_sample *rp_timeline_samples(const rp_host *host, size_t watch);

/// Runs ticks that have yet to be sampled, those just before the present first, for about `seconds`
/// at most. The world is left as it was. Returns whether none is left.
bool rp_timeline_scan(rp_host *host, double seconds);

typedef enum rp_change_search {
    RP_CHANGE_FOUND,
    RP_CHANGE_NONE,
    RP_CHANGE_UNSCANNED, ///< Scan, and ask again.
} rp_change_search;

/// Finds the nearest tick whose sample differs from that of the tick before: from `*tick` back, or
/// from there on, that one included.
rp_change_search rp_timeline_find_change(const rp_host *host, size_t watch, bool goes_back,
                                         uint64_t *tick);

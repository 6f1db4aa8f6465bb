// A recording, read and checked: a state to start from, and each tick's journal and hash.
// docs/formats.md gives the layout.
//
// "At tick N" means when N ticks have finished. The journal of tick N leads from there to N + 1.
#pragma once

#include "base/arena.h"
#include "base/blocks.h"
#include "host/journal.h"
#include "world/save.h"

extern const rp_format rp_recording_format;

#define RP_SPELL_(number) #number
#define RP_SPELL(number) RP_SPELL_(number)
/// What a recording says of the engine that made it.
#define RP_RECORDED_VERSION RP_VERSION ", simulation " RP_SPELL(RP_SIMULATION_VERSION)

typedef enum rp_recording_block {
    RP_BLOCK_ABOUT = 1,
    RP_BLOCK_KEYFRAME, ///< The state at the tick reached so far.
    RP_BLOCK_TICKS,
    RP_BLOCK_REWIND, ///< What was recorded after a tick is void.
    RP_BLOCK_END,
    RP_BLOCK_RELOAD, ///< The rules may change, and the world becomes the keyframe that follows.
} rp_recording_block;

typedef struct rp_recording_about {
    const char *engine_version;
    const char *project_folder; ///< Empty for a lone scene.
    uint64_t rules_hash;        ///< As in rp_project. Those that it starts with.
    uint64_t first_tick, first_hash;
    const struct rp_sources *sources; ///< Not stored, but for a recorder to keep. May be null.
    bool is_sparse; ///< Not stored: the recorder is to write no keyframes as time passes.
} rp_recording_about;

typedef struct rp_recorded_tick {
    size_t first_entry;
    uint64_t hash; ///< After the tick.
} rp_recorded_tick;

typedef struct rp_keyframe {
    uint64_t tick;
    rp_block block;
} rp_keyframe;

/// The ticks from the start, or from a reload, up to the next reload.
typedef struct rp_stretch {
    uint64_t rules_hash;
    uint64_t first_tick, first_hash; ///< Of its keyframe.
    /// The tick that leads here was run from a state that the file lacks, and cannot be checked.
    bool skips_a_tick;
} rp_stretch;

typedef struct rp_recording {
    const rp_services *services;
    const char *path;
    rp_recording_about about;
    RP_ARRAY(rp_recorded_tick) ticks;
    RP_ARRAY(rp_journal_entry) entries;
    RP_ARRAY(rp_keyframe) keyframes; ///< In order, and one is at the start of each stretch.
    RP_ARRAY(rp_stretch) stretches;  ///< In order. Only the last may have no ticks.
    rp_buffer file;
    size_t open_size; ///< Of the part of the file to which more blocks could be added.
    rp_arena arena;
} rp_recording;

/// A damaged file is refused. One that was only cut short is read as far as it is whole, with a
/// warning. Close it whether or not this succeeds. `services` and `path` must outlive it.
rp_status rp_recording_open(const rp_services *services, const char *path, rp_recording *recording);
void rp_recording_close(rp_recording *recording);

static inline uint64_t rp_recording_last_tick(const rp_recording *recording) {
    return recording->about.first_tick + recording->ticks.count;
}

/// For any tick from the first to the last. At a reload, it is the hash after it.
uint64_t rp_recording_hash_at(const rp_recording *recording, uint64_t tick);

/// For any tick after the first: the hash that running up to it gave, before any reload there.
uint64_t rp_recording_hash_reached(const rp_recording *recording, uint64_t tick);

/// The latest stretch that starts at or before `tick`, which is the first tick or later.
const rp_stretch *rp_recording_stretch_at(const rp_recording *recording, uint64_t tick);

/// The tick at which the next stretch starts, or else the last.
uint64_t rp_recording_stretch_end(const rp_recording *recording, const rp_stretch *stretch);

/// For any tick before the last.
rp_journal rp_recording_journal(const rp_recording *recording, uint64_t tick);

/// The latest keyframe at or before `tick`, which is the first tick or later.
const rp_keyframe *rp_recording_keyframe_before(const rp_recording *recording, uint64_t tick);

rp_status rp_recording_load_keyframe(const rp_recording *recording, const rp_keyframe *keyframe,
                                     rp_world *world, rp_unknown_types unknown);

/// A world of its own that holds a keyframe, and needs none of the game's code. Null on failure.
rp_world *rp_recording_keyframe_world(const rp_recording *recording, const rp_keyframe *keyframe);

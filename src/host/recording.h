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

typedef enum rp_recording_block {
    RP_BLOCK_ABOUT = 1,
    RP_BLOCK_KEYFRAME, ///< The state at the tick reached so far.
    RP_BLOCK_TICKS,
    RP_BLOCK_REWIND, ///< What was recorded after a tick is void.
    RP_BLOCK_END,
} rp_recording_block;

typedef struct rp_recording_about {
    const char *engine_version;
    const char *project_folder; ///< Empty for a lone scene.
    uint64_t rules_hash;        ///< As in rp_project.
    uint64_t first_tick, first_hash;
} rp_recording_about;

typedef struct rp_recorded_tick {
    size_t first_entry;
    uint64_t hash; ///< After the tick.
} rp_recorded_tick;

typedef struct rp_keyframe {
    uint64_t tick;
    rp_block block;
} rp_keyframe;

typedef struct rp_recording {
    const rp_services *services;
    const char *path;
    rp_recording_about about;
    RP_ARRAY(rp_recorded_tick) ticks;
    RP_ARRAY(rp_journal_entry) entries;
    RP_ARRAY(rp_keyframe) keyframes; ///< In order, and one is at the first tick.
    rp_buffer file;
    rp_arena arena;
} rp_recording;

/// A damaged file is refused. One that was only cut short is read as far as it is whole, with a
/// warning. Close it whether or not this succeeds. `services` and `path` must outlive it.
rp_status rp_recording_open(const rp_services *services, const char *path, rp_recording *recording);
void rp_recording_close(rp_recording *recording);

static inline uint64_t rp_recording_last_tick(const rp_recording *recording) {
    return recording->about.first_tick + recording->ticks.count;
}

/// For any tick from the first to the last.
uint64_t rp_recording_hash_at(const rp_recording *recording, uint64_t tick);

/// For any tick before the last.
rp_journal rp_recording_journal(const rp_recording *recording, uint64_t tick);

/// The latest keyframe at or before `tick`, which is the first tick or later.
const rp_keyframe *rp_recording_keyframe_before(const rp_recording *recording, uint64_t tick);

rp_status rp_recording_load_keyframe(const rp_recording *recording, const rp_keyframe *keyframe,
                                     rp_world *world, rp_unknown_types unknown);

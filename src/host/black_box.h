// The last moments of a run: a checkpoint, and the journal since. From these the world can be
// brought back to just before the running tick, or a recording made, while an ordinary tick pays
// for neither a checkpoint nor a hash.
#pragma once

#include "host/recording.h"
#include "reprise/checkpoint.h"

/// Start one zeroed.
typedef struct rp_black_box {
    rp_sim *sim;
    rp_checkpoint *start;
    uint64_t first_tick;
    RP_ARRAY(rp_journal_entry) entries;
    RP_ARRAY(size_t) ends; ///< Of each finished tick's entries. The rest are the next tick's.
    rp_arena texts;
} rp_black_box;

/// Forgets what it held, and begins at the simulation's present state.
rp_status rp_black_box_start(rp_black_box *box, rp_sim *sim);

/// Call while the simulation still exists. It can be started again.
void rp_black_box_free(rp_black_box *box);

/// Copies an entry of the next tick.
rp_status rp_black_box_add(rp_black_box *box, rp_journal_entry entry);
rp_status rp_black_box_end_tick(rp_black_box *box);

// These two run game code again, and throw away what it prints.

/// Leaves the world ready for the next tick, with that tick's entries applied.
rp_status rp_black_box_go_back(const rp_black_box *box);

/// Records the finished ticks, and the next one if it has entries. The world is left as it was.
rp_status rp_black_box_record(const rp_black_box *box, const char *path, rp_recording_about about);

// A host that `is_shared`: its journal is agreed with others, and between two frames its world runs
// ahead of that on a guess.
//
// Each tick is confirmed exactly once, as an ordinary tick: it is recorded, prints, faults and may
// end the run. Predicted ticks are only seen and heard, and the next correction takes them back.
#pragma once

#include "base/hush.h"
#include "host/host.h"
#include "host/rewind.h"
#include "world/sides.h"

/// What drives a shared host, in place of the ticks that fall due.
typedef struct rp_conductor {
    void (*advance)(void *user, double seconds);
    void *user;
    const char *status; ///< A line for the overlay. It must stay valid.
    uint32_t player;    ///< Who is looking, from 1. 0 for a spectator.
} rp_conductor;

typedef struct rp_sharing {
    const rp_conductor *conductor;
    rp_rewind past; ///< Of confirmed ticks.
    uint64_t confirmed;
    bool is_ahead;        ///< The world is a predicted one.
    rp_result result;     ///< As confirmed.
    rp_checkpoint *shown; ///< During a correction. It keeps the texts of `looks` alive.
    rp_buffer looks;      ///< What the frame hooks had written by then.
    rp_side side;
    uint64_t spoken; ///< The ticks before it have printed already, with the side awake.
    bool is_hushed;
    rp_hush hush;
} rp_sharing;

/// It must stay valid while time passes.
void rp_host_conduct(rp_host *host, const rp_conductor *conductor);

/// Begins the run and its recording, from the world as it is or else from another's state.
rp_status rp_host_begin_sharing(rp_host *host, const rp_buffer *state);

/// What the player's menus have asked for since the last call, and with `for_tick` what the devices
/// have too. Valid until the next call or tick.
rp_journal rp_host_take_own_input(rp_host *host, bool for_tick);

/// Who is at this screen: 1 in a game that is not shared, and 0 for a spectator.
uint32_t rp_host_local_player(const rp_host *host);

/// Null if it has none.
const rp_input_script *rp_host_script(const rp_host *host);

// A correction is these in order, with any number of ticks. A failure is the host's.

/// Returns to the last confirmed tick, or to an earlier one as far as that is kept.
void rp_host_begin_correction(rp_host *host, uint64_t tick);
void rp_host_confirm_tick(rp_host *host, rp_journal journal);
/// Once, among the predicted ticks or after them: wakes the actors of these sides for the rest.
void rp_host_wake_sides(rp_host *host, uint32_t sides);
/// False if the tick hung, so that it is better not predicted again. One that `is_certain` has its
/// real input, and prints now instead of when it is confirmed.
bool rp_host_predict_tick(rp_host *host, rp_journal journal, bool is_certain);
void rp_host_end_correction(rp_host *host);

/// How far real time is past the last tick, from 0 to 1.
void rp_host_set_fraction(rp_host *host, double fraction);

/// Ends the run. One that `has_diverged` counts as a failed check.
void rp_host_leave(rp_host *host, bool has_diverged);

// Running C game code in a trap.
#pragma once

#include "base/traps.h"
#include "sim/faults.h"

#include <stdatomic.h>

/// As rp_trap_run, with the simulation's watchdog. Any thread may call it.
bool rp_sim_trap(const rp_sim *sim, void (*body)(void *data), void *data, rp_trapped *trapped);

/// For code that runs while the simulation goes on, which needs a copy.
rp_watchdog rp_sim_watchdog(const rp_sim *sim);

/// Puts what was trapped into words, and finds its line.
void rp_sim_explain(const rp_sim *sim, const rp_trapped *trapped, rp_fault_cause *cause);

/// The one fault that stands for those of a loop's batches, whichever threads ran them and when.
/// Start one zeroed, and read it once the loop is done.
typedef struct rp_batch_fault {
    atomic_bool is_locked;
    atomic_bool is_stuck; ///< Each further batch would probably take as long, so skip them.
    bool has_happened;
    uint32_t batch;
    uint32_t row_count;    ///< Of the run that a system was given,
    rp_entity first, last; ///< and its ends.
    rp_trapped trapped;
} rp_batch_fault;

/// `entities` may be null.
void rp_batch_fault_offer(rp_batch_fault *fault, uint32_t batch, const rp_trapped *trapped,
                          const rp_entity *entities, uint32_t row_count);

// The journal: everything that reaches a simulation from outside, as entries that apply at the
// start of a tick. Devices, input scripts and recordings all feed a tick through it.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "reprise/sim.h"

/// Recordings store these numbers, so new kinds go at the end.
typedef enum rp_journal_kind {
    RP_JOURNAL_ACTION,   ///< The action `name` takes `value`.
    RP_JOURNAL_FOCUS,    ///< The window lost (0) or gained (1) focus. Releases follow as actions.
    RP_JOURNAL_TOOL,     ///< The tool `name` is called with `arguments`.
    RP_JOURNAL_FAULT,    ///< The unit `name` is disabled. See fault_entry.h.
    RP_JOURNAL_RELOAD,   ///< All code is enabled, and on_reload is called.
    RP_JOURNAL_POSTPONE, ///< The layer `name` is late, and stands still for this tick.
    RP_JOURNAL_FAILURE,  ///< The layer `name` could not be read.
    /// The layer `name` was read, and `arguments` is its image's id. It changes nothing, but lets a
    /// replay name a scene that was edited since.
    RP_JOURNAL_ARRIVAL,
} rp_journal_kind;

typedef struct rp_journal_entry {
    rp_journal_kind kind;
    const char *name;
    float value;
    const char *arguments; ///< A tool's are a JSON object.
    const rp_place *place; ///< Of a script's tool call. Recordings leave it out.
} rp_journal_entry;

/// One tick's entries, in order.
typedef struct rp_journal {
    const rp_journal_entry *entries;
    size_t count;
} rp_journal;

/// A tool call that fails is reported, and counted in `failed_calls`. The journal goes on without
/// it.
rp_status rp_journal_apply(rp_journal journal, rp_sim *sim, uint64_t *failed_calls);

/// The same for one entry, past any gate.
rp_status rp_journal_apply_entry(const rp_journal_entry *entry, rp_sim *sim,
                                 uint64_t *failed_calls);

/// Takes the place of rp_journal_apply_entry in rp_journal_apply, for one simulation.
typedef struct rp_journal_gate {
    rp_status (*apply)(struct rp_journal_gate *gate, const rp_journal_entry *entry, rp_sim *sim,
                       uint64_t *failed_calls);
} rp_journal_gate;

/// A simulation has at most one.
rp_status rp_journal_set_gate(rp_sim *sim, rp_journal_gate *gate);
bool rp_journal_has_gate(rp_sim *sim);

void rp_journal_write(rp_journal journal, rp_buffer *bytes);

/// Reads one of the entries that follow a journal's 32-bit count. Its texts point into the bytes.
/// One that is not valid fails the reader.
rp_journal_entry rp_journal_read_entry(rp_reader *reader);

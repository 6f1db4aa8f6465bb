// A fault as a journal entry, for those that running the code again would not repeat exactly.
//
// The entry's name is the unit's. Its value is 1 if leaving it out would let the code fault again.
// Its arguments are lines: the rules' hash; the unit's kind, and 1 for a script; the line; the
// hook; the actor; the file; the message.
#pragma once

#include "base/arena.h"
#include "host/journal.h"
#include "sim/faults.h"

/// Its texts are in `arena`. False if memory ran out.
bool rp_fault_entry_make(rp_arena *arena, const rp_fault *fault, uint64_t rules_hash,
                         bool can_recur, rp_journal_entry *entry);

/// Of the rules under which it happened.
uint64_t rp_fault_entry_rules(const rp_journal_entry *entry);

bool rp_fault_entry_is_valid(const rp_journal_entry *entry);

/// Disables the unit, and reports the fault.
void rp_fault_entry_apply(const rp_journal_entry *entry, rp_sim *sim);

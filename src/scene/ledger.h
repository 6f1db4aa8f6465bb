// The ledger: what a world knows of the hierarchies that cells have spawned, by the uids of their
// roots. Each operation takes a few steps however large it is, and it shrinks as it empties.
#pragma once

#include "world/engine.h"

/// Saves store these numbers.
typedef enum rp_fate {
    RP_FATE_GIVEN_OUT, ///< It is in play, or absent, or was despawned. Its cell will not spawn it
                       ///< again.
    RP_FATE_FLEETING,  ///< It is despawned when it leaves, and spawned anew each time.
    RP_FATE_RESTING,   ///< It left unchanged, and has had its awake and its start.
} rp_fate;

// clang-format off
#define rp_ledger_entry_FIELDS(F) \
    F(u64, key, 0) \
    F(u64, fingerprint, 0, .doc = "As its cell spawned it") \
    F(u32, fate, 0) \
    F(u32, head, 0, .doc = "Of the bucket with this row's number. Rows count from 1") \
    F(u32, next, 0, .doc = "In its own bucket")
// clang-format on
RP_STRUCT_(rp_ledger_entry);

rp_status rp_ledger_register(rp_world *world);

/// All entries. Any change moves them.
const rp_ledger_entry *rp_ledger_entries(const rp_world *world, size_t *count);

/// Null if there is none.
const rp_ledger_entry *rp_ledger_find(const rp_world *world, uint64_t key);

/// Adds or replaces. `head` and `next` are the ledger's to set.
rp_status rp_ledger_put(rp_world *world, rp_ledger_entry entry);

/// The last entry takes the place of the removed one.
void rp_ledger_remove(rp_world *world, uint64_t key);
void rp_ledger_clear(rp_world *world);

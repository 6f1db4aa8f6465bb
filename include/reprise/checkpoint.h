// The world as a value: checkpoints, hashes and saves. Call all of these between ticks.
#pragma once

#include "reprise/base.h"

/// The world at one moment, in memory. Checkpoints share whatever did not change between them.
typedef struct rp_checkpoint rp_checkpoint;

/// Takes a checkpoint, at a cost that follows what changed since the last checkpoint or restore.
/// Null on failure.
RP_API rp_checkpoint *rp_world_checkpoint(rp_world *world);

/// Returns the world to `checkpoint`, with the same handles and row order, at a cost that follows
/// what differs. The checkpoint stays usable, as do later ones. It needs no memory, and fails only
/// inside a tick or for another world's checkpoint.
RP_API rp_status rp_world_restore(rp_world *world, const rp_checkpoint *checkpoint);

/// Null is ignored.
RP_API void rp_checkpoint_destroy(rp_checkpoint *checkpoint);

/// The bytes that the world's checkpoints hold between them.
RP_API size_t rp_world_checkpoint_bytes(const rp_world *world);

/// A hash of all simulation state, at a cost that follows what changed since the last one. Equal
/// worlds have equal hashes, however they came about and on any machine.
RP_API uint64_t rp_world_hash(rp_world *world);

/// Writes the world to a file. On failure, a file that was there is untouched.
RP_API rp_status rp_world_save(rp_world *world, const char *path);

/// Replaces the world's state with a save's. Components and fields are matched by name or former
/// name, numbers and enums are converted, and new fields get their defaults. Data that has no
/// place any more is dropped with a warning. On failure the world is as it was.
RP_API rp_status rp_world_load(rp_world *world, const char *path);

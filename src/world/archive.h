// Archives: worlds that outlive their simulation and its code, for the sake of their checkpoints.
#pragma once

#include "base/buffer.h"
#include "reprise/base.h"

/// Copies all that the world borrows from game code. Call just before destroying its simulation,
/// which then leaves the world to the caller. An archive is good for restoring and destroying
/// checkpoints, for rp_state_write and for rp_world_destroy. On failure it is no archive, and the
/// simulation destroys it as usual.
rp_status rp_world_archive(rp_world *world);

/// About how much memory the world takes, besides its checkpoints.
size_t rp_world_own_bytes(const rp_world *world);

/// Gives an archive's types and fields the names that `next` has for them, and does the same in
/// `state`, which was written from the archive's world. Called at each reload, it keeps up with
/// renames whose `was` later code no longer has.
rp_status rp_archive_follow_renames(rp_world *archive, rp_buffer *state, const rp_world *next);

// What becomes of the actors of cells. docs/persistence.md has the rules.
//
// A hierarchy that leaves as its cell spawned it is dropped, since the cell can spawn it again. Any
// other stays in the world as absent, and so is saved, hashed and migrated with no further help.
#pragma once

#include "scene/layer_rows.h"

rp_status rp_cells_register(rp_world *world);

/// Whether a cell must pass over the root with this uid.
bool rp_cell_has_given_out(const rp_world *world, uint64_t uid);

/// Notes how a hierarchy is that a cell has just spawned and linked.
rp_status rp_cell_give_out(rp_world *world, rp_entity root, bool persists);

// Each of these does what `*budget` allows, and takes that from it.

/// Makes a cell's absent actors arriving ones.
rp_status rp_cell_bring_back(rp_world *world, uint64_t roster, uint32_t *budget, bool *is_done);

/// Takes a cell's actors out of play, the last to come first.
rp_status rp_cell_send_away(rp_world *world, uint64_t roster, uint32_t *budget, bool *is_done);

/// Drops or keeps all that the tick before took out of play, whatever the budget.
rp_status rp_cells_put_away(rp_world *world, uint32_t *budget);

/// Gives entity fields the handles of the actors that have come into play.
rp_status rp_cells_resolve_stand_ins(rp_world *world);

/// For a world whose partition goes. Its actors are the caller's to despawn.
void rp_cells_forget_all(rp_world *world);

/// Calls `visit`, which may despawn it, for each absent root.
rp_status rp_cells_each_absent(rp_world *world,
                               rp_status (*visit)(rp_world *world, rp_entity root));

// wanderers.c

/// The cell for a root that is in play. A grid that the partition no longer has is the default one.
rp_home rp_cell_home_of(const rp_partition *partition, uint32_t level, rp_vec3 position);

/// Moves a root to the cell of a grid that it stands in. If that is not loaded, it leaves.
rp_status rp_cell_take_in(rp_world *world, rp_entity root, uint32_t level);

/// The same for one that has left already, and so becomes absent.
rp_status rp_cell_keep(rp_world *world, rp_entity root, uint32_t level);

/// Start one zeroed. It only saves work.
typedef struct rp_wandering {
    uint64_t since;
    RP_ARRAY(rp_entity) found;
} rp_wandering;

/// Does the first for each root that is no longer in its cell, or was carried and put down.
rp_status rp_cells_follow_wanderers(rp_world *world, rp_wandering *wandering);

// Direct access to rows, for a module that changes several arrays in step and often.
#pragma once

#include "world/lifecycle.h"
#include "world/store.h"

/// A swarm's rows have these names, followed by "SWARM.FIELD" and by "SWARM". A diff knows them by
/// that alone, as it reads saves without the game's code.
#define RP_SWARM_COLUMN_PREFIX "swarm."
#define RP_SWARM_RETIRED_PREFIX "swarm_retired."

/// The store of a registered type with RP_STORAGE_ROWS. It has one column, and never moves.
rp_store *rp_rows_store(const rp_world *world, const rp_type *type);

/// These point into the world: to the moment with which changes are stamped, and to its mode.
const uint64_t *rp_world_now_place(const rp_world *world);
const rp_world_mode *rp_world_mode_place(const rp_world *world);

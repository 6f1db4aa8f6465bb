// What the engine's other parts may do with the streaming of a partition, beyond the public API.
#pragma once

#include "reprise/stream.h"
#include "reprise/streamer.h"
#include "scene/partition.h"

rp_status rp_stream_install(rp_sim *sim);

/// Gives a running world the manifest of its scene as that is now. If it differs, or with
/// `is_edited`, all cells load again. With an empty one, their actors are despawned. Between ticks.
rp_status rp_stream_renew(rp_world *world, const void *manifest, size_t size, bool is_edited);

/// If a cell near the focus has nothing to load, counts it as loaded from now on.
rp_status rp_stream_take_vacant(rp_world *world, rp_home home, bool *is_taken);

/// Call when a cell has got absent actors, and so has something to load.
rp_status rp_stream_look_again(rp_world *world, rp_home home);

/// Forgets every cell, and starts warming up if the world has a partition. Adopting one calls this.
rp_status rp_stream_restart(rp_world *world);

/// RP_CELL_ABSENT for a cell that the scene has no actors in.
rp_cell_state rp_stream_cell_state(const rp_world *world, rp_home home);

/// The cell of a grid that the focus was last in. False if there has been no focus.
bool rp_stream_focus_cell(const rp_world *world, uint32_t level, rp_cell *cell);

/// For an actor that the base has after such an edit. If a cell gave it out, it leaves the cells.
rp_status rp_stream_pin(rp_world *world, const char *id);

// The debug shapes that game code has drawn. They lie beside the world and not in it, since nothing
// in the simulation follows from them.
#pragma once

#include "present/flats/frame.h"
#include "reprise/flats.h"

typedef struct rp_debug_shapes rp_debug_shapes;

rp_status rp_debug_install(rp_sim *sim);

/// Null if flats were not installed.
rp_debug_shapes *rp_debug_shapes_of(const rp_world *world);

/// Adds the lines of those that are to be seen now, and forgets those that frame hooks drew. False
/// if memory ran out.
bool rp_debug_gather(rp_debug_shapes *shapes, rp_frame_flats *flats);

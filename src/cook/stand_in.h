// Making a cell's far stand-in: one rough mesh of all in it that is large enough to see.
#pragma once

#include "cook/looks.h"
#include "reprise/grid.h"

typedef struct rp_stand_in_maker {
    rp_world *world;
    rp_looks looks;
    rp_sketch whole, piece;
    RP_ARRAY(struct rp_far_thing) things;
} rp_stand_in_maker;

/// `import` gets the addresses of the assets that stand-ins depend on.
rp_stand_in_maker rp_stand_in_maker_make(rp_world *world, rp_import *import);

/// A zeroed one needs nothing, and may be given too.
void rp_stand_in_maker_free(rp_stand_in_maker *maker);

/// Appends the stand-in for all that is in the world now, unless there is nothing to see.
rp_status rp_stand_in_make(rp_stand_in_maker *maker, const rp_grid *grid, rp_buffer *bytes);

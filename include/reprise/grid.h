// Grids of cells, as the world partition and the focus streamer use them.
#pragma once

#include "reprise/vector.h"

typedef struct rp_cell {
    int32_t x, y, z;
} rp_cell;

typedef struct rp_grid {
    rp_vec3 cell_size;      ///< 0 on an axis that is not divided.
    int32_t load_radius;    ///< In rings of cells around that of the focus.
    int32_t unload_padding; ///< So many more rings stay loaded.
} rp_grid;

/// No position is in a cell further out than this, so adding a radius to an index cannot overflow.
#define RP_CELL_LIMIT (1 << 29)

/// The cell that a position is in: the floor of position ÷ size, on each divided axis, and 0 on
/// the others. What lies beyond RP_CELL_LIMIT is in the outermost cell.
RP_API rp_cell rp_grid_cell_of(const rp_grid *grid, rp_vec3 position);

/// How many rings lie from one cell to another: the largest difference on an axis.
RP_API int32_t rp_cell_distance(rp_cell a, rp_cell b);

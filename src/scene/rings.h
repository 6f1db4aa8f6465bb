// The rings of cells around a centre.
#pragma once

#include "reprise/grid.h"

/// How far a box of so many rings reaches on each axis.
static inline rp_cell rp_ring_reach(rp_vec3 cell_size, int32_t rings) {
    return (rp_cell){cell_size.x > 0 ? rings : 0, cell_size.y > 0 ? rings : 0,
                     cell_size.z > 0 ? rings : 0};
}

/// Visits each cell that is exactly `ring` away, in order of X, then Y, then Z.
static inline void rp_ring_each(rp_vec3 cell_size, rp_cell centre, int32_t ring,
                                void (*visit)(void *user, rp_cell cell), void *user) {
    rp_cell reach = rp_ring_reach(cell_size, ring);
    for (int32_t x = -reach.x; x <= reach.x; x++) {
        for (int32_t y = -reach.y; y <= reach.y; y++) {
            // A line along Z that is not on a side of the ring meets it only at its ends.
            bool is_on_side = x == ring || x == -ring || y == ring || y == -ring;
            for (int32_t z = -reach.z; z <= reach.z && (is_on_side || reach.z > 0);
                 z += is_on_side ? 1 : 2 * ring) {
                visit(user, (rp_cell){centre.x + x, centre.y + y, centre.z + z});
            }
        }
    }
}

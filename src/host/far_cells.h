// The stand-ins of the cells that are near enough to see and not loaded. They are read on another
// thread as the focus moves, and are no part of the simulation.
#pragma once

#include "base/map.h"
#include "host/background.h"
#include "present/stand_in.h"
#include "scene/partition.h"
#include "scene/source.h"

enum {
    RP_FAR_READS_AT_ONCE = 32
};

typedef struct rp_far_cell {
    rp_home home;
    rp_stand_in stand_in;
} rp_far_cell;

/// Start one zeroed. It must not move.
typedef struct rp_far_cells {
    const rp_services *services;
    rp_scene_source source; ///< With a reference to its catalog.
    rp_partition partition;
    char scene[RP_CELL_KEY_SIZE];
    uint64_t version; ///< Of the cooked scene.
    rp_cell centres[RP_MAX_GRIDS];
    bool is_complete; ///< All cells around those have been read.
    RP_ARRAY(rp_far_cell) cells;
    rp_map known; ///< By their homes' hashes.
    RP_ARRAY(rp_stand_in) shown;

    rp_background reader;
    rp_far_cell reading[RP_FAR_READS_AT_ONCE];
    size_t reading_count;
} rp_far_cells;

/// The ones to show now, valid until the next call. Unless it `waits`, some may be still to come.
const rp_stand_in *rp_far_cells_show(rp_far_cells *far, const rp_services *services,
                                     const rp_world *world, rp_scene_source source, bool waits,
                                     size_t *count);

void rp_far_cells_free(rp_far_cells *far);

// A scene's partition: its grids, the cell of each actor, and the cells that have any.
#pragma once

#include "base/json/document.h"
#include "reprise/grid.h"
#include "reprise/world.h"

enum {
    RP_MAX_GRIDS = 8, ///< The default one included.
    RP_CELL_KEY_SIZE = 256,
};

typedef struct rp_partition {
    bool is_enabled;
    uint32_t level_count; ///< Level 0 is the default grid.
    rp_grid levels[RP_MAX_GRIDS];
    char names[RP_MAX_GRIDS][64];
    int32_t far_radii[RP_MAX_GRIDS]; ///< In rings. Unloaded cells so near show their stand-ins.
} rp_partition;

/// Reads a root's "partition", which may be null, and notes its problems in the document.
void rp_partition_read(rp_json_document *document, const rp_json *block, rp_partition *partition);

/// What decides where a hierarchy goes.
typedef struct rp_placement {
    rp_vec3 position; ///< Of its root.
    uint32_t level;   ///< Of its root.
    bool is_pinned;   ///< Any actor in it is.
} rp_placement;

typedef struct rp_home {
    bool is_base; ///< Otherwise it is this cell of this level.
    uint32_t level;
    rp_cell cell;
} rp_home;

/// The cell rule, for the cook, the runtime and the editor.
rp_home rp_partition_home(const rp_partition *partition, rp_placement placement);

/// The key of a cell's layer, in the scene with the key `scene`. No file can have it.
void rp_cell_key(const rp_partition *partition, const char *scene, rp_home home,
                 char key[static RP_CELL_KEY_SIZE]);
bool rp_cell_key_parse(const rp_partition *partition, const char *key, rp_home *home);

// The partition that a world has adopted, which is simulation state. Loading a partitioned scene's
// base image as a whole world sets it, and any other whole world clears it.

/// False if there is none. `scene`, unless null, gets its key.
bool rp_world_partition(const rp_world *world, rp_partition *partition, const char **scene);

/// Whether the scene has actors in a cell, and in how many cells it has.
bool rp_world_has_cell(const rp_world *world, rp_home home);
uint32_t rp_world_cell_count(const rp_world *world);

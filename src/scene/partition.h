// A scene's partition: its grids, the cell of each actor, and the cells that have any.
#pragma once

#include "base/hash.h"
#include "base/json/document.h"
#include "reprise/grid.h"
#include "reprise/world.h"

enum {
    RP_MAX_GRIDS = 8, ///< The default one included.
    RP_GRID_NAME_SIZE = 64,
    RP_CELL_KEY_SIZE = 256,
    RP_LONGEST_SPLIT_KEY = 150, ///< Of a partitioned scene, so that those of its cells fit.
    RP_MAX_RINGS = 64,          ///< For the load radius with its padding, and for the far radius.
    RP_MAX_SOLID_RINGS = 12,    ///< The same where all three axes are divided.
};

/// In a cell's key, between its scene's key and its own name.
#define RP_CELL_MARK "//"

static inline uint32_t rp_grid_divided_axes(const rp_grid *grid) {
    return (uint32_t)((grid->cell_size.x > 0) + (grid->cell_size.y > 0) + (grid->cell_size.z > 0));
}

typedef struct rp_partition {
    bool is_enabled;
    uint32_t level_count; ///< Level 0 is the default grid.
    rp_grid levels[RP_MAX_GRIDS];
    char names[RP_MAX_GRIDS][RP_GRID_NAME_SIZE]; ///< The first is "default".
    int32_t far_radii[RP_MAX_GRIDS]; ///< In rings. Unloaded cells so near show their stand-ins.
} rp_partition;

/// Reads a root's "partition", which may be null, and notes its problems in the document.
void rp_partition_read(rp_json_document *document, const rp_json *block, rp_partition *partition);

/// False if there is no grid of this name.
bool rp_partition_find_level(const rp_partition *partition, const char *name, uint32_t *level);

typedef struct rp_actor_partition {
    uint32_t level;
    bool is_pinned, persists;
} rp_actor_partition;

/// The same for an actor's "partition". With a null `partition`, any grid's name is let pass.
rp_actor_partition rp_partition_read_actor(rp_json_document *document, const rp_json *block,
                                           const rp_partition *partition);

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

/// Of a cell, for a map. Never 0.
static inline uint64_t rp_home_hash(rp_home home) {
    uint64_t first = (uint64_t)home.level << 32 | (uint32_t)home.cell.y;
    return rp_hash_pair(first, (uint64_t)(uint32_t)home.cell.x << 32 | (uint32_t)home.cell.z) | 1;
}

/// The cell rule, for the cook, the runtime and the editor.
rp_home rp_partition_home(const rp_partition *partition, rp_placement placement);

/// The key of a cell's layer, in the scene with the key `scene`: "main//default/3_0_-1".
/// No file can have it.
void rp_cell_key(const rp_partition *partition, const char *scene, rp_home home,
                 char key[static RP_CELL_KEY_SIZE]);

/// What a cell's key has after that of its scene. Null for any other key.
const char *rp_cell_key_name(const char *key);

// The partition that a world has adopted, which is simulation state. Loading a partitioned scene's
// base image as a whole world sets it, and any other whole world clears it.

rp_status rp_partition_register(rp_world *world);

/// Appends what a base carries: its scene's key, its grids, and its occupied cells, each once.
void rp_partition_put_manifest(rp_buffer *manifest, const rp_partition *partition,
                               const char *scene, const rp_home *cells, size_t count);

/// With a `size` of 0, the world has no partition afterwards.
rp_status rp_partition_adopt(rp_world *world, const void *manifest, size_t size);

/// The same, but the streaming of cells is not told.
rp_status rp_partition_store(rp_world *world, const void *manifest, size_t size);
uint64_t rp_partition_hash(const rp_world *world);

/// False if there is none. `scene`, unless null, gets its key.
bool rp_world_partition(const rp_world *world, rp_partition *partition, const char **scene);

/// Whether the scene has actors in a cell, and in how many cells it has.
bool rp_world_has_cell(const rp_world *world, rp_home home);
uint32_t rp_world_cell_count(const rp_world *world);

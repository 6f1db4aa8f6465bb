// Cooking a scene: into one image, or if it is partitioned into a base and cells.
#pragma once

#include "assets/annex.h"
#include "cook/cache.h"
#include "cook/import.h"

/// Start one with the allocator of its annex set, and free that.
typedef struct rp_split {
    bool is_partitioned; ///< Set even if it has errors.
    uint32_t cell_count;
    rp_annex_writer annex; ///< Has the cells' images and stand-ins, and no index yet.
} rp_split;

/// `source` is the scene's path in the project. `result` gets the image or the base, and the
/// addresses of the assets that stand-ins were made from.
rp_status rp_cook_scene(const rp_services *services, const rp_cook_cache *cache, const char *source,
                        rp_import *result, rp_split *split);

/// A hash of all that a split follows from besides its scene, given those addresses. Never 0.
uint64_t rp_split_hash_inputs(const rp_cook_cache *cache, const char *const *addresses,
                              size_t count);

/// False if a file is surely no partitioned scene. It parses nothing.
bool rp_scene_may_be_partitioned(const rp_services *services, const char *path);

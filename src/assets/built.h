// Meshes that are built while the game runs, as physics and drawing see them. The kit builds them.
#pragma once

#include "assets/data.h"
#include "reprise/world.h"

#define RP_GEOMETRY_EXTENSION "geometry"

// clang-format off
/// Every actor with runtime geometry gets one. A recipe is all that a mesh is built from.
#define rp_built_FIELDS(F) \
    F(list(u32), recipe, {0}, .doc = "Of the mesh that is applied") \
    F(u64, seen, 0, .doc = "A hash of the source component, when it was last looked at") \
    F(bool, is_pending, false, .doc = "It has a request in the queue") \
    F(bool, is_stale, false, .doc = "The source has changed since that request")
// clang-format on
RP_STRUCT_(rp_built);
extern const rp_type rp_built_type;

typedef struct rp_built_mesh {
    const rp_asset_data *model;    ///< Of one mesh. Null if there are no triangles.
    struct rp_jolt_mesh *collider; ///< May be null unless it was asked for.
    bool has_colors;
} rp_built_mesh;

/// The first member of the extension's `user`.
typedef struct rp_built_supply {
    rp_built_mesh (*find)(struct rp_built_supply *supply, uint64_t key, rp_bytes recipe,
                          bool with_collider);
} rp_built_supply;

/// The mesh of a recipe, built now if need be, so that no result depends on timing. `key` is that
/// of the recipe as a list. It lasts until the next tick or restore. Only for the thread that runs
/// the world.
rp_built_mesh rp_built_find(const rp_world *world, uint64_t key, rp_bytes recipe,
                            bool with_collider);

/// The same for an actor's own.
rp_built_mesh rp_built_mesh_of(const rp_world *world, const rp_built *built);

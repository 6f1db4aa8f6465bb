// Meshes that are built while the game runs, as physics and drawing see them. The kit builds them.
#pragma once

#include "assets/data.h"
#include "reprise/world.h"

#define RP_GEOMETRY_EXTENSION "geometry"

// clang-format off
/// Every actor with runtime geometry gets one. A recipe is all that a mesh is built from.
#define rp_built_FIELDS(F) \
    F(list(u8), recipe, {0}, .doc = "Of the mesh that is applied") \
    F(u64, seen, 0, .doc = "A hash of the source component, as of its latest request") \
    F(u64, pending, 0, .doc = "The key of the recipe that is in the queue, or 0")
// clang-format on
RP_STRUCT_(rp_built);
extern const rp_type rp_built_type;

typedef struct rp_built_mesh {
    const rp_asset_data *model;   ///< Of one mesh. Null if there are no triangles.
    const struct rp_solid *solid; ///< Likewise.
    bool has_colors;
} rp_built_mesh;

/// The first member of the extension's `user`.
typedef struct rp_built_supply {
    rp_built_mesh (*find)(struct rp_built_supply *supply, rp_list recipe);
} rp_built_supply;

/// An actor's mesh, built now if need be, so that no result depends on timing. It lasts until the
/// next tick. Only for the thread that runs the world.
rp_built_mesh rp_built_mesh_of(const rp_world *world, const rp_built *built);

/// A model of one mesh and one material, with one reference. `size`, unless null, gets about how
/// many bytes it takes. Null if memory ran out or a number is not finite. It reports nothing.
const rp_asset_data *rp_model_of_mesh(const rp_services *services, const rp_mesh_data *mesh,
                                      const rp_material_data *material, size_t *size);

// The triangles of a model at rest, as the geometry of a collider.
#pragma once

#include "assets/data.h"
#include "physics/geometry.h"

/// Worked out once, and kept in `known`. Its key depends only on the shape, so a model whose look
/// was edited has the same. If memory runs out, the world has failed and the geometry is empty.
rp_geometry rp_geometry_of_model(rp_map *known, rp_world *world, const rp_asset_data *model);

/// Leaves `known` empty.
void rp_model_geometries_free(const rp_allocator *allocator, rp_map *known);

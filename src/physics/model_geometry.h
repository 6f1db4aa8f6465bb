// The triangles of a model at rest, as the geometry of a collider.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "physics/geometry.h"

typedef struct rp_solid {
    uint64_t key;
    RP_ARRAY(rp_vec3) points;
    RP_ARRAY(uint32_t) indices;
    struct rp_prepared_shape *shape; ///< May be null.
} rp_solid;

/// With a `scale`, it also makes the shape that a Mesh collider of that scale would need. Any
/// thread may call these two. Null if memory ran out.
rp_solid *rp_solid_make(const rp_allocator *allocator, const rp_model_data *model,
                        const rp_vec3 *scale);
void rp_solid_destroy(const rp_allocator *allocator, rp_solid *made);

rp_geometry rp_geometry_of_solid(const rp_solid *solid);

/// Worked out once, and kept in `known`. Its key depends only on the shape, so a model whose look
/// was edited has the same. If memory runs out, the world has failed and the geometry is empty.
rp_geometry rp_geometry_of_model(rp_map *known, rp_world *world, const rp_asset_data *model);

/// Leaves `known` empty.
void rp_model_geometries_free(const rp_allocator *allocator, rp_map *known);

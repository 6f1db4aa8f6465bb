// Where Mesh and Convex colliders get their points and triangles.
#pragma once

#include "reprise/physics.h"

#include "base/map.h"

enum {
    RP_BALL_RINGS = 8,
    RP_BALL_SEGMENTS = 16,
    RP_BALL_POINTS = 2 + RP_BALL_RINGS * RP_BALL_SEGMENTS,
};

/// Unscaled and unchecked. The pointers last until the end of the tick.
typedef struct rp_geometry {
    uint64_t key; ///< The same in any process for the same content. 0 if there are no points.
    const rp_vec3 *points;
    const uint32_t *indices;
    size_t point_count, index_count;
    /// Box, Sphere or Capsule if it is that shape at its default size, and otherwise Mesh.
    rp_collider_shape shape;
    bool is_of_model;
    bool is_void; ///< It is runtime geometry with no triangles, so there is no collider.
    const struct rp_prepared_shape *prepared; ///< May be null.
} rp_geometry;

/// What is worked out once. A zeroed one is ready.
typedef struct rp_geometry_source {
    const rp_type *render;
    uint32_t mesh_offset, model_offset;
    rp_vec3 sphere[RP_BALL_POINTS], capsule[RP_BALL_POINTS];
    rp_vec3 cylinder[2 * RP_BALL_SEGMENTS];
    uint32_t cylinder_indices[12 * RP_BALL_SEGMENTS];
    rp_map models;           ///< For physics/model_geometry.h.
    uint64_t asset_revision; ///< When bodies last looked at their models.
} rp_geometry_source;

/// The component `render`, which belongs to a later layer. Null if the world has none.
const rp_type *rp_geometry_render_type(rp_geometry_source *source, const rp_world *world);

/// From the actor's collision_mesh, or else from its runtime geometry, or else from the asset that
/// it draws.
rp_geometry rp_geometry_of(rp_geometry_source *source, rp_world *world, rp_entity actor);

// How much room an actor takes up, going by its components alone.
#pragma once

#include "present/frame.h"
#include "reprise/present.h"

typedef struct rp_box {
    rp_vec3 low, high;
} rp_box;

/// It has no point, and including one gives that point.
#define RP_NO_BOX ((rp_box){{1e38f, 1e38f, 1e38f}, {-1e38f, -1e38f, -1e38f}})

void rp_box_include(rp_box *box, rp_vec3 point);

static inline bool rp_box_is_empty(rp_box box) {
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z);
}

/// The longest side.
float rp_box_size(rp_box box);

/// The box around another, once that is transformed.
rp_box rp_box_transform(rp_box box, const rp_transform *transform);

/// The address that a `render` takes its shape from, or "".
const char *rp_render_address(const rp_world *world, const rp_render *render);

/// RP_MESH_SHAPE_COUNT unless the address is that of a built-in shape.
rp_mesh_shape rp_shape_at(const char *address);

/// Whether it has a height field, a triangle mesh or a voxel chunk, which is drawn in place of its
/// mesh.
bool rp_actor_has_ground(const rp_world *world, rp_entity actor);

/// Around that, or else around the shape of its `render`, in its own space. It may be empty.
rp_box rp_actor_shape_box(const rp_world *world, rp_entity actor);

/// Around that and its collider, in the world.
rp_box rp_actor_extent(const rp_world *world, rp_entity actor);

// The geometry of the built-in meshes.
#pragma once

#include "base/buffer.h"
#include "present/frame.h"

/// Holds a mesh's rp_vertex and its 32-bit indices.
typedef struct rp_shape_builder {
    rp_buffer vertices, indices;
} rp_shape_builder;

/// Fills an empty builder. What is only `for_shadows` shares corners, is coarser, and has no
/// texture coordinates to speak of.
void rp_shape_build(rp_shape_builder *builder, rp_mesh_shape shape, bool for_shadows);

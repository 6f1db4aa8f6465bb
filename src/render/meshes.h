// The built-in meshes, and drawing a frame's instances of them.
#pragma once

#include "present/frame.h"
#include "render/program.h"

/// The shadow pass has meshes of its own, which share corners and are coarser.
typedef enum rp_mesh_use {
    RP_MESH_USE_VIEW,
    RP_MESH_USE_SHADOW,
    RP_MESH_USE_COUNT,
} rp_mesh_use;

typedef struct rp_mesh_range {
    uint32_t first, count; ///< Of indices.
} rp_mesh_range;

typedef struct rp_meshes {
    GLuint layout, vertices, indices, instances;
    rp_mesh_range ranges[RP_MESH_SHAPE_COUNT][RP_MESH_USE_COUNT];
    /// Where each of the uploaded lists starts, and where a shape's last one ends.
    size_t starts[RP_MESH_SHAPE_COUNT][RP_PASSES_COUNT + 1];
} rp_meshes;

rp_status rp_meshes_create(const rp_services *services, rp_meshes *meshes);
void rp_meshes_destroy(rp_meshes *meshes);

void rp_meshes_upload(rp_meshes *meshes, const rp_frame *frame);

/// Draws the uploaded instances of a shape that are in a pass, with the program in use.
void rp_meshes_draw(const rp_meshes *meshes, rp_mesh_shape shape, rp_mesh_use use);

// The vertices of models and of built-in shapes, on the GPU.
#pragma once

#include "render/program.h"
#include "render/residents.h"

/// As in shaders/geometry.glsl.
enum {
    RP_AT_VERTEX,
    RP_AT_NORMAL,
    RP_AT_TANGENT,
    RP_AT_UV,
    RP_AT_VERTEX_COLOR,
    RP_AT_JOINTS,
    RP_AT_WEIGHTS,
    RP_AT_POSITION, ///< From here on they belong to the instance.
    RP_AT_ROTATION,
    RP_AT_SCALE,
    RP_AT_COLOR,
    RP_AT_FINISH,
    RP_AT_POSE,
};

typedef struct rp_mesh {
    rp_resident resident;
    GLuint layout, buffers[3];
    GLenum primitive;
    GLsizei index_count;
    bool has_colors;
} rp_mesh;

/// An empty cache of meshes.
rp_residents rp_meshes_make(const rp_allocator *allocator);

/// These upload it the first time. Null if memory ran out.
const rp_mesh *rp_mesh_of_model(rp_residents *meshes, const rp_asset_data *model, uint32_t index);
const rp_mesh *rp_mesh_of_shape(rp_residents *meshes, rp_mesh_shape shape, bool for_shadows);

/// Draws with the program in use. `instances` is a buffer of rp_drawn_instance.
void rp_mesh_draw(const rp_mesh *mesh, GLuint instances, size_t first, size_t count);

// Making a file's vertices into a mesh that has all that the renderer needs.
#pragma once

#include "cook/importer/source.h"

typedef struct rp_mesh_draft {
    rp_vertex *vertices;
    rp_vertex_skin *skin; ///< May be null. The weights need not add up to 1.
    uint32_t *indices;    ///< In range.
    uint32_t vertex_count, index_count;
    rp_topology topology;
    uint32_t tangent_uv_set; ///< The coordinates of its normal map.
} rp_mesh_draft;

/// White, and otherwise zero.
rp_vertex *rp_vertices_take(rp_source *source, size_t count);

void rp_vertex_paint(rp_vertex *vertex, rp_color linear);

/// Keeps the four largest weights that a vertex is given.
void rp_vertex_weigh(rp_vertex_skin *skin, uint32_t joint, float weight);

/// Changes the draft. Normals that are zero become flat, and tangents that are zero follow the
/// texture. What touches a position that is not finite is left out, with a warning.
rp_mesh_data rp_mesh_finish(rp_source *source, rp_mesh_draft *draft);

/// Widens a bounding box, which starts as RP_BOX_EMPTY.
void rp_box_include(rp_vec3 box[2], rp_vec3 point);
#define RP_BOX_EMPTY \
    { \
        {RP_INFINITY, RP_INFINITY, RP_INFINITY}, { \
            -RP_INFINITY, -RP_INFINITY, -RP_INFINITY \
        } \
    }

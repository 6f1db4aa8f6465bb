// A mesh under construction, and the built-in ways of filling one. Any thread may do all of this.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "reprise/geometry.h"

/// Start one with its allocator set.
struct rp_mesh_draft {
    const rp_allocator *allocator;
    RP_ARRAY(rp_mesh_vertex) vertices;
    RP_ARRAY(uint32_t) indices;
    size_t
        trim_count; ///< So many of the last indices are only drawn, and are no part of a collider.
    bool is_only_shaded; ///< Its colours darken those of its `render`, and do not take their place.
    bool is_out_of_memory;
    char problem[200]; ///< Empty if there is none.
};

void rp_mesh_draft_free(rp_mesh_draft *mesh);

/// Notes what is wrong with a finished draft, and fills in the normals that are missing.
void rp_mesh_draft_complete(rp_mesh_draft *mesh);

bool rp_mesh_draft_has_colors(const rp_mesh_draft *mesh);

/// Of a complete draft with no problem and some triangles. Null if memory ran out.
const rp_asset_data *rp_mesh_draft_model(const rp_services *services, const rp_mesh_draft *mesh,
                                         size_t *size);

enum {
    RP_MOST_SOURCE_LISTS = 4
};

/// Each takes its component, and the bytes of that one's lists and strings in order of field.
void rp_build_triangles(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists);
void rp_build_voxels(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists);
void rp_build_height_field(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists);

/// With only every `stride`th point, and a skirt that hides the gaps which that leaves.
void rp_build_rough_height_field(rp_mesh_draft *mesh, const rp_height_field *field,
                                 const rp_bytes *lists, uint32_t stride);

enum {
    RP_BORDERED_BLOCKS = RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE
};

/// Each coordinate goes from -1 to RP_VOXEL_SIDE.
static inline size_t rp_block_index(int x, int y, int z) {
    return ((size_t)(y + 1) * RP_VOXEL_BORDERED_SIDE + (size_t)(z + 1)) * RP_VOXEL_BORDERED_SIDE +
           (size_t)(x + 1);
}

/// False if the runs are too many or their bytes are odd. What fits is unpacked even so.
bool rp_blocks_unpack(rp_bytes runs, uint8_t blocks[static RP_BORDERED_BLOCKS]);

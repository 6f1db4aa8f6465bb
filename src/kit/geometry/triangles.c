// The mesh of an rp_triangle_mesh.
#include "kit/geometry/draft.h"

typedef struct parts {
    const rp_vec3 *points;
    const uint32_t *indices;
    const rp_color *colors;
    const rp_vec2 *uvs;
    size_t point_count, index_count, color_count, uv_count;
} parts;

static uint32_t add_point(rp_mesh_draft *mesh, const parts *from, size_t i) {
    return rp_mesh_add_vertex(
        mesh,
        (rp_mesh_vertex){from->points[i], .uv = from->uv_count ? from->uvs[i] : (rp_vec2){0},
                         .color = from->color_count ? from->colors[from->color_count > 1 ? i : 0]
                                                    : (rp_color){0}});
}

static void check(rp_mesh_draft *mesh, const parts *from) {
    if (from->index_count % 3) {
        rp_mesh_refuse(mesh, "\"triangles\" has %zu indices, which is no multiple of 3",
                       from->index_count);
    }
    if ((from->color_count > 1 && from->color_count != from->point_count) ||
        (from->uv_count > 0 && from->uv_count != from->point_count)) {
        rp_mesh_refuse(mesh, "it has %zu colours and %zu uvs for %zu points", from->color_count,
                       from->uv_count, from->point_count);
    }
    for (size_t i = 0; i < from->index_count; i++) {
        if (from->indices[i] >= from->point_count) {
            rp_mesh_refuse(mesh, "triangles[%zu] names point %u, but there are %zu, counted from 0",
                           i, from->indices[i], from->point_count);
        }
    }
}

void rp_build_triangles(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists) {
    bool is_faceted = ((const rp_triangle_mesh *)source)->is_faceted;
    parts from = {lists[0].bytes,
                  lists[1].bytes,
                  lists[2].bytes,
                  lists[3].bytes,
                  lists[0].size / sizeof(rp_vec3),
                  lists[1].size / sizeof(uint32_t),
                  lists[2].size / sizeof(rp_color),
                  lists[3].size / sizeof(rp_vec2)};
    check(mesh, &from);
    for (size_t i = 0; !mesh->problem[0] && !is_faceted && i < from.point_count; i++) {
        add_point(mesh, &from, i);
    }
    for (size_t i = 0; !mesh->problem[0] && i < from.index_count; i += 3) {
        uint32_t at[3];
        for (size_t k = 0; k < 3; k++) {
            at[k] = is_faceted ? add_point(mesh, &from, from.indices[i + k]) : from.indices[i + k];
        }
        rp_mesh_add_triangle(mesh, at[0], at[1], at[2]);
    }
}

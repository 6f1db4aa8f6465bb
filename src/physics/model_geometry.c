// The triangles of a model at rest, as the geometry of a collider.
#include "physics/model_geometry.h"

#include "assets/affine.h"
#include "base/hash.h"
#include "physics/jolt.h"
#include "world/engine.h"

typedef struct builder {
    const rp_allocator *allocator;
    rp_solid *made;
    uint32_t *slots; ///< A hash table of the points: one more than an index, or 0.
    size_t slot_count;
} builder;

// A model splits its vertices at every crease and seam. Joined again, they let a body slide from
// one triangle to the next without catching on the edge.
static bool add_corner(builder *b, rp_vec3 point) {
    rp_solid *made = b->made;
    point = rp_vec3_add(point, rp_vec3_make(0, 0, 0)); // Turns -0 into 0.
    size_t at = rp_hash_bytes(&point, sizeof point) % b->slot_count;
    for (; b->slots[at]; at = (at + 1) % b->slot_count) {
        if (memcmp((const char *)&made->points.items[b->slots[at] - 1], (const char *)&point,
                   sizeof point) == 0) {
            return RP_ARRAY_PUSH(b->allocator, &made->indices, b->slots[at] - 1);
        }
    }
    b->slots[at] = (uint32_t)made->points.count + 1;
    return RP_ARRAY_PUSH(b->allocator, &made->points, point) &&
           RP_ARRAY_PUSH(b->allocator, &made->indices, b->slots[at] - 1);
}

static bool add_part(builder *b, const rp_model_data *model, const rp_model_part *part) {
    const rp_mesh_data *mesh = &model->meshes[part->mesh];
    bool is_mirrored =
        part->skin == RP_NO_INDEX && rp_affine_mirrors(&model->nodes[part->node].placed);
    for (uint32_t i = 0; mesh->topology == RP_TRIANGLES && i < mesh->index_count; i++) {
        uint32_t corner = is_mirrored ? i - i % 3 + (2 - i % 3) : i;
        if (!add_corner(b, rp_model_rest_point(model, part, mesh->indices[corner]))) {
            return false;
        }
    }
    return true;
}

static bool build(const rp_allocator *allocator, const rp_model_data *model, rp_solid *made) {
    builder b = {allocator, made, .slot_count = 1};
    for (uint32_t i = 0; i < model->part_count; i++) {
        b.slot_count += 2 * (size_t)model->meshes[model->parts[i].mesh].vertex_count;
    }
    b.slots = rp_allocate_zeroed(allocator, b.slot_count, sizeof *b.slots);
    bool is_whole = b.slots != NULL;
    for (uint32_t i = 0; is_whole && i < model->part_count; i++) {
        is_whole = add_part(&b, model, &model->parts[i]);
    }
    rp_free(allocator, b.slots);
    if (is_whole && made->points.count) {
        uint64_t points = rp_hash_bytes(made->points.items, made->points.count * sizeof(rp_vec3));
        uint64_t indices =
            rp_hash_bytes(made->indices.items, made->indices.count * sizeof(uint32_t));
        made->key = rp_hash_pair(points, indices) | 1;
    }
    return is_whole;
}

void rp_solid_destroy(const rp_allocator *allocator, rp_solid *made) {
    if (made) {
        rp_prepared_shape_destroy(made->shape);
        RP_ARRAY_FREE(allocator, &made->points);
        RP_ARRAY_FREE(allocator, &made->indices);
        rp_free(allocator, made);
    }
}

rp_solid *rp_solid_make(const rp_allocator *allocator, const rp_model_data *model,
                        const rp_vec3 *scale) {
    rp_solid *made = RP_NEW(allocator, rp_solid);
    if (!made || !build(allocator, model, made)) {
        rp_solid_destroy(allocator, made);
        return NULL;
    }
    rp_part part = {.geometry = made->key,
                    .point_count = (uint32_t)made->points.count,
                    .index_count = (uint32_t)made->indices.count,
                    .shape = RP_COLLIDER_MESH};
    if (scale && made->key) {
        part.scale = *scale;
        made->shape = rp_prepared_shape_create(&part, made->points.items, made->indices.items);
    }
    return made;
}

rp_geometry rp_geometry_of_solid(const rp_solid *solid) {
    return (rp_geometry){.key = solid->key,
                         .points = solid->points.items,
                         .indices = solid->indices.items,
                         .point_count = solid->points.count,
                         .index_count = solid->indices.count,
                         .shape = RP_COLLIDER_MESH,
                         .is_of_model = true,
                         .prepared = solid->shape};
}

rp_geometry rp_geometry_of_model(rp_map *known, rp_world *world, const rp_asset_data *model) {
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    rp_solid *made = rp_map_get(known, model->id);
    if (!made) {
        made = rp_solid_make(allocator, &model->model, NULL);
        if (!made || !rp_map_put(allocator, known, model->id, made)) {
            rp_solid_destroy(allocator, made);
            rp_world_fail(world);
            return (rp_geometry){0};
        }
    }
    return rp_geometry_of_solid(made);
}

void rp_model_geometries_free(const rp_allocator *allocator, rp_map *known) {
    for (size_t i = 0; i < known->capacity; i++) {
        rp_solid_destroy(allocator, known->entries[i].key ? known->entries[i].value : NULL);
    }
    rp_map_free(allocator, known);
}

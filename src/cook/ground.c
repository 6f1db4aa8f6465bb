// Building an actor's runtime geometry roughly, for a stand-in.
#include "cook/ground.h"

#include "kit/geometry/recipe.h"
#include "reprise/math.h"

enum {
    MOST_BOXES_ACROSS = 16
};

static rp_vec3 color_of(const rp_mesh_vertex *vertex) {
    return vertex->color.a > 0 ? rp_sketch_color(vertex->color) : RP_SKETCH_WHITE;
}

static void add_whole(rp_sketch *sketch, const rp_mesh_draft *mesh) {
    uint32_t first = (uint32_t)sketch->points.count;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const rp_mesh_vertex *vertex = &mesh->vertices.items[i];
        rp_sketch_add_point(sketch,
                            (rp_sketch_point){vertex->position, vertex->normal, color_of(vertex)});
    }
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *at = &mesh->indices.items[i];
        rp_sketch_add_face(sketch, first + at[0], first + at[1], first + at[2], first + at[2]);
    }
}

static void add_thinned(rp_sketch *sketch, const rp_mesh_draft *mesh, float spacing) {
    rp_box box = RP_NO_BOX;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        rp_box_include(&box, mesh->vertices.items[i].position);
    }
    rp_thinner thinner = {
        sketch, box,
        .boxes = (uint32_t)rp_clamp(2 * rp_box_size(box) / spacing, 2, MOST_BOXES_ACROSS)};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        rp_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = mesh->vertices.items[mesh->indices.items[i + k]].position;
        }
        rp_thinner_add(&thinner, corners, color_of(&mesh->vertices.items[mesh->indices.items[i]]));
    }
    rp_thinner_finish(&thinner);
}

// At least 2, which gives it the skirt that hides its seams with finer neighbours.
static uint32_t stride_for(const rp_height_field *field, float spacing) {
    float step = field->size.x / (float)RP_MAX(field->columns, 2u);
    return (uint32_t)rp_clamp(spacing / step, 2, 1024);
}

bool rp_sketch_add_ground(rp_sketch *sketch, const rp_world *world, rp_entity actor, rp_vec3 scale,
                          float spacing) {
    rp_recipe recipe;
    if (!rp_recipe_of_actor(world, actor, &recipe) || recipe.kind == RP_SOURCE_GENERATED) {
        return false;
    }
    spacing /= rp_max(rp_max(rp_abs(scale.x), rp_abs(scale.z)), 1e-6f);
    rp_mesh_draft mesh = {.allocator = sketch->allocator};
    bool is_field = recipe.kind == RP_SOURCE_HEIGHT_FIELD;
    if (is_field) {
        rp_build_rough_height_field(&mesh, recipe.source, recipe.lists,
                                    stride_for(recipe.source, spacing));
    } else {
        rp_recipe_build(&recipe, &mesh);
    }
    rp_mesh_draft_complete(&mesh);
    sketch->failed |= mesh.is_out_of_memory;
    if (!mesh.problem[0] && !mesh.is_out_of_memory) {
        is_field ? add_whole(sketch, &mesh) : add_thinned(sketch, &mesh, spacing);
    }
    bool has_colors = rp_mesh_draft_has_colors(&mesh);
    rp_mesh_draft_free(&mesh);
    return has_colors;
}

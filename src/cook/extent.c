// Boxes around shapes, ground and colliders.
#include "cook/extent.h"

#include "assets/store.h"
#include "reprise/geometry.h"
#include "reprise/math.h"
#include "reprise/physics.h"

void rp_box_include(rp_box *box, rp_vec3 point) {
    rp_vec3 low = box->low, high = box->high;
    *box = (rp_box){{rp_min(low.x, point.x), rp_min(low.y, point.y), rp_min(low.z, point.z)},
                    {rp_max(high.x, point.x), rp_max(high.y, point.y), rp_max(high.z, point.z)}};
}

float rp_box_size(rp_box box) {
    rp_vec3 sides = rp_vec3_subtract(box.high, box.low);
    return rp_box_is_empty(box) ? 0 : rp_max(sides.x, rp_max(sides.y, sides.z));
}

rp_box rp_box_transform(rp_box box, const rp_transform *transform) {
    rp_box result = RP_NO_BOX;
    for (int corner = 0; corner < 8 && !rp_box_is_empty(box); corner++) {
        rp_vec3 local = {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                         corner & 4 ? box.high.z : box.low.z};
        rp_box_include(&result, rp_transform_point(*transform, local));
    }
    return result;
}

static rp_box centred_box(float x, float y, float z) {
    return (rp_box){{-x / 2, -y / 2, -z / 2}, {x / 2, y / 2, z / 2}};
}

const char *rp_render_address(const rp_world *world, const rp_render *render) {
    return rp_asset_address(world, render->model.key ? render->model : render->mesh);
}

rp_mesh_shape rp_shape_at(const char *address) {
    static const char *const addresses[RP_MESH_SHAPE_COUNT] = {
        [RP_MESH_SHAPE_CUBE] = RP_MESH_CUBE,       [RP_MESH_SHAPE_SPHERE] = RP_MESH_SPHERE,
        [RP_MESH_SHAPE_CAPSULE] = RP_MESH_CAPSULE, [RP_MESH_SHAPE_PLANE] = RP_MESH_PLANE,
        [RP_MESH_SHAPE_GEM] = RP_MESH_GEM,         [RP_MESH_SHAPE_CYLINDER] = RP_MESH_CYLINDER,
    };
    int shape = 0;
    while (shape < RP_MESH_SHAPE_COUNT && strcmp(address, addresses[shape]) != 0) {
        shape++;
    }
    return (rp_mesh_shape)shape;
}

static rp_box box_of_render(const rp_world *world, const rp_render *render) {
    const char *address = rp_render_address(world, render);
    rp_mesh_shape shape = rp_shape_at(address);
    if (shape != RP_MESH_SHAPE_COUNT) {
        float height = shape == RP_MESH_SHAPE_CAPSULE ? 2 : 1;
        return centred_box(1, shape == RP_MESH_SHAPE_PLANE ? 0 : height, 1);
    }
    const rp_asset_data *asset =
        address[0] ? rp_assets_find_address(world, address, RP_ASSET_MODEL) : NULL;
    return asset ? (rp_box){asset->model.low, asset->model.high} : RP_NO_BOX;
}

static rp_box box_of_height_field(const rp_world *world, const rp_height_field *field) {
    size_t count;
    const float *heights = RP_LIST_ITEMS(world, field->heights, float, &count);
    rp_box box = RP_NO_BOX;
    for (size_t i = 0; i < count; i++) {
        rp_box_include(&box, (rp_vec3){0, heights[i], 0});
    }
    return (rp_box){{-field->size.x / 2, box.low.y, -field->size.y / 2},
                    {field->size.x / 2, box.high.y, field->size.y / 2}};
}

static rp_box box_of_points(const rp_world *world, rp_list list) {
    size_t count;
    const rp_vec3 *points = RP_LIST_ITEMS(world, list, rp_vec3, &count);
    rp_box box = RP_NO_BOX;
    for (size_t i = 0; i < count; i++) {
        rp_box_include(&box, points[i]);
    }
    return box;
}

bool rp_actor_has_ground(const rp_world *world, rp_entity actor) {
    return RP_HAS(world, actor, rp_height_field) || RP_HAS(world, actor, rp_triangle_mesh) ||
           RP_HAS(world, actor, rp_voxel_chunk);
}

rp_box rp_actor_shape_box(const rp_world *world, rp_entity actor) {
    const rp_height_field *field = RP_GET(world, actor, rp_height_field);
    const rp_triangle_mesh *mesh = RP_GET(world, actor, rp_triangle_mesh);
    const rp_render *render = RP_GET(world, actor, rp_render);
    return field  ? box_of_height_field(world, field)
           : mesh ? box_of_points(world, mesh->points)
           : RP_HAS(world, actor, rp_voxel_chunk)
               ? (rp_box){{0, 0, 0}, {RP_VOXEL_SIDE, RP_VOXEL_SIDE, RP_VOXEL_SIDE}}
           : render ? box_of_render(world, render)
                    : RP_NO_BOX;
}

static rp_box box_of_collider(const rp_world *world, rp_entity actor, rp_collider collider) {
    const rp_collision_mesh *mesh = RP_GET(world, actor, rp_collision_mesh);
    float width = 2 * collider.radius;
    switch (collider.shape) {
    case RP_COLLIDER_BOX:
        return centred_box(collider.box_size.x, collider.box_size.y, collider.box_size.z);
    case RP_COLLIDER_SPHERE:
    case RP_COLLIDER_CIRCLE:
        return centred_box(width, width, width);
    case RP_COLLIDER_CAPSULE:
        return centred_box(width, rp_max(width, collider.height), width);
    default:
        return mesh ? box_of_points(world, mesh->points) : RP_NO_BOX;
    }
}

rp_box rp_actor_extent(const rp_world *world, rp_entity actor) {
    const rp_physics *body = RP_GET(world, actor, rp_physics);
    const rp_collider *part = RP_GET(world, actor, rp_collider);
    rp_box box = rp_actor_shape_box(world, actor);
    if (body || part) {
        rp_box solid =
            box_of_collider(world, actor,
                            body ? (rp_collider){body->collider_shape, body->collider_box_size,
                                                 body->collider_radius, body->collider_height}
                                 : *part);
        if (!rp_box_is_empty(solid)) {
            rp_box_include(&box, solid.low);
            rp_box_include(&box, solid.high);
        }
    }
    rp_transform transform = rp_actor_world_transform(world, actor);
    return rp_box_transform(box, &transform);
}

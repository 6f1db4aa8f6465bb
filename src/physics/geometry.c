// Finds the points and triangles of an actor's Mesh or Convex collider.
#include "physics/geometry.h"

#include "assets/built.h"
#include "assets/store.h"
#include "base/hash.h"
#include "physics/model_geometry.h"
#include "reprise/math.h"

#include <string.h>

static bool find_asset_field(const rp_type *type, const char *name, uint32_t *offset) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const rp_field *field = &type->fields[i];
        if (field->kind == RP_KIND_ASSET && field->shape == RP_SHAPE_SINGLE &&
            strcmp(field->name, name) == 0) {
            *offset = field->offset;
            return true;
        }
    }
    return false;
}

const rp_type *rp_geometry_render_type(rp_geometry_source *source, const rp_world *world) {
    const rp_type *type = source->render ? NULL : rp_world_find_type(world, "render");
    if (type && type->storage == RP_STORAGE_EMBEDDED && !type->presentation &&
        find_asset_field(type, "mesh", &source->mesh_offset) &&
        find_asset_field(type, "model", &source->model_offset)) {
        source->render = type;
    }
    return source->render;
}

// Points on a ball 1 m across, whose halves are each moved `shift` away from its middle.
static rp_geometry ball(rp_vec3 points[static RP_BALL_POINTS], float shift, rp_geometry geometry) {
    geometry.points = points;
    geometry.point_count = RP_BALL_POINTS;
    if (points[0].y != 0) {
        return geometry;
    }
    *points++ = rp_vec3_make(0, 0.5f + shift, 0);
    *points++ = rp_vec3_make(0, -0.5f - shift, 0);
    for (int ring = 0; ring < RP_BALL_RINGS / 2; ring++) {
        float height, width;
        rp_sincos(rp_radians(180.0f * (float)ring / RP_BALL_RINGS), &height, &width);
        for (int segment = 0; segment < RP_BALL_SEGMENTS; segment++) {
            float x, z;
            rp_sincos(rp_radians(360.0f * (float)segment / RP_BALL_SEGMENTS), &x, &z);
            *points++ = rp_vec3_make(x * width / 2, height / 2 + shift, z * width / 2);
            *points++ = rp_vec3_make(x * width / 2, -height / 2 - shift, z * width / 2);
        }
    }
    return geometry;
}

// Even points are on the top. Each end is a fan around its first point.
static rp_geometry cylinder(rp_geometry_source *source, uint64_t key) {
    size_t count = 0;
    for (uint32_t at = 0; at < 2 * RP_BALL_SEGMENTS; at += 2) {
        float x, z;
        rp_sincos(rp_radians(180.0f * (float)at / RP_BALL_SEGMENTS), &x, &z);
        source->cylinder[at] = rp_vec3_make(x / 2, 0.5f, z / 2);
        source->cylinder[at + 1] = rp_vec3_make(x / 2, -0.5f, z / 2);
        uint32_t next = (at + 2) % (2 * RP_BALL_SEGMENTS);
        uint32_t indices[] = {at, at + 1, next + 1, at, next + 1, next,
                              0,  at,     next,     1,  next + 1, at + 1};
        for (size_t i = 0; i < (at && next ? 12 : 6); i++) {
            source->cylinder_indices[count++] = indices[i];
        }
    }
    return (rp_geometry){
        key,   source->cylinder,         source->cylinder_indices, RP_COUNT(source->cylinder),
        count, .shape = RP_COLLIDER_MESH};
}

// The one place where an asset becomes geometry.
static rp_geometry geometry_of_asset(rp_geometry_source *source, rp_world *world, rp_asset asset) {
    static const rp_vec3 corners[] = {
        {-0.5f, 0, -0.5f}, {-0.5f, 0, 0.5f}, {0.5f, 0, 0.5f}, {0.5f, 0, -0.5f}};
    static const uint32_t halves[] = {0, 1, 2, 0, 2, 3};
    static const rp_vec3 tips[] = {{0.5f, 0, 0},  {-0.5f, 0, 0}, {0, 0.5f, 0},
                                   {0, -0.5f, 0}, {0, 0, 0.5f},  {0, 0, -0.5f}};
    static const uint32_t facets[] = {0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0,
                                      4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5};
    const char *address = rp_asset_address(world, asset);
    if (strcmp(address, "asset://./models/cube") == 0) {
        return (rp_geometry){.key = asset.key, .shape = RP_COLLIDER_BOX};
    }
    if (strcmp(address, "asset://./models/sphere") == 0) {
        return ball(source->sphere, 0,
                    (rp_geometry){.key = asset.key, .shape = RP_COLLIDER_SPHERE});
    }
    if (strcmp(address, "asset://./models/capsule") == 0) {
        return ball(source->capsule, 0.5f,
                    (rp_geometry){.key = asset.key, .shape = RP_COLLIDER_CAPSULE});
    }
    if (strcmp(address, "asset://./models/cylinder") == 0) {
        return cylinder(source, asset.key);
    }
    if (strcmp(address, "asset://./models/plane") == 0) {
        return (rp_geometry){asset.key,         corners,          halves,
                             RP_COUNT(corners), RP_COUNT(halves), .shape = RP_COLLIDER_MESH};
    }
    if (strcmp(address, "asset://./models/gem") == 0) {
        return (rp_geometry){
            asset.key, tips, facets, RP_COUNT(tips), RP_COUNT(facets), .shape = RP_COLLIDER_MESH};
    }
    const rp_asset_data *model = rp_assets_find(world, asset, RP_ASSET_MODEL);
    return model ? rp_geometry_of_model(&source->models, world, model) : (rp_geometry){0};
}

rp_geometry rp_geometry_of(rp_geometry_source *source, rp_world *world, rp_entity actor) {
    const rp_collision_mesh *mesh = RP_GET(world, actor, rp_collision_mesh);
    if (mesh && mesh->points.key) {
        rp_geometry geometry = {.key = rp_hash_pair(mesh->points.key, mesh->triangles.key) | 1,
                                .shape = RP_COLLIDER_MESH};
        geometry.points = RP_LIST_ITEMS(world, mesh->points, rp_vec3, &geometry.point_count);
        geometry.indices = RP_LIST_ITEMS(world, mesh->triangles, uint32_t, &geometry.index_count);
        return geometry;
    }
    const rp_built *built = RP_GET(world, actor, rp_built);
    if (built) {
        const rp_solid *solid = rp_built_mesh_of(world, built).solid;
        return solid && solid->key ? rp_geometry_of_solid(solid) : (rp_geometry){.is_void = true};
    }
    const rp_type *type = rp_geometry_render_type(source, world);
    const char *render = type ? rp_component_get(world, actor, type) : NULL;
    if (!render) {
        return (rp_geometry){0};
    }
    rp_asset asset, model;
    memcpy(&asset, render + source->mesh_offset, sizeof asset);
    memcpy(&model, render + source->model_offset, sizeof model);
    return geometry_of_asset(source, world, model.key ? model : asset);
}

// What the tests of casts and characters share: obstacles, and checks that a run repeats.
#pragma once

#include "reprise/cast.h"
#include "reprise/character.h"

#include "physics/yard.h"

#define DT (1.0f / 60)

#define assert_entity(a, b) assert_true(rp_entity_equals(a, b))

#define assert_vec3_near(value, expected, margin) \
    assert_near(rp_vec3_distance(value, expected), 0, margin)

static inline rp_entity add_block(yard y, rp_vec3 centre, rp_vec3 size) {
    rp_entity block = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, centre);
    body(y, block)->collider_box_size = size;
    return block;
}

/// Its top passes through `x` at height 0, and rises towards +X.
static inline rp_entity add_slope(yard y, float x, float degrees) {
    rp_quat tilt = rp_quat_from_euler(V(0, 0, degrees));
    rp_vec3 centre = rp_vec3_add(V(x, 0, 0), rp_quat_rotate(tilt, V(0, -0.5, 0)));
    rp_entity slope = add_block(y, centre, V(40, 1, 40));
    local(y, slope)->rotation = tilt;
    return slope;
}

/// Towards +X from `x`, ending in a long landing.
static inline void add_stairs(yard y, float x, int count, float rise, float tread) {
    for (int i = 0; i < count; i++) {
        add_block(y, V(x + (float)i * tread + 10, rise * ((float)i + 0.5f), 0), V(20, rise, 8));
    }
}

static inline void give_mesh(yard y, rp_entity actor, const rp_vec3 *points, size_t point_count,
                             const uint32_t *indices, size_t index_count) {
    rp_collision_mesh mesh = {rp_list_make(y.world, points, point_count, sizeof *points),
                              rp_list_make(y.world, indices, index_count, sizeof *indices)};
    require(rp_component_add(y.world, actor, &rp_collision_mesh_type, &mesh));
}

static inline float hill_height(float x, float z) {
    return 0.6f * rp_sin(0.6f * x) * rp_cos(0.5f * z);
}

/// One mesh, from 0 to 20 in X and Z.
static inline rp_entity add_hills(yard y) {
    enum {
        SIDE = 21
    };
    rp_vec3 points[SIDE * SIDE];
    uint32_t indices[6 * SIDE * SIDE];
    size_t count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, z = i / SIDE;
        points[i] = V(x, hill_height((float)x, (float)z), z);
        const uint32_t quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        if (x + 1 < SIDE && z + 1 < SIDE) {
            memcpy(indices + count, quad, sizeof quad);
            count += RP_COUNT(quad);
        }
    }
    rp_entity hills = add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(0, 0, 0));
    give_mesh(y, hills, points, RP_COUNT(points), indices, count);
    return hills;
}

static inline void add_cuboid_part(yard y, rp_entity whole, rp_collider_shape shape, rp_vec3 centre,
                                   rp_vec3 size) {
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    rp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = V(i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5);
    }
    rp_actor_desc desc = {.parent = whole, .position = centre, .scale = &size};
    rp_entity part = rp_actor_spawn(y.world, &desc);
    RP_ADD(y.world, part, rp_collider)->shape = (int32_t)shape;
    give_mesh(y, part, corners, RP_COUNT(corners), faces, RP_COUNT(faces));
}

static inline rp_entity add_character(yard y, rp_vec3 feet) {
    rp_actor_desc desc = {.position = rp_vec3_add(feet, V(0, 1, 0))};
    rp_entity actor = rp_actor_spawn(y.world, &desc);
    require(RP_ADD(y.world, actor, rp_character));
    return actor;
}

static inline rp_character *character(yard y, rp_entity actor) {
    rp_character *component = RP_EDIT(y.world, actor, rp_character);
    require(component);
    return component;
}

static inline rp_vec3 feet(yard y, rp_entity actor) {
    return rp_vec3_subtract(position(y, actor), V(0, 1, 0));
}

// More ways to fill a yard: triggers, meshes, parts and joints.
#pragma once

#include "physics/yard.h"

static inline rp_entity add_zone(yard y, rp_body_type type, rp_vec3 at) {
    rp_entity zone = add(y, type, RP_COLLIDER_BOX, at);
    body(y, zone)->is_trigger = true;
    body(y, zone)->collider_box_size = V(3, 3, 3);
    return zone;
}

static inline rp_entity add_empty(yard y, rp_entity parent, rp_vec3 at) {
    rp_entity actor = rp_actor_spawn(y.world, &(rp_actor_desc){.parent = parent, .position = at});
    require(!rp_entity_is_null(actor));
    return actor;
}

/// A child with a collider of 1 m each way.
static inline rp_entity add_part(yard y, rp_entity parent, rp_collider_shape shape, rp_vec3 at) {
    rp_entity part = add_empty(y, parent, at);
    rp_collider *collider = RP_ADD(y.world, part, rp_collider);
    require(collider);
    collider->shape = (int32_t)shape;
    return part;
}

static inline void give_mesh(yard y, rp_entity actor, const rp_vec3 *points, size_t point_count,
                             const uint32_t *indices, size_t index_count) {
    rp_collision_mesh mesh = {rp_list_make(y.world, points, point_count, sizeof *points),
                              rp_list_make(y.world, indices, index_count, sizeof *indices)};
    require(rp_component_add(y.world, actor, &rp_collision_mesh_type, &mesh));
}

/// A valley along Z, 8 m wide and 2 m deep, with its bottom at the actor.
static inline void give_valley(yard y, rp_entity actor) {
    const rp_vec3 points[] = {{-4, 2, -4}, {-4, 2, 4}, {0, 0, -4},
                              {0, 0, 4},   {4, 2, -4}, {4, 2, 4}};
    const uint32_t indices[] = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4};
    give_mesh(y, actor, points, RP_COUNT(points), indices, RP_COUNT(indices));
}

/// A pyramid 1 m tall, with a corner of its base at the actor.
static inline void give_pyramid(yard y, rp_entity actor) {
    const rp_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {0.5f, 1, 0.5f}};
    give_mesh(y, actor, points, RP_COUNT(points), NULL, 0);
}

static inline rp_joint *joint(yard y, rp_entity actor) {
    rp_joint *component = RP_EDIT(y.world, actor, rp_joint);
    require(component);
    return component;
}

static inline rp_joint *join(yard y, rp_entity actor, rp_joint_kind kind, rp_entity other) {
    rp_joint value = rp_joint_make(kind, other);
    require(rp_component_add(y.world, actor, &rp_joint_type, &value));
    return joint(y, actor);
}

#define THE_WORLD ((rp_entity){0})

#define expect_one_warning(t, code, part) \
    (assert_contains(take_diagnostic(t, code).message, part), \
     assert_int_equal((t)->diagnostic_count, 0))

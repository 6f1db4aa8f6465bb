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

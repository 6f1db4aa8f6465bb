// Components and helpers that the world's tests share.
#pragma once

#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/commands.h"
#include "reprise/query.h"
#include "support/test.h"

#define Health_FIELDS(F) F(i32, hp, 100)
RP_COMPONENT(Health);

#define Velocity_FIELDS(F) F(vec3, value, {0, 1, 0})
RP_COMPONENT(Velocity);

#define Poison_FIELDS(F) F(i32, rate, 5)
RP_COMPONENT(Poison, .storage = RP_STORAGE_ATTACHABLE);

// Has padding after `loud`.
#define Note_FIELDS(F) \
    F(bool, loud, false) F(string, text, "blank") F(entity, about, {0}) F(list(string), lines, {0})
RP_COMPONENT(Note);

#define Score_FIELDS(F) F(i64, points, 7)
RP_RESOURCE(Score);

RP_MARKER(Frozen);

static inline rp_world *make_world(test *t) {
    rp_world *world = rp_world_create(&t->services);
    require(world);
    const rp_type *types[] = {&Health_type, &Velocity_type, &Poison_type,
                              &Note_type,   &Score_type,    &Frozen_type};
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        assert_ok(rp_world_register(world, types[i]));
    }
    return world;
}

static inline rp_entity spawn_named(rp_world *world, const char *id, rp_entity parent) {
    rp_entity actor = rp_actor_spawn(world, &(rp_actor_desc){.id = id, .parent = parent});
    require(!rp_entity_is_null(actor));
    return actor;
}

#define NOBODY ((rp_entity){0})
#define assert_entity_equal(a, b) assert_true(rp_entity_equals(a, b))

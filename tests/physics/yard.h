// What the physics tests share: a simulation with bodies, and short ways to fill and read it.
#pragma once

#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/joint.h"
#include "reprise/math.h"
#include "reprise/physics.h"

#include "base/hash.h"
#include "support/test.h"

// clang-format off
/// Every body has one. It is in the world, so hashes cover which collisions were reported, and how.
#define Hits_FIELDS(F) \
    F(u32, count, 0) \
    F(u64, digest, 0) \
    F(u32, order, 0, .doc = "Of the last among all calls") \
    F(entity, other, {0}) \
    F(vec3, point, {0, 0, 0}) \
    F(vec3, normal, {0, 0, 0}) \
    F(f32, speed, 0) \
    F(bool, is_trigger, false) \
    F(u32, exits, 0) \
    F(u32, exit_order, 0) \
    F(entity, left, {0}) \
    F(bool, left_trigger, false)
RP_COMPONENT(Hits);

#define AllHits_FIELDS(F) F(u32, count, 0)
RP_RESOURCE(AllHits);
// clang-format on

static void note_hit(rp_context *cx, Hits *self, const rp_collision *collision) {
    uint32_t order = RP_EDIT_RESOURCE(cx->world, AllHits)->count++;
    uint64_t digest = rp_hash_bytes(collision, offsetof(rp_collision, is_trigger));
    *self = (Hits){
        .count = self->count + 1,
        .digest = rp_hash_pair(self->digest + order, digest),
        .order = order,
        .other = collision->other,
        .point = collision->point,
        .normal = collision->normal,
        .speed = collision->speed,
        .is_trigger = collision->is_trigger,
        .exits = self->exits,
        .exit_order = self->exit_order,
        .left = self->left,
        .left_trigger = self->left_trigger,
    };
}

static void note_exit(rp_context *cx, Hits *self, const rp_collision *collision) {
    self->exits++;
    self->exit_order = RP_EDIT_RESOURCE(cx->world, AllHits)->count++;
    self->left = collision->other;
    self->left_trigger = collision->is_trigger;
}
RP_BEHAVIOUR(Hits, .on_collision = note_hit, .on_collision_exit = note_exit);

typedef struct yard {
    rp_sim *sim;
    rp_world *world;
} yard;

#define V(x, y, z) rp_vec3_make((float)(x), (float)(y), (float)(z))

/// Unlike assert_float_equal, this fails for NaN.
#define assert_near(value, expected, margin) check_near(value, expected, margin, __FILE__, __LINE__)

static inline void check_near(double value, double expected, double margin, const char *file,
                              int line) {
    if (!(rp_abs_f64(value - expected) <= margin)) {
        print_error("%g is not within %g of %g\n", value, margin, expected);
        _fail(file, line);
    }
}

static inline uint32_t below(rp_random *random, uint32_t count) {
    return rp_random_u32(random) % count;
}

/// How far Jolt lets a resting body sink, and a little more.
#define SINK 0.025f

static inline yard yard_open_on(test *t, rp_jobs *jobs) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
    require(sim);
    assert_ok(rp_physics_install(sim));
    assert_ok(rp_world_register(rp_sim_world(sim), &AllHits_type));
    assert_ok(rp_sim_add_behaviour(sim, &Hits_behaviour));
    return (yard){sim, rp_sim_world(sim)};
}

static inline yard yard_open(test *t) {
    return yard_open_on(t, NULL);
}

static inline void yard_close(yard y) {
    rp_sim_destroy(y.sim);
}

static inline void run(yard y, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(y.sim));
    }
}

static inline rp_entity add_child(yard y, rp_entity parent, rp_physics physics, rp_vec3 position) {
    rp_component_value components[] = {{&rp_physics_type, &physics}, RP_DEFAULT(Hits)};
    rp_entity entity = rp_actor_spawn(y.world, &(rp_actor_desc){
                                                   .parent = parent,
                                                   .position = position,
                                                   .components = components,
                                                   .component_count = RP_COUNT(components),
                                               });
    require(!rp_entity_is_null(entity));
    return entity;
}

static inline rp_entity add(yard y, rp_body_type type, rp_collider_shape shape, rp_vec3 position) {
    return add_child(y, (rp_entity){0}, rp_physics_make(type, shape), position);
}

static inline rp_entity add_box(yard y, rp_vec3 position) {
    return add(y, RP_BODY_DYNAMIC, RP_COLLIDER_BOX, position);
}

static inline rp_physics *body(yard y, rp_entity entity) {
    rp_physics *physics = RP_EDIT(y.world, entity, rp_physics);
    require(physics);
    return physics;
}

static inline rp_transform *local(yard y, rp_entity entity) {
    rp_transform *transform = RP_EDIT(y.world, entity, rp_transform);
    require(transform);
    return transform;
}

static inline rp_physics_settings *settings(yard y) {
    rp_physics_settings *resource = RP_EDIT_RESOURCE(y.world, rp_physics_settings);
    require(resource);
    return resource;
}

static inline rp_vec3 position(yard y, rp_entity entity) {
    return rp_actor_world_transform(y.world, entity).position;
}

static inline Hits hits(yard y, rp_entity entity) {
    const Hits *component = RP_GET(y.world, entity, Hits);
    require(component);
    return *component;
}

/// Its top is at height 0.
static inline rp_entity add_floor(yard y) {
    rp_entity floor = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, -0.5, 0));
    body(y, floor)->collider_box_size = V(200, 1, 200);
    return floor;
}

/// Bodies of every shape, a little apart, that tumble into a heap.
static inline void add_heap(yard y, int count) {
    for (int i = 0; i < count; i++) {
        int column = i % 4, row = i / 4 % 4, level = i / 16;
        rp_entity entity = add(y, RP_BODY_DYNAMIC, (rp_collider_shape)(i % 3),
                               V(column * 1.1 + level * 0.2, 1.2 + level * 2.1, row * 1.1));
        body(y, entity)->angular_velocity = V(i % 5, 0, i % 3);
    }
}

// Both sides of rollback: 8 ticks of bodies and other entities, with and without going back first.
#include "sides.h"
#include "workload.h"

#include "reprise/checkpoint.h"
#include "reprise/physics.h"

enum {
    DEPTH = 8,
    ENTITIES_FOR_A_BODY = 20,
};

#define Drift_FIELDS(F) F(vec3, position, {0, 0, 0}) F(vec3, velocity, {0, 0, 0})
RP_STRUCT_(Drift);
static RP_COMPONENT_DEFINE(Drift, .name = "drift");

typedef struct match {
    rp_sim *sim;
    rp_world *world;
    rp_checkpoint *ring[DEPTH + 1];
    uint64_t start; ///< The tick that the next run begins with.
} match;

static void *create(size_t size) {
    match *self = bench_allocate(1, sizeof *self);
    self->sim = rp_sim_create(&(rp_sim_desc){0});
    BENCH_REQUIRE(self->sim && rp_physics_install(self->sim) == RP_OK);
    rp_world *world = self->world = rp_sim_world(self->sim);
    BENCH_REQUIRE(rp_world_register(world, &Drift_type) == RP_OK);
    rp_physics floor = rp_physics_make(RP_BODY_STATIC, RP_COLLIDER_BOX),
               box = rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX);
    floor.collider_box_size = FLOOR_SIZE;
    floor.friction = 0;
    box.velocity = BOX_VELOCITY;
    size_t bodies = size / ENTITIES_FOR_A_BODY;
    for (size_t i = 0; i <= bodies; i++) {
        rp_component_value body = {&rp_physics_type, i < bodies ? &box : &floor};
        rp_actor_spawn(world, &(rp_actor_desc){.position = i < bodies ? box_position_of(i, bodies)
                                                                      : FLOOR_POSITION,
                                               .components = &body,
                                               .component_count = 1});
    }
    for (size_t i = 0; i < size; i++) {
        rp_entity_spawn(
            world, &(rp_component_value){&Drift_type, &(Drift){.velocity = {(float)i, 1, 0}}}, 1);
    }
    self->ring[0] = rp_world_checkpoint(world);
    return self;
}

static void tick(match *self) {
    for (rp_iterator each = RP_EACH(self->world, RP_WRITE(Drift)); rp_iterator_next(&each);) {
        Drift *drifts = each.columns[0];
        for (uint32_t i = 0; i < each.count; i++) {
            drifts[i].position =
                rp_vec3_add(drifts[i].position, rp_vec3_scale(drifts[i].velocity, 1.0f / 60));
        }
    }
    BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
}

// Each run begins a tick later than the one before, as in a game.
static void roll_back(void *state) {
    match *self = state;
    BENCH_REQUIRE(rp_world_restore(self->world, self->ring[self->start % RP_COUNT(self->ring)]) ==
                  RP_OK);
    for (uint64_t at = self->start + 1; at <= self->start + DEPTH; at++) {
        rp_checkpoint **kept = &self->ring[at % RP_COUNT(self->ring)];
        tick(self);
        rp_checkpoint_destroy(*kept);
        *kept = rp_world_checkpoint(self->world);
        BENCH_REQUIRE(*kept && rp_world_hash(self->world) != 0);
    }
    self->start++;
}

// Gets to the same tick by running one, so that the timed ones pay for no restore.
static void prepare_bare(void *state, uint32_t repeat) {
    match *self = state;
    if (repeat > 0) {
        BENCH_REQUIRE(rp_world_restore(self->world, self->ring[0]) == RP_OK);
        tick(self);
        rp_checkpoint_destroy(self->ring[0]);
        self->ring[0] = rp_world_checkpoint(self->world);
    }
}

static void run_bare(void *state) {
    for (int i = 0; i < DEPTH; i++) {
        tick(state);
    }
}

static uint64_t digest(void *state) {
    return rp_world_hash(((match *)state)->world);
}

static void destroy(void *state) {
    match *self = state;
    for (size_t i = 0; i < RP_COUNT(self->ring); i++) {
        rp_checkpoint_destroy(self->ring[i]);
    }
    rp_sim_destroy(self->sim);
    bench_free(self);
}

const bench_side ours_rollback = {create, NULL, roll_back, digest, destroy};
const bench_side ours_bare_ticks = {create, prepare_bare, run_bare, digest, destroy};

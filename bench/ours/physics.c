// Our side of physics.
#include "sides.h"
#include "workload.h"

#include "reprise/physics.h"

typedef struct yard {
    rp_jobs *jobs;
    rp_sim *sim;
    size_t size;
    rp_entity *boxes;
} yard;

static rp_entity spawn_body(rp_world *world, rp_vec3 position, const rp_physics *body) {
    rp_component_value value = {&rp_physics_type, body};
    return rp_actor_spawn(
        world, &(rp_actor_desc){.position = position, .components = &value, .component_count = 1});
}

static void *create(size_t size) {
    yard *self = bench_allocate(1, sizeof *self);
    rp_services services = rp_services_default();
    self->jobs = rp_jobs_create(&services, PHYSICS_THREADS);
    self->sim = rp_sim_create(&(rp_sim_desc){.jobs = self->jobs});
    BENCH_REQUIRE(self->jobs && self->sim && rp_physics_install(self->sim) == RP_OK);
    rp_world *world = rp_sim_world(self->sim);

    rp_physics floor = rp_physics_make(RP_BODY_STATIC, RP_COLLIDER_BOX);
    floor.collider_box_size = FLOOR_SIZE;
    floor.friction = 0;
    spawn_body(world, FLOOR_POSITION, &floor);

    rp_physics box = rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX);
    box.velocity = BOX_VELOCITY;
    self->size = size;
    self->boxes = bench_allocate(size, sizeof *self->boxes);
    for (size_t i = 0; i < size; i++) {
        self->boxes[i] = spawn_body(world, box_position_of(i, size), &box);
    }
    return self;
}

static void tick(void *state) {
    yard *self = state;
    BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
}

static uint64_t digest(void *state) {
    yard *self = state;
    const rp_world *world = rp_sim_world(self->sim);
    uint64_t sum = 0;
    for (size_t i = 0; i < self->size; i++) {
        const rp_transform *transform = RP_GET(world, self->boxes[i], rp_transform);
        const rp_physics *body = RP_GET(world, self->boxes[i], rp_physics);
        BENCH_REQUIRE(transform && body);
        sum += hash_mover(transform->position, body->velocity);
    }
    return sum;
}

static void destroy(void *state) {
    yard *self = state;
    rp_sim_destroy(self->sim);
    rp_jobs_destroy(self->jobs);
    bench_free(self->boxes);
    bench_free(self);
}

const bench_side ours_physics = {create, NULL, tick, digest, destroy};

// Our side of iterate, fragmented, threads and behaviour: game code, run by whole ticks.
#include "ours/movers.h"
#include "sides.h"
#include "workload.h"

#include "reprise/math.h"
#include "reprise/sim.h"

typedef struct game {
    rp_jobs *jobs;
    rp_sim *sim;
    rp_world *world;
} game;

static game *create_game(uint32_t threads) {
    game *self = bench_allocate(1, sizeof *self);
    if (threads > 1) {
        rp_services services = rp_services_default();
        self->jobs = rp_jobs_create(&services, threads);
        BENCH_REQUIRE(self->jobs);
    }
    self->sim = rp_sim_create(&(rp_sim_desc){.jobs = self->jobs});
    BENCH_REQUIRE(self->sim);
    self->world = rp_sim_world(self->sim);
    return self;
}

static void tick(void *state) {
    game *self = state;
    BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
}

static uint64_t digest(void *state) {
    game *self = state;
    return digest_movers(self->world);
}

static void destroy(void *state) {
    game *self = state;
    rp_sim_destroy(self->sim);
    rp_jobs_destroy(self->jobs);
    bench_free(self);
}

#define move_ACCESS(A) A(WRITE, Position, position) A(READ, Velocity, velocity)
RP_SYSTEM(move) {
    float dt = it.cx->dt;
    for (uint32_t i = 0; i < it.count; i++) {
        it.position[i].value =
            rp_vec3_add(it.position[i].value, rp_vec3_scale(it.velocity[i].value, dt));
    }
}

static void *create_iterate(size_t size) {
    game *self = create_game(1);
    BENCH_REQUIRE(rp_sim_add_system(self->sim, &move_system) == RP_OK);
    spawn_movers(self->world, size, NULL);
    return self;
}

const bench_side ours_iterate = {create_iterate, NULL, tick, digest, destroy};

RP_MARKER(Armed);
RP_MARKER(Burning);
RP_MARKER(Cursed);
RP_MARKER(Dazed);
RP_MARKER(Elite);
RP_MARKER(Flying);
RP_MARKER(Giant);
RP_MARKER(Hidden);

static void *create_fragmented(size_t size) {
    static const rp_type *const markers[] = {&Armed_type, &Burning_type, &Cursed_type,
                                             &Dazed_type, &Elite_type,   &Flying_type,
                                             &Giant_type, &Hidden_type};
    game *self = create_game(1);
    BENCH_REQUIRE(rp_sim_add_system(self->sim, &move_system) == RP_OK);
    for (size_t i = 0; i < size; i++) {
        rp_component_value values[2 + RP_COUNT(markers)] = {RP_VALUE(Position, position_of(i)),
                                                            RP_VALUE(Velocity, velocity_of(i))};
        size_t count = 2;
        for (size_t bit = 0; bit < RP_COUNT(markers); bit++) {
            if (i >> bit & 1) {
                values[count++].type = markers[bit];
            }
        }
        rp_entity_spawn(self->world, values, count);
    }
    return self;
}

const bench_side ours_fragmented = {create_fragmented, NULL, tick, digest, destroy};

#define swirl_ACCESS(A) A(WRITE, Position, position) A(READ, Velocity, velocity)
RP_SYSTEM(swirl) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_vec3 *position = &it.position[i].value;
        for (int step = 0; step < 8; step++) {
            float sine, cosine;
            rp_sincos(position->y + position->z, &sine, &cosine);
            position->y += it.velocity[i].value.y * sine * it.cx->dt;
            position->z += it.velocity[i].value.z * cosine * it.cx->dt;
        }
    }
}

static void *create_swirl(size_t size, uint32_t threads) {
    game *self = create_game(threads);
    BENCH_REQUIRE(rp_sim_add_system(self->sim, &swirl_system) == RP_OK);
    spawn_movers(self->world, size, NULL);
    return self;
}

static void *create_two_threads(size_t size) {
    return create_swirl(size, 2);
}

static void *create_one_thread(size_t size) {
    return create_swirl(size, 1);
}

const bench_side ours_two_threads = {create_two_threads, NULL, tick, digest, destroy};
const bench_side ours_one_thread = {create_one_thread, NULL, tick, digest, destroy};

#define Walker_FIELDS(F) F(vec3, position, {0, 0, 0}) F(vec3, velocity, {0, 0, 0})
RP_COMPONENT(Walker);

static void walker_update(rp_context *cx, Walker *self) {
    self->position = rp_vec3_add(self->position, rp_vec3_scale(self->velocity, cx->dt));
}
RP_BEHAVIOUR(Walker, .update = walker_update);

static void *create_walkers(size_t size) {
    game *self = create_game(1);
    BENCH_REQUIRE(rp_sim_add_behaviour(self->sim, &Walker_behaviour) == RP_OK);
    for (size_t i = 0; i < size; i++) {
        rp_component_value walker = RP_VALUE(Walker, position_of(i), velocity_of(i));
        rp_actor_spawn(self->world, &(rp_actor_desc){.components = &walker, .component_count = 1});
    }
    return self;
}

static uint64_t digest_walkers(void *state) {
    game *self = state;
    uint64_t sum = 0;
    rp_iterator it = RP_EACH(self->world, RP_READ(Walker));
    while (rp_iterator_next(&it)) {
        const Walker *walker = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            sum += hash_mover(walker[i].position, walker[i].velocity);
        }
    }
    return sum;
}

const bench_side ours_behaviour = {create_walkers, NULL, tick, digest_walkers, destroy};

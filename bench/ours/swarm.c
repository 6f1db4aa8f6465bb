// Our side of swarm: whole ticks in which every row moves, and one in a hundred is replaced.
#include "sides.h"
#include "workload.h"

#include "reprise/sim.h"
#include "reprise/swarm.h"

#define Mote_FIELDS(F) F(vec3, position, {0, 0, 0}) F(vec3, velocity, {0, 0, 0})
RP_SWARM_DECLARE(Mote);

static void spawn_motes(rp_swarm *motes, size_t count) {
    rp_swarm_rows rows = rp_swarm_spawn_many(motes, NULL, count);
    rp_vec3 *positions = rp_swarm_edit(motes, "position", rows.first, rows.count);
    rp_vec3 *velocities = rp_swarm_edit(motes, "velocity", rows.first, rows.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        positions[rows.first + i] = position_of(i);
        velocities[rows.first + i] = velocity_of(i);
    }
}

static void move(rp_vec3 *restrict positions, const rp_vec3 *restrict velocities, size_t count,
                 float dt) {
    for (size_t i = 0; i < count; i++) {
        positions[i] = rp_vec3_add(positions[i], rp_vec3_scale(velocities[i], dt));
    }
}

static void integrate(rp_context *cx, rp_swarm *motes) {
    uint32_t count = rp_swarm_count(motes);
    move(rp_swarm_edit(motes, "position", 0, count), rp_swarm_read(motes, "velocity"), count,
         cx->dt);
    for (size_t i = 0; i < count / SPARSE_SHARE; i++) {
        rp_swarm_retire(motes, retired_row(i, cx->tick));
    }
    spawn_motes(motes, count / SPARSE_SHARE);
}
RP_SWARM_DEFINE(Mote, NULL, .integrate = integrate);

typedef struct game {
    rp_swarm_desc desc; // Mote's, with a capacity for the size that was asked for.
    rp_sim *sim;
    rp_swarm *motes;
} game;

static void *create(size_t size) {
    game *self = bench_allocate(1, sizeof *self);
    self->desc = Mote_swarm;
    self->desc.capacity = (uint32_t)(size + size / SPARSE_SHARE);
    self->sim = rp_sim_create(NULL);
    BENCH_REQUIRE(self->sim && rp_sim_add_swarm(self->sim, &self->desc) == RP_OK);
    self->motes = rp_swarm_get(rp_sim_world(self->sim), &self->desc);
    spawn_motes(self->motes, size);
    return self;
}

static void tick(void *state) {
    game *self = state;
    BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
}

static uint64_t digest(void *state) {
    game *self = state;
    return hash_motes(rp_swarm_read(self->motes, "position"),
                      rp_swarm_read(self->motes, "velocity"), rp_swarm_count(self->motes));
}

static void destroy(void *state) {
    game *self = state;
    rp_sim_destroy(self->sim);
    bench_free(self);
}

const bench_side ours_swarm = {create, NULL, tick, digest, destroy};

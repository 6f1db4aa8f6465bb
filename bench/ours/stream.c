// The sides of stream, stream_memory and stream_laps: a host flies over a partitioned country. The
// first keeps a history for rewinding. In the others that would hide what streaming itself takes.
#include "country.h"
#include "sides.h"
#include "workload.h"

#include "host/arrivals.h"
#include "host/host.h"
#include "reprise/checkpoint.h"
#include "reprise/stream.h"

#include <sched.h>
#include <stdlib.h>

enum {
    LAP_SIDE = 8 * COUNTRY_CELL_SIZE, ///< In metres.
    MARGIN = 5 * COUNTRY_CELL_SIZE,
    SETTLING_TICKS = 120,
};

typedef struct flight {
    bench_country country;
    rp_project *project;
    rp_host *host;
    uint32_t laps;
    int speed; ///< On laps, in metres a tick. A small size is only a check, and goes faster.
} flight;

static void move_to(const flight *self, float x, float z) {
    rp_world *world = rp_host_world(self->host);
    RP_EDIT(world, rp_actor_find(world, "camera"), rp_transform)->position = (rp_vec3){x, 20, z};
}

// Real ticks are 17 ms apart, so the readers have 100 ms for a cell. These follow each other at
// once.
static void await_readers(const flight *self) {
    while (!rp_host_layers_are_read(self->host)) {
        sched_yield();
    }
}

static void tick(void *state) {
    BENCH_REQUIRE(rp_host_step(((flight *)state)->host) == RP_OK);
}

static void fly_to(flight *self, float x, float z) {
    move_to(self, x, z);
    await_readers(self);
    tick(self);
}

static void take_off(flight *self, float x, float z) {
    rp_host_destroy(self->host);
    self->host = rp_host_create(&(rp_host_desc){
        .project = self->project, .ticks = RP_ENDLESS, .has_player = self->laps == 0});
    BENCH_REQUIRE(self->host);
    for (int i = 0; i < SETTLING_TICKS; i++) {
        fly_to(self, x, z);
    }
}

static void *create(size_t size) {
    flight *self = bench_allocate(1, sizeof *self);
    rp_services services = rp_services_default();
    self->country = bench_country_create(size);
    self->project = rp_project_open(&services, self->country.packs);
    BENCH_REQUIRE(self->project);
    return self;
}

// From one edge to the other, at an angle to the grid, so that it crosses borders of both kinds.
static void cross(void *state, uint32_t repeat) {
    flight *self = state;
    float width = (float)(self->country.side * COUNTRY_CELL_SIZE);
    float along = width * (float)(repeat % BENCH_WORST_RUNS) / BENCH_WORST_RUNS;
    if (repeat % BENCH_WORST_RUNS == 0) {
        take_off(self, 0, width / 4);
    }
    move_to(self, along, width / 4 + along / 3);
    await_readers(self);
}

static void fly_laps(void *state) {
    flight *self = state;
    take_off(self, MARGIN, MARGIN);
    for (int step = 0; step < (int)self->laps * 4 * LAP_SIDE; step += self->speed) {
        int east = abs((step + 2 * LAP_SIDE) % (4 * LAP_SIDE) - 2 * LAP_SIDE);
        int south = abs((step + LAP_SIDE) % (4 * LAP_SIDE) - 2 * LAP_SIDE);
        fly_to(self, (float)(MARGIN + RP_MIN(RP_MAX(east - LAP_SIDE / 2, 0), LAP_SIDE)),
               (float)(MARGIN + RP_MIN(RP_MAX(south - LAP_SIDE / 2, 0), LAP_SIDE)));
    }
    for (int i = 0; i < SETTLING_TICKS || rp_stream_status(rp_host_world(self->host)).pending;
         i++) {
        fly_to(self, MARGIN, MARGIN);
    }
}

static void *create_for(size_t size, size_t actors, uint32_t laps) {
    size_t side = (2 * MARGIN + LAP_SIDE) / COUNTRY_CELL_SIZE;
    flight *self = create(RP_MAX(actors, side * side * COUNTRY_CELL_ACTORS));
    self->laps = laps;
    self->speed = size < 20000 ? 32 : 1;
    return self;
}

static void *create_large(size_t size) {
    return create_for(size, size, 2);
}

static void *create_small(size_t size) {
    return create_for(size, size / 10, 2);
}

static void *create_long(size_t size) {
    return create_for(size, size, 20);
}

static uint64_t digest_world(void *state) {
    return rp_world_hash(rp_host_world(((flight *)state)->host));
}

// Which cells linger in the padding depends on how far streaming had fallen behind.
static uint64_t digest_ring(void *state) {
    rp_world *world = rp_host_world(((flight *)state)->host);
    const rp_grid grid = {.cell_size = {COUNTRY_CELL_SIZE, 0, COUNTRY_CELL_SIZE}};
    rp_cell centre = rp_stream_status(world).focus_cell;
    uint64_t sum = 0;
    int count = 0;
    for (rp_iterator it = RP_EACH(world, RP_READ(rp_actor), RP_READ(rp_world_transform));
         rp_iterator_next(&it);) {
        const rp_actor *actors = it.columns[0];
        const rp_transform *places = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            if (rp_cell_distance(rp_grid_cell_of(&grid, places[i].position), centre) <= 2) {
                sum += hash_text(0, rp_string_text(world, actors[i].id));
                count++;
            }
        }
    }
    BENCH_REQUIRE(count == 25 * COUNTRY_CELL_ACTORS + 1);
    return sum;
}

static void destroy(void *state) {
    flight *self = state;
    rp_host_destroy(self->host);
    rp_project_close(self->project);
    bench_country_destroy(&self->country);
    bench_free(self);
}

const bench_side ours_stream = {create, cross, tick, digest_world, destroy};
const bench_side ours_laps = {create_large, NULL, fly_laps, digest_ring, destroy};
const bench_side ours_laps_of_a_tenth = {create_small, NULL, fly_laps, digest_ring, destroy};
const bench_side ours_many_laps = {create_long, NULL, fly_laps, digest_ring, destroy};

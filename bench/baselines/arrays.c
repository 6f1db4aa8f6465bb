// The baselines with no library: a loop over arrays, and a loop over function pointers.
#include "sides.h"
#include "workload.h"

typedef struct arrays {
    size_t size;
    rp_vec3 *positions, *velocities; // With room for those that swarm spawns.
    uint64_t tick;
} arrays;

static void *create_arrays(size_t size) {
    arrays *self = bench_allocate(1, sizeof *self);
    size_t room = size + size / SPARSE_SHARE;
    *self = (arrays){size, bench_allocate(room, sizeof(rp_vec3)),
                     bench_allocate(room, sizeof(rp_vec3)), 0};
    for (size_t i = 0; i < size; i++) {
        self->positions[i] = position_of(i);
        self->velocities[i] = velocity_of(i);
    }
    return self;
}

static void move(rp_vec3 *restrict positions, const rp_vec3 *restrict velocities, size_t size) {
    for (size_t i = 0; i < size; i++) {
        positions[i] = rp_vec3_add(positions[i], rp_vec3_scale(velocities[i], TICK_SECONDS));
    }
}

static void move_arrays(void *state) {
    arrays *self = state;
    move(self->positions, self->velocities, self->size);
}

static uint64_t digest_arrays(void *state) {
    arrays *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->size; i++) {
        sum += hash_mover(self->positions[i], self->velocities[i]);
    }
    return sum;
}

static void destroy_arrays(void *state) {
    arrays *self = state;
    bench_free(self->positions);
    bench_free(self->velocities);
    bench_free(self);
}

const bench_side arrays_iterate = {create_arrays, NULL, move_arrays, digest_arrays, destroy_arrays};

static void churn_arrays(void *state) {
    arrays *self = state;
    rp_vec3 *positions = self->positions, *velocities = self->velocities;
    size_t size = self->size, replaced = size / SPARSE_SHARE;
    move(positions, velocities, size);
    for (size_t i = 0; i < replaced; i++) {
        positions[size + i] = position_of(i);
        velocities[size + i] = velocity_of(i);
    }
    for (size_t i = replaced; i-- > 0;) {
        uint32_t row = retired_row(i, self->tick);
        positions[row] = positions[size + i];
        velocities[row] = velocities[size + i];
    }
    self->tick++;
}

static uint64_t digest_rows(void *state) {
    arrays *self = state;
    return hash_motes(self->positions, self->velocities, self->size);
}

const bench_side arrays_swarm = {create_arrays, NULL, churn_arrays, digest_rows, destroy_arrays};

typedef struct walker {
    void (*update)(struct walker *self, float dt);
    rp_vec3 position, velocity;
} walker;

typedef struct walkers {
    size_t size;
    walker *items;
} walkers;

static void walk(walker *self, float dt) {
    self->position = rp_vec3_add(self->position, rp_vec3_scale(self->velocity, dt));
}

static void *create_walkers(size_t size) {
    walkers *self = bench_allocate(1, sizeof *self);
    *self = (walkers){size, bench_allocate(size, sizeof(walker))};
    for (size_t i = 0; i < size; i++) {
        self->items[i] = (walker){walk, position_of(i), velocity_of(i)};
    }
    return self;
}

static void update_walkers(void *state) {
    const walkers *self = state;
    for (walker *item = self->items, *end = item + self->size; item < end; item++) {
        item->update(item, TICK_SECONDS);
    }
}

static uint64_t digest_walkers(void *state) {
    walkers *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->size; i++) {
        sum += hash_mover(self->items[i].position, self->items[i].velocity);
    }
    return sum;
}

static void destroy_walkers(void *state) {
    walkers *self = state;
    bench_free(self->items);
    bench_free(self);
}

const bench_side pointers_behaviour = {create_walkers, NULL, update_walkers, digest_walkers,
                                       destroy_walkers};

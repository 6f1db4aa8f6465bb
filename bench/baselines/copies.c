// The baseline of checkpoint and checkpoint_sparse: one memcpy of all the data into a ring.
#include "sides.h"
#include "workload.h"

#include <string.h>

typedef struct entity {
    rp_vec3 position, velocity;
    float cargo[CARGO_FLOATS];
} entity;

typedef struct copies {
    size_t size, busy;
    entity *live;
    entity *ring[RING_DEPTH];
    uint32_t slot;
} copies;

static copies *create_copies(size_t size, size_t busy) {
    copies *self = bench_allocate(1, sizeof *self);
    *self = (copies){.size = size, .busy = busy, .live = bench_allocate(size, sizeof(entity))};
    for (size_t i = 0; i < size; i++) {
        self->live[i] = (entity){.position = position_of(i), .velocity = velocity_of(i)};
    }
    for (size_t slot = 0; slot < RING_DEPTH; slot++) {
        self->ring[slot] = bench_allocate(size, sizeof(entity));
    }
    return self;
}

static void *create_all_busy(size_t size) {
    return create_copies(size, size);
}

static void *create_few_busy(size_t size) {
    return create_copies(size, size / SPARSE_SHARE);
}

static void change(void *state, uint32_t repeat) {
    copies *self = state;
    self->slot = repeat % RING_DEPTH;
    for (entity *item = self->live; item < self->live + self->busy; item++) {
        change_entity(&item->position, &item->velocity, item->cargo);
    }
}

static void copy(void *state) {
    copies *self = state;
    memcpy(self->ring[self->slot], self->live, self->size * sizeof(entity));
}

static uint64_t digest(void *state) {
    copies *self = state;
    uint64_t sum = 0;
    for (size_t slot = 0; slot < RING_DEPTH; slot++) {
        for (const entity *item = self->ring[slot]; item < self->ring[slot] + self->size; item++) {
            sum += hash_entity(item->position, item->velocity, item->cargo);
        }
    }
    return sum;
}

static void destroy(void *state) {
    copies *self = state;
    for (size_t slot = 0; slot < RING_DEPTH; slot++) {
        bench_free(self->ring[slot]);
    }
    bench_free(self->live);
    bench_free(self);
}

const bench_side memcpy_checkpoint = {create_all_busy, change, copy, digest, destroy};
const bench_side memcpy_checkpoint_sparse = {create_few_busy, change, copy, digest, destroy};

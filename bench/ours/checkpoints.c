// Our side of checkpoint, checkpoint_sparse and restore.
#include "ours/movers.h"
#include "sides.h"
#include "workload.h"

#include "reprise/checkpoint.h"

#define Cargo_FIELDS(F) F(array(f32, CARGO_FLOATS), items, {0})
RP_COMPONENT(Cargo);

/// Marks the entities that change.
RP_MARKER(Busy);

typedef struct history {
    rp_world *world;
    rp_checkpoint *ring[RING_DEPTH];
    uint32_t slot;
    uint64_t hash;
} history;

static history *create_history(size_t size, size_t busy) {
    history *self = bench_allocate(1, sizeof *self);
    self->world = rp_world_create(NULL);
    BENCH_REQUIRE(self->world);
    for (size_t i = 0; i < size; i++) {
        rp_component_value values[] = {RP_VALUE(Position, position_of(i)),
                                       RP_VALUE(Velocity, velocity_of(i)), RP_DEFAULT(Cargo),
                                       RP_DEFAULT(Busy)};
        rp_entity_spawn(self->world, values, RP_COUNT(values) - (i >= busy));
    }
    return self;
}

static void change(void *state, uint32_t repeat) {
    history *self = state;
    self->slot = repeat % RING_DEPTH;
    rp_iterator it = RP_EACH(self->world, RP_WRITE(Position), RP_WRITE(Velocity), RP_WRITE(Cargo),
                             RP_WITH(Busy));
    while (rp_iterator_next(&it)) {
        Position *position = it.columns[0];
        Velocity *velocity = it.columns[1];
        Cargo *cargo = it.columns[2];
        for (uint32_t i = 0; i < it.count; i++) {
            change_entity(&position[i].value, &velocity[i].value, cargo[i].items);
        }
    }
}

static void take_checkpoint(void *state) {
    history *self = state;
    rp_checkpoint_destroy(self->ring[self->slot]);
    self->ring[self->slot] = rp_world_checkpoint(self->world);
    BENCH_REQUIRE(self->ring[self->slot]);
}

static void restore(void *state) {
    history *self = state;
    BENCH_REQUIRE(rp_world_restore(self->world, self->ring[self->slot]) == RP_OK);
}

static uint64_t digest_world(void *state) {
    history *self = state;
    uint64_t sum = 0;
    rp_iterator it = RP_EACH(self->world, RP_READ(Position), RP_READ(Velocity), RP_READ(Cargo));
    while (rp_iterator_next(&it)) {
        const Position *position = it.columns[0];
        const Velocity *velocity = it.columns[1];
        const Cargo *cargo = it.columns[2];
        for (uint32_t i = 0; i < it.count; i++) {
            sum += hash_entity(position[i].value, velocity[i].value, cargo[i].items);
        }
    }
    return sum;
}

static uint64_t digest_ring(void *state) {
    history *self = state;
    uint64_t sum = 0;
    for (self->slot = 0; self->slot < RING_DEPTH; self->slot++) {
        restore(self);
        sum += digest_world(self);
    }
    return sum;
}

static void destroy(void *state) {
    history *self = state;
    rp_world_destroy(self->world);
    bench_free(self);
}

static void *create_all_busy(size_t size) {
    return create_history(size, size);
}

const bench_side ours_checkpoint = {create_all_busy, change, take_checkpoint, digest_ring, destroy};

static void *create_few_busy(size_t size) {
    return create_history(size, size / SPARSE_SHARE);
}

static void take_checkpoint_and_hash(void *state) {
    history *self = state;
    take_checkpoint(self);
    uint64_t hash = rp_world_hash(self->world);
    BENCH_REQUIRE(hash != self->hash);
    self->hash = hash;
}

const bench_side ours_checkpoint_sparse = {create_few_busy, change, take_checkpoint_and_hash,
                                           digest_ring, destroy};

static void *create_full_ring(size_t size) {
    history *self = create_history(size, size);
    for (uint32_t slot = 0; slot < RING_DEPTH; slot++) {
        change(self, slot);
        take_checkpoint(self);
    }
    return self;
}

const bench_side ours_restore = {create_full_ring, change, restore, digest_world, destroy};

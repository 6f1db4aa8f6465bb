// Our side of the benchmarks that make, change, look up and destroy entities.
#include "ours/movers.h"
#include "sides.h"
#include "workload.h"

#include "reprise/commands.h"

#define Poison_FIELDS(F) F(f32, rate, 1) F(f32, left, 0)
RP_COMPONENT(Poison, .storage = RP_STORAGE_ATTACHABLE);

/// Each benchmark uses the members that it needs.
typedef struct crowd {
    rp_world *world;
    size_t size;
    rp_entity *entities;
    Position *positions;
    Velocity *velocities;
    rp_commands *commands;
    uint32_t repeat;
    uint64_t sum;
} crowd;

static void *create_empty(size_t size) {
    crowd *self = bench_allocate(1, sizeof *self);
    self->size = size;
    self->world = rp_world_create(NULL);
    BENCH_REQUIRE(self->world);
    return self;
}

static void *create_full(size_t size) {
    crowd *self = create_empty(size);
    self->entities = bench_allocate(size, sizeof *self->entities);
    spawn_movers(self->world, size, self->entities);
    return self;
}

static uint64_t digest(void *state) {
    crowd *self = state;
    return digest_movers(self->world) + rp_world_entity_count(self->world);
}

static void destroy(void *state) {
    crowd *self = state;
    if (self->commands) {
        rp_commands_destroy(self->commands);
    }
    rp_world_destroy(self->world);
    bench_free(self->entities);
    bench_free(self->positions);
    bench_free(self->velocities);
    bench_free(self);
}

static void spawn_each(void *state) {
    crowd *self = state;
    spawn_movers(self->world, self->size, NULL);
}

const bench_side ours_create = {create_empty, NULL, spawn_each, digest, destroy};

static void *create_values(size_t size) {
    crowd *self = create_empty(size);
    self->entities = bench_allocate(size, sizeof *self->entities);
    self->positions = bench_allocate(size, sizeof *self->positions);
    self->velocities = bench_allocate(size, sizeof *self->velocities);
    for (size_t i = 0; i < size; i++) {
        self->positions[i].value = position_of(i);
        self->velocities[i].value = velocity_of(i);
    }
    return self;
}

static void spawn_all(void *state) {
    crowd *self = state;
    rp_component_array arrays[] = {{.type = &Position_type, .values = self->positions},
                                   {.type = &Velocity_type, .values = self->velocities}};
    rp_entity_spawn_many(self->world, self->size, arrays, RP_COUNT(arrays), self->entities);
}

const bench_side ours_bulk_create = {create_values, NULL, spawn_all, digest, destroy};

static void despawn_each(void *state) {
    const crowd self = *(crowd *)state;
    for (size_t i = 0; i < self.size; i++) {
        rp_entity_despawn(self.world, self.entities[i]);
    }
}

const bench_side ours_destroy = {create_full, NULL, despawn_each, digest, destroy};

static void remove_kept(void *state, uint32_t repeat) {
    crowd *self = state;
    self->repeat = repeat;
    for (size_t i = self->size - KEPT_ATTACHMENTS; i < self->size; i++) {
        RP_REMOVE(self->world, self->entities[i], Poison);
    }
}

static void add_and_remove(void *state) {
    const crowd self = *(crowd *)state;
    const Poison poison = {2, (float)self.repeat};
    for (size_t i = 0; i < self.size; i++) {
        rp_component_add(self.world, self.entities[i], &Poison_type, &poison);
    }
    for (size_t i = 0; i < self.size - KEPT_ATTACHMENTS; i++) {
        RP_REMOVE(self.world, self.entities[i], Poison);
    }
}

static uint64_t digest_poison(void *state) {
    crowd *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->size; i++) {
        const Poison *poison = RP_GET(self->world, self->entities[i], Poison);
        sum += poison ? hash_bytes(i, poison, sizeof *poison) : 0;
    }
    return sum;
}

const bench_side ours_add_remove = {create_full, remove_kept, add_and_remove, digest_poison,
                                    destroy};

static void *create_with_commands(size_t size) {
    crowd *self = create_full(size);
    self->commands = rp_commands_create(self->world);
    BENCH_REQUIRE(self->commands);
    return self;
}

static void add_and_remove_later(void *state) {
    const crowd self = *(crowd *)state;
    const Poison poison = {2, (float)self.repeat};
    for (size_t i = 0; i < self.size; i++) {
        rp_commands_add(self.commands, self.entities[i], &Poison_type, &poison);
    }
    BENCH_REQUIRE(rp_commands_apply(self.commands) == RP_OK);
    for (size_t i = 0; i < self.size - KEPT_ATTACHMENTS; i++) {
        rp_commands_remove(self.commands, self.entities[i], &Poison_type);
    }
    BENCH_REQUIRE(rp_commands_apply(self.commands) == RP_OK);
}

const bench_side ours_deferred = {create_with_commands, remove_kept, add_and_remove_later,
                                  digest_poison, destroy};

static void *create_shuffled(size_t size) {
    crowd *self = create_full(size);
    uint32_t *order = shuffled_indices(size);
    rp_entity *shuffled = bench_allocate(size, sizeof *shuffled);
    for (size_t i = 0; i < size; i++) {
        shuffled[i] = self->entities[order[i]];
    }
    bench_free(order);
    bench_free(self->entities);
    self->entities = shuffled;
    return self;
}

static void get_each(void *state) {
    crowd *self = state;
    const rp_world *world = self->world;
    const rp_entity *entities = self->entities;
    uint64_t sum = 0;
    for (size_t i = 0, size = self->size; i < size; i++) {
        sum += i ^ (uint32_t)RP_GET(world, entities[i], Position)->value.x;
    }
    self->sum += sum;
}

static void look_up_each(void *state) {
    crowd *self = state;
    rp_accessor positions = RP_ACCESSOR(self->world, Position);
    const rp_entity *entities = self->entities;
    uint64_t sum = 0;
    for (size_t i = 0, size = self->size; i < size; i++) {
        sum += i ^ (uint32_t)((const Position *)rp_accessor_get(&positions, entities[i]))->value.x;
    }
    self->sum += sum;
}

static uint64_t digest_sum(void *state) {
    crowd *self = state;
    return self->sum;
}

const bench_side ours_random_get = {create_shuffled, NULL, look_up_each, digest_sum, destroy};
const bench_side ours_plain_get = {create_shuffled, NULL, get_each, digest_sum, destroy};

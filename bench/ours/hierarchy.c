// Our side of hierarchy and hierarchy_sparse.
#include "sides.h"
#include "workload.h"

#include "reprise/actor.h"

typedef struct forest {
    rp_world *world;
    size_t size;
    rp_entity *nodes;
} forest;

static void move_node(forest *self, size_t node, uint32_t repeat) {
    rp_transform *local = RP_EDIT(self->world, self->nodes[node], rp_transform);
    BENCH_REQUIRE(local);
    *local = local_transform_of(node, repeat);
}

static void move_all(void *state, uint32_t repeat) {
    forest *self = state;
    for (size_t i = 0; i < self->size; i++) {
        move_node(self, i, repeat + 1);
    }
}

static void move_some(void *state, uint32_t repeat) {
    forest *self = state;
    for (size_t i = 0; i < self->size / SPARSE_SHARE; i++) {
        move_node(self, moved_node(i, repeat, self->size), repeat + 1);
    }
}

static void propagate(void *state) {
    forest *self = state;
    BENCH_REQUIRE(rp_world_update_transforms(self->world) == RP_OK);
}

static void *create(size_t size) {
    forest *self = bench_allocate(1, sizeof *self);
    *self = (forest){rp_world_create(NULL), size, bench_allocate(size, sizeof(rp_entity))};
    BENCH_REQUIRE(self->world);
    for (size_t i = 0; i < size; i++) {
        uint32_t parent = parent_of(i, size);
        rp_actor_desc desc = {.parent = parent == NO_PARENT ? (rp_entity){0} : self->nodes[parent]};
        self->nodes[i] = rp_actor_spawn(self->world, &desc);
        move_node(self, i, 0);
    }
    propagate(self);
    return self;
}

static uint64_t digest(void *state) {
    forest *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->size; i++) {
        const rp_transform *found = RP_GET(self->world, self->nodes[i], rp_world_transform);
        sum += hash_bytes(i, found, sizeof *found);
    }
    return sum;
}

static void destroy(void *state) {
    forest *self = state;
    rp_world_destroy(self->world);
    bench_free(self->nodes);
    bench_free(self);
}

const bench_side ours_hierarchy = {create, move_all, propagate, digest, destroy};
const bench_side ours_hierarchy_sparse = {create, move_some, propagate, digest, destroy};

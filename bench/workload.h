// The data that both sides of a benchmark start from, and how they sum up what they end with.
#pragma once

#include "reprise/vector.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TICK_SECONDS (1.0f / 60)

enum {
    /// add_remove leaves the component on this many entities, as proof that it was added.
    KEPT_ATTACHMENTS = 16,
    HIERARCHY_DEPTH = 8,
    RING_DEPTH = 4,
    /// One in this many changes, in the sparse benchmarks.
    SPARSE_SHARE = 100,
    /// With a position and a velocity, this many floats make 60 bytes.
    CARGO_FLOATS = 9,
    PHYSICS_THREADS = 1,
};

#define NO_PARENT UINT32_MAX

/// A digest is the sum of these over all entities, so that their order does not matter. Passing
/// one hash as the next `seed` ties the parts of an entity together.
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);
uint64_t hash_mover(rp_vec3 position, rp_vec3 velocity);

// These two are called in timed loops, so they are cheap.
static inline rp_vec3 position_of(size_t index) {
    return rp_vec3_make((float)(int32_t)index, 2, 3);
}

static inline rp_vec3 velocity_of(size_t index) {
    return rp_vec3_make(1, (float)(int32_t)(index % 256), -2);
}

/// The `n`th row that swarm retires in a tick: a random one in each run of SPARSE_SHARE.
static inline uint32_t retired_row(size_t n, uint64_t tick) {
    uint32_t mixed = (uint32_t)(n + tick * 7919) * 2654435761u;
    return (uint32_t)(n * SPARSE_SHARE + ((uint64_t)mixed * SPARSE_SHARE >> 32));
}

/// Unlike the other digests, this depends on the order of the rows.
uint64_t hash_motes(const rp_vec3 *positions, const rp_vec3 *velocities, size_t count);

/// The numbers below `size` in a fixed random order. Free it with bench_free.
uint32_t *shuffled_indices(size_t size);

/// The nodes are in HIERARCHY_DEPTH levels of equal size. Each has a random parent one level up.
uint32_t depth_of(size_t node, size_t size);
uint32_t parent_of(size_t node, size_t size);

/// A local transform that is different in every repeat.
rp_transform local_transform_of(size_t node, uint32_t repeat);

/// The `n`th of the random nodes that hierarchy_sparse moves in a repeat.
uint32_t moved_node(size_t n, uint32_t repeat, size_t size);

/// Changes every float of an entity of the checkpoint benchmarks.
void change_entity(rp_vec3 *position, rp_vec3 *velocity, float cargo[CARGO_FLOATS]);
uint64_t hash_entity(rp_vec3 position, rp_vec3 velocity, const float cargo[CARGO_FLOATS]);

/// Cubes of 1 m in walls, laid like bricks. The walls slide over a floor with no friction, which
/// keeps every box awake with no help.
rp_vec3 box_position_of(size_t index, size_t size);
#define BOX_VELOCITY rp_vec3_make(0.5f, 0, 0)
#define FLOOR_POSITION rp_vec3_make(0, -1, 0)
#define FLOOR_SIZE rp_vec3_make(1000, 2, 1000)

/// A scene document with so many actors. Free it with bench_free.
char *scene_text(size_t actors, size_t *length);

/// What both sides read back of each actor. `parent_id` is "" for a root.
uint64_t hash_scene_actor(const char *id, const char *name, const char *parent_id, rp_vec3 position,
                          const char *mesh, float mass, float hp);

#ifdef __cplusplus
}
#endif

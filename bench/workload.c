// The data that both sides of a benchmark start from, and how they sum up what they end with.
#include "workload.h"

#include "bench.h"
#include "reprise/math.h"
#include "reprise/random.h"

#include <string.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    uint64_t hash = seed + size;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ hash >> 29 ^ ((const uint8_t *)bytes)[i]) * 0x9e3779b97f4a7c15u;
    }
    return hash ^ hash >> 32;
}

uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}

uint64_t hash_mover(rp_vec3 position, rp_vec3 velocity) {
    return hash_bytes(hash_bytes(0, &position, sizeof position), &velocity, sizeof velocity);
}

uint32_t *shuffled_indices(size_t size) {
    uint32_t *indices = bench_allocate(size, sizeof *indices);
    rp_random random = rp_random_stream(0, 0, 0);
    for (uint32_t i = 0; i < size; i++) {
        int32_t other = rp_random_int(&random, 0, (int32_t)i + 1);
        indices[i] = indices[other];
        indices[other] = i;
    }
    return indices;
}

static size_t level_size(size_t size) {
    return (size + HIERARCHY_DEPTH - 1) / HIERARCHY_DEPTH;
}

uint32_t depth_of(size_t node, size_t size) {
    return (uint32_t)(node / level_size(size));
}

uint32_t parent_of(size_t node, size_t size) {
    int32_t depth = (int32_t)depth_of(node, size);
    int32_t level = (int32_t)level_size(size);
    rp_random random = rp_random_stream(1, 0, node);
    return depth ? (uint32_t)rp_random_int(&random, (depth - 1) * level, depth * level) : NO_PARENT;
}

rp_transform local_transform_of(size_t node, uint32_t repeat) {
    float phase = (float)(node % 1000) * 0.01f + (float)repeat * 0.003f + 0.1f;
    float length = rp_sqrt(phase * phase + 14);
    return (rp_transform){
        .position = {phase, 1, -0.5f * phase},
        .rotation = {1 / length, phase / length, 2 / length, 3 / length},
        .scale = {1.1f, 0.9f, 1 + phase / 64},
    };
}

uint32_t moved_node(size_t n, uint32_t repeat, size_t size) {
    rp_random random = rp_random_stream(2, repeat, n);
    return (uint32_t)rp_random_int(&random, 0, (int32_t)size);
}

void change_entity(rp_vec3 *position, rp_vec3 *velocity, float cargo[CARGO_FLOATS]) {
    *velocity = rp_vec3_add(*velocity, rp_vec3_make(1, 0.5f, -0.25f));
    *position = rp_vec3_add(*position, *velocity);
    for (int i = 0; i < CARGO_FLOATS; i++) {
        cargo[i] += velocity->y + (float)i;
    }
}

uint64_t hash_entity(rp_vec3 position, rp_vec3 velocity, const float cargo[CARGO_FLOATS]) {
    return hash_bytes(hash_mover(position, velocity), cargo, CARGO_FLOATS * sizeof *cargo);
}

rp_vec3 box_position_of(size_t index, size_t size) {
    // A wall is 5 rows of 12, 11, 10, 9 and 8, so that each box lies on two.
    const size_t wall_boxes = 50, bottom_row = 12;
    size_t wall = index / wall_boxes;
    size_t place = index % wall_boxes;
    size_t row = 0;
    for (; place >= bottom_row - row; row++) {
        place -= bottom_row - row;
    }
    size_t walls_across = 1 + (size_t)rp_sqrt((float)size / 250);
    size_t line = wall / walls_across;
    return rp_vec3_make((float)(wall % walls_across) * 15 + ((float)place + (float)row / 2) * 1.1f,
                        0.5f + (float)row, (float)line * 3);
}

uint64_t hash_motes(const rp_vec3 *positions, const rp_vec3 *velocities, size_t count) {
    uint64_t hash = hash_bytes(0, positions, count * sizeof *positions);
    return hash_bytes(hash, velocities, count * sizeof *velocities);
}

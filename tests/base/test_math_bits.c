// Math, rotations and random streams give these very bits in every build. Labels: hashes
//
// A change to one of these hashes changes the course of recorded games.
#include "base/math_cases.h"
#include "reprise/random.h"
#include "reprise/vector.h"

#include "support/test.h"

enum {
    SAMPLES = 20000
};

static uint64_t hash_of_results(bool single) {
    uint64_t hash = 0;
    uint64_t counter = 0;
    for (const function *f = functions; f < functions + RP_COUNT(functions); f++) {
        for (size_t i = 0; i < SAMPLES + EDGE_COUNT * EDGE_COUNT; i++) {
            size_t pair = i - SAMPLES;
            arguments given = i < SAMPLES
                                  ? draw_arguments(&counter, f, single)
                                  : (arguments){edge(pair / EDGE_COUNT), edge(pair % EDGE_COUNT)};
            uint64_t bits = single ? bits_of_float(f->single((float)given.x, (float)given.y))
                                   : bits_of(f->full(given.x, given.y));
            hash = rp_hash_pair(hash, bits);
        }
    }
    return hash;
}

TEST(the_float_functions_give_the_committed_bits) {
    assert_int_equal(hash_of_results(true), 0xbcd6f5882205a2c5u);
}

TEST(the_double_functions_give_the_committed_bits) {
    assert_int_equal(hash_of_results(false), 0x1de1220ecf525fe5u);
}

static rp_vec3 draw_vec3(uint64_t *counter, double limit) {
    rp_vec3 v;
    v.x = (float)draw_between(counter, -limit, limit);
    v.y = (float)draw_between(counter, -limit, limit);
    v.z = (float)draw_between(counter, -limit, limit);
    return v;
}

TEST(rotations_and_transforms_give_the_committed_bits) {
    uint64_t hash = 0;
    uint64_t counter = 0;
    for (int i = 0; i < SAMPLES; i++) {
        rp_vec3 a = draw_vec3(&counter, 720);
        rp_vec3 b = draw_vec3(&counter, 4);
        rp_transform parent = {a, rp_quat_from_euler(a), b};
        rp_transform child = {b, rp_quat_from_axis_angle(a, b.x), rp_vec3_normalize(a)};
        struct {
            rp_transform world, local;
            rp_quat look, between;
            rp_vec3 euler;
        } found = {
            .world = rp_transform_compose(parent, child),
            .look = rp_quat_look(b),
            .between = rp_quat_slerp(parent.rotation, child.rotation, rp_mod(a.x, 1)),
            .euler = rp_quat_to_euler(child.rotation),
        };
        assert_true(rp_transform_relative(parent, child, &found.local));
        hash = rp_hash_pair(hash, rp_hash_bytes(&found, sizeof found));
    }
    assert_int_equal(hash, 0xe36b00791e6cb32au);
}

TEST(random_streams_give_the_committed_bits) {
    uint64_t hash = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        rp_random random = rp_random_stream(i % 7, i / 7, i % 3);
        hash = rp_hash_pair(hash, rp_random_u64(&random));
        hash = rp_hash_pair(hash, bits_of_float(rp_random_float(&random)));
        hash = rp_hash_pair(hash, bits_of_float(rp_random_range(&random, -0.3f, 1e6f)));
        hash = rp_hash_pair(hash, (uint32_t)rp_random_int(&random, -1000000000, 2000000000));
        hash = rp_hash_pair(hash, rp_random_chance(&random, 0.3f));
    }
    assert_int_equal(hash, 0x0532c95d34b62013u);
}

TEST_MAIN(TEST_CASE(the_float_functions_give_the_committed_bits),
          TEST_CASE(the_double_functions_give_the_committed_bits),
          TEST_CASE(rotations_and_transforms_give_the_committed_bits),
          TEST_CASE(random_streams_give_the_committed_bits))

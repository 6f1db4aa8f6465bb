// Random streams. Every seed is fixed, so the statistical checks cannot fail by chance.
#include "reprise/random.h"

#include "reprise/math.h"
#include "support/test.h"

#include <float.h>

enum {
    DRAWS = 64000,
    BUCKETS = 64,
};

/// By Pearson's test. With 63 degrees of freedom, 1 fair sample in 10,000 is outside these limits.
static bool is_even(const int counts[BUCKETS]) {
    double expected = (double)DRAWS / BUCKETS;
    double sum = 0;
    for (int i = 0; i < BUCKETS; i++) {
        sum += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    return sum > 28 && sum < 117;
}

TEST(a_copy_and_a_stream_made_again_give_the_same_numbers) {
    rp_random random = rp_random_stream(1, 2, 3);
    rp_random copy = random;
    rp_random again = rp_random_stream(1, 2, 3);
    for (int i = 0; i < 100; i++) {
        uint64_t number = rp_random_u64(&random);
        assert_int_equal(rp_random_u64(&copy), number);
        assert_int_equal(rp_random_u64(&again), number);
    }
}

TEST(small_seeds_ticks_and_keys_in_any_order_share_no_numbers) {
    uint64_t numbers[64 * 8];
    for (size_t stream = 0; stream < 64; stream++) {
        rp_random random = rp_random_stream(stream % 4, stream / 4 % 4, stream / 16);
        for (size_t i = 0; i < 8; i++) {
            numbers[stream * 8 + i] = rp_random_u64(&random);
        }
    }
    for (size_t i = 0; i < RP_COUNT(numbers); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(numbers[i] != numbers[j]);
        }
    }
}

TEST(the_first_numbers_of_neighbouring_streams_are_independent) {
    for (int varied = 0; varied < 3; varied++) {
        int counts[BUCKETS] = {0};
        uint64_t names[3] = {0};
        for (int i = 0; i < DRAWS; i++) {
            int pair = 0;
            for (int half = 0; half < 2; half++) {
                names[varied]++;
                rp_random random = rp_random_stream(names[0], names[1], names[2]);
                pair = pair * 8 + rp_random_int(&random, 0, 8);
            }
            counts[pair]++;
        }
        assert_true(is_even(counts));
    }
}

TEST(floats_are_spread_evenly_from_zero_to_below_one) {
    rp_random random = rp_random_stream(0, 0, 0);
    int counts[BUCKETS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        float number = rp_random_float(&random);
        require(number >= 0 && number < 1);
        counts[(int)(number * BUCKETS)]++;
    }
    assert_true(is_even(counts));
}

TEST(a_range_never_gives_its_upper_end) {
    rp_random random = rp_random_stream(0, 0, 1);
    for (int i = 0; i < 1000; i++) {
        assert_true(rp_random_range(&random, 1, 1 + FLT_EPSILON) == 1);
        assert_true(rp_is_finite(rp_random_range(&random, -FLT_MAX, FLT_MAX)));
        assert_true(rp_random_int(&random, -5, -4) == -5);
        assert_true(rp_random_int(&random, INT32_MIN, INT32_MAX) < INT32_MAX);
    }
}

TEST(an_empty_range_gives_its_lower_end) {
    rp_random random = rp_random_stream(0, 0, 2);
    assert_true(rp_random_range(&random, 3, 3) == 3);
    assert_true(rp_random_range(&random, 3, -3) == 3);
    assert_true(rp_random_int(&random, 3, 3) == 3);
    assert_true(rp_random_int(&random, 3, -3) == 3);
}

TEST(integers_are_equally_likely_even_in_a_huge_range) {
    // Scaling 2^32 values onto this many, with no second draw, would make a third of them twice as
    // likely as the rest.
    const int32_t half = 3 << 29;
    rp_random random = rp_random_stream(0, 0, 3);
    int counts[3] = {0};
    for (int i = 0; i < 30000; i++) {
        counts[rp_mod_int(rp_random_int(&random, -half, half), 3)]++;
    }
    for (int i = 0; i < 3; i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
}

TEST(a_chance_comes_true_as_often_as_it_says) {
    rp_random random = rp_random_stream(0, 0, 4);
    int hits = 0;
    for (int i = 0; i < 40000; i++) {
        hits += rp_random_chance(&random, 0.25f);
        assert_false(rp_random_chance(&random, 0));
        assert_true(rp_random_chance(&random, 1));
    }
    assert_in_range(hits, 9600, 10400);
}

TEST_MAIN(TEST_CASE(a_copy_and_a_stream_made_again_give_the_same_numbers),
          TEST_CASE(small_seeds_ticks_and_keys_in_any_order_share_no_numbers),
          TEST_CASE(the_first_numbers_of_neighbouring_streams_are_independent),
          TEST_CASE(floats_are_spread_evenly_from_zero_to_below_one),
          TEST_CASE(a_range_never_gives_its_upper_end),
          TEST_CASE(an_empty_range_gives_its_lower_end),
          TEST_CASE(integers_are_equally_likely_even_in_a_huge_range),
          TEST_CASE(a_chance_comes_true_as_often_as_it_says))

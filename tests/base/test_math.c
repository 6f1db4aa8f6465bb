// What reprise/math.h promises besides its error bounds.
#include "base/math_cases.h"

#include "support/test.h"

#include <math.h>

#define assert_float(found, expected) \
    assert_int_equal(bits_of_float(found), bits_of_float(expected))
#define assert_double(found, expected) assert_int_equal(bits_of(found), bits_of(expected))

TEST(a_result_that_can_be_exact_is) {
    for (int i = -1074; i <= 1023; i++) {
        assert_double(rp_exp2_f64(i), scale(1, i));
        assert_double(rp_pow_f64(2, i), scale(1, i));
        assert_double(rp_log2_f64(scale(1, i)), i);
    }
    double power = 1;
    for (int i = 0; i <= 22; i++) {
        assert_double(rp_pow_f64(10, i), power);
        assert_double(rp_log10_f64(power), i);
        power *= 10;
    }
    for (int i = 1; i <= 255; i++) {
        float x = (float)i;
        assert_float(rp_pow(-x, 3), -x * x * x);
        assert_float(rp_pow(x * x, 0.5f), x);
        assert_float(rp_cbrt(x * x * x), x);
        assert_double(rp_cbrt_f64(x * x * x), x);
        assert_float(rp_hypot(3 * x, -4 * x), 5 * x);
        assert_float(rp_log2(rp_exp2(x - 128)), x - 128);
    }
}

TEST(sincos_gives_the_bits_of_sin_and_cos_and_they_are_symmetrical) {
    uint64_t counter = 0;
    for (size_t i = 0; i < 20000; i++) {
        double x = i < EDGE_COUNT ? edge(i) : draw_argument(&counter, &functions[0], i % 2);
        double sine, cosine;
        rp_sincos_f64(x, &sine, &cosine);
        assert_double(sine, rp_sin_f64(x));
        assert_double(cosine, rp_cos_f64(-x));
        assert_true(rp_is_nan_f64(sine) || -sine == rp_sin_f64(-x));
        float single_sine, single_cosine;
        rp_sincos((float)x, &single_sine, &single_cosine);
        assert_float(single_sine, rp_sin((float)x));
        assert_float(single_cosine, rp_cos((float)-x));
        assert_true(rp_is_nan(single_sine) || -single_sine == rp_sin((float)-x));
    }
}

TEST(any_nan_comes_out_as_the_one_nan) {
    assert_int_equal(bits_of_float(RP_NAN), 0x7fc00000);
    double odd = from_bits(0xfffabcdef0123456u);
    for (const function *f = functions; f < functions + RP_COUNT(functions); f++) {
        assert_float(f->single((float)odd, 2), RP_NAN);
        assert_double(f->full(odd, 2), RP_NAN);
    }
    float (*const exact[])(float) = {rp_sqrt, rp_trunc, rp_floor, rp_ceil, rp_round};
    for (size_t i = 0; i < RP_COUNT(exact); i++) {
        assert_float(exact[i]((float)odd), RP_NAN);
    }
    assert_float(rp_sqrt(-1), RP_NAN);
    assert_double(rp_sqrt_f64(-1), RP_NAN);
}

TEST(rounding_agrees_with_the_c_library) {
    uint64_t counter = 0;
    for (size_t i = 0; i < 20000; i++) {
        double x = i < EDGE_COUNT ? edge(i) : draw_sized(&counter, -3, 56);
        if (i >= EDGE_COUNT && i % 2) {
            x = rp_floor_f64(x) + 0.5;
        }
        if (!rp_is_nan_f64(x)) {
            assert_double(rp_trunc_f64(x), trunc(x));
            assert_double(rp_floor_f64(x), floor(x));
            assert_double(rp_ceil_f64(x), ceil(x));
            assert_double(rp_round_f64(x), round(x));
            assert_float(rp_trunc((float)x), truncf((float)x));
            assert_float(rp_floor((float)x), floorf((float)x));
            assert_float(rp_ceil((float)x), ceilf((float)x));
            assert_float(rp_round((float)x), roundf((float)x));
        }
    }
    assert_float(rp_round(0.49999997f), 0);
}

TEST(ties_and_nans_have_one_answer_in_min_max_and_clamp) {
    assert_float(rp_min(2, -3), -3);
    assert_float(rp_max(2, -3), 2);
    assert_float(rp_min(0, -0.0f), 0);
    assert_float(rp_max(-0.0f, 0), -0.0f);
    assert_float(rp_min(1, RP_NAN), 1);
    assert_float(rp_max(1, RP_NAN), 1);
    assert_float(rp_clamp(-5, 1, 3), 1);
    assert_float(rp_clamp(2, 1, 3), 2);
    assert_float(rp_clamp(RP_INFINITY, 1, 3), 3);
    assert_float(rp_clamp(RP_NAN, 1, 3), 1);
    assert_double(rp_clamp_f64(RP_NAN, 1, 3), 1);
}

TEST(conversion_to_an_integer_saturates) {
    assert_true(rp_to_int(-2.9f) == -2);
    assert_true(rp_to_int(2147483520.0f) == 2147483520);
    assert_true(rp_to_int(2147483648.0f) == INT32_MAX);
    assert_true(rp_to_int(-RP_INFINITY) == INT32_MIN);
    assert_true(rp_to_int(RP_NAN) == 0);
    assert_true(rp_to_int_f64(-5e9) == -5000000000);
    assert_true(rp_to_int_f64(0x1p63) == INT64_MAX);
    assert_true(rp_to_int_f64(-1e300) == INT64_MIN);
    assert_true(rp_to_int_f64(RP_NAN) == 0);
}

TEST(a_modulo_has_the_sign_of_the_divisor_and_never_reaches_it) {
    assert_float(rp_mod(-90, 360), 270);
    assert_float(rp_mod(90, -360), -270);
    assert_float(rp_mod(725.5f, 360), 5.5f);
    assert_float(rp_mod(-720, 360), 0);
    assert_float(rp_mod(-1e-10f, 360), 0);
    assert_double(rp_mod_f64(-1e-30, 360), 0);
    assert_float(rp_mod(1, 0), RP_NAN);
    assert_float(rp_mod(RP_INFINITY, 1), RP_NAN);
    assert_true(rp_mod_int(-1, 4) == 3);
    assert_true(rp_mod_int(1, -4) == -3);
    assert_true(rp_mod_int(-8, 4) == 0);
    assert_true(rp_mod_int(INT32_MIN, -1) == 0);
    assert_true(rp_mod_int(5, 0) == 0);
}

TEST(lerp_hits_both_ends) {
    assert_float(rp_lerp(1e8f, 0.1f, 0), 1e8f);
    assert_float(rp_lerp(1e8f, 0.1f, 1), 0.1f);
    assert_float(rp_lerp(2, 4, 0.25f), 2.5f);
}

TEST(right_angles_convert_exactly) {
    assert_float(rp_radians(180), RP_PI);
    assert_float(rp_degrees(RP_PI), 180);
    assert_float(rp_degrees(rp_atan2(-1, 0)), -90);
}

TEST_MAIN(TEST_CASE(a_result_that_can_be_exact_is),
          TEST_CASE(sincos_gives_the_bits_of_sin_and_cos_and_they_are_symmetrical),
          TEST_CASE(any_nan_comes_out_as_the_one_nan),
          TEST_CASE(rounding_agrees_with_the_c_library),
          TEST_CASE(ties_and_nans_have_one_answer_in_min_max_and_clamp),
          TEST_CASE(conversion_to_an_integer_saturates),
          TEST_CASE(a_modulo_has_the_sign_of_the_divisor_and_never_reaches_it),
          TEST_CASE(lerp_hits_both_ends), TEST_CASE(right_angles_convert_exactly))

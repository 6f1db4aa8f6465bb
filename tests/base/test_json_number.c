// Numbers to and from text.
#include "base/json/number.h"

#include "base/hash.h"
#include "base/json/write.h"
#include "support/test.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The C library rounds correctly, and this program never leaves the "C" locale.
static void check_against_library(const char *text) {
    float narrow;
    double wide;
    float expected_narrow = strtof(text, NULL);
    double expected_wide = strtod(text, NULL);
    rp_number_status status = rp_json_parse_f32(text, strlen(text), &narrow);
    assert_int_equal(status, isinf(expected_narrow) ? RP_NUMBER_TOO_LARGE : RP_NUMBER_FINE);
    if (status == RP_NUMBER_FINE) {
        assert_memory_equal(&narrow, &expected_narrow, sizeof narrow);
    }
    status = rp_json_parse_f64(text, strlen(text), &wide);
    assert_int_equal(status, isinf(expected_wide) ? RP_NUMBER_TOO_LARGE : RP_NUMBER_FINE);
    if (status == RP_NUMBER_FINE) {
        assert_memory_equal(&wide, &expected_wide, sizeof wide);
    }
}

TEST(decimals_are_correctly_rounded) {
    static const char *const hard[] = {
        "0",
        "-0",
        "-0.0e5",
        "0e999",
        "1e-999",
        "-1e-999",
        "1e999",
        "1e99999999999999999999",
        "4.9e-324",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "3.4028235e38",
        "3.4028236e38",
        "1.4e-45",
        "7e-46",
        "7.1e-46",
        "16777217",
        "16777217.0000000000000000001",
        "9007199254740993",
        "7.038531e-26",
        "1.00000005960464477539062500000000000001",
        "0.000000000000000000000000000000001e33",
        "123456789012345678901234567890",
        "9007199254740991e20",
        "1E+2",
    };
    for (size_t i = 0; i < RP_COUNT(hard); i++) {
        check_against_library(hard[i]);
    }
    char text[64];
    for (uint64_t i = 0; i < 100000; i++) {
        uint64_t bits = rp_hash_mix(i);
        int spread = i % 4 ? 30 : 330;
        snprintf(text, sizeof text, "%" PRIu64 ".%" PRIu64 "e%d", rp_hash_mix(~i) >> (bits & 63),
                 bits >> 8 & 0xfff, (int)(bits >> 40) % (2 * spread) - spread);
        check_against_library(text);
        snprintf(text, sizeof text, "%.*f", (int)(i % 7),
                 (int32_t)bits / pow(10, (double)(i % 11)));
        check_against_library(text);
    }
}

TEST(a_decimal_near_the_middle_of_two_floats_is_rounded_only_once) {
    char text[64];
    for (uint64_t i = 0; i < 50000; i++) {
        float low = 1 + (float)(rp_hash_mix(i) >> 41) / 1048576;
        snprintf(text, sizeof text, "%.15f", ((double)low + nextafterf(low, 100)) / 2);
        check_against_library(text);
    }
}

TEST(whole_numbers_keep_all_their_bits_in_any_spelling) {
    static const struct {
        const char *text;
        rp_number_status status;
        bool negative;
        uint64_t magnitude;
    } cases[] = {
        {"100", RP_NUMBER_FINE, false, 100},
        {"1e2", RP_NUMBER_FINE, false, 100},
        {"100.000000000000000000000000", RP_NUMBER_FINE, false, 100},
        {"-0.001E+5", RP_NUMBER_FINE, true, 100},
        {"-0", RP_NUMBER_FINE, false, 0},
        {"0e999", RP_NUMBER_FINE, false, 0},
        {"18446744073709551615", RP_NUMBER_FINE, false, UINT64_MAX},
        {"1.8446744073709551615e19", RP_NUMBER_FINE, false, UINT64_MAX},
        {"184467440737095516150e-1", RP_NUMBER_FINE, false, UINT64_MAX},
        {"18446744073709551616", RP_NUMBER_TOO_LARGE, false, 0},
        {"1e20", RP_NUMBER_TOO_LARGE, false, 0},
        {"1.5", RP_NUMBER_NOT_WHOLE, false, 0},
        {"1e-999", RP_NUMBER_NOT_WHOLE, false, 0},
        {"1.000000000000000000000001", RP_NUMBER_NOT_WHOLE, false, 0},
        {"", RP_NUMBER_INVALID, false, 0},
        {"1.", RP_NUMBER_INVALID, false, 0},
        {"1e", RP_NUMBER_INVALID, false, 0},
        {"12x", RP_NUMBER_INVALID, false, 0},
        {"NaN", RP_NUMBER_INVALID, false, 0},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        bool negative = false;
        uint64_t magnitude = 0;
        const char *text = cases[i].text;
        assert_int_equal(rp_json_parse_integer(text, strlen(text), &negative, &magnitude),
                         cases[i].status);
        assert_int_equal(negative, cases[i].negative);
        assert_int_equal(magnitude, cases[i].magnitude);
    }
}

TEST(numbers_print_with_the_fewest_digits) {
    static const float floats[] = {0,     -0.0f, 0.1f,   -9.81f,    100000,   1e-6f,
                                   1e-7f, 1e20f, 15e20f, -INFINITY, INFINITY, NAN};
    rp_buffer text = {.allocator = &t->services.allocator};
    for (size_t i = 0; i < RP_COUNT(floats); i++) {
        rp_json_put_f32(&text, floats[i]);
        rp_buffer_append_text(&text, " ");
    }
    rp_json_put_f64(&text, 0.1 + 0.2);
    assert_string_equal(rp_buffer_text(&text),
                        "0 -0 0.1 -9.81 100000 0.000001 1e-7 100000000000000000000 1.5e21 "
                        "\"-Infinity\" \"Infinity\" \"NaN\" 0.30000000000000004");
    rp_buffer_free(&text);
}

TEST(what_is_printed_reads_back_exactly) {
    rp_buffer text = {.allocator = &t->services.allocator};
    for (uint64_t i = 0; i < 50000; i++) {
        uint64_t bits = rp_hash_mix(i);
        float narrow[2];
        double wide[2];
        memcpy(narrow, &bits, sizeof(float));
        memcpy(wide, &bits, sizeof(double));
        wide[0] = i % 2 ? wide[0] : narrow[0] / 3.0;
        if (!isfinite(narrow[0]) || !isfinite(wide[0])) {
            continue;
        }
        rp_buffer_clear(&text);
        rp_json_put_f32(&text, narrow[0]);
        assert_int_equal(rp_json_parse_f32(text.bytes, text.size, &narrow[1]), RP_NUMBER_FINE);
        assert_memory_equal(&narrow[0], &narrow[1], sizeof(float));
        rp_buffer_clear(&text);
        rp_json_put_f64(&text, wide[0]);
        assert_int_equal(rp_json_parse_f64(text.bytes, text.size, &wide[1]), RP_NUMBER_FINE);
        assert_memory_equal(&wide[0], &wide[1], sizeof(double));
    }
    rp_buffer_free(&text);
}

TEST(strings_get_only_the_escapes_that_they_need) {
    rp_buffer text = {.allocator = &t->services.allocator};
    rp_json_put_string(&text, "a\"b\\c/\n\t\x01 é木🎲\xff.");
    assert_string_equal(rp_buffer_text(&text), "\"a\\\"b\\\\c/\\n\\t\\u0001 é木🎲\ufffd.\"");
    rp_buffer_free(&text);
}

TEST_MAIN(TEST_CASE(decimals_are_correctly_rounded),
          TEST_CASE(a_decimal_near_the_middle_of_two_floats_is_rounded_only_once),
          TEST_CASE(whole_numbers_keep_all_their_bits_in_any_spelling),
          TEST_CASE(numbers_print_with_the_fewest_digits),
          TEST_CASE(what_is_printed_reads_back_exactly),
          TEST_CASE(strings_get_only_the_escapes_that_they_need))

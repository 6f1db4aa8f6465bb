// The elementary functions against MPFR, which also follows Annex F of C99 in its special cases.
//
// REPRISE_MATH_SAMPLES sets how many arguments each function gets.
#include "base/math_cases.h"

#include "support/test.h"

#include <mpfr.h>
#include <stdlib.h>

typedef struct precision {
    bool single;
    int bits, least_exponent;
    double bound; ///< In ulps, as docs/math.md states.
} precision;

static const precision single_precision = {true, FLT_MANT_DIG, FLT_MIN_EXP, 0.501};
static const precision full_precision = {false, DBL_MANT_DIG, DBL_MIN_EXP, 0.52};

static void reference(mpfr_t result, const function *f, arguments given) {
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    mpfr_set_d(x, given.x, MPFR_RNDN);
    mpfr_set_d(y, given.y, MPFR_RNDN);
#define CALL(name, ...) \
    if (f->full == name##_full) { \
        mpfr_##name(result, __VA_ARGS__, MPFR_RNDN); \
    }
#define CALL_UNARY(name, least, greatest) CALL(name, x)
#define CALL_BINARY(name, least, greatest) CALL(name, x, y)
    UNARY_FUNCTIONS(CALL_UNARY)
    BINARY_FUNCTIONS(CALL_BINARY)
}

/// How far `found` is from `exact`, in ulps. A NaN, an infinity and the sign of a zero must match.
static double error_of(double found, mpfr_t exact, const precision *p) {
    if (mpfr_nan_p(exact) || rp_is_nan_f64(found)) {
        return mpfr_nan_p(exact) && bits_of(found) == bits_of(RP_NAN) ? 0 : RP_INFINITY;
    }
    double nearest = p->single ? mpfr_get_flt(exact, MPFR_RNDN) : mpfr_get_d(exact, MPFR_RNDN);
    if (!mpfr_regular_p(exact) || !rp_is_finite_f64(nearest) || (nearest == 0 && found == 0)) {
        return bits_of(found) == bits_of(nearest) ? 0 : RP_INFINITY;
    }
    long exponent =
        mpfr_get_exp(exact) > p->least_exponent ? mpfr_get_exp(exact) : p->least_exponent;
    mpfr_sub_d(exact, exact, found, MPFR_RNDN);
    mpfr_mul_2si(exact, exact, p->bits - exponent, MPFR_RNDN);
    return rp_abs_f64(mpfr_get_d(exact, MPFR_RNDN));
}

static double check(const function *f, arguments given, const precision *p) {
    if (p->single) {
        // Without volatile, the SLP vectoriser of gcc 12 drops this pair of roundings.
        volatile float x = (float)given.x, y = (float)given.y;
        given = (arguments){x, y};
    }
    double found =
        p->single ? f->single((float)given.x, (float)given.y) : f->full(given.x, given.y);
    MPFR_DECL_INIT(exact, 100);
    reference(exact, f, given);
    double error = error_of(found, exact, p);
    if (!(error <= p->bound)) {
        fail_msg("%s(%a, %a) in %d bits is %a: %g ulps off", f->name, given.x, given.y, p->bits,
                 found, error);
    }
    return error;
}

static double worst_of_samples(const function *f, const precision *p) {
    const char *wanted = getenv("REPRISE_MATH_SAMPLES");
    long samples = wanted ? strtol(wanted, NULL, 10) : 4000;
    uint64_t counter = 0;
    double worst = 0;
    for (long i = 0; i < samples; i++) {
        worst = rp_max_f64(worst, check(f, draw_arguments(&counter, f, p->single), p));
    }
    return worst;
}

TEST(every_function_keeps_its_error_bound) {
    for (const function *f = functions; f < functions + RP_COUNT(functions); f++) {
        double single = worst_of_samples(f, &single_precision);
        double full = worst_of_samples(f, &full_precision);
        print_message("%-6s float %.4f, double %.4f ulps\n", f->name, single, full);
    }
    mpfr_free_cache();
}

TEST(zeros_infinities_nans_and_the_ends_of_ranges_are_as_the_standard_says) {
    for (const function *f = functions; f < functions + RP_COUNT(functions); f++) {
        for (size_t x = 0; x < EDGE_COUNT; x++) {
            for (size_t y = 0; y < (f->binary ? EDGE_COUNT : 1); y++) {
                check(f, (arguments){edge(x), edge(y)}, &single_precision);
                check(f, (arguments){edge(x), edge(y)}, &full_precision);
            }
        }
    }
    mpfr_free_cache();
}

TEST(the_modulo_of_positive_numbers_is_exact_at_any_size) {
    uint64_t counter = 0;
    for (int i = 0; i < 5000; i++) {
        double x = rp_abs_f64(draw_sized(&counter, -1074, i % 2 ? 1024 : -1000));
        double divisor = rp_abs_f64(draw_sized(&counter, -1074, i % 2 ? 1024 : -1000));
        MPFR_DECL_INIT(exact, DBL_MANT_DIG);
        MPFR_DECL_INIT(modulus, DBL_MANT_DIG);
        mpfr_set_d(exact, x, MPFR_RNDN);
        mpfr_set_d(modulus, divisor, MPFR_RNDN);
        mpfr_fmod(exact, exact, modulus, MPFR_RNDN);
        assert_int_equal(bits_of(rp_mod_f64(x, divisor)), bits_of(mpfr_get_d(exact, MPFR_RNDN)));
    }
    mpfr_free_cache();
}

TEST_MAIN(TEST_CASE(every_function_keeps_its_error_bound),
          TEST_CASE(zeros_infinities_nans_and_the_ends_of_ranges_are_as_the_standard_says),
          TEST_CASE(the_modulo_of_positive_numbers_is_exact_at_any_size))

// What the elementary functions are built from: the bits of a double, and wide numbers, which
// carry about 100 bits in a pair of doubles.
//
// Every function takes its argument to the nearest entry of a table and covers the short way that
// is left with a Taylor series. A float version does so in doubles, and a double version in wide
// numbers, so that the only rounding of any size is the last one.
#pragma once

#include "reprise/math.h"

#include <float.h>
#include <string.h>

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "Reprise needs every operation rounded as IEEE 754 says: no x87 and no -ffast-math."
#endif

enum {
    FRACTION_BITS = 52,
    EXPONENT_BIAS = 1023,
};

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline double with_sign_of(double size, double sign) {
    return __builtin_copysign(size, sign);
}

/// For an exponent from -1022 to 1023.
static inline double power_of_two(int exponent) {
    return from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/// `x` times a power of two that may be too large or too small for a double itself.
static inline double scale(double x, int exponent) {
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

/// floor(log2(x)), for a finite `x` above zero.
static inline int exponent_of(double x) {
    if (x < DBL_MIN) {
        return (int)(bits_of(x * 0x1p64) >> FRACTION_BITS) - EXPONENT_BIAS - 64;
    }
    return (int)(bits_of(x) >> FRACTION_BITS) - EXPONENT_BIAS;
}

/// The whole number nearest to `x`, which is below 2^51 in size. The sum has no room for a
/// fraction.
static inline double nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/// The number `high` + `low`, where `low` is much the smaller.
typedef struct wide {
    double high, low;
} wide;

static inline wide widen(double x) {
    return (wide){x, 0};
}

static inline double narrow(wide x) {
    return x.high + x.low;
}

static inline wide exact_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/// As exact_sum, where `large` is zero or is not smaller in size than `small`.
static inline wide exact_ordered_sum(double large, double small) {
    double sum = large + small;
    return (wide){sum, small - (sum - large)};
}

/// `x`, which is below 2^996 in size, as two numbers of 26 bits.
static inline wide halves(double x) {
    double spread = x * (0x1p27 + 1);
    double high = spread - (spread - x);
    return (wide){high, x - high};
}

static inline wide exact_product(double a, double b) {
    wide x = halves(a);
    wide y = halves(b);
    double product = a * b;
    double error = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return (wide){product, error};
}

static inline wide wide_negate(wide x) {
    return (wide){-x.high, -x.low};
}

static inline wide wide_scale(wide x, int exponent) {
    return (wide){scale(x.high, exponent), scale(x.low, exponent)};
}

static inline wide wide_add(wide a, wide b) {
    wide sum = exact_sum(a.high, b.high);
    return exact_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wide wide_subtract(wide a, wide b) {
    return wide_add(a, wide_negate(b));
}

static inline wide wide_multiply(wide a, wide b) {
    wide product = exact_product(a.high, b.high);
    return (wide){product.high, product.low + (a.high * b.low + a.low * b.high)};
}

static inline wide wide_divide(wide a, wide b) {
    double quotient = a.high / b.high;
    wide back = exact_product(quotient, b.high);
    double rest = ((a.high - back.high) - back.low) + (a.low - quotient * b.low);
    return (wide){quotient, rest / b.high};
}

/// For an `x` that is not negative.
static inline wide wide_sqrt(wide x) {
    if (x.high == 0) {
        return widen(0);
    }
    double root = __builtin_sqrt(x.high);
    wide back = exact_product(root, root);
    return (wide){root, (((x.high - back.high) - back.low) + x.low) / (2 * root)};
}

/// The double nearest to `x` times 2^exponent, for an `x` from about 1/2 to 4.
static inline double narrow_scaled(wide x, int exponent) {
    double result = scale(narrow(x), exponent);
    if (result >= DBL_MIN) {
        return result;
    }
    // That rounded twice, as a subnormal number has fewer bits. Counted in units of DBL_MIN and
    // added to 1, it has its last bit where a double does.
    wide small = wide_scale(x, exponent + EXPONENT_BIAS - 1);
    return (wide_add(widen(1), small).high - 1) * DBL_MIN;
}

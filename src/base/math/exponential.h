// The exponential without its special cases, for the functions that are built on it.
#pragma once

#include "base/math/tables.h"

/// e^x is 2^exponent * base * (1 + growth).
typedef struct exp_parts {
    int exponent;
    wide base, growth;
} exp_parts;

#define EXP_STEPS_PER_UNIT (EXP_STEPS * inverse_ln2.high)

/// Past this, e^x is far out of the range of a double. The parts can be found up to here.
#define EXP_LIMIT 1000.0

/// The same for a float.
#define QUICK_EXP_LIMIT 200.0

static inline exp_parts exp_parts_of(wide x) {
    double steps = nearest_whole(x.high * EXP_STEPS_PER_UNIT);
    wide rest = exact_sum(x.high - steps * (ln2_pieces[0] / EXP_STEPS),
                          x.low - steps * (ln2_pieces[1] / EXP_STEPS));
    double r = rest.high;
    double s = r * r;
    double series = (1.0 / 2 + r * (1.0 / 6)) +
                    s * ((1.0 / 24 + r * (1.0 / 120)) + s * (1.0 / 720 + r * (1.0 / 5040)));
    int whole = (int)steps;
    int index = (int)((unsigned)whole % EXP_STEPS);
    wide growth = {r, rest.low + s * series};
    return (exp_parts){(whole - index) / EXP_STEPS, rp_exp_table[index], growth};
}

/// The double nearest to the number that the parts stand for.
static inline double exp_parts_join(exp_parts parts) {
    double rest = parts.base.low + parts.base.high * narrow(parts.growth);
    return narrow_scaled((wide){parts.base.high, rest}, parts.exponent);
}

/// e^x is base + gain, to 44 bits. The gain itself is good to 37 bits.
typedef struct quick_exp_parts {
    double base, gain;
} quick_exp_parts;

static inline quick_exp_parts quick_exp_parts_of(double x) {
    // The low bits of the sum hold the count of steps, which saves converting it.
    double shifted = x * EXP_STEPS_PER_UNIT + 0x1.8p52;
    uint64_t steps = bits_of(shifted);
    double r = x - (shifted - 0x1.8p52) * (ln2.high / EXP_STEPS);
    double s = r * r;
    double growth = r + s * ((1.0 / 2 + r * (1.0 / 6)) + s * (1.0 / 24));
    uint64_t exponent = steps / EXP_STEPS << FRACTION_BITS;
    double base = from_bits(bits_of(rp_exp_table[steps % EXP_STEPS].high) + exponent);
    return (quick_exp_parts){base, base * growth};
}

/// For an `x` within QUICK_EXP_LIMIT of zero.
static inline double quick_exp(double x) {
    quick_exp_parts parts = quick_exp_parts_of(x);
    return parts.base + parts.gain;
}

/// What e^x is, for an `x` that is past the limit or is NaN.
static inline float exp_past_limit(double x) {
    return x > 0 ? RP_INFINITY : x < 0 ? 0 : RP_NAN;
}

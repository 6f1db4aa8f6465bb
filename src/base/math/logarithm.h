// The logarithm without its special cases, for the functions that are built on it.
#pragma once

#include "base/math/tables.h"

/// x is 2^exponent * mantissa. The mantissa goes from 3/4 to 3/2, so that near 1, where the
/// logarithm is small, the exponent and the entry add nothing that would have to cancel.
typedef struct log_parts {
    int exponent;
    double mantissa;
    const log_entry *entry; ///< The one whose inverse takes the mantissa nearest to 1.
} log_parts;

/// For a finite `x` from DBL_MIN up.
static inline log_parts log_parts_of(double x) {
    const uint64_t half = (uint64_t)1 << (FRACTION_BITS - 1);
    int exponent = (int)((bits_of(x) + half) >> FRACTION_BITS) - EXPONENT_BIAS;
    double mantissa = from_bits(bits_of(x) - ((uint64_t)exponent << FRACTION_BITS));
    // The low bits of this sum count the nearest whole number of steps.
    uint32_t steps = (uint32_t)bits_of(mantissa + 0x1p52 / LOG_STEPS);
    return (log_parts){exponent, mantissa, &rp_log_table[steps - LOG_FIRST]};
}

/// Good to 68 bits, which pow needs. For a finite `x` above zero.
wide rp_wide_log(double x);

/// Good to 40 bits. For a finite `x` from DBL_MIN up.
static inline double quick_log(double x) {
    log_parts parts = log_parts_of(x);
    double r = parts.mantissa * parts.entry->inverse - 1;
    double s = r * r;
    double tail = s * ((-1.0 / 2 + r * (1.0 / 3)) + s * (-1.0 / 4 + r * (1.0 / 5)));
    return (parts.exponent * ln2.high + parts.entry->log.high + r) + tail;
}

static inline bool is_positive_and_finite(double x) {
    return bits_of(x) - 1 < bits_of(DBL_MAX);
}

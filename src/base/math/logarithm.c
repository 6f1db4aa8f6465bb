// Logarithms.
#include "base/math/logarithm.h"

/// log(1 + x), for an `x` below 1/180 in size.
static inline wide log_near_one(wide x) {
    double r = x.high;
    wide square = exact_product(r, r);
    double s = square.high;
    double series =
        (1.0 / 3 - r * (1.0 / 4)) +
        s * ((1.0 / 5 - r * (1.0 / 6)) + s * ((1.0 / 7 - r * (1.0 / 8)) + s * (1.0 / 9)));
    wide sum = exact_ordered_sum(r, -s / 2);
    return (wide){sum.high, (sum.low + (x.low * (1 - r) - square.low / 2)) + r * s * series};
}

wide rp_wide_log(double x) {
    int boost = x < DBL_MIN ? 64 : 0;
    log_parts parts = log_parts_of(x * power_of_two(boost));
    double exponent = parts.exponent - boost;
    wide mantissa = halves(parts.mantissa);
    double inverse = parts.entry->inverse;
    wide rest = exact_sum(mantissa.high * inverse - 1, mantissa.low * inverse);
    wide start = exact_ordered_sum(exponent * ln2_pieces[0], parts.entry->log.high);
    start.low += exponent * ln2_pieces[1] + parts.entry->log.low;
    return wide_add(start, log_near_one(rest));
}

/// The logarithm, to any base, of an `x` that is not both positive and finite.
static float log_of_limit(double x) {
    return x == 0 ? -RP_INFINITY : x > 0 ? RP_INFINITY : RP_NAN;
}

double rp_log_f64(double x) {
    return is_positive_and_finite(x) ? rp_wide_log(x).high : log_of_limit(x);
}

double rp_log2_f64(double x) {
    return is_positive_and_finite(x) ? narrow(wide_multiply(rp_wide_log(x), inverse_ln2))
                                     : log_of_limit(x);
}

double rp_log10_f64(double x) {
    return is_positive_and_finite(x) ? narrow(wide_multiply(rp_wide_log(x), inverse_ln10))
                                     : log_of_limit(x);
}

double rp_log1p_f64(double x) {
    if (rp_abs_f64(x) < 0x1p-8) {
        return with_sign_of(narrow(log_near_one(widen(x))), x);
    }
    wide sum = exact_sum(1, x);
    if (!is_positive_and_finite(sum.high)) {
        return log_of_limit(sum.high);
    }
    wide log = rp_wide_log(sum.high);
    return log.high + (log.low + sum.low / sum.high);
}

float rp_log(float x) {
    return is_positive_and_finite(x) ? (float)quick_log(x) : log_of_limit(x);
}

float rp_log2(float x) {
    return is_positive_and_finite(x) ? (float)(quick_log(x) * inverse_ln2.high) : log_of_limit(x);
}

float rp_log10(float x) {
    return is_positive_and_finite(x) ? (float)(quick_log(x) * inverse_ln10.high) : log_of_limit(x);
}

float rp_log1p(float x) {
    // Below this the answer rounds to `x`. Above it, the sum keeps every bit that matters.
    if (rp_abs(x) < 0x1p-28f) {
        return x;
    }
    double sum = 1.0 + x;
    return is_positive_and_finite(sum) ? (float)quick_log(sum) : log_of_limit(sum);
}

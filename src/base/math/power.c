// Powers and roots.
#include "base/math/exponential.h"
#include "base/math/logarithm.h"

static bool is_whole(double x) {
    return rp_trunc_f64(x) == x;
}

/// Whether the power of a base that may be negative is negative.
static bool power_is_negative(double base, double exponent) {
    return bits_of(base) >> 63 && is_whole(exponent) && !is_whole(exponent / 2) &&
           rp_abs_f64(exponent) >= 1;
}

/// Sets `result` and returns true if the power does not come from the logarithm of the base's size.
static bool special_power(double base, double exponent, float *result) {
    double size = rp_abs_f64(base);
    if (exponent == 0 || base == 1) {
        *result = 1;
    } else if (rp_is_nan_f64(base) || rp_is_nan_f64(exponent)) {
        *result = RP_NAN;
    } else if (size == 0 || size == RP_INFINITY || !rp_is_finite_f64(exponent)) {
        float limit = size == 1 ? 1 : (size > 1) == (exponent > 0) ? RP_INFINITY : 0;
        *result = power_is_negative(base, exponent) ? -limit : limit;
    } else {
        *result = RP_NAN;
        return base < 0 && !is_whole(exponent);
    }
    return true;
}

/// For a finite exponent, and a finite base above zero.
static double ordinary_power(double base, double exponent) {
    if (base == 1) {
        return 1; // The exponent may be too large for an exact product.
    }
    wide log = rp_wide_log(base);
    if (rp_abs_f64(log.high * exponent) >= EXP_LIMIT) {
        return exp_past_limit(log.high * exponent);
    }
    return exp_parts_join(exp_parts_of(wide_multiply(log, widen(exponent))));
}

double rp_pow_f64(double base, double exponent) {
    if (is_positive_and_finite(base) && rp_is_finite_f64(exponent)) {
        return ordinary_power(base, exponent);
    }
    float special;
    if (special_power(base, exponent, &special)) {
        return rp_is_nan(special) ? RP_NAN : (double)special;
    }
    double power = ordinary_power(-base, exponent);
    return power_is_negative(base, exponent) ? -power : power;
}

static inline float quick_ordinary_power(float base, float exponent) {
    double log = quick_log(base) * exponent;
    return rp_abs_f64(log) < QUICK_EXP_LIMIT ? (float)quick_exp(log) : exp_past_limit(log);
}

float rp_pow(float base, float exponent) {
    if (is_positive_and_finite(base) && rp_is_finite(exponent)) {
        return quick_ordinary_power(base, exponent);
    }
    float special;
    if (special_power(base, exponent, &special)) {
        return special;
    }
    float power = quick_ordinary_power(-base, exponent);
    return power_is_negative(base, exponent) ? -power : power;
}

static inline double quick_cube_root(double size) {
    return quick_exp(quick_log(size) * (1.0 / 3));
}

double rp_cbrt_f64(double x) {
    double size = rp_abs_f64(x);
    if (!is_positive_and_finite(size)) {
        return rp_is_nan_f64(x) ? RP_NAN : x;
    }
    int exponent = exponent_of(size) / 3;
    double cube = scale(size, -3 * exponent);
    // One step of Newton's method doubles the good bits.
    double root = quick_cube_root(cube);
    wide square = exact_product(root, root);
    wide back = wide_multiply(square, widen(root));
    root += ((cube - back.high) - back.low) / (3 * square.high);
    return with_sign_of(root * power_of_two(exponent), x);
}

float rp_cbrt(float x) {
    double size = rp_abs(x);
    if (!is_positive_and_finite(size)) {
        return rp_is_nan(x) ? RP_NAN : x;
    }
    return (float)with_sign_of(quick_cube_root(size), x);
}

/// An infinite side gives an infinite length even if the other is NaN.
static float hypot_of_limits(double x, double y) {
    return rp_abs_f64(x) == RP_INFINITY || rp_abs_f64(y) == RP_INFINITY ? RP_INFINITY : RP_NAN;
}

double rp_hypot_f64(double x, double y) {
    if (!rp_is_finite_f64(x) || !rp_is_finite_f64(y)) {
        return hypot_of_limits(x, y);
    }
    double large = rp_max_f64(rp_abs_f64(x), rp_abs_f64(y));
    double small = rp_min_f64(rp_abs_f64(x), rp_abs_f64(y));
    if (small * 0x1p40 <= large) {
        return large;
    }
    int exponent = exponent_of(large);
    large = scale(large, -exponent);
    small = scale(small, -exponent);
    wide square = wide_add(exact_product(large, large), exact_product(small, small));
    return narrow_scaled(wide_sqrt(square), exponent);
}

float rp_hypot(float x, float y) {
    double square = (double)x * x + (double)y * y;
    return square < RP_INFINITY ? (float)__builtin_sqrt(square) : hypot_of_limits(x, y);
}

// Exponentials, and the hyperbolic functions.
#include "base/math/exponential.h"

/// From here on, e^-x is too small beside 1 to change a double.
#define NEGLIGIBLE_TAIL 45.0

double rp_exp_f64(double x) {
    return rp_abs_f64(x) < EXP_LIMIT ? exp_parts_join(exp_parts_of(widen(x))) : exp_past_limit(x);
}

double rp_exp2_f64(double x) {
    if (!(rp_abs_f64(x) < EXP_LIMIT * inverse_ln2.high)) {
        return exp_past_limit(x);
    }
    double whole = nearest_whole(x);
    exp_parts parts = exp_parts_of(wide_multiply(widen(x - whole), ln2));
    parts.exponent += (int)whole;
    return exp_parts_join(parts);
}

/// e^x - 1, for an `x` below 600 in size.
static wide wide_expm1(double x) {
    exp_parts parts = exp_parts_of(widen(x));
    double factor = power_of_two(parts.exponent);
    wide base = {parts.base.high * factor, parts.base.low * factor};
    return wide_add(wide_subtract(base, widen(1)), wide_multiply(base, parts.growth));
}

double rp_expm1_f64(double x) {
    if (rp_abs_f64(x) < NEGLIGIBLE_TAIL) {
        return with_sign_of(wide_expm1(x).high, x);
    }
    return x < 0 ? -1 : rp_exp_f64(x);
}

/// e^size / 2, which is finite a little further than e^size is.
static double half_exp(double size) {
    if (size >= EXP_LIMIT) {
        return RP_INFINITY;
    }
    exp_parts parts = exp_parts_of(widen(size));
    parts.exponent--;
    return exp_parts_join(parts);
}

double rp_sinh_f64(double x) {
    double size = rp_abs_f64(x);
    if (size < NEGLIGIBLE_TAIL) {
        wide rise = wide_expm1(size);
        wide fall = wide_divide(rise, wide_add(rise, widen(1)));
        return with_sign_of(wide_add(rise, fall).high / 2, x);
    }
    return rp_is_nan_f64(x) ? RP_NAN : with_sign_of(half_exp(size), x);
}

double rp_cosh_f64(double x) {
    double size = rp_abs_f64(x);
    if (size < NEGLIGIBLE_TAIL) {
        wide power = wide_add(wide_expm1(size), widen(1));
        return wide_add(power, wide_divide(widen(1), power)).high / 2;
    }
    return rp_is_nan_f64(x) ? RP_NAN : half_exp(size);
}

double rp_tanh_f64(double x) {
    if (rp_is_nan_f64(x)) {
        return RP_NAN;
    }
    wide rise = wide_expm1(2 * rp_min_f64(rp_abs_f64(x), NEGLIGIBLE_TAIL));
    return with_sign_of(narrow(wide_divide(rise, wide_add(rise, widen(2)))), x);
}

float rp_exp(float x) {
    return rp_abs(x) < QUICK_EXP_LIMIT ? (float)quick_exp(x) : exp_past_limit(x);
}

float rp_exp2(float x) {
    return rp_abs(x) < QUICK_EXP_LIMIT ? (float)quick_exp(x * ln2.high) : exp_past_limit(x);
}

/// For any `x` but NaN.
static inline double quick_expm1(double x) {
    quick_exp_parts parts = quick_exp_parts_of(rp_clamp_f64(x, -QUICK_EXP_LIMIT, QUICK_EXP_LIMIT));
    return (parts.base - 1) + parts.gain;
}

float rp_expm1(float x) {
    return rp_is_nan(x) ? RP_NAN : (float)with_sign_of(quick_expm1(x), x);
}

float rp_sinh(float x) {
    double rise = quick_expm1(rp_abs(x));
    return rp_is_nan(x) ? RP_NAN : (float)with_sign_of((rise + rise / (rise + 1)) / 2, x);
}

float rp_cosh(float x) {
    double power = quick_exp(rp_min_f64(QUICK_EXP_LIMIT, rp_abs(x)));
    return rp_is_nan(x) ? RP_NAN : (float)((power + 1 / power) / 2);
}

float rp_tanh(float x) {
    double rise = quick_expm1(2.0 * rp_abs(x));
    return rp_is_nan(x) ? RP_NAN : (float)with_sign_of(rise / (rise + 2), x);
}

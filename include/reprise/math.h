// Mathematics that gives the same bits with every compiler and on every CPU. Simulation code
// uses it in place of <math.h>, whose results differ from one machine to the next.
//
// Angles are in radians. A name that ends in _f64 is the version for double. Zeros, infinities
// and arguments outside a function's domain give what Annex F of C99 says, and a function that
// has no answer returns RP_NAN, whatever NaN it was given. docs/math.md has the error bounds.
#pragma once

#include "reprise/base.h"

#define RP_PI 3.14159265358979323846f
#define RP_PI_F64 3.14159265358979323846
#define RP_INFINITY __builtin_inff()

/// The quiet NaN with no sign and no payload.
#define RP_NAN __builtin_nanf("")

RP_API float rp_sin(float x);
RP_API float rp_cos(float x);
/// The same bits as rp_sin and rp_cos give, for little more than the cost of one.
RP_API void rp_sincos(float x, float *sine, float *cosine);
RP_API float rp_tan(float x);
RP_API float rp_asin(float x);
RP_API float rp_acos(float x);
RP_API float rp_atan(float x);
/// The angle from the +X axis to the point (x, y), from -pi to pi.
RP_API float rp_atan2(float y, float x);
RP_API float rp_exp(float x);
RP_API float rp_exp2(float x);
/// exp(x) - 1, accurate for small x too.
RP_API float rp_expm1(float x);
RP_API float rp_log(float x);
RP_API float rp_log2(float x);
RP_API float rp_log10(float x);
/// log(1 + x), accurate for small x too.
RP_API float rp_log1p(float x);
RP_API float rp_pow(float base, float exponent);
RP_API float rp_sinh(float x);
RP_API float rp_cosh(float x);
RP_API float rp_tanh(float x);
RP_API float rp_cbrt(float x);
/// sqrt(x * x + y * y), with no overflow or underflow on the way.
RP_API float rp_hypot(float x, float y);

/// Wraps `x` into the range from 0 up to, and never, `divisor`: rp_mod(-90, 360) is 270. The
/// result has the sign of `divisor`. RP_NAN if `divisor` is zero or either is not finite.
RP_API float rp_mod(float x, float divisor);

RP_API double rp_sin_f64(double x);
RP_API double rp_cos_f64(double x);
RP_API void rp_sincos_f64(double x, double *sine, double *cosine);
RP_API double rp_tan_f64(double x);
RP_API double rp_asin_f64(double x);
RP_API double rp_acos_f64(double x);
RP_API double rp_atan_f64(double x);
RP_API double rp_atan2_f64(double y, double x);
RP_API double rp_exp_f64(double x);
RP_API double rp_exp2_f64(double x);
RP_API double rp_expm1_f64(double x);
RP_API double rp_log_f64(double x);
RP_API double rp_log2_f64(double x);
RP_API double rp_log10_f64(double x);
RP_API double rp_log1p_f64(double x);
RP_API double rp_pow_f64(double base, double exponent);
RP_API double rp_sinh_f64(double x);
RP_API double rp_cosh_f64(double x);
RP_API double rp_tanh_f64(double x);
RP_API double rp_cbrt_f64(double x);
RP_API double rp_hypot_f64(double x, double y);
RP_API double rp_mod_f64(double x, double divisor);

static inline bool rp_is_nan(float x) {
    return __builtin_isnan(x);
}

/// Neither infinite nor NaN.
static inline bool rp_is_finite(float x) {
    return __builtin_isfinite(x);
}

static inline float rp_abs(float x) {
    return __builtin_fabsf(x);
}

static inline float rp_sqrt(float x) {
    return x >= 0 ? __builtin_sqrtf(x) : RP_NAN;
}

/// Rounds toward zero.
static inline float rp_trunc(float x) {
    if (rp_abs(x) < 8388608.0f) { // From 2^23 on, every float is whole.
        return __builtin_copysignf((float)(int32_t)x, x);
    }
    return rp_is_nan(x) ? RP_NAN : x;
}

static inline float rp_floor(float x) {
    float whole = rp_trunc(x);
    return whole > x ? whole - 1 : whole;
}

static inline float rp_ceil(float x) {
    float whole = rp_trunc(x);
    return whole < x ? whole + 1 : whole;
}

/// The nearest whole number. Halves go away from zero.
static inline float rp_round(float x) {
    float whole = rp_trunc(x);
    return rp_abs(x - whole) >= 0.5f ? whole + __builtin_copysignf(1, x) : whole;
}

/// `a`, unless `b` is less. So 0 against -0, or anything against NaN, gives `a`.
static inline float rp_min(float a, float b) {
    return b < a ? b : a;
}

/// `a`, unless `b` is greater.
static inline float rp_max(float a, float b) {
    return b > a ? b : a;
}

/// The number from `min` to `max` that is nearest to `x`. NaN gives `min`.
static inline float rp_clamp(float x, float min, float max) {
    return rp_min(max, rp_max(min, x));
}

/// Exactly `a` at `t` = 0, and exactly `b` at `t` = 1.
static inline float rp_lerp(float a, float b, float t) {
    return t == 1 ? b : a + (b - a) * t;
}

static inline float rp_radians(float degrees) {
    return (float)(degrees * (RP_PI_F64 / 180));
}

static inline float rp_degrees(float radians) {
    return (float)(radians * (180 / RP_PI_F64));
}

/// Rounds toward zero, as a cast does. Where the result of a cast would depend on the CPU, this
/// gives the nearest limit, and 0 for NaN.
static inline int32_t rp_to_int(float x) {
    if (rp_abs(x) < 2147483648.0f) {
        return (int32_t)x;
    }
    return rp_is_nan(x) ? 0 : x < 0 ? INT32_MIN : INT32_MAX;
}

/// As rp_mod, for whole numbers: rp_mod_int(-1, 4) is 3. 0 if `divisor` is 0.
static inline int32_t rp_mod_int(int32_t x, int32_t divisor) {
    if (divisor == 0 || divisor == -1) { // INT32_MIN % -1 traps on some CPUs.
        return 0;
    }
    int32_t rest = x % divisor;
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static inline bool rp_is_nan_f64(double x) {
    return __builtin_isnan(x);
}

static inline bool rp_is_finite_f64(double x) {
    return __builtin_isfinite(x);
}

static inline double rp_abs_f64(double x) {
    return __builtin_fabs(x);
}

static inline double rp_sqrt_f64(double x) {
    return x >= 0 ? __builtin_sqrt(x) : RP_NAN;
}

static inline double rp_trunc_f64(double x) {
    if (rp_abs_f64(x) < 4503599627370496.0) { // 2^52
        return __builtin_copysign((double)(int64_t)x, x);
    }
    return rp_is_nan_f64(x) ? RP_NAN : x;
}

static inline double rp_floor_f64(double x) {
    double whole = rp_trunc_f64(x);
    return whole > x ? whole - 1 : whole;
}

static inline double rp_ceil_f64(double x) {
    double whole = rp_trunc_f64(x);
    return whole < x ? whole + 1 : whole;
}

static inline double rp_round_f64(double x) {
    double whole = rp_trunc_f64(x);
    return rp_abs_f64(x - whole) >= 0.5 ? whole + __builtin_copysign(1, x) : whole;
}

static inline double rp_min_f64(double a, double b) {
    return b < a ? b : a;
}

static inline double rp_max_f64(double a, double b) {
    return b > a ? b : a;
}

static inline double rp_clamp_f64(double x, double min, double max) {
    return rp_min_f64(max, rp_max_f64(min, x));
}

static inline int64_t rp_to_int_f64(double x) {
    if (rp_abs_f64(x) < 9223372036854775808.0) {
        return (int64_t)x;
    }
    return rp_is_nan_f64(x) ? 0 : x < 0 ? INT64_MIN : INT64_MAX;
}

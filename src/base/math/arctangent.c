// The inverse trigonometric functions. Each is the angle of some point.
//
// The point is turned back by the nearest angle in the table, which leaves a slope of at most 1/64.
#include "base/math/tables.h"

static bool is_negative(double x) {
    return bits_of(x) >> 63;
}

/// The angle of (x, y), where 0 <= y <= x and x is near enough to 1 for exact products.
static wide octant_angle(wide y, wide x) {
    double steps = nearest_whole(y.high / x.high * ARCTANGENT_STEPS);
    wide tangent = widen(steps / ARCTANGENT_STEPS);
    wide slope = wide_divide(wide_subtract(y, wide_multiply(x, tangent)),
                             wide_add(x, wide_multiply(y, tangent)));
    double s = slope.high * slope.high;
    double series = -1.0 / 3 + s * (1.0 / 5 + s * (-1.0 / 7 + s * (1.0 / 9)));
    slope.low += slope.high * s * series;
    return wide_add(rp_arctangent_table[(int)steps], slope);
}

/// The angle of (x, y), or of (-x, y) if `left`. Neither is negative and the larger is near 1.
static double upper_angle(wide y, wide x, bool left) {
    wide angle = y.high > x.high ? wide_subtract(half_pi, octant_angle(x, y)) : octant_angle(y, x);
    return left ? wide_subtract(wide_scale(half_pi, 1), angle).high : angle.high;
}

/// Turns sizes that are infinite, or both zero, into finite ones with the angle that C specifies.
static inline void settle_limits(double *rise, double *run) {
    if (*rise == RP_INFINITY || *run == RP_INFINITY) {
        *rise = *rise == RP_INFINITY;
        *run = *run == RP_INFINITY;
    } else if (*rise == 0) {
        *run = 1;
    }
}

double rp_atan2_f64(double y, double x) {
    if (rp_is_nan_f64(y) || rp_is_nan_f64(x)) {
        return RP_NAN;
    }
    double rise = rp_abs_f64(y);
    double run = rp_abs_f64(x);
    settle_limits(&rise, &run);
    // So small a slope is its own angle, and scaling it could lose bits.
    if (rise * 0x1p40 < run && !is_negative(x)) {
        return with_sign_of(rise / run, y);
    }
    int exponent = exponent_of(rp_max_f64(rise, run));
    wide scaled_rise = widen(scale(rise, -exponent));
    wide scaled_run = widen(scale(run, -exponent));
    return with_sign_of(upper_angle(scaled_rise, scaled_run, is_negative(x)), y);
}

double rp_atan_f64(double x) {
    return rp_atan2_f64(x, 1);
}

/// sqrt(1 - x * x)
static wide other_side(double x) {
    return wide_sqrt(wide_subtract(widen(1), exact_product(x, x)));
}

double rp_asin_f64(double x) {
    double size = rp_abs_f64(x);
    return size <= 1 ? with_sign_of(upper_angle(widen(size), other_side(x), false), x) : RP_NAN;
}

double rp_acos_f64(double x) {
    double size = rp_abs_f64(x);
    return size <= 1 ? upper_angle(other_side(x), widen(size), x < 0) : RP_NAN;
}

/// As upper_angle, to 38 bits, for finite sizes in the range of a float that are not both zero.
static inline double quick_upper_angle(double y, double x, bool left) {
    double small = rp_min_f64(x, y);
    double large = rp_max_f64(y, x);
    double steps = nearest_whole(small * ARCTANGENT_STEPS / large);
    double tangent = steps / ARCTANGENT_STEPS;
    double slope = (small - large * tangent) / (large + small * tangent);
    double s = slope * slope;
    double angle =
        rp_arctangent_table[(int)steps].high + (slope + slope * s * (-1.0 / 3 + s * (1.0 / 5)));

    // The octant is hard to predict, so it picks from tables in place of branching.
    static const double start[] = {0, RP_PI_F64 / 2, RP_PI_F64, RP_PI_F64 / 2};
    static const double direction[] = {1, -1, -1, 1};
    int octant = (y > x) + 2 * left;
    return start[octant] + direction[octant] * angle;
}

float rp_atan2(float y, float x) {
    double rise = rp_abs(y);
    double run = rp_abs(x);
    if (!(rise > 0 && rise + run < RP_INFINITY)) {
        if (rp_is_nan(y) || rp_is_nan(x)) {
            return RP_NAN;
        }
        settle_limits(&rise, &run);
    }
    return (float)with_sign_of(quick_upper_angle(rise, run, is_negative(x)), y);
}

float rp_atan(float x) {
    if (rp_is_nan(x)) {
        return RP_NAN;
    }
    return (float)with_sign_of(quick_upper_angle(rp_min(rp_abs(x), FLT_MAX), 1, false), x);
}

float rp_asin(float x) {
    double size = rp_abs(x);
    if (!(size <= 1)) {
        return RP_NAN;
    }
    return (float)with_sign_of(quick_upper_angle(size, __builtin_sqrt(1 - size * size), false), x);
}

float rp_acos(float x) {
    double size = rp_abs(x);
    if (!(size <= 1)) {
        return RP_NAN;
    }
    return (float)quick_upper_angle(__builtin_sqrt(1 - size * size), size, x < 0);
}

// The modulo of floating-point numbers.
#include "base/math/wide.h"

/// What is left of `size` after taking off all the multiples of `divisor`. It is exact, as long
/// division of the two mantissas is.
static double size_left(double size, double divisor) {
    if (size < divisor) {
        return size;
    }
    int size_unit = exponent_of(size) - FRACTION_BITS;
    int divisor_unit = exponent_of(divisor) - FRACTION_BITS;
    uint64_t left = (uint64_t)scale(size, -size_unit);
    uint64_t modulus = (uint64_t)scale(divisor, -divisor_unit);
    const int spare_bits = 63 - FRACTION_BITS;
    int zeros = size_unit - divisor_unit;
    for (; zeros > spare_bits; zeros -= spare_bits) {
        left = (left << spare_bits) % modulus;
    }
    return scale((double)((left << zeros) % modulus), divisor_unit);
}

double rp_mod_f64(double x, double divisor) {
    if (!rp_is_finite_f64(x) || !rp_is_finite_f64(divisor) || divisor == 0) {
        return RP_NAN;
    }
    double period = rp_abs_f64(divisor);
    double left = size_left(rp_abs_f64(x), period);
    if ((x < 0) != (divisor < 0)) {
        left = period - left;
    }
    return with_sign_of(left < period ? left : 0, divisor);
}

float rp_mod(float x, float divisor) {
    double left = rp_mod_f64(x, divisor);
    if (rp_is_nan_f64(left)) {
        return RP_NAN;
    }
    // Rounding to float can reach the divisor too.
    return (float)left == divisor ? __builtin_copysignf(0, divisor) : (float)left;
}

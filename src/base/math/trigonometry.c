// Sine, cosine and tangent.
#include "base/math/trigonometry.h"

#include "base/math/tables.h"

enum {
    QUARTER_TURN = CIRCLE_STEPS / 4,
    STEP_BITS = 6,
    WINDOW_WORDS = 6,
};
_Static_assert(CIRCLE_STEPS == 1 << STEP_BITS, "the step is the top bits of a turn");

/// Below this, a count of steps has at most 24 bits.
#define NEAR_LIMIT 0x1p20
#define STEPS_PER_RADIAN (CIRCLE_STEPS / (2 * RP_PI_F64))

/// So many of the circle's steps, and then at most half a step either way, in radians.
typedef struct angle {
    uint32_t step;
    wide rest;
} angle;

/// The 32 bits of the table that start at bit `first`.
static uint32_t turn_bits(int first) {
    const uint32_t *words = rp_turn_table + first / 32;
    return (uint32_t)(((uint64_t)words[0] << 32 | words[1]) >> (32 - first % 32));
}

/// The fraction of `size` / (2 pi), highest word first. `size` is an integer times a power of two,
/// so the leading bits of 1 / (2 pi) add only whole turns, and a window of it is enough.
static void fraction_of_turn(double size, uint32_t fraction[WINDOW_WORDS]) {
    int exponent = exponent_of(size) - FRACTION_BITS;
    uint64_t integer = (uint64_t)scale(size, -exponent);
    uint64_t carry = 0;
    for (int i = WINDOW_WORDS - 1; i >= 0; i--) {
        uint64_t word = turn_bits(exponent + 32 * (i + 1));
        uint64_t low = word * (uint32_t)integer + (uint32_t)carry;
        fraction[i] = (uint32_t)low;
        carry = word * (integer >> 32) + (carry >> 32) + (low >> 32);
    }
}

static angle reduce_far(double x) {
    uint32_t fraction[WINDOW_WORDS];
    fraction_of_turn(rp_abs_f64(x), fraction);

    const uint32_t shift = 32 - STEP_BITS;
    uint64_t step = ((uint64_t)fraction[0] + (1u << (shift - 1))) >> shift;
    wide rest = widen((double)fraction[0] - (double)(step << shift));
    for (int i = 1; i < WINDOW_WORDS; i++) {
        rest = wide_add(rest, widen(fraction[i] * power_of_two(-32 * i)));
    }
    // The first word counts in 2^-32 turns, and a turn is four times pi / 2.
    rest = wide_scale(wide_multiply(rest, half_pi), 2 - 32);
    return x < 0 ? (angle){0u - (uint32_t)step, wide_negate(rest)} : (angle){(uint32_t)step, rest};
}

static inline angle reduce(double x) {
    if (rp_abs_f64(x) >= NEAR_LIMIT) {
        return reduce_far(x);
    }
    const double *piece = circle_step_pieces;
    double steps = nearest_whole(x * STEPS_PER_RADIAN);
    wide first = exact_sum(x - steps * piece[0], -steps * piece[1]);
    wide second = exact_sum(first.high, -steps * piece[2]);
    wide rest = exact_ordered_sum(second.high, (first.low + second.low) - steps * piece[3]);
    return (angle){(uint32_t)(int32_t)steps, rest};
}

static inline wide sine_of(angle a) {
    wide sine = rp_sine_table[a.step % CIRCLE_STEPS];
    wide cosine = rp_sine_table[(a.step + QUARTER_TURN) % CIRCLE_STEPS];
    double r = a.rest.high;
    double s = r * r;
    double sine_tail =
        r * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880))));
    double cosine_tail = s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320))));
    wide slope = wide_multiply(cosine, a.rest);
    wide sum = exact_ordered_sum(sine.high, slope.high);
    double curve = sine.high * cosine_tail + cosine.high * sine_tail;
    return exact_ordered_sum(sum.high, (sum.low + (sine.low + slope.low)) + curve);
}

static inline wide cosine_of(angle a) {
    return sine_of((angle){a.step + QUARTER_TURN, a.rest});
}

// A sum with the table's zero would lose the sign of -0, so the odd functions return a zero as is.

double rp_sin_f64(double x) {
    if (!rp_is_finite_f64(x)) {
        return RP_NAN;
    }
    return x == 0 ? x : sine_of(reduce(x)).high;
}

double rp_cos_f64(double x) {
    return rp_is_finite_f64(x) ? cosine_of(reduce(x)).high : RP_NAN;
}

void rp_sincos_f64(double x, double *sine, double *cosine) {
    if (!rp_is_finite_f64(x)) {
        *sine = *cosine = RP_NAN;
        return;
    }
    angle a = reduce(x);
    *sine = x == 0 ? x : sine_of(a).high;
    *cosine = cosine_of(a).high;
}

double rp_tan_f64(double x) {
    if (!rp_is_finite_f64(x)) {
        return RP_NAN;
    }
    angle a = reduce(x);
    return x == 0 ? x : narrow(wide_divide(sine_of(a), cosine_of(a)));
}

void rp_sincos_degrees(double degrees, double *sine, double *cosine) {
    if (!rp_is_finite_f64(degrees)) {
        *sine = *cosine = RP_NAN;
        return;
    }
    if (degrees == 0 && with_sign_of(1, degrees) > 0) { // As two Euler angles in three are.
        *sine = 0;
        *cosine = 1;
        return;
    }
    const double step = 360.0 / CIRCLE_STEPS;
    double size = rp_abs_f64(degrees);
    double turn = with_sign_of(size < 360 ? size : rp_mod_f64(size, 360), degrees);
    double steps = nearest_whole(turn / step);
    angle a = {(uint32_t)(int32_t)steps, widen((turn - steps * step) * (RP_PI_F64 / 180))};
    *sine = sine_of(a).high;
    *cosine = cosine_of(a).high;
}

typedef struct circle_point {
    double sine, cosine;
} circle_point;

/// Good to 35 bits, for a finite `x`.
static inline circle_point quick_circle_point(float x) {
    uint32_t step;
    double r;
    if (rp_abs(x) < (float)NEAR_LIMIT) {
        const double *piece = circle_step_pieces;
        double steps = nearest_whole(x * STEPS_PER_RADIAN);
        step = (uint32_t)(int32_t)steps;
        r = (x - steps * piece[0]) - steps * (piece[1] + piece[2]);
    } else {
        angle far = reduce_far(x);
        step = far.step;
        r = far.rest.high;
    }
    double sine = rp_sine_table[step % CIRCLE_STEPS].high;
    double cosine = rp_sine_table[(step + QUARTER_TURN) % CIRCLE_STEPS].high;
    double s = r * r;
    double rest_sine = r + r * s * (-1.0 / 6 + s * (1.0 / 120));
    double rest_cosine = 1 + s * (-1.0 / 2 + s * (1.0 / 24));
    return (circle_point){sine * rest_cosine + cosine * rest_sine,
                          cosine * rest_cosine - sine * rest_sine};
}

float rp_sin(float x) {
    if (!rp_is_finite(x)) {
        return RP_NAN;
    }
    return x == 0 ? x : (float)quick_circle_point(x).sine;
}

float rp_cos(float x) {
    return rp_is_finite(x) ? (float)quick_circle_point(x).cosine : RP_NAN;
}

void rp_sincos(float x, float *sine, float *cosine) {
    if (!rp_is_finite(x)) {
        *sine = *cosine = RP_NAN;
        return;
    }
    circle_point point = quick_circle_point(x);
    *sine = x == 0 ? x : (float)point.sine;
    *cosine = (float)point.cosine;
}

float rp_tan(float x) {
    if (!rp_is_finite(x)) {
        return RP_NAN;
    }
    circle_point point = quick_circle_point(x);
    return x == 0 ? x : (float)(point.sine / point.cosine);
}

// The elementary functions, and the arguments that their tests give them. The arguments come from
// integers and exact operations, so they are the same on every machine.
#pragma once

#include "base/hash.h"
#include "base/math/wide.h"

/// F(name, the least and the greatest ordinary argument)
#define UNARY_FUNCTIONS(F) \
    F(sin, -50, 50) \
    F(cos, -50, 50) \
    F(tan, -50, 50) \
    F(asin, -1, 1) \
    F(acos, -1, 1) \
    F(atan, -4, 4) \
    F(exp, -750, 715) \
    F(exp2, -1080, 1030) \
    F(expm1, -50, 715) \
    F(log, 0, 4) \
    F(log2, 0, 4) \
    F(log10, 0, 4) \
    F(log1p, -1, 3) \
    F(sinh, -715, 715) \
    F(cosh, -715, 715) \
    F(tanh, -20, 20) \
    F(cbrt, -64, 64)
#define BINARY_FUNCTIONS(F) F(atan2, -4, 4) F(pow, -4, 4) F(hypot, -4, 4)

/// One function in both precisions, behind one signature. A unary one ignores `y`.
typedef struct function {
    const char *name;
    double least, greatest;
    bool binary;
    float (*single)(float x, float y);
    double (*full)(double x, double y);
} function;

// clang-format off
#define ADAPT(name, ...) \
    static float name##_single(float x, float y) { (void)y; return rp_##name(__VA_ARGS__); } \
    static double name##_full(double x, double y) { (void)y; return rp_##name##_f64(__VA_ARGS__); }
#define ADAPT_UNARY(name, least, greatest) ADAPT(name, x)
#define ADAPT_BINARY(name, least, greatest) ADAPT(name, x, y)
UNARY_FUNCTIONS(ADAPT_UNARY)
BINARY_FUNCTIONS(ADAPT_BINARY)

#define LIST_UNARY(name, least, greatest) {#name, least, greatest, false, name##_single, name##_full},
#define LIST_BINARY(name, least, greatest) {#name, least, greatest, true, name##_single, name##_full},
static const function functions[] = {UNARY_FUNCTIONS(LIST_UNARY) BINARY_FUNCTIONS(LIST_BINARY)};

/// Each is also tried negated. They are the edges of domains, of ranges and of the code's cases.
static const double edges[] = {
    0, DBL_TRUE_MIN, 3 * DBL_TRUE_MIN, DBL_MIN, 1e-300, 1e-160, FLT_TRUE_MIN, FLT_MIN, 0x1p-54,
    0x1p-40, 0x1p-28, 0x1p-8, 0.5, 0.75, 1 - 0x1p-53, 1 - 0x1p-24, 1, 1 + 0x1p-52, 1 + 0x1p-23, 1.5,
    RP_PI_F64 / 2, 2, 2.5, 3, RP_PI_F64, 10, 27, 45, 88.7228, 88.7229, 89.4159, 103.97, 103.98, 128,
    149, 150, 200, 708.3964185322641, 709.782712893384, 709.7827128933841, 710.4758600739439,
    710.475860073944, 745.1332191019411, 745.1332191019412, 1000, 1024, 1074, 1075, 1443,
    0x1p20 - 0x1p-33, 0x1p20, 0x1p24 - 1, 0x1p24, 0x1p53 - 1, 0x1p53, 1e22, FLT_MAX, 1e160,
    6381956970095103 * 0x1p797, // The double that is nearest to a multiple of pi / 2.
    DBL_MAX, RP_INFINITY, RP_NAN,
};
// clang-format on

#define EDGE_COUNT (2 * RP_COUNT(edges))

static inline double edge(size_t index) {
    return index % 2 ? -edges[index / 2] : edges[index / 2];
}

static inline uint64_t draw(uint64_t *counter) {
    return rp_hash_pair(0, ++*counter);
}

static inline double draw_between(uint64_t *counter, double least, double greatest) {
    return least + (greatest - least) * ((double)(draw(counter) >> 11) * 0x1p-53);
}

/// Of either sign, with every exponent from `least` up to `greatest` equally likely.
static inline double draw_sized(uint64_t *counter, int least, int greatest) {
    int exponent = least + (int)(draw(counter) % (uint64_t)(greatest - least));
    double size = scale(draw_between(counter, 1, 2), exponent);
    return draw(counter) % 2 ? -size : size;
}

static inline double draw_argument(uint64_t *counter, const function *f, bool single) {
    switch (draw(counter) % 8) {
    case 0:
        return single ? draw_sized(counter, -149, 128) : draw_sized(counter, -1074, 1024);
    case 1:
        return draw_sized(counter, -60, 24);
    case 2:
        return draw_sized(counter, -10, 3);
    case 3:
        return (draw(counter) % 2 ? 1 : -1) + draw_sized(counter, single ? -24 : -53, -3);
    case 4: // Where sine, cosine or tangent cancels.
        return nearest_whole(draw_sized(counter, 0, 24)) * (RP_PI_F64 / 2);
    case 5: // The exponentials of a float end within an eighth of a double's range.
        return draw_between(counter, f->least, f->greatest) / 7;
    default:
        return draw_between(counter, f->least, f->greatest);
    }
}

typedef struct arguments {
    double x, y;
} arguments;

static inline arguments draw_arguments(uint64_t *counter, const function *f, bool single) {
    arguments drawn = {0};
    drawn.x = draw_argument(counter, f, single);
    drawn.y = draw_argument(counter, f, single);
    if (f->full == pow_full && draw(counter) % 4) {
        // Most pairs would give 0, infinity or NaN, so aim for a result in range.
        double aim = draw_between(counter, -1080, 1030) / (single ? 7 : 1);
        drawn.y = aim / rp_log2_f64(rp_abs_f64(drawn.x));
        drawn.y = drawn.x < 0 ? rp_round_f64(drawn.y) : drawn.y;
    } else if (draw(counter) % 4 == 0) {
        drawn.y = drawn.x * draw_sized(counter, -8, 8);
    }
    return drawn;
}

static inline uint32_t bits_of_float(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

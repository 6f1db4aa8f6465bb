// The C library's functions that MuJoCo calls and whose results differ between processors. This
// library comes first in its link namespace, so MuJoCo and what it uses get these instead.
#include "reprise/math.h"

#define STANDS_IN(result, name, parameters, body) \
    RP_API result name parameters; \
    result name parameters { \
        body; \
    }

// clang-format off
STANDS_IN(double, sin, (double x), return rp_sin_f64(x))
STANDS_IN(double, cos, (double x), return rp_cos_f64(x))
STANDS_IN(double, tan, (double x), return rp_tan_f64(x))
STANDS_IN(double, asin, (double x), return rp_asin_f64(x))
STANDS_IN(double, acos, (double x), return rp_acos_f64(x))
STANDS_IN(double, atan, (double x), return rp_atan_f64(x))
STANDS_IN(double, tanh, (double x), return rp_tanh_f64(x))
STANDS_IN(double, exp, (double x), return rp_exp_f64(x))
STANDS_IN(double, log, (double x), return rp_log_f64(x))
STANDS_IN(double, log10, (double x), return rp_log10_f64(x))
STANDS_IN(double, atan2, (double y, double x), return rp_atan2_f64(y, x))
STANDS_IN(double, pow, (double x, double y), return rp_pow_f64(x, y))
STANDS_IN(void, sincos, (double x, double *sine, double *cosine), rp_sincos_f64(x, sine, cosine))
STANDS_IN(float, sinf, (float x), return rp_sin(x))
STANDS_IN(float, cosf, (float x), return rp_cos(x))
STANDS_IN(float, log10f, (float x), return rp_log10(x))
STANDS_IN(float, atan2f, (float y, float x), return rp_atan2(y, x))
STANDS_IN(float, powf, (float x, float y), return rp_pow(x, y))
STANDS_IN(void, sincosf, (float x, float *sine, float *cosine), rp_sincos(x, sine, cosine))
// clang-format on

// Folds every function of the engine's math, at ordinary and at arbitrary bits, into one number.
#include <reprise/reprise.h>
#include <string.h>

#define Mathematics_FIELDS(F) F(u64, digest, 0) F(string, spelt, "")
RP_COMPONENT(Mathematics);

static void fold(Mathematics *self, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    self->digest = (self->digest ^ bits ^ bits >> 29) * 0x9e3779b97f4a7c15u;
}

static void try_floats(Mathematics *self, float x, float y) {
    float (*const functions[])(float) = {rp_sin,  rp_cos,   rp_tan,   rp_asin,  rp_acos,
                                         rp_atan, rp_exp,   rp_exp2,  rp_expm1, rp_log,
                                         rp_log2, rp_log10, rp_log1p, rp_sinh,  rp_cosh,
                                         rp_tanh, rp_cbrt,  rp_sqrt,  rp_floor, rp_round};
    for (size_t i = 0; i < RP_COUNT(functions); i++) {
        fold(self, functions[i](x));
    }
    fold(self, rp_atan2(y, x));
    fold(self, rp_pow(x, y));
    fold(self, rp_hypot(x, y));
    fold(self, rp_mod(x, y));
    fold(self, rp_to_int(x));
}

static void try_doubles(Mathematics *self, double x, double y) {
    double (*const functions[])(double) = {rp_sin_f64,   rp_cos_f64,  rp_tan_f64,   rp_asin_f64,
                                           rp_acos_f64,  rp_atan_f64, rp_exp_f64,   rp_exp2_f64,
                                           rp_expm1_f64, rp_log_f64,  rp_log2_f64,  rp_log10_f64,
                                           rp_log1p_f64, rp_sinh_f64, rp_cosh_f64,  rp_tanh_f64,
                                           rp_cbrt_f64,  rp_sqrt_f64, rp_floor_f64, rp_round_f64};
    for (size_t i = 0; i < RP_COUNT(functions); i++) {
        fold(self, functions[i](x));
    }
    fold(self, rp_atan2_f64(y, x));
    fold(self, rp_pow_f64(x, y));
    fold(self, rp_hypot_f64(x, y));
    fold(self, rp_mod_f64(x, y));
    fold(self, (double)rp_to_int_f64(x));
}

static void update(rp_context *cx, Mathematics *self) {
    rp_random *random = rp_context_random(cx);
    for (int i = 0; i < 20; i++) {
        float x = rp_random_range(random, -4, 4);
        float y = rp_random_range(random, -40, 40);
        uint64_t bits = rp_random_u64(random);
        double wide;
        float narrow;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        try_floats(self, x, y);
        try_floats(self, narrow, x);
        try_doubles(self, x / 3.0, y / 7.0);
        try_doubles(self, wide, x);
        rp_quat turn = rp_quat_slerp(rp_quat_from_euler(rp_vec3_make(x, y, x * y + y)),
                                     rp_quat_look(rp_vec3_make(y, x, 1)), 0.3f);
        fold(self, rp_vec3_length(rp_quat_to_euler(turn)));
        self->spelt = rp_string_format(cx->world, "%d %.9g %.17g", i, (double)x, y / 7.0);
        fold(self, (double)(self->spelt.key >> 11));
    }
}
RP_BEHAVIOUR(Mathematics, .update = update);

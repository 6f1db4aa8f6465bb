// Exact decimal conversion. Usual numbers take one exact operation; <charconv> rounds the rest.
#include "base/json/number.h"

#include "base/json/shim.h"

#include <stdlib.h>

enum {
    EXACT_POWERS = 22,
    FAR_EXPONENT = 1 << 20,
};

/// `digits` times ten to the `exponent`.
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
    bool negative;
    bool full;    ///< Later digits did not fit.
    bool inexact; ///< And some of those were not 0.
} decimal;

static inline const char *take_digits(const char *at, const char *end, decimal *number,
                                      int after_point) {
    for (; at < end && *at >= '0' && *at <= '9'; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (RP_LIKELY(number->digits < UINT64_MAX / 10) ||
            (!number->full && number->digits == UINT64_MAX / 10 && digit <= UINT64_MAX % 10)) {
            number->digits = number->digits * 10 + digit;
            number->exponent -= after_point;
        } else {
            number->full = true;
            number->inexact |= digit != 0;
            number->exponent += !after_point;
        }
    }
    return at;
}

static bool take_exponent(const char *at, const char *end, decimal *number) {
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    int64_t exponent = 0;
    const char *first = at;
    for (; at < end && *at >= '0' && *at <= '9'; at++) {
        exponent = RP_MIN(exponent * 10 + (*at - '0'), FAR_EXPONENT);
    }
    number->exponent += negative ? -exponent : exponent;
    return at == end && at != first;
}

static inline bool take_apart(const char *text, size_t length, decimal *number) {
    const char *end = text + length;
    *number = (decimal){.negative = length > 0 && *text == '-'};
    const char *first = text + number->negative;
    const char *at = take_digits(first, end, number, 0);
    if (at != first && at < end && *at == '.') {
        first = at + 1;
        at = take_digits(first, end, number, 1);
    }
    if (at == first) {
        return false;
    }
    return at == end || ((*at == 'e' || *at == 'E') && take_exponent(at + 1, end, number));
}

// With both operands exact, IEEE arithmetic rounds correctly.
static inline bool convert_quickly(const decimal *number, double *value) {
    static const double powers[EXACT_POWERS + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
    };
    if (number->digits >> 53 || number->exponent < -EXACT_POWERS ||
        number->exponent > EXACT_POWERS - 2) {
        return false;
    }
    double digits = (double)(int64_t)number->digits;
    double magnitude = number->exponent < 0 ? digits / powers[-number->exponent]
                                            : digits * powers[number->exponent];
    *value = number->negative ? -magnitude : magnitude;
    return true;
}

rp_number_status rp_json_parse_f64(const char *text, size_t length, double *value) {
    decimal number;
    if (!take_apart(text, length, &number)) {
        return RP_NUMBER_INVALID;
    }
    if (convert_quickly(&number, value) || rp_json_round_f64(text, length, value)) {
        return RP_NUMBER_FINE;
    }
    *value = number.negative ? -0.0 : 0.0;
    return number.digits && number.exponent > 0 ? RP_NUMBER_TOO_LARGE : RP_NUMBER_FINE;
}

// Up to seven digits, and the power of ten that divides them, are exact in a float.
static inline bool convert_short(const char *text, size_t length, float *value) {
    static const float powers[] = {1, 1e1f, 1e2f, 1e3f, 1e4f, 1e5f, 1e6f, 1e7f};
    size_t first = length > 0 && *text == '-';
    if (length - first - 1 >= RP_COUNT(powers)) {
        return false;
    }
    int32_t digits = 0;
    size_t decimals = 0;
    for (size_t i = first; i < length; i++) {
        if (text[i] >= '0' && text[i] <= '9') {
            digits = digits * 10 + (text[i] - '0');
        } else if (text[i] == '.' && decimals == 0 && i > first && i + 1 < length) {
            decimals = length - 1 - i;
        } else {
            return false;
        }
    }
    // Eight digits have no point, and so are rounded only once too.
    float magnitude = (float)digits / powers[decimals];
    *value = first ? -magnitude : magnitude;
    return true;
}

RP_NOINLINE static rp_number_status convert_long(const char *text, size_t length, float *value) {
    decimal number;
    if (!take_apart(text, length, &number)) {
        return RP_NUMBER_INVALID;
    }
    double wide;
    if (convert_quickly(&number, &wide)) {
        // It lies among the normal floats, where rounding a second time goes wrong only from
        // exactly halfway between two.
        uint64_t bits;
        memcpy(&bits, &wide, sizeof bits);
        if (RP_LIKELY((bits & 0x1fffffff) != 0x10000000)) {
            *value = (float)wide;
            return RP_NUMBER_FINE;
        }
    }
    if (rp_json_round_f32(text, length, value)) {
        return RP_NUMBER_FINE;
    }
    *value = number.negative ? -0.0f : 0.0f;
    return number.digits && number.exponent > 0 ? RP_NUMBER_TOO_LARGE : RP_NUMBER_FINE;
}

rp_number_status rp_json_parse_f32(const char *text, size_t length, float *value) {
    return convert_short(text, length, value) ? RP_NUMBER_FINE : convert_long(text, length, value);
}

rp_number_status rp_json_parse_integer(const char *text, size_t length, bool *negative,
                                       uint64_t *magnitude) {
    decimal number;
    if (!take_apart(text, length, &number)) {
        return RP_NUMBER_INVALID;
    }
    if (number.inexact) {
        return number.exponent > 0 ? RP_NUMBER_TOO_LARGE : RP_NUMBER_NOT_WHOLE;
    }
    for (; number.digits && number.exponent < 0; number.exponent++) {
        if (number.digits % 10) {
            return RP_NUMBER_NOT_WHOLE;
        }
        number.digits /= 10;
    }
    for (; number.digits && number.exponent > 0; number.exponent--) {
        if (__builtin_mul_overflow(number.digits, 10, &number.digits)) {
            return RP_NUMBER_TOO_LARGE;
        }
    }
    *negative = number.negative && number.digits;
    *magnitude = number.digits;
    return RP_NUMBER_FINE;
}

// From "1.5e+02" to "150". As in JavaScript, only very large and small numbers keep an exponent.
static const char *lay_out(const char *scientific, char *text) {
    const char *mark = strchr(scientific, 'e');
    long exponent = strtol(mark + 1, NULL, 10);
    char *to = text;
    if (exponent < -6 || exponent > 20) {
        size_t length = (size_t)(mark - scientific) + (exponent < 0 ? 2 : 1);
        const char *digits = mark + (mark[2] == '0' ? 3 : 2);
        memcpy(to, scientific, length);
        memcpy(to + length, digits, strlen(digits) + 1);
        return text;
    }
    const char *from = scientific;
    if (*from == '-') {
        *to++ = *from++;
    }
    for (long power = RP_MAX(exponent, 0); power >= 0 || from < mark; power--) {
        if (power == -1) {
            *to++ = '.';
        }
        from += *from == '.';
        *to++ = (char)(power <= exponent && from < mark ? *from++ : '0');
    }
    *to = '\0';
    return text;
}

const char *rp_json_spell_f64(double value, char text[static RP_NUMBER_TEXT_SIZE]) {
    if (!__builtin_isfinite(value)) {
        const char *word = value > 0 ? "\"Infinity\"" : value < 0 ? "\"-Infinity\"" : "\"NaN\"";
        return memcpy(text, word, strlen(word) + 1);
    }
    char scientific[RP_JSON_SCIENTIFIC_SIZE];
    rp_json_scientific_f64(value, scientific);
    return lay_out(scientific, text);
}

void rp_json_put_f64(rp_buffer *buffer, double value) {
    char text[RP_NUMBER_TEXT_SIZE];
    rp_buffer_append_text(buffer, rp_json_spell_f64(value, text));
}

void rp_json_put_f32(rp_buffer *buffer, float value) {
    if (!__builtin_isfinite(value)) {
        rp_json_put_f64(buffer, value);
        return;
    }
    char scientific[RP_JSON_SCIENTIFIC_SIZE];
    char text[RP_NUMBER_TEXT_SIZE];
    rp_json_scientific_f32(value, scientific);
    rp_buffer_append_text(buffer, lay_out(scientific, text));
}

void rp_json_put_floats(rp_buffer *buffer, const float *parts, size_t count) {
    rp_buffer_append_text(buffer, "[");
    for (size_t i = 0; i < count; i++) {
        rp_buffer_append_text(buffer, i ? ", " : "");
        rp_json_put_f32(buffer, parts[i]);
    }
    rp_buffer_append_text(buffer, "]");
}

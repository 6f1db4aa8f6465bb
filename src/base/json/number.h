// Numbers to and from text: exact, and the same in every locale.
#pragma once

#include "base/buffer.h"

typedef enum rp_number_status {
    RP_NUMBER_FINE,
    RP_NUMBER_INVALID,   ///< Not spelt as a number. NaN and Infinity are not.
    RP_NUMBER_TOO_LARGE, ///< In magnitude, for the type.
    RP_NUMBER_NOT_WHOLE,
} rp_number_status;

/// The nearest value, with ties to even. What is too small to represent is zero.
rp_number_status rp_json_parse_f32(const char *text, size_t length, float *value);
rp_number_status rp_json_parse_f64(const char *text, size_t length, double *value);

/// Any spelling of a whole number, such as 100, 100.0 or 1e2. Zero is never negative.
rp_number_status rp_json_parse_integer(const char *text, size_t length, bool *negative,
                                       uint64_t *magnitude);

/// Appends the fewest digits that read back as `value`. JSON has no number for what is not finite,
/// so that becomes one of the strings "NaN", "Infinity" and "-Infinity", quotation marks included.
void rp_json_put_f32(rp_buffer *buffer, float value);
void rp_json_put_f64(rp_buffer *buffer, double value);

/// An array of them.
void rp_json_put_floats(rp_buffer *buffer, const float *parts, size_t count);

enum {
    RP_NUMBER_TEXT_SIZE = 40
};

/// As rp_json_put_f64, for a message. Returns `text`.
const char *rp_json_spell_f64(double value, char text[static RP_NUMBER_TEXT_SIZE]);

// What the C code takes from C++: RapidJSON's reader, and <charconv>'s exact numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rp_json_syntax {
    RP_SYNTAX_FINE,
    RP_SYNTAX_STOPPED, ///< By the builder.
    RP_SYNTAX_EMPTY,
    RP_SYNTAX_AFTER_END,
    RP_SYNTAX_NO_VALUE,
    RP_SYNTAX_NO_KEY,
    RP_SYNTAX_NO_COLON,
    RP_SYNTAX_NO_COMMA,
    RP_SYNTAX_BAD_ESCAPE,
    RP_SYNTAX_BAD_SURROGATE,
    RP_SYNTAX_OPEN_STRING,
    RP_SYNTAX_BAD_NUMBER,
    RP_SYNTAX_HUGE_NUMBER,
    RP_SYNTAX_BAD_COMMENT,
} rp_json_syntax;

typedef struct rp_json_builder rp_json_builder;

enum {
    RP_JSON_PADDING = 8
};

/// Reads one value at `*at`, unescaping strings in place, and moves `*at` past it or to the fault.
/// The text has no carriage return, and ends in RP_JSON_PADDING zeros.
rp_json_syntax rp_json_scan(rp_json_builder *builder, char **at);

/// What the scan calls, with a pointer to the token's first byte. False stops it.
bool rp_json_on_word(rp_json_builder *builder, const char *word);
bool rp_json_on_number(rp_json_builder *builder, char *text, size_t length);
bool rp_json_on_string(rp_json_builder *builder, const char *text, size_t length);
bool rp_json_on_key(rp_json_builder *builder, const char *text, size_t length);
bool rp_json_on_open(rp_json_builder *builder, const char *bracket);
bool rp_json_on_close(rp_json_builder *builder, size_t count);

/// Correctly rounded. False if the result would overflow or vanish.
bool rp_json_round_f32(const char *text, size_t length, float *value);
bool rp_json_round_f64(const char *text, size_t length, double *value);

enum {
    RP_JSON_SCIENTIFIC_SIZE = 32
};

/// Writes the fewest digits that read back as a finite `value`, as in "1.5e+02", terminated.
void rp_json_scientific_f32(float value, char *text);
void rp_json_scientific_f64(double value, char *text);

#ifdef __cplusplus
}
#endif

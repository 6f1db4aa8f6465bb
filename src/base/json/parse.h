// The steps from bytes to a tree. Only this folder uses them.
#pragma once

#include "base/json/document.h"
#include "base/json/shim.h"

struct rp_json_builder {
    rp_json_document *document;
    rp_arena *arena;
    RP_ARRAY(rp_json) stack; ///< Each unclosed container, followed by its items so far.
    const char *key;
    uint32_t depth;
    bool has_escapes;
    bool masked;
};

typedef struct rp_json_stream {
    rp_json_builder builder;
    rp_arena arena; ///< Holds `item`.
    const char *key;
    const rp_json *item;
    const rp_json *whole; ///< The array, once the whole document had to be parsed.
    uint32_t opening, closing, next, window_end; ///< Offsets in the source.
} rp_json_stream;

/// Makes the document's source valid UTF-8 with no byte order mark and no NUL, or notes why not.
bool rp_json_decode(rp_json_document *document);

/// Sets the document's root, or notes why not.
void rp_json_parse(rp_json_document *document, rp_json_form form);

/// Sets the root, with an empty array for its member `key`. False if that cannot be done.
bool rp_json_parse_around(rp_json_document *document, const char *key);

/// Copies part of the source as the reader needs it. Returns whether it has any backslash.
bool rp_json_copy_source(const rp_json_document *document, char *text, size_t offset, size_t size);

/// Moves `*at` past blanks and comments, and checks that the text ends there.
rp_json_syntax rp_json_scan_end(const rp_json_document *document, char **at);

/// Notes a syntax error in words that help. `open` is the innermost unclosed container, or null.
void rp_json_explain(rp_json_document *document, rp_json_syntax syntax, size_t offset,
                     const rp_json *open);

/// Where the string, comment, number or word at `at` in the source ends; for anything else,
/// `at + 1`. It is safe on any text.
size_t rp_json_token_end(const rp_json_document *document, size_t at);

/// The length of the UTF-8 character at `at`, or 0 if it is NUL or not well formed.
size_t rp_json_character_length(const uint8_t *at, size_t left);

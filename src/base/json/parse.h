// The steps from bytes to a tree. Only this folder uses them.
#pragma once

#include "base/json/document.h"
#include "base/json/shim.h"

/// Makes the document's source valid UTF-8 with no byte order mark and no NUL, or notes why not.
bool rp_json_decode(rp_json_document *document);

/// Sets the document's root, or notes why not.
void rp_json_parse(rp_json_document *document, rp_json_form form);

/// Notes a syntax error in words that help. `open` is the innermost unclosed container, or null.
void rp_json_explain(rp_json_document *document, rp_json_syntax syntax, size_t offset,
                     const rp_json *open);

/// Where the string, comment, number or word at `at` in the source ends; for anything else,
/// `at + 1`. It is safe on any text.
size_t rp_json_token_end(const rp_json_document *document, size_t at);

/// The length of the UTF-8 character at `at`, or 0 if it is NUL or not well formed.
size_t rp_json_character_length(const uint8_t *at, size_t left);

// Writing a document again in one layout, with nothing lost.
//
// Each member has a line, indented by two spaces, and a short array of plain values stays on one
// line. Numbers keep their spelling. Comments move with the value that they stand before or beside.
#pragma once

#include "base/json/document.h"

/// The order of an object's keys, or of those of each object in an array.
typedef struct rp_json_order {
    const char *const *keys;           ///< These come first. Others follow, sorted bytewise.
    const char *inner_key;             ///< The member to which `inner` applies, or null.
    const struct rp_json_order *inner; ///< Everywhere else, all keys are sorted.
} rp_json_order;

/// Appends the text of a document that has a root. `order` may be null. Running out of memory is
/// noted in the document.
void rp_json_lay_out(rp_json_document *document, const rp_json_order *order, rp_buffer *text);

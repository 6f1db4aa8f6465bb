// The binary form of a document: its tree of values, with no syntax left to parse. It knows no
// schema. A document that is opened as RP_JSON_STREAMED may be in either form.
#pragma once

#include "base/json/document.h"

/// Appends the binary form of a document that has just been opened as RP_JSON_STREAMED(key).
/// Closing the document tells whether that succeeded.
void rp_json_put_binary(rp_json_document *document, const char *key, rp_buffer *binary);

// Writing JSON strings. base/json/number.h writes numbers.
#pragma once

#include "base/buffer.h"

/// Appends `text` in quotation marks, with only the escapes that it needs. A byte that is not
/// valid UTF-8 becomes U+FFFD.
void rp_json_put_string(rp_buffer *buffer, const char *text);

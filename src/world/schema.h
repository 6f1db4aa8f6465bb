// Descriptions of types as bytes, which is what makes a stored state self-describing.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "reprise/component.h"

/// `is_observed` says that the state also holds how far each value's behaviour has come.
void rp_schema_write(rp_buffer *bytes, const rp_type *type, bool is_observed);

/// Reads one description into the arena, with offsets but with no defaults. Null if memory ran
/// out, or with `reader->failed` set if the bytes are no valid description.
rp_type *rp_schema_read(rp_reader *reader, rp_arena *arena, bool *is_observed);

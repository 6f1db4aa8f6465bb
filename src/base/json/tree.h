// Values of a document in a binary form, with no syntax left to parse. It knows no schema.
#pragma once

#include "base/json/document.h"
#include "base/map.h"

/// Start one with rp_tree_writer_make. A failure is left in its buffers.
typedef struct rp_tree_writer {
    rp_buffer texts, values;
    rp_buffer places; ///< An rp_json_spot for each value.
    rp_map known;     ///< Offsets in `texts`, plus 1, by a text's hash.
} rp_tree_writer;

rp_tree_writer rp_tree_writer_make(const rp_allocator *allocator);
void rp_tree_writer_free(rp_tree_writer *writer);

/// Adds a value with all that is in it. As a member of an object, it gets its key too.
void rp_tree_put(rp_tree_writer *writer, rp_json_document *document, const rp_json *value,
                 bool is_member);

/// The same for an array or an object alone. Put its `count` items next.
void rp_tree_put_head(rp_tree_writer *writer, rp_json_document *document, const rp_json *value,
                      bool is_member, uint32_t count);

/// Adds a place that belongs to no value, and returns the offset that stands for it. Call it once
/// all values are there.
uint32_t rp_tree_put_spot(rp_tree_writer *writer, rp_json_spot spot);

rp_json_spot rp_json_spot_at(rp_json_document *document, uint32_t offset);

/// Whether these are whole texts in UTF-8, each with its terminator.
bool rp_tree_are_texts(const char *texts, size_t size);

/// The first value that a writer made, in `arena` and pointing into `texts`. The offset of each
/// value is the index of its spot. Null, with `*status` set and nothing reported, on failure.
const rp_json *rp_tree_read(rp_arena *arena, const char *texts, size_t texts_size, rp_reader values,
                            rp_status *status);

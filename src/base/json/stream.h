// Reading a document's one long array an item at a time.
//
// A tree takes more memory than its text, and fresh memory costs more than parsing does. So a
// document opened with RP_JSON_STREAMED("key") gets an empty array for that member of its root.
// Its items are parsed later, each in the same small space, which stays in the cache.
#pragma once

#include "base/json/document.h"

/// The next item of `array`, which is any array of the document, or null. `index` counts the calls
/// from 0. For the streamed array:
/// - Read the rest of the document first: from the first call on, other values may be invalid.
/// - An item lasts only until the next call.
/// - A syntax error ends the items early, and makes the document's root null.
const rp_json *rp_json_next_item(rp_json_document *document, const rp_json *array, uint32_t index);

/// Once a valid text's items have all been read: the one at `index` again, under the same rules.
/// `start` is the offset that it had, and `end` any past it. Null if memory ran out.
const rp_json *rp_json_item_again(rp_json_document *document, const rp_json *array, uint32_t index,
                                  uint32_t start, uint32_t end);

/// A copy that lasts until the document is closed, with no key of its own. Null if memory ran out,
/// which has been noted.
const rp_json *rp_json_keep(rp_json_document *document, const rp_json *value);

/// The same in any arena, with nothing noted.
const rp_json *rp_json_copy(rp_arena *arena, const rp_json *value);

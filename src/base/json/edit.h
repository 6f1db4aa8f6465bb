// Changing one member of a document, with its other members and its comments kept.
#pragma once

#include "base/json/document.h"

/// The value at `path`, which is keys with dots between them. Null if there is none.
const rp_json *rp_json_find_path(const rp_json *root, const char *path);

/// Sets the member at `path` of the JSON in `text` to the JSON `value`, making the objects on the
/// way. A null value removes it, and an object that this leaves empty. The result is laid out as
/// base/json/layout.h does. On failure `text` is as it was.
rp_status rp_json_edit(const rp_services *services, rp_buffer *text, const char *path,
                       const char *value);

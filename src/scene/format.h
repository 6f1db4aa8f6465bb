// The canonical form of a scene document.
#pragma once

#include "base/json/layout.h"

extern const rp_json_order rp_root_order, rp_actor_order;

/// Appends it, unless the document is no scene or has errors, which its close then reports.
void rp_scene_put_canonical(rp_json_document *document, rp_buffer *text);

// Searching actors by words such as `door tag:enemy -is:inactive`. docs/editor.md lists them.
#pragma once

#include "edit/document.h"
#include "reprise/world.h"

enum {
    RP_FILTER_SIZE = 256
};

/// Whether an actor meets every word. `node` is its own in the document, or null.
bool rp_filter_matches(const char *filter, const rp_world *world, rp_entity actor,
                       const rp_node *node);

/// Whether `text` has `part` in it, in any letter case.
bool rp_text_has_folded(const char *text, const char *part);

// The rows of the hierarchy: those of the document, or in Play those of the living actors.
#pragma once

#include "editor/app.h"

typedef struct ed_row {
    rp_entity actor; ///< Null if it has died since it was listed.
    rp_node *node;   ///< Null in Play, and for an actor inside an instance.
    uint32_t depth;
    bool has_children, is_open, is_inner;
    bool is_context; ///< It is there only for a descendant that the search has found.
} ed_row;

/// Call first in a frame.
size_t ed_count_rows(ed_app *app);
ed_row ed_row_at(ed_app *app, size_t index);
void ed_fold_row(ed_app *app, ed_row row);

/// Unfolds what hides an actor, and gives its row. False if it has none.
bool ed_reveal_row(ed_app *app, rp_entity actor, size_t *index);

// A document's tree as a list of rows, of which some are folded away or filtered out. Finding a
// row, and every change, costs a step for each ancestor times the logarithm of its number of
// children.
#pragma once

#include "edit/document.h"

/// Null where there is none. Siblings are in file order.
rp_node *rp_node_first_child(const rp_node *node);

/// The node after `at` in a walk of `root`'s subtree, parents first. Null at the end.
rp_node *rp_node_walk(const rp_node *root, const rp_node *at);

/// The top of its hierarchy.
const rp_node *rp_node_root(const rp_node *node);

static inline bool rp_node_is_root(const rp_node *node) {
    return !node->parent->excerpt;
}

typedef struct rp_outline_row {
    rp_node *node;
    uint32_t part;  ///< Of an inner actor, which follows its open instance. Otherwise 0.
    uint32_t depth; ///< Of the node.
} rp_outline_row;

/// With a filter, the rows are the matches and their ancestors.
size_t rp_outline_row_count(const rp_document *document);
rp_outline_row rp_outline_row_at(const rp_document *document, size_t row);

/// Unfolds its ancestors, and gives its row. False if a filter hides it.
bool rp_outline_reveal(rp_document *document, rp_node *node, size_t *row);

/// Call after changing a node's `is_open`, `is_match` or `inner_count`.
void rp_outline_refresh(rp_document *document, rp_node *node);

/// The same for all nodes, or after changing `is_filtered`. Returns how many the tree has.
size_t rp_outline_recount(rp_document *document);

// For the document. An insertion needs one of the two above afterwards.
void rp_outline_insert(rp_node *node, rp_node *parent);
void rp_outline_detach(rp_document *document, rp_node *node);

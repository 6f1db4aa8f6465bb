// A column's contents in a checkpoint: a tree whose leaves are copies of its chunks. Trees share
// every subtree that did not change between them, so both taking and restoring one can skip those.
#pragma once

#include "world/state.h"

/// A column at one moment. `root` is null if it had no rows.
typedef struct rp_page_tree {
    rp_page *root;
    uint32_t rows;
} rp_page_tree;

/// Copies the chunks that changed since the column equalled `base`. False if memory ran out.
bool rp_pages_capture(rp_world *world, const rp_store *store, rp_column *column, rp_page_tree base,
                      rp_page **root);

/// Overwrites the chunks in which the column may differ from `wanted`.
void rp_pages_restore(rp_world *world, const rp_store *store, rp_column *column, rp_page_tree base,
                      rp_page_tree wanted);

void rp_pages_release(rp_world *world, const rp_store *store, rp_column *column, rp_page_tree tree);

/// Calls `visit` for each leaf that this `round` has not yet reached. False if it said to stop.
bool rp_pages_visit(const rp_column *column, rp_page_tree tree, uint32_t round,
                    rp_values_visitor *visit, void *context);

/// Frees a list of spare pages.
void rp_pages_free_spares(const rp_allocator *allocator, rp_page *spares);

// The trees of pages behind checkpoints.
#include "world/pages.h"

#include "base/copier.h"

enum {
    BRANCH_BITS = 4,
    BRANCHES = 1 << BRANCH_BITS,
    MOST_SPARE_BRANCHES = 4096,
};

// A leaf holds a chunk's bytes. Any other page holds BRANCHES pointers to pages.
struct rp_page {
    uint32_t references;
    uint32_t size;
    union {
        uint64_t round; // In which rp_pages_visit last reached it.
        rp_page *next_spare;
    };
    rp_page *children[];
};

// The chunks that one page of a tree covers.
typedef struct extent {
    uint32_t level; // 0 for a leaf.
    uint32_t first;
} extent;

static uint32_t span_of(uint32_t level) {
    return 1u << (level * BRANCH_BITS);
}

static extent extent_of_root(uint32_t rows) {
    extent root = {0, 0};
    while (span_of(root.level) < rp_chunk_count(rows)) {
        root.level++;
    }
    return root;
}

static extent extent_of_child(extent parent, uint32_t child) {
    return (extent){parent.level - 1, parent.first + child * span_of(parent.level - 1)};
}

// One column being compared with the tree that it last equalled.
typedef struct comparison {
    rp_world *world;
    const rp_store *store;
    rp_column *column;
    rp_page_tree base;
    uint32_t base_level;
    uint32_t chunks; // Of the longer of the two.
    uint64_t since;
    rp_copier copier;
} comparison;

static comparison compare(rp_world *world, const rp_store *store, rp_column *column,
                          rp_page_tree base) {
    return (comparison){world,
                        store,
                        column,
                        base,
                        extent_of_root(base.rows).level,
                        rp_chunk_count(RP_MAX(base.rows, store->count)),
                        world->history.base_moment,
                        {0}};
}

// The base's page for these chunks, if the column still equals it.
static rp_page *unchanged_page(const comparison *with, extent at) {
    if (at.level > with->base_level || at.first >= span_of(with->base_level)) {
        return NULL;
    }
    if (rp_column_changed(with->store, with->column, with->since)) {
        uint32_t end = RP_MIN(at.first + span_of(at.level), with->chunks);
        for (uint32_t chunk = at.first; chunk < end; chunk++) {
            if (rp_chunk_changed(with->store, with->column, chunk, with->since)) {
                return NULL;
            }
        }
    }
    rp_page *page = with->base.root;
    for (uint32_t level = with->base_level; page && level > at.level; level--) {
        page = page->children[at.first / span_of(level - 1) % BRANCHES];
    }
    return page;
}

static size_t leaf_size(const rp_store *store, const rp_column *column) {
    return (size_t)RP_MIN(store->capacity, (uint32_t)RP_CHUNK_ROWS) * column->stride;
}

static rp_page *take_page(rp_world *world, rp_page **spares, uint32_t *spare_count, size_t size) {
    // The spares of a small column become too small when it grows.
    if (*spares && (*spares)->size != size) {
        rp_pages_free_spares(rp_world_allocator(world), *spares);
        *spares = NULL;
        *spare_count = 0;
    }
    rp_page *page = *spares;
    if (page) {
        *spares = page->next_spare;
        --*spare_count;
    } else if (!(page = rp_allocate(rp_world_allocator(world), sizeof *page + size))) {
        return NULL;
    }
    page->references = 1;
    page->size = (uint32_t)size;
    page->round = 0;
    world->history.bytes += sizeof *page + size;
    return page;
}

static void release(rp_world *world, const rp_store *store, rp_column *column, rp_page *page,
                    uint32_t level) {
    if (!page || --page->references > 0) {
        return;
    }
    rp_history *history = &world->history;
    history->bytes -= sizeof *page + page->size;
    for (uint32_t i = 0; level > 0 && i < BRANCHES; i++) {
        release(world, store, column, page->children[i], level - 1);
    }
    // Keeping a column's worth of pages lets a steady run of checkpoints allocate nothing.
    bool is_kept = level > 0
                       ? history->spare_branch_count < MOST_SPARE_BRANCHES
                       : page->size == leaf_size(store, column) &&
                             column->spare_page_count <= rp_chunk_count(store->capacity) &&
                             (!column->spare_pages || column->spare_pages->size == page->size);
    if (!is_kept) {
        rp_free(rp_world_allocator(world), page);
        return;
    }
    rp_page **spares = level > 0 ? &history->spare_branches : &column->spare_pages;
    page->next_spare = *spares;
    *spares = page;
    ++*(level > 0 ? &history->spare_branch_count : &column->spare_page_count);
}

static rp_page *capture_leaf(comparison *with, uint32_t chunk) {
    rp_column *column = with->column;
    rp_page *page = take_page(with->world, &column->spare_pages, &column->spare_page_count,
                              leaf_size(with->store, column));
    if (page) {
        rp_copier_add(&with->copier, page->children, rp_column_at(column, chunk * RP_CHUNK_ROWS),
                      (size_t)rp_chunk_rows(with->store->count, chunk) * column->stride);
    }
    return page;
}

static rp_page *capture(comparison *with, extent at) {
    rp_page *page = unchanged_page(with, at);
    if (page) {
        page->references++;
        return page;
    }
    if (at.level == 0) {
        return capture_leaf(with, at.first);
    }
    rp_history *history = &with->world->history;
    page = take_page(with->world, &history->spare_branches, &history->spare_branch_count,
                     BRANCHES * sizeof(rp_page *));
    if (!page) {
        return NULL;
    }
    memset(page->children, 0, page->size);
    uint32_t chunks = rp_chunk_count(with->store->count);
    for (uint32_t i = 0; i < BRANCHES && extent_of_child(at, i).first < chunks; i++) {
        page->children[i] = capture(with, extent_of_child(at, i));
        if (!page->children[i]) {
            rp_copier_finish(&with->copier);
            release(with->world, with->store, with->column, page, at.level);
            return NULL;
        }
    }
    return page;
}

bool rp_pages_capture(rp_world *world, const rp_store *store, rp_column *column, rp_page_tree base,
                      rp_page **root) {
    comparison with = compare(world, store, column, base);
    *root = store->count ? capture(&with, extent_of_root(store->count)) : NULL;
    rp_copier_finish(&with.copier);
    return *root || store->count == 0;
}

static void restore(comparison *with, const rp_page *page, extent at, uint32_t rows) {
    if (!page || page == unchanged_page(with, at)) {
        return;
    }
    if (at.level > 0) {
        for (uint32_t i = 0; i < BRANCHES; i++) {
            restore(with, page->children[i], extent_of_child(at, i), rows);
        }
        return;
    }
    uint32_t first = at.first * RP_CHUNK_ROWS;
    uint32_t count = rp_chunk_rows(rows, at.first);
    rp_copier_add(&with->copier, rp_column_at(with->column, first), page->children,
                  (size_t)count * with->column->stride);
    rp_column_edit_rows(with->column, first, count, with->world->now);
}

void rp_pages_restore(rp_world *world, const rp_store *store, rp_column *column, rp_page_tree base,
                      rp_page_tree wanted) {
    comparison with = compare(world, store, column, base);
    restore(&with, wanted.root, extent_of_root(wanted.rows), wanted.rows);
    rp_copier_finish(&with.copier);
}

void rp_pages_release(rp_world *world, const rp_store *store, rp_column *column,
                      rp_page_tree tree) {
    release(world, store, column, tree.root, extent_of_root(tree.rows).level);
}

typedef struct visiting {
    const rp_type_info *type;
    uint32_t rows, round;
    rp_values_visitor *visit;
    void *context;
} visiting;

static bool visit_page(const visiting *state, rp_page *page, extent at) {
    if (!page || page->round == state->round) {
        return true;
    }
    if (at.level == 0) {
        page->round = state->round;
        return state->visit(state->context, state->type, page->children,
                            rp_chunk_rows(state->rows, at.first));
    }
    for (uint32_t i = 0; i < BRANCHES; i++) {
        if (!visit_page(state, page->children[i], extent_of_child(at, i))) {
            return false;
        }
    }
    page->round = state->round;
    return true;
}

bool rp_pages_visit(const rp_column *column, rp_page_tree tree, uint32_t round,
                    rp_values_visitor *visit, void *context) {
    visiting state = {column->type, tree.rows, round, visit, context};
    return visit_page(&state, tree.root, extent_of_root(tree.rows));
}

void rp_pages_free_spares(const rp_allocator *allocator, rp_page *spares) {
    while (spares) {
        rp_page *next = spares->next_spare;
        rp_free(allocator, spares);
        spares = next;
    }
}

// Each node's children are a treap: a search tree by place, and a heap by a hash of the id.
#include "edit/outline.h"

#include "base/hash.h"

static uint64_t priority_of(const rp_node *node) {
    return rp_hash_mix(node->excerpt->key);
}

static size_t rows_in(const rp_node *tree) {
    return tree ? tree->total_rows : 0;
}

static size_t pins_in(const rp_node *tree) {
    return tree ? tree->total_pins : 0;
}

static void add_up(rp_node *node) {
    node->total_rows = node->rows + rows_in(node->sides[0]) + rows_in(node->sides[1]);
    node->total_pins = node->pins + pins_in(node->sides[0]) + pins_in(node->sides[1]);
}

static size_t inner_rows(const rp_document *document, const rp_node *node) {
    return document->is_filtered ? 0 : node->inner_count;
}

static void count_own(const rp_document *document, rp_node *node) {
    size_t below = inner_rows(document, node) + rows_in(node->children);
    node->rows = document->is_filtered ? (node->is_match || below > 0) + below
                                       : 1 + (node->is_open ? below : 0);
    node->pins = node->excerpt->is_pinned + pins_in(node->children);
}

static rp_node **link_to(rp_node *node) {
    return node->above ? &node->above->sides[node->above->sides[1] == node]
                       : &node->parent->children;
}

static void rotate_up(rp_node *node) {
    rp_node *above = node->above;
    bool side = above->sides[1] == node;
    *link_to(above) = node;
    node->above = above->above;
    above->sides[side] = node->sides[!side];
    if (above->sides[side]) {
        above->sides[side]->above = above;
    }
    node->sides[!side] = above;
    above->above = node;
    add_up(above);
    add_up(node);
}

void rp_outline_refresh(rp_document *document, rp_node *node) {
    for (; node->excerpt; node = node->parent) {
        count_own(document, node);
        for (rp_node *at = node; at; at = at->above) {
            add_up(at);
        }
    }
}

void rp_outline_insert(rp_node *node, rp_node *parent) {
    rp_node **link = &parent->children;
    node->parent = parent;
    node->above = node->sides[0] = node->sides[1] = NULL;
    while (*link) {
        node->above = *link;
        link = &(*link)->sides[(*link)->place < node->place];
    }
    *link = node;
    while (node->above && priority_of(node->above) < priority_of(node)) {
        rotate_up(node);
    }
}

void rp_outline_detach(rp_document *document, rp_node *node) {
    while (node->sides[0] || node->sides[1]) {
        bool side = !node->sides[0] ||
                    (node->sides[1] && priority_of(node->sides[1]) > priority_of(node->sides[0]));
        rotate_up(node->sides[side]);
    }
    *link_to(node) = NULL;
    for (rp_node *at = node->above; at; at = at->above) {
        add_up(at);
    }
    rp_outline_refresh(document, node->parent);
}

static rp_node *first_in(rp_node *tree) {
    while (tree && tree->sides[0]) {
        tree = tree->sides[0];
    }
    return tree;
}

rp_node *rp_node_first_child(const rp_node *node) {
    return first_in(node->children);
}

static rp_node *node_next_sibling(const rp_node *node) {
    if (node->sides[1]) {
        return first_in(node->sides[1]);
    }
    while (node->above && node->above->sides[1] == node) {
        node = node->above;
    }
    return node->above;
}

rp_node *rp_node_walk(const rp_node *root, const rp_node *at) {
    rp_node *next = rp_node_first_child(at);
    for (; !next && at != root; at = at->parent) {
        next = node_next_sibling(at);
    }
    return next;
}

const rp_node *rp_node_root(const rp_node *node) {
    while (!rp_node_is_root(node)) {
        node = node->parent;
    }
    return node;
}

static void add_up_all(rp_node *tree) {
    if (tree) {
        add_up_all(tree->sides[0]);
        add_up_all(tree->sides[1]);
        add_up(tree);
    }
}

static rp_node *deepest_first(rp_node *node) {
    while (node->children) {
        node = rp_node_first_child(node);
    }
    return node;
}

// Children before their parents, with no recursion over the hierarchy, which may be deep.
size_t rp_outline_recount(rp_document *document) {
    size_t count = 0;
    for (rp_node *node = deepest_first(&document->top);; count++) {
        add_up_all(node->children);
        if (!node->excerpt) {
            return count;
        }
        count_own(document, node);
        rp_node *sibling = node_next_sibling(node);
        node = sibling ? deepest_first(sibling) : node->parent;
    }
}

size_t rp_outline_row_count(const rp_document *document) {
    return rows_in(document->top.children);
}

rp_outline_row rp_outline_row_at(const rp_document *document, size_t row) {
    uint32_t depth = 0;
    for (rp_node *at = document->top.children; at;) {
        size_t before = rows_in(at->sides[0]);
        if (row < before) {
            at = at->sides[0];
        } else if (row - before >= at->rows) {
            row -= before + at->rows;
            at = at->sides[1];
        } else if (row - before <= inner_rows(document, at)) {
            return (rp_outline_row){at, (uint32_t)(row - before), depth};
        } else {
            row -= before + 1 + inner_rows(document, at);
            at = at->children;
            depth++;
        }
    }
    return (rp_outline_row){0};
}

bool rp_outline_reveal(rp_document *document, rp_node *node, size_t *row) {
    for (rp_node *at = node->parent; at->excerpt; at = at->parent) {
        at->is_open = true;
    }
    rp_outline_refresh(document, node);
    *row = 0;
    for (const rp_node *at = node; at->excerpt; at = at->parent) {
        *row += rows_in(at->sides[0]) + (at == node ? 0 : 1 + inner_rows(document, at));
        for (const rp_node *side = at; side->above; side = side->above) {
            *row += side->above->sides[1] == side ? side->above->total_rows - side->total_rows : 0;
        }
    }
    return node->rows > 0;
}

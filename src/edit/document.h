// A scene as it is authored: its root, and its actors in file order and as a tree. It knows no
// world and no history, and a change costs the same however many actors there are.
#pragma once

#include "base/map.h"
#include "edit/excerpt.h"

/// An item of "actors". The inner actors of an instance have none.
typedef struct rp_node {
    rp_excerpt *excerpt;
    struct rp_node *previous, *next; ///< In the file.
    uint64_t place;                  ///< Rises along the file.
    /// The document's `top` for a root. One that hangs from an inner actor has that one's instance.
    struct rp_node *parent;

    // For outline.h, which keeps each node's children in a balanced tree by their places.
    struct rp_node *children, *above, *sides[2];
    size_t rows, pins;             ///< Of the node and its descendants.
    size_t total_rows, total_pins; ///< The same with those of its two sides.
    uint32_t inner_count;          ///< Of an instance.
    bool is_open, is_match;
} rp_node;

typedef struct rp_document {
    const rp_services *services;
    rp_excerpt *root;
    rp_node top; ///< It has no excerpt.
    rp_node *first, *last;
    size_t count;
    bool is_filtered;
    rp_map nodes;    ///< By the keys of their ids.
    rp_map mentions; ///< The first with each key.
    rp_arena arena;  ///< Of nodes.
    rp_node *spare;

    uint64_t opened_hash; ///< Of the canonical form of the text that it was made from.
    rp_buffer opened;     ///< That text, unless it was canonical.
} rp_document;

// document.c

/// Null if there is none.
rp_node *rp_document_find(const rp_document *document, const char *id);

/// The same, or else the instance that an inner actor of this id would be in.
rp_node *rp_document_owner(const rp_document *document, const char *id);

/// What one actor is to be, and where.
typedef struct rp_placing {
    rp_excerpt *excerpt; ///< Null for none.
    uint64_t follows;    ///< The key of the actor before it in the file, or 0.
} rp_placing;

/// As it is now. `node` may be null.
rp_placing rp_placing_of(const rp_node *node);

/// Checks that the actor with this key can be placed so, and makes room for that.
rp_status rp_document_prepare(rp_document *document, uint64_t key, rp_placing placing);

/// Adds, changes, moves or removes an actor. That must have been prepared, or must return to an
/// earlier state, and then it cannot fail.
void rp_document_put(rp_document *document, uint64_t key, rp_placing placing);

/// Adds an actor that has no place in the tree until rp_document_link, which gives one to all. One
/// whose parent is missing becomes a root.
rp_status rp_document_append(rp_document *document, rp_excerpt *excerpt);
rp_status rp_document_link(rp_document *document);

void rp_document_set_root(rp_document *document, rp_excerpt *root);

/// Null is ignored.
void rp_document_destroy(rp_document *document);

// document_text.c

/// A scene, a prefab, or a piece of either. Null on failure. `services` must outlive it.
rp_document *rp_document_create(const rp_services *services, const char *name, const char *text,
                                size_t size);

/// Appends a scene with the root and some actors, or with null `nodes` all. It is not laid out.
void rp_document_compose(const rp_document *document, rp_node *const *nodes, size_t count,
                         rp_buffer *text);

/// Appends what a save holds: the canonical form, or if nothing differs from the text that it was
/// made from, that very text.
rp_status rp_document_write(const rp_document *document, rp_buffer *text);

/// Appends any scene's text in canonical form.
rp_status rp_text_put_canonical(const rp_services *services, const rp_buffer *loose,
                                rp_buffer *text);

// Adding, changing and removing a document's actors, and keeping its indexes.
#include "edit/document.h"

#include "base/report.h"
#include "edit/outline.h"
#include "scene/plan.h"

#define GAP ((uint64_t)1 << 36) // Between places, so that many actors fit in between.

static const rp_allocator *allocator_of(const rp_document *document) {
    return &document->services->allocator;
}

rp_node *rp_document_find(const rp_document *document, const char *id) {
    return rp_map_get(&document->nodes, rp_scene_hash_id(id));
}

rp_node *rp_document_owner(const rp_document *document, const char *id) {
    rp_node *node = rp_document_find(document, id);
    char start[RP_MAX_INNER_ID + 1];
    if (node || strlen(id) > RP_MAX_INNER_ID) {
        return node;
    }
    memcpy(start, id, strlen(id) + 1);
    for (char *slash; (slash = strrchr(start, '/'));) {
        *slash = '\0';
        node = rp_document_find(document, start);
        if (node && node->excerpt->prefab) {
            return node;
        }
    }
    return NULL;
}

rp_placing rp_placing_of(const rp_node *node) {
    return (rp_placing){node ? node->excerpt : NULL,
                        node && node->previous ? node->previous->excerpt->key : 0};
}

static rp_node *parent_for(rp_document *document, const rp_excerpt *excerpt) {
    rp_node *parent = excerpt->parent_id ? rp_document_owner(document, excerpt->parent_id) : NULL;
    return parent ? parent : &document->top;
}

static rp_status refuse(const rp_document *document, rp_code code, const char *id,
                        const char *problem) {
    rp_report_error(document->services, code, RP_NOWHERE, "\"%.200s\" %s", id, problem);
    return RP_BAD_INPUT;
}

// No map ever shrinks and no node is freed, so that going back needs no memory.
static rp_status make_room(rp_document *document, const rp_excerpt *excerpt) {
    if (!document->spare) {
        document->spare = rp_arena_zeroed(&document->arena, 1, sizeof(rp_node));
    }
    size_t mentions = document->mentions.count + excerpt->mention_count + 1;
    return document->spare &&
                   rp_map_reserve(allocator_of(document), &document->nodes, document->count + 2) &&
                   rp_map_reserve(allocator_of(document), &document->mentions, mentions)
               ? RP_OK
               : rp_report_out_of_memory(document->services);
}

rp_status rp_document_prepare(rp_document *document, uint64_t key, rp_placing placing) {
    const rp_node *node = rp_map_get(&document->nodes, key);
    const rp_excerpt *excerpt = placing.excerpt;
    if (!excerpt) {
        return node && node->children ? refuse(document, RP_CODE_MISSING_PARENT, node->excerpt->id,
                                               "still has children")
                                      : RP_OK;
    }
    if (excerpt->key != key || placing.follows == key ||
        (placing.follows && !rp_map_get(&document->nodes, placing.follows))) {
        return refuse(document, RP_CODE_MISSING_ACTOR, excerpt->id, "has no such place to go to");
    }
    const rp_node *parent = parent_for(document, excerpt);
    if (excerpt->parent_id && parent == &document->top) {
        return refuse(document, RP_CODE_MISSING_PARENT, excerpt->parent_id,
                      "cannot be a parent: no actor has that id");
    }
    for (const rp_node *at = parent; node && parent != node->parent && at; at = at->parent) {
        if (at == node) {
            return refuse(document, RP_CODE_PARENT_CYCLE, excerpt->id,
                          "cannot be put under itself or its own descendant");
        }
    }
    return make_room(document, excerpt);
}

static void enter_mentions(rp_document *document, rp_node *node) {
    for (size_t i = 0; i < node->excerpt->mention_count; i++) {
        rp_mention *mention = &node->excerpt->mentions[i];
        *mention =
            (rp_mention){mention->key, node, NULL, rp_map_get(&document->mentions, mention->key)};
        if (mention->next) {
            mention->next->previous = mention;
        }
        rp_map_put(allocator_of(document), &document->mentions, mention->key, mention);
    }
}

static void drop_mentions(rp_document *document, const rp_excerpt *excerpt) {
    for (size_t i = 0; i < excerpt->mention_count; i++) {
        const rp_mention *mention = &excerpt->mentions[i];
        if (mention->next) {
            mention->next->previous = mention->previous;
        }
        if (mention->previous) {
            mention->previous->next = mention->next;
        } else if (mention->next) {
            rp_map_probe(&document->mentions, mention->key)->value = mention->next;
        } else {
            rp_map_remove(&document->mentions, mention->key);
        }
    }
}

// The order stays, and so every tree of children does.
static void spread_out(rp_document *document) {
    uint64_t place = 0;
    for (rp_node *node = document->first; node; node = node->next) {
        node->place = place += GAP;
    }
}

static void enter_file(rp_document *document, rp_node *node, rp_node *previous) {
    rp_node *next = previous ? previous->next : document->first;
    node->previous = previous;
    node->next = next;
    *(previous ? &previous->next : &document->first) = node;
    *(next ? &next->previous : &document->last) = node;
    uint64_t low = previous ? previous->place : 0, room = (next ? next->place : UINT64_MAX) - low;
    // A run of actors goes in one after another, so each leaves most of the room to the next.
    node->place = low + (next ? RP_MIN(room / 2, RP_MAX(room >> 12, 1)) : RP_MIN(room / 2, GAP));
    if (node->place == low) {
        spread_out(document);
    }
}

static void leave_file(rp_document *document, const rp_node *node) {
    *(node->previous ? &node->previous->next : &document->first) = node->next;
    *(node->next ? &node->next->previous : &document->last) = node->previous;
}

static rp_node *add_node(rp_document *document, uint64_t key) {
    rp_node *node = document->spare;
    RP_ASSUME(node);
    document->spare = node->next;
    *node = (rp_node){0};
    rp_map_put(allocator_of(document), &document->nodes, key, node);
    document->count++;
    return node;
}

static void set_excerpt(rp_document *document, rp_node *node, rp_excerpt *excerpt) {
    rp_excerpt_retain(excerpt);
    if (node->excerpt) {
        drop_mentions(document, node->excerpt);
        rp_excerpt_release(allocator_of(document), node->excerpt);
    }
    node->excerpt = excerpt;
    if (excerpt) {
        enter_mentions(document, node);
    }
}

static void remove_node(rp_document *document, rp_node *node, uint64_t key) {
    rp_outline_detach(document, node);
    leave_file(document, node);
    set_excerpt(document, node, NULL);
    rp_map_remove(&document->nodes, key);
    document->count--;
    node->next = document->spare;
    document->spare = node;
}

void rp_document_put(rp_document *document, uint64_t key, rp_placing placing) {
    rp_node *node = rp_map_get(&document->nodes, key);
    if (!placing.excerpt) {
        if (node) {
            remove_node(document, node, key);
        }
        return;
    }
    rp_node *previous = placing.follows ? rp_map_get(&document->nodes, placing.follows) : NULL;
    rp_node *parent = parent_for(document, placing.excerpt);
    bool is_new = !node, moves = is_new || node->previous != previous;
    node = is_new ? add_node(document, key) : node;
    set_excerpt(document, node, placing.excerpt);
    if (!moves && node->parent == parent) {
        rp_outline_refresh(document, node);
        return;
    }
    if (!is_new) {
        rp_outline_detach(document, node);
    }
    if (moves && !is_new) {
        leave_file(document, node);
    }
    if (moves) {
        enter_file(document, node, previous);
    }
    rp_outline_insert(node, parent);
    rp_outline_refresh(document, node);
}

rp_status rp_document_append(rp_document *document, rp_excerpt *excerpt) {
    if (rp_map_get(&document->nodes, excerpt->key)) {
        return refuse(document, RP_CODE_DUPLICATE_ID, excerpt->id, "is the id of two actors");
    }
    RP_TRY(make_room(document, excerpt));
    rp_node *node = add_node(document, excerpt->key);
    set_excerpt(document, node, excerpt);
    enter_file(document, node, document->last);
    return RP_OK;
}

rp_status rp_document_link(rp_document *document) {
    for (rp_node *node = document->first; node; node = node->next) {
        rp_outline_insert(node, parent_for(document, node->excerpt));
    }
    if (rp_outline_recount(document) < document->count) {
        rp_report_error(document->services, RP_CODE_PARENT_CYCLE, RP_NOWHERE,
                        "parent cycle: an actor cannot be its own ancestor");
        return RP_BAD_INPUT;
    }
    return RP_OK;
}

void rp_document_set_root(rp_document *document, rp_excerpt *root) {
    rp_excerpt_retain(root);
    rp_excerpt_release(allocator_of(document), document->root);
    document->root = root;
}

void rp_document_destroy(rp_document *document) {
    if (!document) {
        return;
    }
    const rp_allocator *allocator = allocator_of(document);
    for (const rp_node *node = document->first; node; node = node->next) {
        rp_excerpt_release(allocator, node->excerpt);
    }
    rp_excerpt_release(allocator, document->root);
    rp_map_free(allocator, &document->nodes);
    rp_map_free(allocator, &document->mentions);
    rp_arena_free(&document->arena);
    rp_buffer_free(&document->opened);
    rp_free(allocator, document);
}

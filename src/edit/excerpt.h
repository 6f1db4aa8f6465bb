// A piece of authored text that never changes: one actor, a scene's root, or a whole file. Keeping
// the text is what keeps comments, unknown data and the spelling of numbers through any edit.
#pragma once

#include "base/json/document.h"

/// A string in an actor's components that may be another actor's id.
typedef struct rp_mention {
    uint64_t key; ///< The hash that such an id has.
    // While its actor is in a document:
    struct rp_node *node;
    struct rp_mention *previous, *next; ///< Among those with the same key.
} rp_mention;

typedef struct rp_excerpt {
    size_t references;
    const char *text; ///< With a terminator.
    size_t size;
    const char *id; ///< Of an actor; or a file's path in the project; or empty.
    uint64_t key;   ///< Of the id. Never 0.

    // What an actor states. The texts are null where it does not.
    const char *name, *parent_id, *prefab, *grid;
    bool is_pinned, persists;
    rp_mention *mentions;
    size_t mention_count;

    size_t actors_at; ///< Of a root: the offset at which its actors belong.
} rp_excerpt;

// These give one reference. Null on failure, which is reported.

/// `actor` is the parsed text, which may have comments before and after it.
rp_excerpt *rp_excerpt_of_actor(const rp_services *services, const rp_json *actor, const char *text,
                                size_t size);
rp_excerpt *rp_excerpt_parse_actor(const rp_services *services, const char *text, size_t size);

/// A scene whose "actors" are an empty array.
rp_excerpt *rp_excerpt_parse_root(const rp_services *services, const char *text, size_t size);
rp_excerpt *rp_excerpt_of_file(const rp_services *services, const char *path, const char *text,
                               size_t size);

/// Both ignore null. The first returns its argument.
rp_excerpt *rp_excerpt_retain(rp_excerpt *excerpt);
void rp_excerpt_release(const rp_allocator *allocator, rp_excerpt *excerpt);

/// Whether they differ only in how their lines are indented. Either may be null.
bool rp_excerpts_agree(const rp_excerpt *a, const rp_excerpt *b);

/// Its values, which last as long as `arena`. Null on failure, which is reported.
const rp_json *rp_excerpt_read(const rp_services *services, rp_arena *arena,
                               const rp_excerpt *excerpt);

/// The offset past whatever follows `at` on its line: a comma, and a comment.
size_t rp_json_line_end(const rp_json_document *document, size_t at);

// Steps, and merging what one gesture does.
#include "edit/history.h"

void rp_sweep_apply(rp_sweep sweep, rp_document *document) {
    for (size_t i = 0; i < sweep.count; i++) {
        const rp_delta *delta = rp_sweep_at(sweep, i);
        rp_placing placing = delta->sides[!sweep.goes_back];
        if (delta->kind == RP_DELTA_ACTOR) {
            rp_document_put(document, delta->key, placing);
        } else if (delta->kind == RP_DELTA_ROOT) {
            rp_document_set_root(document, placing.excerpt);
        }
    }
}

static void release(const rp_edit_history *history, const rp_delta *delta) {
    rp_excerpt_release(history->allocator, delta->sides[0].excerpt);
    rp_excerpt_release(history->allocator, delta->sides[1].excerpt);
}

static void free_step(const rp_edit_history *history, rp_step *step) {
    for (size_t i = 0; i < step->deltas.count; i++) {
        release(history, &step->deltas.items[i]);
    }
    RP_ARRAY_FREE(history->allocator, &step->deltas);
}

bool rp_history_reserve(rp_edit_history *history) {
    return RP_ARRAY_RESERVE(history->allocator, &history->steps, history->done + 1) &&
           RP_ARRAY_RESERVE(history->allocator, &history->open.deltas,
                            history->open.deltas.count + 1);
}

void rp_history_add(rp_edit_history *history, rp_delta delta) {
    rp_excerpt_retain(delta.sides[0].excerpt);
    rp_excerpt_retain(delta.sides[1].excerpt);
    history->open.deltas.items[history->open.deltas.count++] = delta;
}

rp_sweep rp_history_since(const rp_edit_history *history, size_t first) {
    size_t count = history->open.deltas.count - first;
    return (rp_sweep){count ? history->open.deltas.items + first : NULL, count, false};
}

static void forget_merging(rp_edit_history *history) {
    rp_map_free(history->allocator, &history->latest);
    history->settled = 0;
}

void rp_history_drop(rp_edit_history *history, size_t first) {
    while (history->open.deltas.count > first) {
        release(history, &history->open.deltas.items[--history->open.deltas.count]);
    }
    if (first == 0) {
        forget_merging(history);
    }
}

static bool are_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// One that leaves the tree and the order alone may as well have happened earlier.
static bool stays_in_place(const rp_delta *delta) {
    const rp_excerpt *before = delta->sides[0].excerpt, *after = delta->sides[1].excerpt;
    return delta->kind <= RP_DELTA_ROOT && before && after &&
           delta->sides[0].follows == delta->sides[1].follows &&
           are_same_text(before->parent_id, after->parent_id) &&
           are_same_text(before->prefab, after->prefab);
}

void rp_history_merge(rp_edit_history *history) {
    rp_delta *deltas = history->open.deltas.items;
    for (size_t i = history->settled; i < history->open.deltas.count; i++) {
        rp_delta delta = deltas[i];
        uintptr_t number = (uintptr_t)rp_map_get(&history->latest, delta.key);
        rp_delta *earlier = number ? &deltas[number - 1] : NULL;
        if (earlier && earlier->kind == delta.kind && stays_in_place(&delta) &&
            earlier->sides[1].excerpt == delta.sides[0].excerpt) {
            rp_excerpt *between = earlier->sides[1].excerpt;
            earlier->sides[1].excerpt = delta.sides[1].excerpt;
            delta.sides[1].excerpt = between;
            release(history, &delta);
        } else {
            deltas[history->settled++] = delta;
            // If memory runs out, the next is only not merged.
            rp_map_put(history->allocator, &history->latest, delta.key,
                       rp_map_number(history->settled));
        }
    }
    history->open.deltas.count = history->settled;
}

static bool comes_to_nothing(const rp_delta *delta) {
    return delta->sides[0].follows == delta->sides[1].follows &&
           rp_excerpts_agree(delta->sides[0].excerpt, delta->sides[1].excerpt);
}

const rp_step *rp_history_commit(rp_edit_history *history) {
    bool matters = false, changes_document = false;
    rp_history_merge(history);
    for (size_t i = 0; i < history->open.deltas.count; i++) {
        const rp_delta *delta = &history->open.deltas.items[i];
        bool counts = !comes_to_nothing(delta);
        matters |= counts;
        changes_document |= counts && delta->kind <= RP_DELTA_ROOT;
    }
    if (!matters) {
        rp_history_drop(history, 0);
        return NULL;
    }
    history->open.version = changes_document ? ++history->versions : rp_history_version(history);
    while (history->steps.count > history->done) {
        free_step(history, &history->steps.items[--history->steps.count]);
    }
    history->steps.items[history->done] = history->open;
    history->steps.count = ++history->done;
    history->open = (rp_step){0};
    forget_merging(history);
    return &history->steps.items[history->done - 1];
}

uint64_t rp_history_version(const rp_edit_history *history) {
    return history->done ? history->steps.items[history->done - 1].version : history->first_version;
}

void rp_history_clear(rp_edit_history *history) {
    for (size_t i = 0; i < history->steps.count; i++) {
        free_step(history, &history->steps.items[i]);
    }
    RP_ARRAY_FREE(history->allocator, &history->steps);
    free_step(history, &history->open);
    forget_merging(history);
    history->done = 0;
    history->first_version = ++history->versions;
}

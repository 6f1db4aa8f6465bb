// What has been done to a document and to a project's files, in steps that can be undone.
#pragma once

#include "edit/document.h"

/// Recovery files store these numbers.
typedef enum rp_delta_kind {
    RP_DELTA_ACTOR,
    RP_DELTA_ROOT,
    RP_DELTA_FILE,
    RP_DELTA_NEW_FILE, ///< Undoing leaves it, since other scenes may have come to need it.
} rp_delta_kind;

typedef struct rp_delta {
    rp_delta_kind kind;
    uint64_t key;
    rp_placing sides[2]; ///< Before and after. It holds their excerpts.
} rp_delta;

/// Deltas in the order in which they are applied.
typedef struct rp_sweep {
    const rp_delta *deltas;
    size_t count;
    bool goes_back;
} rp_sweep;

static inline const rp_delta *rp_sweep_at(rp_sweep sweep, size_t index) {
    return &sweep.deltas[sweep.goes_back ? sweep.count - 1 - index : index];
}

static inline rp_sweep rp_sweep_reverse(rp_sweep sweep) {
    return (rp_sweep){sweep.deltas, sweep.count, !sweep.goes_back};
}

/// Applies those of the actors and the root. It cannot fail.
void rp_sweep_apply(rp_sweep sweep, rp_document *document);

enum {
    RP_STEP_LABEL_SIZE = 64
};

typedef struct rp_step {
    char label[RP_STEP_LABEL_SIZE];
    RP_ARRAY(rp_delta) deltas;
    uint64_t version; ///< Of the document after it.
} rp_step;

/// Start one with its allocator.
typedef struct rp_edit_history {
    const rp_allocator *allocator;
    RP_ARRAY(rp_step) steps;
    size_t done; ///< The rest have been undone.
    uint64_t versions, first_version;
    rp_step open;   ///< What is being done.
    size_t settled; ///< So many of its deltas have been merged.
    rp_map latest;  ///< Among those: 1 more than the index of the last for each key.
} rp_edit_history;

/// Makes room for one more delta in the open step, and for that step. False if memory ran out.
bool rp_history_reserve(rp_edit_history *history);

/// Adds one, in room that was made, and holds its excerpts.
void rp_history_add(rp_edit_history *history, rp_delta delta);

/// The open step's deltas from `first` on.
rp_sweep rp_history_since(const rp_edit_history *history, size_t first);

/// Drops those, which must not have been merged unless they are all.
void rp_history_drop(rp_edit_history *history, size_t first);

/// Merges the new deltas into earlier ones, so that a long drag takes the memory of one edit.
void rp_history_merge(rp_edit_history *history);

/// Makes the open step the latest, unless it comes to nothing. Returns it, or null.
const rp_step *rp_history_commit(rp_edit_history *history);

/// A number for the state of the document, which undoing returns to.
uint64_t rp_history_version(const rp_edit_history *history);

/// Leaves it empty, at a version that it has never had.
void rp_history_clear(rp_edit_history *history);

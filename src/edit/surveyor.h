// The partition's report on the document. It is first made a little at a time, so that no frame
// pays for all, and then follows each edit at the cost of the actors that it touched.
#pragma once

#include "cook/survey.h"
#include "edit/editor.h"

typedef struct rp_cell_tally {
    rp_home home;
    uint32_t actors, at_risk; ///< The latter may pop in.
} rp_cell_tally;

/// Start one zeroed.
typedef struct rp_surveyor {
    uint64_t version;       ///< Rises with every change of the counts.
    uint64_t seen;          ///< The editor's `touches` that it has followed.
    const rp_node *next;    ///< To look at for the first time.
    rp_map items, spanning; ///< What it has found of each item of the scene, by its key.
    rp_map cells;           ///< Tallies, by the hashes of their homes.
    uint32_t pinned;
    rp_arena arena;
    rp_survey report;
    uint64_t reported; ///< The version that the report is of.
} rp_surveyor;

/// Follows the edits, and looks at up to `actors` that it has yet to see. Returns whether none is
/// left. If memory ran out, the next call starts again.
bool rp_surveyor_step(rp_surveyor *surveyor, const rp_editor *editor, size_t actors);

/// Null for a cell with no actors so far.
const rp_cell_tally *rp_surveyor_cell(const rp_surveyor *surveyor, rp_home home);

/// The counts in order, until the next edit. Call it right after a step. If they have changed, it
/// costs a step for each cell and each actor that spans some.
const rp_survey *rp_surveyor_report(rp_surveyor *surveyor, const rp_editor *editor);
void rp_surveyor_free(const rp_allocator *allocator, rp_surveyor *surveyor);

/// Where the cook will put an actor of a partitioned scene.
rp_home rp_editor_home(const rp_editor *editor, const rp_node *node);

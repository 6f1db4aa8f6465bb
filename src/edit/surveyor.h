// The partition's report on the document, made a little at a time so that no frame pays for all.
#pragma once

#include "cook/survey.h"
#include "edit/editor.h"

/// Start one zeroed.
typedef struct rp_surveyor {
    rp_survey
        survey; ///< The latest that was finished. Its actors' ids may be gone: use their uids.
    uint64_t revision;
    rp_survey coming;
    uint64_t coming_revision;
    const rp_node *next;
} rp_surveyor;

/// Looks at up to `actors` more, and starts again if the document has changed. Returns whether the
/// survey is up to date.
bool rp_surveyor_step(rp_surveyor *surveyor, const rp_editor *editor, size_t actors);
void rp_surveyor_free(const rp_allocator *allocator, rp_surveyor *surveyor);

/// Where the cook will put an actor of a partitioned scene.
rp_home rp_editor_home(const rp_editor *editor, const rp_node *node);

// Bringing one source file's cooked form up to date. Tasks may run on several threads at once.
#pragma once

#include "base/buffer.h"
#include "cook/cache.h"
#include "cook/record.h"

typedef struct rp_cook_task {
    const char *source; ///< From the project's folder.
    const char *path;   ///< As in a catalog.
    rp_asset_kind kind;
    rp_record record; ///< As remembered, or empty; and then as it is now.

    uint32_t cells_removed; ///< That its scene had before, and has no longer.
    bool has_cooked;
    bool is_forgotten;  ///< Its failure, to cook or to write, may pass.
    rp_buffer resident; ///< Its block, if that could not be written.
    rp_status status;   ///< RP_OK even for a broken file, unless memory ran out.
} rp_cook_task;

/// Whether the record is up to date, going by sizes and times alone.
bool rp_cook_task_is_done(const rp_cook_cache *cache, const rp_cook_task *task);

/// Goes by contents, and cooks if any has changed.
void rp_cook_task_run(const rp_cook_cache *cache, rp_cook_task *task);

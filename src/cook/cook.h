// The cook: from a project's files to assets and packs. docs/assets.md describes it.
#pragma once

#include "assets/cooker.h"

/// For rp_services, so that opening a project cooks its assets and splits its partitioned scenes.
extern const rp_cooker rp_default_cooker;

/// The counts are of source files.
typedef struct rp_cook_summary {
    uint32_t cooked, unchanged, broken, removed;
    uint32_t cells, cells_removed; ///< Of all partitioned scenes.
    uint32_t packs_written;
    bool is_packed; ///< The folder is up to date with all that is not broken.
} rp_cook_summary;

/// Brings the folder `out` up to date with all that a project needs but its C code: rp_project_open
/// takes it in the project's place. Whatever happens, the folder has the old packs or the new. A
/// broken asset is only a warning; a broken scene fails the call, once the rest has been written.
/// `threads` is 0 for one for each core, and `summary` may be null.
rp_status rp_cook_packs(const rp_services *services, const char *project, const char *out,
                        uint32_t threads, rp_cook_summary *summary);

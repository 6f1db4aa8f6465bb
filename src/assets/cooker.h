// What the host asks of a cook. The cook lies above it, so that a game need not link the importers.
#pragma once

#include "assets/catalog.h"

// In a project's folder.
#define RP_ASSETS_FOLDER "assets"
#define RP_LAYOUT_FILE "configs/layout.json"
#define RP_COOKED_FOLDER ".reprise/cooked"
#define RP_PACKS_FOLDER ".reprise/packs"
#define RP_KEPT_RULES_FOLDER ".reprise/rules"

/// Of the catalogs among the kept rules. The cook never sweeps what they list.
#define RP_KEPT_CATALOG_ENDING ".catalog"

typedef struct rp_cook_request {
    const char *folder; ///< The project's.
    uint32_t threads;   ///< 0 is one for each core.
    /// That of a running game, or null. Its assets stand in for those that have broken since, and
    /// only new problems are reported.
    const rp_catalog *running;
    /// That of the last cook, which the game may not have taken up. Its warnings are not new
    /// either.
    const rp_catalog *previous;
    /// Only `rules_id` is wanted of the result, and nothing is written.
    bool is_for_hash;
} rp_cook_request;

struct rp_cooker {
    /// Cooks what has changed under assets/. A broken file is a warning, and an entry with no id.
    /// The only scenes in the result are those that it has split. Null on failure. Safe on any
    /// thread.
    rp_catalog *(*cook)(const rp_services *services, const rp_cook_request *request);
};

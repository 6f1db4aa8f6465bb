// configs/layout.json: which packs a project has, and which of them owns each path.
#pragma once

#include "assets/catalog.h"
#include "base/report.h"

typedef enum rp_role {
    RP_ROLE_CONTENT, ///< Configs, scripts and prefabs.
    RP_ROLE_SCENES,
    RP_ROLE_ASSETS,
    RP_ROLE_COUNT,
} rp_role;

typedef struct rp_layout_rule {
    const char *pattern;
    rp_role role;
    uint32_t pack;
    rp_place place; ///< Nowhere for a pack with no "include".
    bool has_matched, has_taken;
} rp_layout_rule;

typedef struct rp_layout {
    RP_ARRAY(rp_layout_rule) rules; ///< In first-match order.
    uint32_t last_resorts[RP_ROLE_COUNT];
    rp_arena arena;
} rp_layout;

/// Adds the packs to an empty catalog. A missing file gives the default ones. `path` must last as
/// long as the layout, which needs freeing also after a failure.
rp_status rp_layout_load(const rp_services *services, const char *path, rp_catalog *catalog,
                         rp_layout *layout);

/// The pack for an entry of this path and kind.
uint32_t rp_layout_assign(rp_layout *layout, const char *path, rp_asset_kind kind);

/// Warns of each pattern for assets that has been assigned nothing.
void rp_layout_warn_of_unused(const rp_services *services, const rp_layout *layout);

void rp_layout_free(rp_layout *layout);

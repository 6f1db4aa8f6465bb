// Where a project has its files, and how its assets are found.
#pragma once

#include "assets/cooker.h"

#define RP_GAME_FILE "configs/game.json"
#define RP_ARCHETYPES_FILE "configs/archetypes.json"
#define RP_TAGS_FILE "configs/gameplay_tags.json"
#define RP_PREFABS_FOLDER "prefabs"
#define RP_ROBOTS_FOLDER "robots"

/// In the folder of an exported game, and of nothing else.
#define RP_EXPORT_MANIFEST ".reprise-export"

/// The catalog of a folder of packs, or else what the cooker makes, or with no cooker what `reprise
/// cook` last made. It is null if there is none of these, and on failure.
rp_status rp_project_find_catalog(const rp_services *services, const rp_cook_request *request,
                                  const rp_catalog **catalog);

// The folder of an exported game, as paths from its executable's folder.
#pragma once

#include "host/game_code.h"
#include "host/project_files.h"

#define EXPORT_PACKS "data"
#define EXPORT_LIBRARIES "lib"
#define EXPORT_LICENSES "licenses"
#define EXPORT_GAME_CODE EXPORT_PACKS "/" RP_PACKED_CODE

/// Lists the other files, a line each, so that a later export replaces nothing but those.
#define EXPORT_MANIFEST RP_EXPORT_MANIFEST

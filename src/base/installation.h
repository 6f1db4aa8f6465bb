// Finding the files that come with the engine.
#pragma once

#include "base/arena.h"

/// The path of a file or a folder such as "include/reprise", near the program or the library that
/// holds this code: in a build folder, an installed SDK, the Python package or an export. Null if
/// it is not there.
const char *rp_installed_path(rp_arena *arena, const char *name);

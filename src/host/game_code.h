// A project's C code: compiled on demand, cached, and loaded.
#pragma once

#include "base/buffer.h"
#include "host/sources.h"
#include "reprise/module.h"

#include <limits.h>

/// The library that lies among the packs of an exported game.
#define RP_PACKED_CODE "game.so"

typedef struct rp_game_code {
    const rp_module *module; ///< Null for a project with no C code.
    void *library;
    char path[PATH_MAX]; ///< Of the library. Different code never has the same one.
    rp_sources sources;  ///< That it was built from.
} rp_game_code;

/// Compiles the changed C files under src/ in `folder`, which is absolute, and loads the result.
/// The compiler writes its own messages to standard error. A folder of packs has its code ready.
rp_status rp_game_code_load(const rp_services *services, const char *folder, rp_game_code *code);

/// The same, on any thread, while a game runs the library at the path `running`, which may be
/// empty. The compiler's messages also go to `messages`.
rp_status rp_game_code_rebuild(const rp_services *services, const char *folder, const char *running,
                               rp_buffer *messages, rp_game_code *code);

/// Builds as rp_game_code_load does, and writes the library to `path`, if the project has C code.
rp_status rp_game_code_export(const rp_services *services, const char *folder, const char *path);

/// Loads a library that is already built into `code`, which has none. A failure names `blamed`.
rp_status rp_game_code_open(const rp_services *services, const char *library, const char *blamed,
                            rp_game_code *code);

/// Another hold on code that is loaded. The library stays until each has been unloaded.
rp_status rp_game_code_share(const rp_services *services, const rp_game_code *from,
                             rp_game_code *code);

/// Call after destroying every simulation that uses the module.
void rp_game_code_unload(rp_game_code *code);

// A project's C code: compiled on demand, cached, and loaded.
#pragma once

#include "reprise/module.h"
#include "reprise/services.h"

typedef struct rp_game_code {
    const rp_module *module; ///< Null for a project with no C code.
    void *library;
} rp_game_code;

/// Compiles the changed C files under src/ in `folder`, which is absolute, and loads the result.
/// The compiler writes its own messages to standard error.
rp_status rp_game_code_load(const rp_services *services, const char *folder, rp_game_code *code);

/// Call after destroying every simulation that uses the module.
void rp_game_code_unload(rp_game_code *code);

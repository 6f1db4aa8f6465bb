// Giving a simulation a project's Lua scripts. docs/scripts.md has the rules.
#pragma once

#include "reprise/sim.h"

typedef struct rp_script_limits {
    uint64_t steps;     ///< Of one call of a hook, or of loading one file. 0 is the default.
    uint32_t megabytes; ///< For all of Lua. 0 is the default.
} rp_script_limits;

/// Loads every file in and below `project`/scripts, and adds what they declare. Call it once, after
/// adding C code. It reports the problems of all files before it fails; the simulation is then good
/// only for destroying. A project with no scripts gets no Lua state.
rp_status rp_scripts_install(rp_sim *sim, const char *project, rp_script_limits limits);

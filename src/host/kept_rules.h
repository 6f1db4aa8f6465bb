// Copies of a project's rules, so that a recording can be replayed on the code that made it.
// They live in the project's .reprise folder, and never in a recording, which may come from anyone.
#pragma once

#include "base/report.h"
#include "host/project.h"

/// Keeps `sources` and their assets with the scripts, configs and prefabs in `folder`, if their
/// hash is `hash`. The oldest copies make room. A failure is silent, since only a later replay
/// would miss it.
void rp_rules_keep(const rp_services *services, const char *folder, uint64_t hash,
                   const rp_sources *sources);

/// A project with one version of the rules. It may have no scenes, and its layers are
/// today's.
typedef struct rp_rules {
    rp_project *project;
    rp_services quiet;
    rp_arena arena;
    const char *unpacked; ///< A temporary folder. Null if there is none.
} rp_rules;

/// Opens the version with this hash: `folder` itself, or a copy that was kept there. `folder` may
/// be null. Returns null if there is none or it does not build, and reports nothing.
rp_rules *rp_rules_open(const rp_services *services, const char *folder, uint64_t hash);

/// Call after destroying the project's simulations. Null is ignored.
void rp_rules_close(rp_rules *rules);

// The world in which the cook looks at cells. It has a project's assets, archetypes and prefabs,
// and the components that are drawn. It has none of the game's code, and it never ticks.
#pragma once

#include "assets/store.h"
#include "base/buffer.h"
#include "reprise/checkpoint.h"

/// It must not move while it is open.
typedef struct rp_scratch {
    rp_services services;
    rp_assets *assets;
    rp_sim *sim;
    rp_world *world;
    rp_checkpoint *empty;
    uint32_t shown;
    /// Of what may go well another time. What is wrong with a project is for others to report.
    rp_status failure;
} rp_scratch;

/// Nothing is reported. It needs closing also after a failure.
rp_status rp_scratch_open(rp_scratch *scratch, const rp_services *services, const char *project,
                          const rp_catalog *assets);
void rp_scratch_close(rp_scratch *scratch);

/// Leaves the world with the actors of an image, or with none if that has errors.
rp_status rp_scratch_show(rp_scratch *scratch, rp_bytes image);

/// A hash of the files that such a world takes from a project, besides its assets.
uint64_t rp_scratch_hash_files(const rp_services *services, const char *project);

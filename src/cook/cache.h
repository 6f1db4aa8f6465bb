// The folder of cooked files, which any number of processes may share.
//
// A file is named by its contents and never changes, so writing needs no lock. Only sweeping does:
// every cook and every catalog holds the folder's lock shared, and whoever can get it alone sweeps.
#pragma once

#include "assets/cooker.h"
#include "base/map.h"

typedef struct rp_cook_cache {
    rp_services quiet;
    const char *project, *folder; ///< Both absolute.
    bool is_for_hash;             ///< Nothing is written, nor kept.
    bool is_alone;

    // Set for the scenes, which are cooked last.
    const rp_catalog *assets;
    uint64_t templates_hash; ///< Of the archetypes and the prefabs.
} rp_cook_cache;

/// Makes the folder if it can, waits for any sweep, and gives the lock to the catalog.
void rp_cook_cache_open(rp_cook_cache *cache, rp_catalog *catalog);

/// If no one else is using the folder, removes each cooked file whose id is neither among `live`
/// nor in the kept rules, or none if `live` is null. From then on, others may use the folder.
void rp_cook_cache_sweep(rp_cook_cache *cache, const rp_catalog *catalog, rp_map *live);

/// Waits for a folder's lock, and returns a descriptor to close. -1 where there are no locks.
int rp_folder_lock(const char *path);

/// Removes the files of a folder that are named as packs are, unless their id is among `live`, and
/// those that a process left half written.
void rp_sweep_packs(const rp_services *services, const char *folder, const rp_map *live);

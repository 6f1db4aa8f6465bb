// The inside of the store, shared by the files that make it up.
#pragma once

#include "assets/holds.h"
#include "base/map.h"
#include "sim/engine.h"

#include <pthread.h>

#define RP_ASSETS_EXTENSION "assets"

typedef struct rp_asset_slot {
    const rp_asset_data *data;
    bool has_failed;
} rp_asset_slot;

/// One simulation's side of a store, which it reads with no lock.
typedef struct rp_asset_view {
    rp_assets *assets;
    rp_map found;   ///< By rp_found_key. The view itself stands for nothing.
    rp_map checked; ///< Likewise, by rp_assets_check_kind.
    rp_hold *own, *late, *scene;
    uint32_t
        *layer_counts; ///< For each pack, how many of its layers' holds have it. Needs the lock.
    struct rp_asset_view *next;
} rp_asset_view;

struct rp_hold {
    rp_asset_view *view;
    bool is_of_layer;
    rp_allocator allocator;
    RP_ARRAY(rp_coming_asset) kept; ///< With a reference to each.
    bool has[];                     ///< For each pack.
};

struct rp_assets {
    rp_services services;
    const rp_built_in_asset *built_in;
    uint64_t revision;
    pthread_mutex_t lock; ///< For all that follows.
    const rp_catalog *catalog;
    rp_asset_slot *slots;  ///< For each entry.
    uint32_t *hold_counts; ///< For each pack.
    rp_map added;          ///< By rp_found_key.
    rp_map warned;         ///< By the key of the address.
    rp_asset_view *views;
};

/// Null if the world has no store.
static inline rp_asset_view *rp_asset_view_of(const rp_world *world) {
    return rp_sim_find_extension(world, RP_ASSETS_EXTENSION);
}

static inline uint64_t rp_found_key(uint64_t address_key, rp_asset_kind kind) {
    return address_key + kind ? address_key + kind : 1;
}

/// Reads an entry's asset, which needs no lock. Null if it is broken, with a warning.
const rp_asset_data *rp_assets_read(const rp_assets *assets, const rp_services *services,
                                    const rp_catalog *catalog, const rp_catalog_entry *entry);

// These need the lock.

/// Adds a pack and its dependencies.
void rp_hold_add(rp_hold *hold, uint32_t pack);

/// Has a view hold a pack, if it does not yet.
void rp_asset_view_need(rp_asset_view *view, uint32_t pack);

/// An entry's asset. Null if it is broken, with a warning through `services` the first time.
const rp_asset_data *rp_assets_load(rp_assets *assets, const rp_services *services,
                                    const rp_catalog_entry *entry);

/// Says why an address stands for nothing of this kind.
void rp_assets_explain(const rp_assets *assets, const char *address, rp_asset_kind kind,
                       rp_asset_problem *problem);

// The asset store: what the addresses of a project stand for.
#pragma once

#include "assets/catalog.h"
#include "reprise/sim.h"

typedef struct rp_assets rp_assets;

/// An empty store. Null on failure.
rp_assets *rp_assets_create(const rp_services *services);

/// Assets that others retain outlive it. Null is ignored.
void rp_assets_destroy(rp_assets *assets);

/// Puts an asset that is in no pack at an address, in place of any of its kind there. It is copied.
rp_status rp_assets_add(rp_assets *assets, const char *address, const rp_asset_data *asset);

/// Gives the store its packs, of which it keeps what is loaded and unchanged. Once it is attached,
/// the packs must be the same ones as before, and none of its simulations may be in a tick.
rp_status rp_assets_mount(rp_assets *assets, const rp_catalog *catalog);

typedef struct rp_built_in_asset {
    const char *address;
    rp_asset_kind kind;
} rp_built_in_asset;

/// Names the assets that need no data, for which finding gives null with no warning. The list ends
/// with a null address, and must outlive the store.
void rp_assets_declare_built_in(rp_assets *assets, const rp_built_in_asset *built_in);

/// Has a simulation use the store, which must outlive it, and hold its boot packs. The simulations
/// of one store may run on different threads.
rp_status rp_assets_attach(rp_assets *assets, rp_sim *sim);

/// What a field's address stands for in the world's store, loaded now if need be, so that no result
/// depends on timing. Null for the empty address. Null too, with one warning, if it is missing or
/// broken, or if there is no store. Retain it to keep it beyond the tick or the frame. Only for the
/// thread that runs the world.
const rp_asset_data *rp_assets_find(const rp_world *world, rp_asset asset, rp_asset_kind kind);

/// The same for an address as text.
const rp_asset_data *rp_assets_find_address(const rp_world *world, const char *address,
                                            rp_asset_kind kind);

/// Changes whenever an address may have come to stand for something else.
uint64_t rp_assets_revision(const rp_world *world);

/// Start one zeroed. The counts are of assets.
typedef struct rp_preload {
    uint32_t done, total;
    size_t next;
} rp_preload;

/// Loads one more asset of the packs that are held. False when none is left. To cancel, stop.
bool rp_assets_preload_step(const rp_world *world, rp_preload *preload);

/// Lists what is in memory, with `*cursor` starting at 0. Null after the last.
const rp_asset_data *rp_assets_next_loaded(const rp_world *world, size_t *cursor);

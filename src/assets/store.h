// The asset store: what the addresses of a project stand for.
#pragma once

#include "assets/data.h"
#include "reprise/sim.h"

typedef struct rp_assets rp_assets;

/// An empty store. Null on failure.
rp_assets *rp_assets_create(const rp_services *services);

/// Assets that others retain outlive it. Null is ignored.
void rp_assets_destroy(rp_assets *assets);

/// Puts an asset that is in no pack at an address, in place of any of its kind there. It is copied.
rp_status rp_assets_add(rp_assets *assets, const char *address, const rp_asset_data *asset);

/// Has a simulation use the store, which must outlive it.
rp_status rp_assets_attach(rp_assets *assets, rp_sim *sim);

/// What a field's address stands for in the world's store, loaded now if need be, so that no result
/// depends on timing. Null for the empty address. Null too, with one warning, if it is missing or
/// broken, or if there is no store. Retain it to keep it beyond the tick or the frame. Only for the
/// thread that runs the world.
const rp_asset_data *rp_assets_find(const rp_world *world, rp_asset asset, rp_asset_kind kind);

/// The same for an address as text.
const rp_asset_data *rp_assets_find_address(const rp_world *world, const char *address,
                                            rp_asset_kind kind);

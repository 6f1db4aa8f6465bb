// Holding packs. A pack's assets load as they are needed, and stay until its last hold is released.
// A simulation holds the boot packs, and any other as soon as it finds an asset of it.
#pragma once

#include "assets/store.h"

/// A set of packs that one simulation holds, with all that they depend on.
typedef struct rp_hold rp_hold;

/// An empty one, in a world that has a store. Null on failure.
rp_hold *rp_hold_create(const rp_world *world);

/// Call between ticks, and before the simulation is destroyed. Null is ignored.
void rp_hold_release(rp_hold *hold);

/// Hands a hold to its simulation, which releases that of its earlier scene, and what it has held
/// since only for having found it.
void rp_hold_keep_for_scene(rp_hold *hold);

/// Releases that hold, when a layer has replaced the scene. With none, it does nothing.
void rp_assets_leave_scene(const rp_world *world);

/// Has a world hold and share what another has in memory, as far as its own store has the same.
void rp_assets_carry(const rp_world *from, const rp_world *to);

/// How many holds a pack has, in all the simulations of the store.
uint32_t rp_assets_hold_count(rp_assets *assets, const char *pack);

// A layer's hold is filled and freed on other threads, so that the game never waits for either.

/// An empty one. Null on failure.
rp_hold *rp_hold_create_for_layer(const rp_world *world);

/// Adds the packs that an address needs, and loads its assets and their textures. Any thread may do
/// this. It reports nothing: whoever finds a missing or broken asset is warned of it.
void rp_hold_fetch(rp_hold *hold, const char *address);

/// What it has fetched.
const rp_coming_asset *rp_hold_fetched(const rp_hold *hold, size_t *count);

/// In place of rp_hold_release. The first gives up the packs, on the simulation's thread, and frees
/// no asset. The second does that, on any thread. Both ignore null.
void rp_hold_let_go(rp_hold *hold);
void rp_hold_free(rp_hold *hold);

/// What is wrong with an address.
typedef struct rp_asset_problem {
    rp_code code; ///< RP_CODE_BAD_ADDRESS or RP_CODE_MISSING_ASSET.
    char message[512];
} rp_asset_problem;

/// Adds the packs that an address needs to a hold, or with a null one to the simulation's own.
/// Otherwise it gives false and a problem for the caller to report, which finding will not repeat.
bool rp_assets_refer(const rp_world *world, rp_hold *hold, const char *address,
                     rp_asset_problem *problem);

/// The same, but for one kind, and holding nothing.
bool rp_assets_check(const rp_world *world, const char *address, rp_asset_kind kind,
                     rp_asset_problem *problem);

/// The same, but false only for an address that has assets of other kinds, and only once. It is
/// quick enough to ask of every actor.
bool rp_assets_check_kind(const rp_world *world, rp_asset asset, rp_asset_kind kind,
                          rp_asset_problem *problem);

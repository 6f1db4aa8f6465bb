// Loading scenes while the game runs. A loaded scene is a layer, named by its key: its path from
// scenes/, without the ending. Files are read on other threads, but a layer arrives a fixed number
// of ticks after its request, so no result depends on a disk. docs/layers.md has the rules.
#pragma once

#include "reprise/actor.h"
#include "reprise/game.h"
#include "reprise/sim.h"

// clang-format off
/// The resource that says how fast layers come and go. Each pass over an actor uses 1 of a budget.
#define rp_layer_settings_FIELDS(F) \
    F(u32, delay, 6, .unit = "ticks", .range = {1, 3600}, \
      .doc = "From the start of a read until its actors are spawned") \
    F(u32, budget, 128, .range = {1, 1e9}, .doc = "The work of one tick, while the game is played") \
    F(u32, loading_budget, 16384, .range = {1, 1e9}, \
      .doc = "The same while the world is replaced, or a partition warms up")
RP_COMPONENT_DECLARE(rp_layer_settings);
// clang-format on

/// A marker for a root actor, or an entity, that stays when a scene replaces the world.
typedef struct rp_survivor rp_survivor;
RP_API const rp_type rp_survivor_type;

typedef enum rp_layer_mode {
    RP_LAYER_REPLACE,  ///< It becomes the whole world, with its environment and its partition.
    RP_LAYER_ADDITIVE, ///< It joins what is there.
} rp_layer_mode;

typedef struct rp_layer_desc {
    rp_layer_mode mode;
    bool is_gated;    ///< Until rp_layer_present, it stays out of play and replaces nothing.
    int32_t priority; ///< Lower goes first, and equal ones in order of request.
} rp_layer_desc;

typedef enum rp_layer_state {
    RP_LAYER_ABSENT,
    RP_LAYER_QUEUED,
    RP_LAYER_LOADING,
    RP_LAYER_WAITING, ///< At its gate.
    RP_LAYER_LOADED,
    RP_LAYER_UNLOADING,
    RP_LAYER_FAILED, ///< Until it is requested again, cancelled or unloaded.
} rp_layer_state;

typedef struct rp_layer_info {
    rp_layer_state state;
    rp_layer_stage stage;
    float progress; ///< From 0 to 1.
    uint32_t actors;
} rp_layer_info;

/// Queues a load. Asking again for a key that is on its way only changes its priority. A null
/// `desc` replaces the world.
RP_API rp_status rp_layer_load(rp_world *world, const char *key, const rp_layer_desc *desc);

/// Withdraws a load that has not been presented, nor begun to replace the world. Returns whether
/// there was one.
RP_API bool rp_layer_cancel(rp_world *world, const char *key);

/// Despawns an additive layer's actors, over some ticks, or cancels a load. Returns whether there
/// was either to do.
RP_API bool rp_layer_unload(rp_world *world, const char *key);

/// Opens a layer's gate, also before it has come to it. Returns whether it was known.
RP_API bool rp_layer_present(rp_world *world, const char *key);

RP_API rp_layer_info rp_layer_status(const rp_world *world, const char *key);

/// The key of the additive layer or the cell that an actor's root belongs to, or "". Valid until
/// the end of the tick.
RP_API const char *rp_layer_of(const rp_world *world, rp_entity actor);

/// Has a root actor go when a loaded, additive layer goes. With a null `key`, it goes with none.
RP_API rp_status rp_layer_adopt(rp_world *world, rp_entity actor, const char *key);

/// Gives a simulation layers, the streaming of partitions, streamers and overlay stores. Call it
/// once, before loading a scene or a save. Unless a host supplies them, a key is read as the file
/// KEY.json.
RP_API rp_status rp_layers_install(rp_sim *sim);

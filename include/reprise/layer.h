// Loading scenes while the game runs. A loaded scene is a layer, named by its key: its path from
// scenes/, without the ending. Files are read on other threads, but a layer arrives a fixed number
// of ticks after its request, so no result depends on a disk. docs/layers.md has the rules.
#pragma once

#include "reprise/actor.h"

typedef enum rp_layer_mode {
    RP_LAYER_REPLACE,  ///< It becomes the whole world, with its environment and its partition.
    RP_LAYER_ADDITIVE, ///< It joins what is there.
} rp_layer_mode;

typedef struct rp_layer_desc {
    rp_layer_mode mode;
    bool is_gated;    ///< Its actors stay out of play until rp_layer_present.
    int32_t priority; ///< Lower goes first, and equal ones in order of request.
} rp_layer_desc;

/// How ready a layer is. Each stage includes those before it.
typedef enum rp_layer_stage {
    RP_LAYER_NONE,
    RP_LAYER_ENTITIES, ///< Its actors exist.
    RP_LAYER_ASSETS,   ///< Their assets are in memory, and their runtime geometry is built.
    RP_LAYER_GPU,      ///< It can be drawn with no wait.
    RP_LAYER_ALL,      ///< All its actors are in play.
} rp_layer_stage;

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

/// Withdraws a load that has not been presented. Returns whether there was one.
RP_API bool rp_layer_cancel(rp_world *world, const char *key);

/// Despawns a layer's actors, over some ticks, or cancels its load. Returns whether it was known.
RP_API bool rp_layer_unload(rp_world *world, const char *key);

/// Opens a layer's gate, also before it has come to it. Returns whether it was known.
RP_API bool rp_layer_present(rp_world *world, const char *key);

RP_API rp_layer_info rp_layer_status(const rp_world *world, const char *key);

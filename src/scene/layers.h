// What the engine's other parts may do with layers, beyond the public API.
#pragma once

#include "reprise/layer.h"
#include "reprise/sim.h"
#include "scene/image.h"

rp_status rp_layers_install(rp_sim *sim);

// Where images come from. Nothing here is simulation state, and none of it may change a result.

typedef struct rp_layer_supply {
    /// A hint, at each tick and after a restore: these keys are reading, loaded or unloading, and
    /// no others. The most urgent come first.
    void (*want)(struct rp_layer_supply *supply, const char *const *keys, size_t count);
    /// Waits for the image and its assets. It lasts until `want` leaves its key out. Null, with the
    /// reason reported, if it cannot be had.
    rp_bound_image *(*take)(struct rp_layer_supply *supply, const char *key, uint64_t *image_id);
} rp_layer_supply;

/// With none, a key is read at once as the file KEY.json. The supply outlives the simulation.
void rp_layers_set_supply(rp_sim *sim, rp_layer_supply *supply);

typedef struct rp_layer_need {
    const char *key;
    /// RP_LAYER_ENTITIES if it will take the image, or RP_LAYER_GPU if it will reach that stage.
    rp_layer_stage stage;
} rp_layer_need;

/// What the next tick may need from outside, with `*cursor` starting at 0. False after the last.
bool rp_layers_next_need(const rp_world *world, size_t *cursor, rp_layer_need *need);

/// For the journal, between ticks. The first makes a layer stand still for the next tick. The
/// second has it fail in the next tick, without its image being taken.
void rp_layers_postpone(rp_world *world, const char *key);
void rp_layers_fail(rp_world *world, const char *key);

// Cells.

/// As an additive load, of a cell. The game's layer hooks hear of it too.
rp_status rp_layers_load_cell(rp_world *world, const char *key, int32_t priority);

/// One tick's share of a piece of work on a layer.
typedef struct rp_layer_work {
    rp_world *world;
    const char *key;
    rp_bound_image *image; ///< Null for a cell that its scene has no actors in.
    uint32_t cursor;       ///< Starts at 0, and is kept in the world from one tick to the next.
    uint32_t budget;       ///< In actors. Subtract what is used.
    bool is_done;
} rp_layer_work;

/// Keeps the changes to a cell's actors.
typedef struct rp_layer_keeper {
    /// When the cell's actors are all there and linked, and before any is in play.
    rp_status (*restore)(rp_layer_work *work);
    /// Takes the place of despawning, for a cell of which any actor has been in play.
    rp_status (*put_away)(rp_layer_work *work);
    rp_foreign_listener references;
} rp_layer_keeper;

void rp_layers_set_keeper(rp_sim *sim, const rp_layer_keeper *keeper);

/// Has a layer stay below RP_LAYER_ASSETS while `is_busy` says so of its key. The answer must
/// follow from the world's state.
rp_status rp_layers_add_wait(rp_sim *sim, bool (*is_busy)(rp_world *world, const char *key));

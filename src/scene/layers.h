// What the engine's other parts may do with layers, beyond the public API.
#pragma once

#include "reprise/layer.h"
#include "scene/image.h"

/// Where images come from. Nothing here is simulation state, and none of it may change a result.
typedef struct rp_layer_supply {
    /// A hint, at each tick and after a restore: these keys are being read or are loaded, and no
    /// others.
    void (*want)(struct rp_layer_supply *supply, const char *const *keys, size_t count);
    /// Waits for the image and its assets. It lasts until `want` leaves its key out. Null, with the
    /// reason reported, if it cannot be had.
    rp_bound_image *(*take)(struct rp_layer_supply *supply, const char *key);
} rp_layer_supply;

/// The supply must last as long as the simulation ticks.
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

/// The key of the latest scene that has replaced the world, or "".
const char *rp_layers_replaced_by(const rp_world *world);

/// Whether the world is being replaced or a partition is warming up, so that nobody is playing.
bool rp_layers_are_loading(const rp_world *world);

/// Has a layer stay below RP_LAYER_ASSETS while `is_busy` says so. `layer` is for rp_layer_owns.
/// The answer must follow from the world's state.
void rp_layers_set_wait(rp_sim *sim, bool (*is_busy)(rp_world *world, uint64_t layer));
bool rp_layer_owns(const rp_world *world, uint64_t layer, rp_entity actor);

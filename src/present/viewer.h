// Choosing among cameras, or among sound listeners.
#pragma once

#include "reprise/actor.h"

/// For no screen at all: viewpoints make no difference.
#define RP_ANY_PLAYER UINT32_MAX

/// The best so far. Zeroed, it is none.
typedef struct rp_choice_of_view {
    rp_entity entity;
    int32_t ownership, priority;
    uint64_t uid;
} rp_choice_of_view;

/// Takes the actor, and says so, if it is better for this player than what `best` has.
bool rp_view_offer(rp_choice_of_view *best, const rp_world *world, rp_entity actor,
                   int32_t priority, uint32_t player);

/// Null if there is no camera.
rp_entity rp_camera_of_player(rp_world *world, uint32_t player);

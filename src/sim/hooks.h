// Calling behaviours' hooks.
#pragma once

#include "sim/state.h"

/// Part of the key of a hook's random stream, so these numbers never change.
typedef enum rp_hook {
    RP_HOOK_AWAKE,
    RP_HOOK_START,
    RP_HOOK_UPDATE,
    RP_HOOK_LATE_UPDATE,
    RP_HOOK_ON_COLLISION,
    RP_HOOK_ON_DESTROY,
    RP_HOOK_SWARM,
    RP_HOOK_TOOL,
    RP_HOOK_ON_COLLISION_EXIT,
} rp_hook;

/// A hook's context, and behind it what only the engine sees.
typedef struct rp_call {
    rp_context cx;
    const rp_sim *sim;
    uint64_t key; ///< Of its random streams: the hash of the name of the code that is called.
    rp_hook hook;
    rp_entity other; ///< Tells apart the calls that one entity gets in a tick.
    bool has_random;
    rp_random random;
} rp_call;

static inline rp_call rp_call_begin(const rp_sim *sim, uint64_t key, rp_hook hook) {
    return (rp_call){
        .cx = {.world = sim->world,
               .dt = sim->dt,
               .unscaled_dt = sim->dt,
               .tick = sim->clock.tick,
               .input = sim->input},
        .sim = sim,
        .key = key,
        .hook = hook,
    };
}

/// The context for calling the hook on one entity.
static inline rp_context *rp_call_on(rp_call *call, rp_entity entity) {
    call->cx.entity = entity;
    call->has_random = false;
    return &call->cx;
}

// behaviours.c

/// Calls update for the group's behaviours, and in post_update late_update for all.
rp_status rp_sim_run_behaviours(rp_sim *sim, rp_group group);
rp_status rp_sim_run_collisions(rp_sim *sim);

// lifetimes.c

/// Calls awake and start for what has come since the last tick.
rp_status rp_sim_welcome(rp_sim *sim);

/// Calls on_destroy for what has gone, and frees it.
rp_status rp_sim_purge(rp_sim *sim);

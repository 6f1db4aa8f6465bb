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
    RP_HOOK_ON_ENABLE,
    RP_HOOK_ON_DISABLE,
    RP_HOOK_FIXED_UPDATE,
    RP_HOOK_ON_ANIMATION_EVENT,
    RP_HOOK_ON_MESSAGE,
    RP_HOOK_ON_CHANGED,
} rp_hook;

/// As users spell it, such as "on_collision".
const char *rp_hook_name(rp_hook hook);

/// Times a behaviour's hook, to the end of the block, if the profiler is at its detailed level.
#define RP_HOOK_ZONE(sim, behaviour, which) \
    RP_ZONE_DETAILED((sim)->services.profiler, (behaviour)->rank.name, rp_hook_name(which))

/// A hook's context, and behind it what only the engine sees.
typedef struct rp_call {
    rp_context cx;
    const rp_sim *sim;
    uint64_t key; ///< Of its random streams: the hash of the name of the code that is called.
    rp_hook hook;
    rp_entity other;   ///< Tells apart the calls that one entity gets in a tick.
    uint64_t occasion; ///< Likewise: the number of a clock's step, or of a delivery.
    bool has_random;
    rp_entity random_owner; ///< The entity whose stream `random` is, if `has_random`.
    rp_random random;
} rp_call;

static inline rp_call rp_call_begin(const rp_sim *sim, uint64_t key, rp_hook hook) {
    return (rp_call){
        .cx = {.world = sim->world,
               .dt = sim->dt,
               .unscaled_dt = sim->unscaled_dt,
               .time = sim->time,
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
    return &call->cx;
}

typedef void rp_plain_hook(rp_context *cx, void *self);

/// Calls a hook, which may be null, on one entity.
static inline void rp_call_hook(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                                rp_plain_hook *hook, rp_entity entity, void *self) {
    if (hook) {
        RP_HOOK_ZONE(sim, behaviour, which);
        rp_call call = rp_call_begin(sim, behaviour->key, which);
        hook(rp_call_on(&call, entity), self);
    }
}

#define RP_EACH_BEHAVIOUR(behaviour, sim) \
    for (const rp_sim_behaviour *behaviour = (sim)->behaviours.items; \
         behaviour && behaviour < (sim)->behaviours.items + (sim)->behaviours.count; behaviour++)

enum {
    /// Hooks may spawn, despawn and send, which calls for more hooks. What is left after this many
    /// rounds waits for the next tick, so that a tick always ends.
    RP_MOST_ROUNDS = 8
};

// behaviours.c

/// Whether the entity's value has started, and has been enabled since it was last disabled.
bool rp_behaviour_is_running(const rp_world *world, const rp_sim_behaviour *behaviour,
                             rp_entity entity);

/// The entity's value to call a hook on, if it is in play and running. Else null.
void *rp_behaviour_self(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity);

/// Calls a hook for every entity that is in play and running.
void rp_behaviour_run(const rp_sim_behaviour *behaviour, rp_call call, rp_plain_hook *hook);

/// Calls update for the group's behaviours, and in post_update late_update for all.
rp_status rp_sim_run_behaviours(rp_sim *sim, rp_group group);

// collisions.c

rp_status rp_sim_run_collisions(rp_sim *sim);

// pacing.c

rp_status rp_pacing_prepare(rp_world *world, rp_sim_behaviour *behaviour);

/// Starts counting the time that an entity's next update will cover.
void rp_pacing_begin(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_entity entity);

/// Calls update or late_update for the entities whose turn it is.
void rp_pacing_run(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                   rp_plain_hook *hook);

// clocks.c

/// Calls fixed_update for every step that falls in this tick.
rp_status rp_sim_run_clocks(rp_sim *sim);

// watching.c

rp_status rp_watching_install(rp_sim *sim);

/// Calls on_changed.
rp_status rp_sim_run_watchers(rp_sim *sim);

// arrivals.c

/// Calls awake, on_enable and start for what has come, or come back, since the last tick.
rp_status rp_sim_welcome(rp_sim *sim);

/// Moves the switched actors that are in play, or else the others, into `sim->switched`.
rp_status rp_sim_take_switched(rp_sim *sim, bool in_play);

// departures.c

/// Calls on_disable and on_destroy for what has gone, and frees it.
rp_status rp_sim_purge(rp_sim *sim);

// game.c

/// For a hook of the game object.
rp_call rp_game_call(const rp_sim *sim, rp_hook which);

/// Calls the game object's start or tick, which may be null.
rp_status rp_game_run(const rp_sim *sim, rp_hook which, void (*hook)(rp_context *cx));

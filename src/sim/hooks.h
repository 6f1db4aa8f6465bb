// Calling behaviours' hooks.
#pragma once

#include "sim/call.h"
#include "sim/state.h"

/// Times a behaviour's hook, to the end of the block, if the profiler is at its detailed level.
#define RP_HOOK_ZONE(sim, behaviour, which) \
    RP_ZONE_DETAILED((sim)->services.profiler, (behaviour)->rank.name, rp_hook_name(which))

static inline rp_call rp_call_begin(const rp_sim *sim, const rp_unit *unit, rp_hook hook) {
    return (rp_call){
        .cx = {.world = sim->world,
               .dt = sim->dt,
               .unscaled_dt = sim->unscaled_dt,
               .time = sim->time,
               .tick = sim->clock.tick,
               .input = sim->input},
        .sim = sim,
        .unit = unit,
        .key = unit->key,
        .hook = hook,
    };
}

/// The context for calling the hook on one entity.
static inline rp_context *rp_call_on(rp_call *call, rp_entity entity) {
    call->cx.entity = entity;
    return &call->cx;
}

typedef void rp_plain_hook(rp_context *cx, void *self);

#define RP_EACH_BEHAVIOUR(behaviour, sim) \
    for (const rp_sim_behaviour *behaviour = (sim)->behaviours.items; \
         behaviour && behaviour < (sim)->behaviours.items + (sim)->behaviours.count; behaviour++)

// candidates.c

/// In running order: all that the entity has, and some that it may not have.
rp_behaviour_list rp_candidates_of(const rp_sim *sim, rp_entity entity);

#define RP_EACH_CANDIDATE(behaviour, sim, entity) \
    for (const rp_sim_behaviour *const *next_ = rp_candidates_of(sim, entity), *behaviour; \
         (behaviour = *next_); next_++)

/// Call the first before the behaviours may change, and the second after.
rp_status rp_candidates_reserve(rp_sim *sim);
void rp_candidates_forget(rp_sim *sim);
void rp_candidates_free(rp_sim *sim);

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

/// Calls a hook, which may be null, on one entity.
void rp_call_hook(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                  rp_plain_hook *hook, rp_entity entity, void *self);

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

/// Steps the simulation modules of one phase.
rp_status rp_sim_run_phase(rp_sim *sim, rp_phase phase);

// game.c

/// For a hook of the game object.
rp_call rp_game_call(const rp_sim *sim, rp_hook which);

/// Calls the game object's start, tick or on_reload, which may be null.
rp_status rp_game_run(const rp_sim *sim, rp_hook which, void (*hook)(rp_context *cx));

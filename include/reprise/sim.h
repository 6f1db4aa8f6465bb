// The simulation: a world, the code that runs on it, and the fixed tick. A game's own code never
// needs this header; a program that embeds the engine does.
#pragma once

#include "reprise/behaviour.h"
#include "reprise/jobs.h"
#include "reprise/module.h"

// clang-format off
/// The resource that holds simulation time.
#define rp_clock_FIELDS(F) \
    F(u64, tick, 0, .doc = "Ticks finished") \
    F(u64, seed, 0, .doc = "Of every random stream") \
    F(u32, rate, 60, .unit = "Hz", .range = {1, 1000})
// clang-format on
RP_COMPONENT_DECLARE(rp_clock);

typedef struct rp_sim rp_sim;

typedef struct rp_sim_desc {
    const rp_services *services; ///< Null means the defaults.
    rp_jobs *jobs;               ///< Must outlive the simulation. Null means no other threads.
    uint64_t seed;
    uint32_t rate; ///< Ticks a second: 60 by default.
} rp_sim_desc;

/// A simulation with an empty world. Null on failure.
RP_API rp_sim *rp_sim_create(const rp_sim_desc *desc);

/// Frees it and its world. No hook runs. Null is ignored.
RP_API void rp_sim_destroy(rp_sim *sim);

RP_API rp_world *rp_sim_world(rp_sim *sim);

/// Adds everything that a module declares. Add code before the entities that it acts on. Fails
/// for a module that was compiled for another ABI version.
RP_API rp_status rp_sim_add_module(rp_sim *sim, const rp_module *module);

/// Add one piece of code, as a module of its own would.
RP_API rp_status rp_sim_add_system(rp_sim *sim, const rp_system *system);
RP_API rp_status rp_sim_add_behaviour(rp_sim *sim, const rp_behaviour *behaviour);

/// Gives an action a value from the next tick on. Several calls between two ticks all count
/// towards its pressed and released edges.
RP_API rp_status rp_sim_set_action(rp_sim *sim, const char *action, float value);

/// Runs one tick. If memory runs out the tick is left unfinished: restore a checkpoint to go on.
RP_API rp_status rp_sim_tick(rp_sim *sim);

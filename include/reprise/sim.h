// The simulation: a world, the code that runs on it, and the fixed tick. A game's own code never
// needs this header; a program that embeds the engine does.
#pragma once

#include "reprise/game.h"
#include "reprise/jobs.h"
#include "reprise/module.h"
#include "reprise/time.h"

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
RP_API rp_status rp_sim_add_clock(rp_sim *sim, const rp_extra_clock *clock);
RP_API rp_status rp_sim_add_game(rp_sim *sim, const rp_game *game);

/// These call the game object's hooks that lie outside ticks, if it has them. Launch once all code
/// is added, and before the world is filled from a scene, a save or a recording. Attach once it is
/// filled. Terminate when the run is over: that detaches first, if need be. Each does nothing the
/// second time.
RP_API rp_status rp_sim_launch(rp_sim *sim);
RP_API void rp_sim_attach(rp_sim *sim);
RP_API void rp_sim_detach(rp_sim *sim);
RP_API void rp_sim_terminate(rp_sim *sim);

/// From now on, no behaviour, system, swarm hook or game object runs. Physics, robots, animation
/// and tools still do. It is world state, so saves and recordings keep it. Call it before
/// rp_sim_launch for a start that has run none of the game's code.
RP_API rp_status rp_sim_run_physics_only(rp_sim *sim);

/// Sends a message from outside the world, with no sender. It arrives in the next tick.
RP_API rp_status rp_sim_send(rp_sim *sim, rp_entity target, rp_component_value message);

/// Has the whole process trap crashes in game code, which then disable that code and not the
/// program. It takes over the signals of crashes, SIGURG and SIGXCPU, and passes on those that are
/// not the game's. See docs/faults.md.
RP_API void rp_sim_trap_crashes(void);

/// Gives an action a value from the next tick on. Several calls between two ticks all count
/// towards its pressed and released edges.
RP_API rp_status rp_sim_set_action(rp_sim *sim, const char *action, float value);

/// Runs one tick. If memory runs out the tick is left unfinished: restore a checkpoint to go on.
RP_API rp_status rp_sim_tick(rp_sim *sim);

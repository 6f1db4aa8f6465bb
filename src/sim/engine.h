// What the engine's other layers may do to a simulation, beyond the public API.
#pragma once

#include "reprise/sim.h"

/// Who is playing is input too: how many there are, and for each whether they have left.
#define RP_PLAYERS_ACTION "@players"
#define RP_AWAY_ACTION "@away"

#define RP_NANOSECONDS 1000000000u ///< In a second.

rp_jobs *rp_sim_jobs(const rp_sim *sim);

/// The places in a tick where a simulation module does its work.
typedef enum rp_phase {
    /// After pre_physics, with world transforms up to date. They are updated again afterwards.
    RP_PHASE_PHYSICS,
    /// After post_physics.
    RP_PHASE_SWARMS,
    /// After update. The animation events sent so far are delivered next.
    RP_PHASE_ANIMATION,
    /// At the very start of a tick, before any hook.
    RP_PHASE_BOUNDARY,
    /// After on_destroy, while the despawned are still stored. It must not spawn or despawn.
    RP_PHASE_PURGE,
    /// After awake, on_enable and start.
    RP_PHASE_STARTED,
    /// Just before RP_PHASE_PHYSICS. It must move no actor.
    RP_PHASE_GEOMETRY,
} rp_phase;

/// A simulation module, such as physics.
typedef struct rp_sim_extension {
    const char *name;
    rp_phase phase;
    /// Structural changes take effect at once here, as they do between ticks. May be null.
    rp_status (*step)(void *user, float dt);
    /// For a module with steps of its own on the clocks' timeline. Called before each step of a
    /// clock and after the last, with the nanoseconds of simulation time since the call before and
    /// as they are now. May be null.
    rp_status (*advance)(void *user, uint64_t from, uint64_t to);
    /// Takes each of a module's declarations of the kind `declares`. May be null.
    rp_status (*declare)(void *user, const void *declaration, const char *module);
    rp_entry_kind declares;
    /// Called when the code is new, before any on_reload. May be null.
    void (*reloaded)(void *user);
    /// Called when the simulation is destroyed, while its world still exists. May be null.
    void (*destroy)(void *user);
    void *user;
    /// Whether `step` builds part of what a scene looks like, and moves nothing on in time.
    bool is_previewed;
} rp_sim_extension;

/// If this fails, it calls `destroy` at once.
rp_status rp_sim_extend(rp_sim *sim, rp_sim_extension extension);

/// The `user` of the extension with this name, in the simulation that runs `world`. Or null.
void *rp_sim_find_extension(const rp_world *world, const char *name);

/// For a world that is edited and never ticked: takes the steps that are previewed.
rp_status rp_sim_preview(rp_sim *sim);

/// Queue on_collision or on_collision_exit for `entity`, to be called after the physics phase in
/// the order queued.
rp_status rp_sim_queue_collision(rp_sim *sim, rp_entity entity, const rp_collision *collision);
rp_status rp_sim_queue_collision_exit(rp_sim *sim, rp_entity entity, const rp_collision *collision);

/// Puts systems and clocks in order, and checks what they name. A tick does this if need be.
rp_status rp_sim_schedule(rp_sim *sim);

/// Sends the diagnostics of the simulation and of its world elsewhere.
void rp_sim_set_reporter(rp_sim *sim, rp_reporter reporter);

/// Says how to find the actor that distances are measured from by default, or null.
void rp_sim_set_viewer(rp_sim *sim, rp_entity (*find)(rp_world *world));

/// That actor. Null if there is none.
rp_entity rp_sim_viewer(const rp_sim *sim);

/// For RP_PHASE_BOUNDARY: runs the rest of this tick as if the time scale were 0.
void rp_sim_stop_time(rp_sim *sim);

/// Calls every frame hook with `frame`, whose world and entity this fills in.
void rp_sim_run_frame_hooks(rp_sim *sim, rp_frame_context frame);

/// From now on, asking for an action that is not among these gets a warning, once for each name.
/// The names must outlive the simulation.
void rp_sim_declare_actions(rp_sim *sim, const char *const *names, size_t count);

/// The value that an action has in the world now.
float rp_sim_action_value(const rp_sim *sim, const char *action);

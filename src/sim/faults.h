// Game code that fails: how it is run under guard, disabled, and reported.
#pragma once

#include "reprise/sim.h"

/// Saves store these numbers.
typedef enum rp_unit_kind {
    RP_UNIT_BEHAVIOUR,
    RP_UNIT_SYSTEM,
    RP_UNIT_SWARM,
    RP_UNIT_TOOL,
    RP_UNIT_GAME,
    RP_UNIT_BUILDER,
    RP_UNIT_KIND_COUNT,
} rp_unit_kind;

/// "behaviour", "system" and so on.
const char *rp_unit_kind_name(rp_unit_kind kind);

typedef struct rp_call rp_call;
typedef void rp_call_body(rp_call *call, void *data);

/// What went wrong, and where in the game's source.
typedef struct rp_fault_cause {
    char file[512]; ///< Empty if it is not known.
    uint32_t line;
    char message[1024];
    /// The machine decided how far the code got, so running it again may leave another world.
    bool is_unrepeatable;
} rp_fault_cause;

/// Runs the code of a scripting language. False, with the cause filled in, if that fails.
typedef bool rp_runner(rp_call *call, rp_call_body *body, void *data, rp_fault_cause *cause);

/// A piece of game code that is disabled as a whole when any of it faults.
typedef struct rp_unit {
    rp_unit_kind kind;
    const char *name;
    uint64_t key;      ///< Of its random streams.
    rp_runner *runner; ///< Null for C.
    void *user;        ///< The runner's.
} rp_unit;

/// The module of scripts' code. It sorts after any name that C can give one, so C goes first.
#define RP_SCRIPTS_MODULE "~scripts"

/// Code that is added from now on is run by `runner`, with `user` in its unit. Null ends that.
void rp_sim_set_runner(rp_sim *sim, rp_runner *runner, void *user);

typedef struct rp_fault {
    const rp_unit *unit;
    const char *hook;  ///< Such as "update". Empty for a system or a tool.
    const char *actor; ///< As rp_entity_label gives it, or a system's run of rows. May be empty.
    rp_entity entity;  ///< Whose hook it was, or null.
    uint64_t tick;
    bool is_of_script;
    bool is_presenting; ///< The unit is only kept from presenting, and the world is unchanged.
    rp_fault_cause cause;
} rp_fault;

/// Reports it as an error, with `more` at the end of the message.
void rp_fault_report(const rp_services *services, const rp_fault *fault, const char *more);

/// How a simulation's owner takes part in its faults. The functions may be null, and are called on
/// the thread that ticks.
typedef struct rp_fault_watch {
    /// Takes each fault, which is then its to report. The world may be in the middle of a tick.
    void (*on_fault)(void *user, const rp_fault *fault);
    /// Called once the world is at rest after hooks that lie outside ticks: frame, on_reload,
    /// launch and so on.
    void (*after_outside_hooks)(void *user);
    void (*before_reload)(void *user);
    void *user;

    const void *library; ///< Any address in the shared library of the game's C code, or null.
    /// The processor time after which a call into that library is stopped. 0 is never.
    uint32_t watchdog_milliseconds;
    bool skips_places; ///< Leaves out the file and line of a crash, which are slow to find.
} rp_fault_watch;

/// C code is trapped with or without this, once the program has called rp_traps_install.
void rp_sim_watch_faults(rp_sim *sim, rp_fault_watch watch);

/// Disables the fault's unit, of which only the kind and the name count, as if it had just faulted.
/// Call between ticks.
void rp_sim_impose_fault(rp_sim *sim, rp_fault fault);

/// Whether the unit is disabled or, with `from_presenting`, whether it is kept from presenting.
bool rp_sim_is_disabled(const rp_sim *sim, rp_unit_kind kind, const char *name,
                        bool from_presenting);

/// Tells the simulation that its code is new, between ticks: enables all that was disabled, and
/// calls on_reload. Code with a fault that would not repeat is disabled, and leaves no writes.
rp_status rp_sim_reloaded(rp_sim *sim);

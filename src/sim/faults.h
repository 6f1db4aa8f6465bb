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

/// Code that is added from now on is run by `runner`, with `user` in its unit. Null ends that.
void rp_sim_set_runner(rp_sim *sim, rp_runner *runner, void *user);

typedef struct rp_fault {
    const rp_unit *unit;
    const char *hook;  ///< Such as "update". Empty for a system or a tool.
    const char *actor; ///< As rp_entity_label gives it. Empty if there is none.
    uint64_t tick;
    rp_fault_cause cause;
} rp_fault;

/// `listener` is told of each fault, on the thread that ticks, after it has been reported.
void rp_sim_listen_for_faults(rp_sim *sim, void (*listener)(void *user, const rp_fault *fault),
                              void *user);

/// Tells the simulation that its code is new, between ticks: enables all that was disabled, and
/// calls on_reload.
rp_status rp_sim_reloaded(rp_sim *sim);

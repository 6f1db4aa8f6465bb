// One call into game code, as the engine and a scripting language see it.
#pragma once

#include "reprise/game.h"
#include "sim/faults.h"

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
    RP_HOOK_ON_RELOAD,
    RP_HOOK_FRAME,
    RP_HOOK_LAUNCH,
    RP_HOOK_ON_WORLD_ATTACH,
    RP_HOOK_ON_WORLD_DETACH,
    RP_HOOK_TERMINATE,
    RP_HOOK_ON_SCENE_WILL_UNLOAD,
    RP_HOOK_ON_SCENE_LOADED,
    RP_HOOK_ON_LAYER_LOADED,
    RP_HOOK_ON_LAYER_READY,
    RP_HOOK_ON_LAYER_WILL_UNLOAD,
    RP_HOOK_ON_LAYER_FAILED,
    RP_HOOK_ON_LAYER_STAGE,
} rp_hook;

/// As users spell it, such as "on_collision".
const char *rp_hook_name(rp_hook hook);

/// A hook's context, and behind it what only the engine sees.
struct rp_call {
    rp_context cx;
    const rp_sim *sim;
    const rp_unit *unit;
    const rp_frame_context *frame; ///< In a frame hook.
    uint64_t key; ///< Of its random streams: the hash of the name of the code that is called.
    rp_hook hook;
    rp_entity other;   ///< Tells apart the calls that one entity gets in a tick.
    uint64_t occasion; ///< Likewise: the number of a clock's step, or of a delivery.
    bool has_random;
    rp_entity random_owner; ///< The entity whose stream `random` is, if `has_random`.
    rp_random random;
};

/// Runs `body`, which calls the game's hooks, unless the call's unit is disabled. A fault ends it,
/// disables the unit and is reported. False in both cases.
bool rp_call_guard(rp_call *call, rp_call_body *body, void *data);

/// Only runs it. False, with the cause filled in, if it faults.
bool rp_call_try(rp_call *call, rp_call_body *body, void *data, rp_fault_cause *cause);

/// Gives a type hooks, in place of any that it has.
rp_status rp_sim_set_hooks(rp_sim *sim, const rp_type *type, rp_hooks hooks, const char *module);

/// The hooks that a type has. Null if there are none.
const rp_hooks *rp_sim_find_hooks(const rp_sim *sim, const rp_type *type);

/// Calls one of the game object's hooks for scenes and layers, if it has that, in a module's step.
rp_status rp_sim_tell_of_layer(const rp_sim *sim, rp_hook which, const char *key,
                               rp_layer_stage stage);

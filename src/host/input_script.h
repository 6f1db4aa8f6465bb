// Scripted input: JSON Lines of `{"tick": 10, "action": "jump", "value": 1}`.
#pragma once

#include "base/arena.h"

typedef struct rp_input_entry {
    uint64_t tick;
    const char *action;
    float value;
    rp_place place; ///< Of the action's name.
} rp_input_entry;

/// A zeroed one is empty.
typedef struct rp_input_script {
    rp_input_entry *entries; ///< By tick, and within a tick in file order.
    size_t count;
    rp_arena arena;
} rp_input_script;

/// On failure the script is empty. `services` must outlive the result.
rp_status rp_input_script_load(const rp_services *services, const char *path,
                               rp_input_script *script);
void rp_input_script_free(rp_input_script *script);

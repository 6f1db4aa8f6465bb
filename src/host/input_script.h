// Scripted input: JSON Lines of `{"tick": 10, "action": "jump", "value": 1}` and
// `{"tick": 10, "tool": "give_gold", "arguments": {"amount": 5}}`.
#pragma once

#include "base/json/document.h"
#include "host/tool_calls.h"

typedef struct rp_input_entry {
    uint64_t tick;
    const char *action;
    float value;
    rp_place place; ///< Of the action's name.
} rp_input_entry;

typedef struct rp_scripted_call {
    uint64_t tick;
    rp_tool_call call;
} rp_scripted_call;

/// A zeroed one is empty.
typedef struct rp_input_script {
    rp_input_entry *entries; ///< By tick, and within a tick in file order.
    size_t count;
    rp_scripted_call *calls; ///< Likewise. Those of a tick come before its actions.
    size_t call_count;
    rp_arena arena;
} rp_input_script;

/// On failure the script is empty. `services` must outlive the result.
rp_status rp_input_script_load(const rp_services *services, const char *path,
                               rp_input_script *script);
void rp_input_script_free(rp_input_script *script);

/// Reads an array of entries inside another document. Free the script even if that has errors.
void rp_input_script_read(rp_json_document *document, const rp_json *array,
                          rp_input_script *script);

/// Checks its tool calls against the simulation's tools, to which it adds the built-in ones.
rp_status rp_input_script_check(const rp_input_script *script, rp_sim *sim);

/// The tick after its last entry, or 0.
uint64_t rp_input_script_end(const rp_input_script *script);

/// The index of the first item at or after `tick`, among sorted items that start with their tick.
size_t rp_find_tick(const void *items, size_t count, size_t size, uint64_t tick);

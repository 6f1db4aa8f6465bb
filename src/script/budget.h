// The budget that ends a script's endless loop, at the same place on every machine.
#pragma once

#include "script/state.h"

void rp_lua_open_budget(lua_State *L);

/// Starts the count afresh, so that what ran earlier cannot decide where this call is stopped.
void rp_lua_reset_budget(lua_State *L);

/// Compiles a file so that it counts its steps, and pushes it as a function.
void rp_lua_load_counted(lua_State *L, const rp_script_file *file);

/// Whether this upvalue of the function on top of the stack is the count.
bool rp_lua_is_step_count(lua_State *L, int upvalue);

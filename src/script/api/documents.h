// Lua values to and from the JSON of documents.
#pragma once

#include "base/json/document.h"
#include "script/state.h"

/// A null pointer and JSON's null are nil.
void rp_lua_push_document(lua_State *L, const rp_json *value);

/// The JSON of the value at `index`. It lasts until the running binding returns.
const char *rp_lua_spell_document(lua_State *L, int index);

// The tools that a script declares, and calling them.
#include "reprise/tool.h"
#include "script/api/api.h"

// A tool has no `self`: a table of its arguments takes that place. `user` is their type.
static rp_status run_tool(rp_context *cx, const void *arguments, void *user) {
    rp_call *call = (rp_call *)cx;
    rp_scripts *scripts = ((const rp_script_code *)call->unit->user)->scripts;
    lua_State *L = rp_lua_begin_hook(call, (rp_lua_place){0}, NULL);
    rp_lua_push_table(L, user, arguments);
    lua_replace(L, -3);
    scripts->tool_status = RP_OK;
    rp_lua_end_hook(L, 0, 0);
    return scripts->tool_status;
}

// One name or a sequence of them, as C lists them.
static const char *read_names(lua_State *L, int table, const char *key) {
    int type = lua_getfield(L, table, key);
    if (type != LUA_TNIL && type != LUA_TSTRING && type != LUA_TTABLE) {
        rp_lua_fail_at_key(L, key, "%s must be the name of an argument, or a sequence of them",
                           key);
    }
    return rp_lua_keep_text(L, rp_lua_join_names(L, key));
}

// Arguments are declared as fields are.
static rp_type *read_arguments(lua_State *L, int table, const char *name) {
    lua_newtable(L);
    int type = lua_getfield(L, table, "arguments");
    if (type != LUA_TNIL && type != LUA_TTABLE) {
        rp_lua_fail_at_key(L, "arguments", "write this as arguments = { amount = 10 }");
    }
    lua_setfield(L, -2, "fields");
    return rp_lua_read_type(L, -1, name);
}

void rp_lua_declare_tool(lua_State *L, int table, const char *name) {
    rp_lua_check_keys(L, table,
                      (const char *[]){"arguments", "doc", "required", "json", "run", NULL});
    rp_type *arguments = read_arguments(L, table, name);
    rp_tool tool = {
        .name = arguments->name,
        .arguments = arguments->fields,
        .argument_count = arguments->field_count,
        .run = run_tool,
        .user = arguments,
    };
    tool.doc = rp_lua_option_text(L, table, "doc");
    tool.required = read_names(L, table, "required");
    tool.json = read_names(L, table, "json");
    int function = rp_lua_option_function(L, table, "run");
    if (!function) {
        rp_lua_fail_at_key(L, name, "the tool %s needs run = function(arguments, cx) ... end",
                           name);
    }
    rp_lua_begin_code(L, NULL)->hooks[RP_HOOK_TOOL] = function;
    rp_sim *sim = rp_lua_scripts(L)->sim;
    rp_lua_check_declared(L, name, rp_sim_add_tool(sim, &tool));
    rp_sim_set_runner(sim, NULL, NULL);
}

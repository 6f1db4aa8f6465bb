// Failing a tool, and timing code.
#include "reprise/profiler.h"
#include "reprise/tool.h"
#include "script/api/api.h"

#define ZONE_CLASS "zone"

static int fail(lua_State *L, rp_context *cx) {
    rp_lua_scripts(L)->tool_status = rp_tool_fail(cx, "%s", rp_lua_check_text(L, 2));
    return 0;
}

static int end_zone(lua_State *L) {
    rp_zone_end(*(rp_zone *)lua_touserdata(L, 1));
    return 0;
}

// The zone is a to-be-closed value, so that an error ends it too.
static int zone(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_text(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    rp_zone *open = rp_lua_push_memory(L, 1, sizeof(rp_zone));
    if (luaL_newmetatable(L, ZONE_CLASS)) {
        lua_pushcfunction(L, end_zone);
        lua_setfield(L, -2, "__close");
    }
    lua_setmetatable(L, -2);
    lua_insert(L, 3);
    lua_toclose(L, 3);
    *open = rp_zone_begin(rp_context_profiler(cx), name);
    lua_call(L, lua_gettop(L) - 4, LUA_MULTRET);
    return lua_gettop(L) - 3;
}

static const rp_binding bindings[] = {
    {"fail", fail, RP_USE_TOOL, "reason: string", "", "rp_tool_fail",
     "Says why the running tool fails. Once it returns, all that it did is undone."},
    {"zone", zone, RP_USE_ANYWHERE, "name: string, work: function, ...: any", "any...",
     "rp_context_profiler rp_zone_open_ rp_zone_close_",
     "Calls `work` with the other arguments, inside a zone of the profiler, and returns its "
     "results."},
};
const rp_topic rp_tool_topic = {"Tools and the profiler", RP_ALL(bindings), {0}};

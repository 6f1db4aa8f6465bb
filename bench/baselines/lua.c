// The baseline of script: bare Lua, with no budget and no protected call, on one userdata for each
// actor, whose one field is bound by hand. The function is the same as ours.
#include "sides.h"
#include "workload.h"

#include <lauxlib.h>
#include <string.h>

enum {
    UPDATE = 1,
    ACTORS,
    CONTEXT,
};

static double *field_of(lua_State *L) {
    BENCH_REQUIRE(strcmp(lua_tostring(L, 2), "left") == 0);
    return lua_touserdata(L, 1);
}

static int get(lua_State *L) {
    lua_pushnumber(L, *field_of(L));
    return 1;
}

static int set(lua_State *L) {
    *field_of(L) = lua_tonumber(L, 3);
    return 0;
}

static void *create(size_t size) {
    lua_State *L = luaL_newstate();
    BENCH_REQUIRE(luaL_dostring(L, "return function(self, cx) self.left = self.left - cx.dt end") ==
                  0);
    lua_createtable(L, (int)size, 0);
    lua_newtable(L);
    lua_pushnumber(L, TICK_SECONDS);
    lua_setfield(L, CONTEXT, "dt");
    luaL_newmetatable(L, "actor");
    luaL_setfuncs(L, (const luaL_Reg[]){{"__index", get}, {"__newindex", set}, {NULL, NULL}}, 0);
    lua_pop(L, 1);
    for (size_t i = 0; i < size; i++) {
        *(double *)lua_newuserdatauv(L, sizeof(double), 0) = (double)i;
        luaL_setmetatable(L, "actor");
        lua_rawseti(L, ACTORS, (lua_Integer)i + 1);
    }
    return L;
}

static void update(void *state) {
    lua_State *L = state;
    for (lua_Integer i = 1, size = (lua_Integer)lua_rawlen(L, ACTORS); i <= size; i++) {
        lua_pushvalue(L, UPDATE);
        lua_rawgeti(L, ACTORS, i);
        lua_pushvalue(L, CONTEXT);
        lua_call(L, 2, 0);
    }
}

static uint64_t digest(void *state) {
    lua_State *L = state;
    uint64_t sum = 0;
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, ACTORS); i++) {
        lua_rawgeti(L, ACTORS, i);
        sum += hash_bytes(0, lua_touserdata(L, -1), sizeof(double));
        lua_pop(L, 1);
    }
    return sum;
}

static void destroy(void *state) {
    lua_close(state);
}

const bench_side lua_script = {create, NULL, update, digest, destroy};

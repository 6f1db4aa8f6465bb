// The standard library that scripts get. What could differ between two runs is replaced or gone.
#include "script/state.h"

#include <lualib.h>
#include <stdio.h>

static int random_number(lua_State *L) {
    rp_random *random = rp_lua_random(L);
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, (double)(rp_random_u64(random) >> 11) * 0x1p-53);
        return 1;
    }
    if (lua_gettop(L) == 1 && luaL_checkinteger(L, 1) == 0) {
        lua_pushinteger(L, (lua_Integer)rp_random_u64(random));
        return 1;
    }
    lua_Integer low = lua_gettop(L) > 1 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, lua_gettop(L) > 1 ? 2 : 1);
    luaL_argcheck(L, low <= high, lua_gettop(L), "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    uint64_t drawn;
    do {
        drawn = rp_random_u64(random) & mask;
    } while (drawn > span);
    drawn += (uint64_t)low;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int refuse_seed(lua_State *L) {
    rp_lua_fail(L, "scripts do not seed math.random: it follows from the run's --seed, the tick, "
                   "the hook and the entity");
}

// It gives one of its arguments, so integers stay integers.
static int clamp(lua_State *L) {
    for (int argument = 1; argument <= 3; argument++) {
        luaL_checktype(L, argument, LUA_TNUMBER);
    }
    lua_pushvalue(L, lua_compare(L, 1, 2, LUA_OPLT) ? 2 : lua_compare(L, 3, 1, LUA_OPLT) ? 3 : 1);
    return 1;
}

static int lerp(lua_State *L) {
    double from = luaL_checknumber(L, 1);
    double to = luaL_checknumber(L, 2);
    lua_pushnumber(L, from + (to - from) * luaL_checknumber(L, 3));
    return 1;
}

static int print_line(lua_State *L) {
    luaL_Buffer line;
    int count = lua_gettop(L);
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
    fflush(stdout);
    return 0;
}

static void set_in(lua_State *L, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(L, library);
    if (function) {
        lua_pushcfunction(L, function);
    } else {
        lua_pushnil(L);
    }
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void rp_lua_open_library(lua_State *L) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base}, {"string", luaopen_string}, {"table", luaopen_table},
        {"math", luaopen_math},    {"utf8", luaopen_utf8},     {"coroutine", luaopen_coroutine},
    };
    static const struct {
        const char *library, *name;
        lua_CFunction function;
    } changes[] = {
        {LUA_GNAME, "load", NULL},
        {LUA_GNAME, "loadfile", NULL},
        {LUA_GNAME, "dofile", NULL},
        {LUA_GNAME, "collectgarbage", NULL},
        {LUA_GNAME, "warn", NULL},
        {LUA_GNAME, "require", rp_lua_require},
        {LUA_GNAME, "pairs", rp_lua_pairs},
        {LUA_GNAME, "next", rp_lua_next},
        {LUA_GNAME, "print", print_line},
        {"string", "dump", NULL},
        {"table", "sort", rp_lua_sort},
        {"math", "random", random_number},
        {"math", "randomseed", refuse_seed},
        {"math", "clamp", clamp},
        {"math", "lerp", lerp},
        {"math", "sinh", NULL},
        {"math", "cosh", NULL},
        {"math", "tanh", NULL},
    };
    for (size_t i = 0; i < RP_COUNT(libraries); i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].func, 1);
        lua_pop(L, 1);
    }
    for (size_t i = 0; i < RP_COUNT(changes); i++) {
        set_in(L, changes[i].library, changes[i].name, changes[i].function);
    }
    for (const luaL_Reg *raw = rp_lua_raw_functions; raw->name; raw++) {
        set_in(L, LUA_GNAME, raw->name, raw->func);
    }
    // To name a function in an error, Lua searches these in an order that varies.
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);

    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushliteral(L, "string");
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 2);
}

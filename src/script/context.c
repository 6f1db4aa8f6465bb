// `cx`, which every hook is given. Its methods and `dt` lie in a table, where Lua finds them with
// no call. The other members are looked up when asked for.
#include "base/text.h"
#include "script/state.h"

#define CLASS "context"

static const char *const members[] = {"entity",    "tick",     "time",     "unscaled_dt", "alpha",
                                      "rewinding", "the_game", "everyone", NULL};
typedef enum member {
    ENTITY,
    TICK,
    TIME,
    UNSCALED_DT,
    ALPHA,
    REWINDING,
    THE_GAME,
    EVERYONE,
} member;

rp_random *rp_lua_random(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    if (!scripts->call) {
        rp_lua_fail(L, "random numbers come from the tick, so draw them in a hook such as start");
    }
    return scripts->call->frame ? &scripts->frame_random : rp_context_random(&scripts->call->cx);
}

_Noreturn static void fail_no_member(lua_State *L, const char *name) {
    rp_suggestion suggestion = {.word = name};
    lua_Integer count = rp_lua_push_keys(L, 1);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        rp_suggestion_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    for (size_t i = 0; members[i]; i++) {
        rp_suggestion_offer(&suggestion, members[i]);
    }
    rp_lua_fail(L, "cx has no \"%.200s\"%s", name, rp_suggestion_hint(&suggestion));
}

static int get_member(lua_State *L) {
    const rp_call *call = rp_lua_scripts(L)->call;
    const rp_frame_context *frame = call->frame;
    const char *name = luaL_checkstring(L, 2);
    size_t which = 0;
    while (members[which] && strcmp(members[which], name) != 0) {
        which++;
    }
    switch (which) {
    case ENTITY:
        rp_lua_push_entity(L, call->cx.entity);
        break;
    case TICK:
        lua_pushinteger(L, (lua_Integer)call->cx.tick);
        break;
    case TIME:
        lua_pushnumber(L, frame ? frame->time : call->cx.time);
        break;
    case UNSCALED_DT:
        lua_pushnumber(L, frame ? frame->dt : call->cx.unscaled_dt);
        break;
    case ALPHA:
    case REWINDING:
        if (!frame) {
            rp_lua_fail(L, "only a frame hook has cx.%s", name);
        }
        which == ALPHA ? lua_pushnumber(L, frame->alpha) : lua_pushboolean(L, frame->rewinding);
        break;
    case THE_GAME:
    case EVERYONE:
        rp_lua_push_entity(L, which == THE_GAME ? RP_THE_GAME : RP_EVERYONE);
        break;
    default:
        fail_no_member(L, name);
    }
    return 1;
}

static int refuse_write(lua_State *L) {
    rp_lua_fail(L, "a hook cannot set cx.%s: " RP_DECLARE_A_FIELD, luaL_tolstring(L, 2, NULL));
}

void rp_lua_open_context(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    rp_lua_define_class(L, CLASS, (const luaL_Reg[]){{"__newindex", refuse_write}, {NULL, NULL}});
    luaL_getmetatable(L, CLASS);
    lua_newtable(L);
    rp_lua_open_api(L);
    lua_pushnumber(L, scripts->shown_dt);
    lua_setfield(L, -2, "dt");
    lua_newtable(L);
    lua_pushcfunction(L, get_member);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    scripts->context_members = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    scripts->context_address = lua_newuserdatauv(L, 0, 0);
    luaL_setmetatable(L, CLASS);
    scripts->context = luaL_ref(L, LUA_REGISTRYINDEX);
}

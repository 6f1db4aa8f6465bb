// The methods of `cx`.
#include "script/state.h"

static int despawn(lua_State *L) {
    rp_context *cx = rp_lua_check_context(L);
    lua_pushboolean(L, rp_entity_despawn(cx->world, rp_lua_check_entity(L, 2)) == RP_OK);
    rp_lua_check_engine(L);
    return 1;
}

void rp_lua_open_api(lua_State *L) {
    luaL_setfuncs(L, (const luaL_Reg[]){{"despawn", despawn}, {NULL, NULL}}, 0);
}

// Actions.
#include "script/api/api.h"

static const rp_input *player_at(lua_State *L, const rp_context *cx, int argument) {
    lua_Integer player = luaL_optinteger(L, argument, 1);
    luaL_argcheck(L, player >= 1 && player <= RP_MAX_PLAYERS, argument, "a player is from 1 to 8");
    return rp_input_of_player(cx->input, (uint32_t)player);
}

static int player_count(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, rp_input_player_count(cx->input));
}

static int is_present(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_is_present(player_at(L, cx, 2)));
}

static int input(lua_State *L, rp_context *cx) {
    return rp_lua_give_number(L, rp_input_value(player_at(L, cx, 3), rp_lua_check_text(L, 2)));
}

static int held(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_held(player_at(L, cx, 3), rp_lua_check_text(L, 2)));
}

static int pressed(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_pressed(player_at(L, cx, 3), rp_lua_check_text(L, 2)));
}

static int released(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_released(player_at(L, cx, 3), rp_lua_check_text(L, 2)));
}

static const rp_binding bindings[] = {
    {"input", input, RP_USE_ANYWHERE, "action: string, player?: integer", "number",
     "rp_input_value",
     "The action's value: 0 or 1 for a button, -1 to 1 for an axis, pixels for mouse movement."},
    {"held", held, RP_USE_ANYWHERE, "action: string, player?: integer", "boolean", "rp_input_held",
     "Whether the value is at least 0.5 away from 0."},
    {"pressed", pressed, RP_USE_ANYWHERE, "action: string, player?: integer", "boolean",
     "rp_input_pressed", "Whether the action became held since the last tick."},
    {"released", released, RP_USE_ANYWHERE, "action: string, player?: integer", "boolean",
     "rp_input_released", "Whether the action stopped being held since the last tick."},
    {"player_count", player_count, RP_USE_ANYWHERE, "", "integer",
     "rp_input_player_count rp_input_of_player",
     "How many players the game is for. They are counted from 1, which is also the default above."},
    {"is_present", is_present, RP_USE_ANYWHERE, "player: integer", "boolean", "rp_input_is_present",
     "Whether that is one of them, and has not left the match."},
};
const rp_topic rp_input_topic = {"Input", RP_ALL(bindings), {0}};

// Actions.
#include "script/api/api.h"

static int input(lua_State *L, rp_context *cx) {
    return rp_lua_give_number(L, rp_input_value(cx->input, rp_lua_check_text(L, 2)));
}

static int held(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_held(cx->input, rp_lua_check_text(L, 2)));
}

static int pressed(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_pressed(cx->input, rp_lua_check_text(L, 2)));
}

static int released(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_input_released(cx->input, rp_lua_check_text(L, 2)));
}

static const rp_binding bindings[] = {
    {"input", input, RP_USE_ANYWHERE, "action: string", "number", "rp_input_value",
     "The action's value: 0 or 1 for a button, -1 to 1 for an axis, pixels for mouse movement."},
    {"held", held, RP_USE_ANYWHERE, "action: string", "boolean", "rp_input_held",
     "Whether the value is at least 0.5 away from 0."},
    {"pressed", pressed, RP_USE_ANYWHERE, "action: string", "boolean", "rp_input_pressed",
     "Whether the action became held since the last tick."},
    {"released", released, RP_USE_ANYWHERE, "action: string", "boolean", "rp_input_released",
     "Whether the action stopped being held since the last tick."},
};
const rp_topic rp_input_topic = {"Input", RP_ALL(bindings), {0}};

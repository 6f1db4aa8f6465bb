// Random numbers, from the stream that math.random uses too.
#include "script/api/api.h"

static int32_t check_int32(lua_State *L, int index) {
    lua_Integer value = luaL_checkinteger(L, index);
    luaL_argcheck(L, value >= INT32_MIN && value <= INT32_MAX, index, "does not fit in 32 bits");
    return (int32_t)value;
}

static int random_float(lua_State *L, rp_context *cx) {
    (void)cx;
    luaL_argcheck(L, lua_isnone(L, 2), 2, "for a range, use cx:random_range or cx:random_int");
    return rp_lua_give_number(L, rp_random_float(rp_lua_random(L)));
}

static int random_range(lua_State *L, rp_context *cx) {
    (void)cx;
    float min = rp_lua_check_float(L, 2);
    float max = rp_lua_check_float(L, 3);
    return rp_lua_give_number(L, rp_random_range(rp_lua_random(L), min, max));
}

static int random_int(lua_State *L, rp_context *cx) {
    (void)cx;
    int32_t min = check_int32(L, 2);
    int32_t max = check_int32(L, 3);
    return rp_lua_give_integer(L, rp_random_int(rp_lua_random(L), min, max));
}

static int chance(lua_State *L, rp_context *cx) {
    (void)cx;
    float probability = rp_lua_check_float(L, 2);
    return rp_lua_give_bool(L, rp_random_chance(rp_lua_random(L), probability));
}

static const rp_binding bindings[] = {
    {"random", random_float, RP_USE_ANYWHERE, "", "number", "rp_random_float rp_context_random",
     "From 0 up to, and never, 1."},
    {"random_range", random_range, RP_USE_ANYWHERE, "min: number, max: number", "number",
     "rp_random_range", "From `min` up to, and never, `max`."},
    {"random_int", random_int, RP_USE_ANYWHERE, "min: integer, max: integer", "integer",
     "rp_random_int", "From `min` up to, and never, `max`. `math.random` includes its upper end."},
    {"chance", chance, RP_USE_ANYWHERE, "probability: number", "boolean", "rp_random_chance",
     "True with this probability."},
};
const rp_topic rp_random_topic = {"Random numbers", RP_ALL(bindings), {0}};

// Messages and timers.
#include "script/api/api.h"

static const rp_option timer_keys[] = {
    RP_OWN_OPTION("message", "MessageName", "Required"),
    RP_OWN_OPTION("payload", "table", "The message's fields"),
    RP_OPTION(rp_timer_desc, after, F32, "Seconds until it is first sent"),
    RP_OPTION(rp_timer_desc, every, F32, "Seconds until it is sent again. 0 is never"),
    RP_OPTION(rp_timer_desc, target, ENTITY, "By default `cx.entity`"),
    RP_OPTION(rp_timer_desc, unscaled, BOOL, "Counts time as if the time scale were 1"),
};
static const rp_options timer_options = {"TimerOptions", RP_ALL(timer_keys), false};

// The name is at `index`, and the payload after it.
static rp_component_value check_message(lua_State *L, int index) {
    const rp_type *type = rp_lua_check_message(L, index);
    bool is_plain = lua_isnoneornil(L, index + 1);
    return (rp_component_value){type, is_plain ? NULL : rp_lua_push_value(L, index + 1, type)};
}

static int send(lua_State *L, rp_context *cx) {
    rp_entity target = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_message_send(cx, target, check_message(L, 3)));
}

static int after(lua_State *L, rp_context *cx) {
    rp_timer_desc desc = {.after = rp_lua_check_float(L, 2)};
    desc.message = check_message(L, 3);
    return rp_lua_give_entity(L, rp_timer_start(cx, desc));
}

static int every(lua_State *L, rp_context *cx) {
    float seconds = rp_lua_check_float(L, 2);
    return rp_lua_give_entity(L, rp_timer_repeat(cx, seconds, check_message(L, 3)));
}

static int start_timer(lua_State *L, rp_context *cx) {
    rp_timer_desc desc = {0};
    rp_lua_read_options(L, 2, &timer_options, &desc);
    if (!rp_lua_push_option(L, 2, "message") || lua_type(L, -1) != LUA_TSTRING) {
        rp_lua_fail(L, "a timer needs a message's name, as in { message = \"fire\", after = 1 }");
    }
    rp_lua_push_option(L, 2, "payload");
    desc.message = check_message(L, lua_gettop(L) - 1);
    return rp_lua_give_entity(L, rp_timer_start(cx, desc));
}

static int cancel_timer(lua_State *L, rp_context *cx) {
    return rp_lua_give_status(L, rp_timer_cancel(cx->world, rp_lua_check_entity(L, 2)));
}

static int is_timer_running(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_timer_is_running(cx->world, rp_lua_check_entity(L, 2)));
}

static int timer_left(lua_State *L, rp_context *cx) {
    return rp_lua_give_number(L, rp_timer_left(cx->world, rp_lua_check_entity(L, 2)));
}

static const rp_binding bindings[] = {
    {"send", send, RP_USE_SIMULATION, "target: Entity?, message: MessageName, payload?: table",
     "boolean", "rp_message_send",
     "Sends a message to an entity, to `cx.the_game` or to `cx.everyone`. Fields left out of the "
     "payload get their defaults."},
    {"after", after, RP_USE_SIMULATION, "seconds: number, message: MessageName, payload?: table",
     "Entity", "rp_timer_start",
     "Sends a message to `cx.entity` later. An entity field can keep the timer that it returns."},
    {"every", every, RP_USE_SIMULATION, "seconds: number, message: MessageName, payload?: table",
     "Entity", "rp_timer_repeat", "Sends a message to `cx.entity` again and again."},
    {"start_timer", start_timer, RP_USE_SIMULATION, "options: TimerOptions", "Entity",
     "rp_timer_start",
     "Starts any timer. It waits while its target is inactive, and ends with it."},
    {"cancel_timer", cancel_timer, RP_USE_SIMULATION, "timer: Entity?", "boolean",
     "rp_timer_cancel", "Ends a timer. False if it has ended already."},
    {"is_timer_running", is_timer_running, RP_USE_ANYWHERE, "timer: Entity?", "boolean",
     "rp_timer_is_running", "Whether the timer has yet to end."},
    {"timer_left", timer_left, RP_USE_ANYWHERE, "timer: Entity?", "number", "rp_timer_left",
     "Seconds until it is next sent. 0 if it has ended."},
};
const rp_topic rp_message_topic = {"Messages and timers", RP_ALL(bindings), {&timer_options}};

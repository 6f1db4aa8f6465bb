// The swarms that a script declares, and calling their hooks.
#include "script/state.h"

static const rp_script_code *code_of(const rp_context *cx) {
    return ((const rp_call *)cx)->unit->user;
}

// The hook that the runner knows is `update`, so this puts its own function and `self` in place.
static void integrate(rp_context *cx, rp_swarm *swarm) {
    const rp_script_code *code = code_of(cx);
    lua_State *L = rp_lua_begin_hook((rp_call *)cx, (rp_lua_place){.type = code->self_type}, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, code->integrate);
    lua_replace(L, -4);
    lua_pushstring(L, rp_swarm_name(swarm));
    lua_replace(L, -3);
    rp_lua_end_hook(L, 0, 0);
}

// `self` writes straight to the columns, which notes each change, so none is reported in `pass`.
static void update_rows(rp_context *cx, rp_swarm_pass *pass) {
    rp_lua_place place = {.type = code_of(cx)->self_type, .swarm = pass->swarm};
    for (; place.row < pass->count; place.row++) {
        if (!(pass->retired[place.row / 64] >> place.row % 64 & 1)) {
            lua_State *L = rp_lua_begin_hook((rp_call *)cx, place, NULL);
            lua_pushinteger(L, place.row + 1);
            rp_lua_end_hook(L, 1, 0);
        }
    }
}

static rp_swarm_drawn read_drawn(lua_State *L, int swarm) {
    static const char *const keys[] = {"position", "velocity", "rotation", "scale",
                                       "color",    "visible",  "mesh",     NULL};
    int type = lua_getfield(L, swarm, "drawn");
    if (type == LUA_TNIL) {
        return (rp_swarm_drawn){0};
    }
    if (type != LUA_TTABLE) {
        rp_lua_fail_at_key(L, "drawn", "write this as drawn = { position = \"position\" }");
    }
    int drawn = lua_gettop(L);
    rp_lua_check_keys(L, drawn, keys);
    const char *names[RP_COUNT(keys)];
    for (size_t i = 0; keys[i]; i++) {
        names[i] = rp_lua_option_text(L, drawn, keys[i]);
    }
    return (rp_swarm_drawn){names[0], names[1], names[2], names[3], names[4], names[5], names[6]};
}

void rp_lua_declare_swarm(lua_State *L, int table, const char *name) {
    rp_lua_check_keys(L, table,
                      (const char *[]){"fields", "doc", "was", "capacity", "priority", "drawn",
                                       "integrate", "update", NULL});
    const rp_type *type = rp_lua_read_type(L, table, name);
    rp_script_code *code = rp_lua_begin_code(L, NULL);
    code->integrate = rp_lua_option_function(L, table, "integrate");
    code->hooks[RP_HOOK_SWARM] = rp_lua_option_function(L, table, "update");
    rp_swarm_desc *desc = rp_lua_keep(L, 1, sizeof *desc);
    *desc = (rp_swarm_desc){
        .name = type->name,
        .fields = type->fields,
        .field_count = type->field_count,
        .doc = type->doc,
        .was = type->was,
        .integrate = code->integrate ? integrate : NULL,
        .update_rows = code->hooks[RP_HOOK_SWARM] ? update_rows : NULL,
    };
    desc->capacity =
        (uint32_t)rp_lua_option_integer(L, table, "capacity", 1, RP_SWARM_MAX_CAPACITY, 0);
    if (desc->capacity == 0) {
        rp_lua_fail_at_key(L, name, "the swarm %s needs its most rows, as in capacity = 1000",
                           name);
    }
    desc->priority = (int32_t)rp_lua_option_integer(L, table, "priority", INT32_MIN, INT32_MAX, 0);
    desc->drawn = read_drawn(L, table);
    rp_lua_check_name_is_free(L, name, name);
    rp_sim *sim = rp_lua_scripts(L)->sim;
    rp_lua_check_declared(L, name, rp_sim_add_swarm(sim, desc));
    rp_sim_set_runner(sim, NULL, NULL);
    code->self_type = rp_lua_type_of(L, rp_swarm_type(rp_swarm_get(rp_lua_world(L), desc)));
}

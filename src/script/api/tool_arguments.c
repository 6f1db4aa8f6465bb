// From a Lua table to the JSON in which a tool call's arguments go through the journal.
#include "base/json/write.h"
#include "scene/encode.h"
#include "script/api/drawing.h"
#include "world/engine.h"

#define TEXT_CLASS "json_text"

enum {
    DEEPEST = 16
};

static void put_as(lua_State *L, rp_buffer *json, rp_kind kind, const void *value) {
    rp_encode_field(json, rp_lua_world(L), &(rp_field){.kind = kind}, value);
}

static void put_value(lua_State *L, rp_buffer *json, int depth);

// As the `put` functions here all do, it pops the value on top of the stack.
static void put_object(lua_State *L, rp_buffer *json, int depth) {
    int table = lua_gettop(L);
    lua_Integer count = rp_lua_push_keys(L, table);
    rp_buffer_append_text(json, "{");
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_rawgeti(L, table + 1, i) != LUA_TSTRING) {
            rp_lua_fail(L, "a tool's arguments go by name, as in { amount = 5 }");
        }
        rp_buffer_append_text(json, i > 1 ? ", " : "");
        rp_json_put_string(json, lua_tostring(L, -1));
        rp_buffer_append_text(json, ": ");
        lua_gettable(L, table);
        put_value(L, json, depth + 1);
    }
    rp_buffer_append_text(json, "}");
    lua_settop(L, table - 1);
}

static void put_array(lua_State *L, rp_buffer *json, int depth) {
    rp_buffer_append_text(json, "[");
    for (lua_Integer i = 1, count = luaL_len(L, -1); i <= count; i++) {
        rp_buffer_append_text(json, i > 1 ? ", " : "");
        lua_geti(L, -1, i);
        put_value(L, json, depth + 1);
    }
    rp_buffer_append_text(json, "]");
    lua_pop(L, 1);
}

// An empty table counts as one, since a list is a more likely argument than an object.
static bool is_sequence(lua_State *L) {
    if (!lua_istable(L, -1)) {
        return lua_isuserdata(L, -1);
    }
    bool is_empty = rp_lua_push_keys(L, lua_gettop(L)) == 0;
    lua_pop(L, 1);
    return is_empty || luaL_len(L, -1) > 0;
}

static void put_value(lua_State *L, rp_buffer *json, int depth) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    rp_lua_charge(L, RP_COST_OF_A_SHAPE);
    if (depth > DEEPEST) {
        rp_lua_fail(L, "a tool's arguments are nested more than %d deep", DEEPEST);
    }
    const rp_lua_vector *vector = rp_lua_test_vector(L, -1);
    rp_entity entity;
    if (lua_isboolean(L, -1)) {
        put_as(L, json, RP_KIND_BOOL, &(bool){lua_toboolean(L, -1)});
    } else if (lua_isinteger(L, -1)) {
        put_as(L, json, RP_KIND_I64, &(int64_t){lua_tointeger(L, -1)});
    } else if (lua_type(L, -1) == LUA_TNUMBER) {
        put_as(L, json, RP_KIND_F64, &(double){lua_tonumber(L, -1)});
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        rp_json_put_string(json, rp_lua_check_words(L, -1));
    } else if (vector) {
        put_as(L, json, vector->kind, vector->parts);
    } else if (rp_lua_to_entity(L, -1, &entity)) {
        put_as(L, json, RP_KIND_ENTITY, &entity);
    } else if (is_sequence(L)) {
        put_array(L, json, depth);
        return;
    } else if (lua_istable(L, -1)) {
        put_object(L, json, depth);
        return;
    } else {
        rp_lua_fail(L, "a tool's argument cannot be a %s", luaL_typename(L, -1));
    }
    lua_pop(L, 1);
}

static int free_text(lua_State *L) {
    rp_buffer_free(lua_touserdata(L, 1));
    return 0;
}

const char *rp_lua_push_json(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    rp_buffer *json = rp_lua_push_closing(L, sizeof(rp_buffer), TEXT_CLASS, free_text);
    json->allocator = &rp_world_services(rp_lua_world(L))->allocator;
    lua_pushvalue(L, index);
    put_object(L, json, 0);
    const char *text = rp_buffer_text(json);
    if (json->failed) {
        rp_lua_fail(L, "out of memory");
    }
    return lua_pushstring(L, text);
}

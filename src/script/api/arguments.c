// Reading the arguments of methods, and giving their results.
#include "base/text.h"
#include "script/api/api.h"

const char *rp_lua_check_text(lua_State *L, int index) {
    size_t size;
    luaL_checktype(L, index, LUA_TSTRING);
    const char *text = lua_tolstring(L, index, &size);
    luaL_argcheck(L, strlen(text) == size, index, "the string has a zero byte");
    return text;
}

float rp_lua_check_float(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TNUMBER);
    return (float)lua_tonumber(L, index);
}

bool rp_lua_check_bool(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TBOOLEAN);
    return lua_toboolean(L, index);
}

float rp_lua_optional_dt(lua_State *L, int index, const rp_context *cx) {
    return lua_isnoneornil(L, index) ? cx->dt : rp_lua_check_float(L, index);
}

const rp_type *rp_lua_check_component(lua_State *L, int index) {
    const rp_type *type = rp_lua_find_type(L, rp_lua_check_text(L, index), "component");
    if (type->storage > RP_STORAGE_ATTACHABLE || type->message) {
        rp_lua_fail(L, "%s is not a component", type->name);
    }
    return type;
}

const rp_type *rp_lua_check_resource(lua_State *L, int index) {
    const rp_type *type = rp_lua_find_type(L, rp_lua_check_text(L, index), "resource");
    if (type->storage != RP_STORAGE_RESOURCE) {
        rp_lua_fail(L, "%s is not a resource", type->name);
    }
    return type;
}

const rp_type *rp_lua_check_message(lua_State *L, int index) {
    const rp_type *type = rp_lua_find_type(L, rp_lua_check_text(L, index), "message");
    if (!type->message) {
        rp_lua_fail(L, "%s is not a message; declare one under `messages`", type->name);
    }
    return type;
}

void *rp_lua_push_memory(lua_State *L, size_t count, size_t size) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
}

static void check_key(lua_State *L, const rp_options *options, const char *key) {
    for (size_t i = 0; i < options->count; i++) {
        if (strcmp(options->items[i].name, key) == 0) {
            return;
        }
    }
    rp_suggestion suggestion = {.word = key};
    luaL_Buffer all;
    luaL_buffinit(L, &all);
    for (size_t i = 0; i < options->count; i++) {
        rp_suggestion_offer(&suggestion, options->items[i].name);
        luaL_addstring(&all, i ? ", " : "; the options are ");
        luaL_addstring(&all, options->items[i].name);
    }
    luaL_pushresult(&all);
    rp_lua_fail(L, "there is no option \"%.100s\"%s", key,
                suggestion.best ? rp_suggestion_hint(&suggestion) : lua_tostring(L, -1));
}

static rp_field field_of(const rp_option *option) {
    return (rp_field){.name = option->name, .kind = option->kind, .choices = option->choices};
}

// The value is on top of the stack, where only a string stays.
static void read_option(lua_State *L, const rp_option *option, void *member) {
    if (option->kind != RP_KIND_STRING) {
        rp_field field = field_of(option);
        rp_lua_to_item(L, -1, &field, member);
        lua_pop(L, 1);
        return;
    }
    size_t size = 0;
    const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    if (!text || strlen(text) != size) {
        rp_lua_fail(L, "%s must be a string%s", option->name, text ? " with no zero byte" : "");
    }
    *(const char **)member = text;
}

void rp_lua_read_options(lua_State *L, int index, const rp_options *options, void *value) {
    // What is pushed from here on must not pass for an argument that was left out.
    lua_settop(L, RP_MAX(lua_gettop(L), index));
    if (lua_isnil(L, index)) {
        return;
    }
    luaL_checktype(L, index, LUA_TTABLE);
    luaL_checkstack(L, (int)options->count + LUA_MINSTACK, NULL);
    lua_Integer count = rp_lua_push_keys(L, index);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        check_key(L, options, luaL_tolstring(L, -1, NULL));
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
    for (const rp_option *option = options->items; option < options->items + options->count;
         option++) {
        if (option->type) {
            continue;
        }
        if (lua_getfield(L, index, option->name) == LUA_TNIL) {
            lua_pop(L, 1);
        } else {
            read_option(L, option, (char *)value + option->offset);
        }
    }
}

bool rp_lua_push_option(lua_State *L, int index, const char *key) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_isnil(L, index)) {
        lua_pushnil(L);
        return false;
    }
    return lua_getfield(L, index, key) != LUA_TNIL;
}

void rp_lua_push_options(lua_State *L, const rp_options *options, const void *value) {
    lua_createtable(L, 0, (int)options->count);
    for (size_t i = 0; i < options->count; i++) {
        rp_field field = field_of(&options->items[i]);
        if (!options->items[i].type) {
            rp_lua_push_item(L, &field, (const char *)value + options->items[i].offset);
            lua_setfield(L, -2, field.name);
        }
    }
}

lua_Integer rp_lua_push_names(lua_State *L, const char *key) {
    int given = lua_gettop(L);
    bool is_sequence = lua_istable(L, given) || lua_isuserdata(L, given);
    lua_Integer count = is_sequence ? luaL_len(L, given) : !lua_isnil(L, given);
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        rp_lua_charge(L, 1);
        if (is_sequence) {
            lua_geti(L, given, i);
        } else {
            lua_pushvalue(L, given);
        }
        if (lua_type(L, -1) != LUA_TSTRING) {
            rp_lua_fail(L, "%s must be a name or a sequence of names, and has %.100s", key,
                        luaL_tolstring(L, -1, NULL));
        }
        lua_rawseti(L, -2, i);
    }
    return count;
}

const char *rp_lua_join_names(lua_State *L, const char *key) {
    lua_Integer count = rp_lua_push_names(L, key);
    int names = lua_gettop(L);
    luaL_Buffer joined;
    luaL_buffinit(L, &joined);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, names, i);
        luaL_addvalue(&joined);
        luaL_addchar(&joined, ',');
    }
    luaL_pushresult(&joined);
    return lua_tostring(L, -1);
}

const void *rp_lua_require_component(lua_State *L, rp_entity entity, const rp_type *type) {
    const rp_world *world = rp_lua_world(L);
    if (!rp_entity_is_alive(world, entity)) {
        return NULL;
    }
    const void *value = rp_component_get(world, entity, type);
    if (!value) {
        char label[160];
        const rp_type *known = rp_world_describe(world, type);
        rp_lua_fail(L, "%s has no %s; give it one in the scene, or with cx:add",
                    rp_entity_label(world, entity, label), known ? known->name : type->identifier);
    }
    return value;
}

int rp_lua_give_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

int rp_lua_give_bool(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

int rp_lua_give_number(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}

int rp_lua_give_integer(lua_State *L, lua_Integer value) {
    lua_pushinteger(L, value);
    return 1;
}

int rp_lua_give_entity(lua_State *L, rp_entity entity) {
    rp_lua_push_entity(L, entity);
    return 1;
}

int rp_lua_give_entities(lua_State *L, const rp_entity *entities, size_t count) {
    rp_lua_charge(L, count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        rp_lua_push_entity(L, entities[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int rp_lua_give_status(lua_State *L, rp_status status) {
    return rp_lua_give_bool(L, status == RP_OK);
}

int rp_lua_give_record(lua_State *L, const rp_type *type, rp_entity entity) {
    rp_lua_push_record(L, (rp_lua_place){.type = rp_lua_type_of(L, type), .entity = entity});
    return 1;
}

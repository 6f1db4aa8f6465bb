// Fields by path, such as "inventory.items[2]".
#include "script/api/api.h"

rp_variant rp_lua_check_variant(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        return RP_BOOL(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? RP_INTEGER(lua_tointeger(L, index))
                                       : RP_NUMBER(lua_tonumber(L, index));
    case LUA_TSTRING:
        return RP_TEXT(rp_lua_check_text(L, index));
    default:
        break;
    }
    rp_variant value = {.kind = RP_VARIANT_ENTITY};
    if (rp_lua_to_entity(L, index, &value.as_entity)) {
        return value;
    }
    for (rp_kind kind = RP_KIND_VEC2; kind <= RP_KIND_COLOR; kind++) {
        value = (rp_variant){RP_VARIANT_VECTOR, rp_kind_describe(kind)->part_count, {0}};
        if (rp_lua_to_vector(L, index, kind, value.as_parts)) {
            return value;
        }
    }
    rp_lua_fail(L, "a path takes a boolean, number, string, vector or entity, and not this %s",
                luaL_typename(L, index));
}

static void push_variant(lua_State *L, const rp_path *path, rp_variant value) {
    switch (value.kind) {
    case RP_VARIANT_BOOL:
        lua_pushboolean(L, value.as_bool);
        break;
    case RP_VARIANT_INTEGER:
    case RP_VARIANT_UNSIGNED:
        lua_pushinteger(L, value.as_integer);
        break;
    case RP_VARIANT_NUMBER:
        lua_pushnumber(L, value.as_number);
        break;
    case RP_VARIANT_TEXT:
        lua_pushstring(L, value.as_text);
        break;
    case RP_VARIANT_VECTOR:
        rp_lua_push_vector(L, path->field->kind, value.as_parts);
        break;
    case RP_VARIANT_ENTITY:
        rp_lua_push_entity(L, value.as_entity);
        break;
    default:
        lua_pushnil(L);
    }
}

static int get(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    rp_path path;
    rp_variant value = {0};
    if (rp_path_resolve(cx->world, rp_lua_check_text(L, 3), &path, NULL) != RP_OK) {
        return 0;
    }
    rp_path_read(cx->world, entity, &path, &value, NULL);
    push_variant(L, &path, value);
    return 1;
}

static int set(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    const char *path = rp_lua_check_text(L, 3);
    luaL_checkany(L, 4);
    return rp_lua_give_status(L, rp_path_set(cx->world, entity, path, rp_lua_check_variant(L, 4)));
}

static const rp_binding bindings[] = {
    {"get", get, RP_USE_ANYWHERE, "entity: Entity?, path: string", "any", "rp_path_get",
     "Reads a path. A resource's path ignores the entity."},
    {"set", set, RP_USE_ANYWHERE, "entity: Entity?, path: string, value: Value?", "boolean",
     "rp_path_set",
     "Writes a path by the rules of scenes, so a number must be finite and in the field's range."},
};
const rp_topic rp_path_topic = {"Field paths", RP_ALL(bindings), {0}};

// Vectors, quaternions and colours as Lua values: making them, and reading and writing their parts.
#include "reprise/math.h"
#include "script/state.h"

#define CLASS "vector"

static uint32_t length_of(rp_kind kind) {
    return rp_kind_describe(kind)->part_count;
}

static const char *part_names(rp_kind kind) {
    return kind == RP_KIND_COLOR ? "rgba" : "xyzw";
}

rp_lua_vector *rp_lua_push_vector(lua_State *L, rp_kind kind, const float *parts) {
    rp_lua_vector *vector = lua_newuserdatauv(L, sizeof *vector, 0);
    *vector = (rp_lua_vector){.kind = kind};
    memcpy(vector->parts, parts, length_of(kind) * sizeof *parts);
    luaL_setmetatable(L, CLASS);
    return vector;
}

rp_lua_vector *rp_lua_test_vector(lua_State *L, int index) {
    return luaL_testudata(L, index, CLASS);
}

// How many parts the table has, from the first on, or 0 if one is not a number.
static uint32_t read_parts(lua_State *L, int table, rp_kind kind, float parts[static 4]) {
    for (uint32_t i = 0; i < 4; i++) {
        if (lua_geti(L, table, i + 1) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_getfield(L, table, (char[]){part_names(kind)[i], '\0'});
        }
        int type = lua_type(L, -1);
        parts[i] = type == LUA_TNUMBER ? (float)lua_tonumber(L, -1) : parts[i];
        lua_pop(L, 1);
        if (type != LUA_TNUMBER) {
            return type == LUA_TNIL ? i : 0;
        }
    }
    return 4;
}

bool rp_lua_to_vector(lua_State *L, int index, rp_kind kind, float parts[static 4]) {
    const rp_lua_vector *vector = rp_lua_test_vector(L, index);
    uint32_t count = 0;
    memcpy(parts, (float[]){0, 0, 0, 1}, 4 * sizeof *parts);
    if (vector) {
        count = length_of(vector->kind);
        memcpy(parts, vector->parts, count * sizeof *parts);
    } else if (lua_istable(L, index)) {
        count = read_parts(L, lua_absindex(L, index), kind, parts);
    }
    return count == length_of(kind) ||
           (count + 1 == length_of(kind) && (kind == RP_KIND_VEC3 || kind == RP_KIND_COLOR));
}

void rp_lua_push_vec3(lua_State *L, rp_vec3 value) {
    rp_lua_push_vector(L, RP_KIND_VEC3, (float[]){value.x, value.y, value.z});
}

void rp_lua_push_quat(lua_State *L, rp_quat value) {
    rp_lua_push_vector(L, RP_KIND_QUAT, (float[]){value.x, value.y, value.z, value.w});
}

static void check_parts(lua_State *L, int index, rp_kind kind, float parts[static 4]) {
    if (!rp_lua_to_vector(L, index, kind, parts)) {
        rp_lua_fail(L, "expected a %s, and got %s", rp_kind_describe(kind)->name,
                    luaL_tolstring(L, index, NULL));
    }
}

rp_vec3 rp_lua_check_vec3(lua_State *L, int index) {
    float parts[4];
    check_parts(L, index, RP_KIND_VEC3, parts);
    return (rp_vec3){parts[0], parts[1], parts[2]};
}

rp_quat rp_lua_check_quat(lua_State *L, int index) {
    float parts[4];
    check_parts(L, index, RP_KIND_QUAT, parts);
    return (rp_quat){parts[0], parts[1], parts[2], parts[3]};
}

// Which part the key, argument 2, names. -1 if none.
static int part_named(lua_State *L, const rp_lua_vector *vector) {
    size_t length = 0;
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : "";
    const char *names = part_names(vector->kind);
    const char *found = length == 1 ? memchr(names, name[0], length_of(vector->kind)) : NULL;
    lua_Integer number = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
    return found                                              ? (int)(found - names)
           : number >= 1 && number <= length_of(vector->kind) ? (int)number - 1
                                                              : -1;
}

_Noreturn static void fail_no_part(lua_State *L, const rp_lua_vector *vector) {
    rp_lua_fail(L, "a %s has no %s", rp_kind_describe(vector->kind)->name,
                luaL_tolstring(L, 2, NULL));
}

// Its upvalue is the table of methods.
static int get_part(lua_State *L) {
    const rp_lua_vector *vector = lua_touserdata(L, 1);
    int part = part_named(L, vector);
    if (part >= 0) {
        lua_pushnumber(L, vector->parts[part]);
        return 1;
    }
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL && !lua_isinteger(L, 2)) {
        fail_no_part(L, vector);
    }
    return 1;
}

static int set_part(lua_State *L) {
    static const rp_field number = {.name = "a vector's part", .kind = RP_KIND_F32};
    rp_lua_vector *vector = lua_touserdata(L, 1);
    int part = part_named(L, vector);
    if (part < 0) {
        fail_no_part(L, vector);
    }
    if (vector->is_frozen) {
        rp_lua_fail(L, "a hook cannot change a vector that outlives the call: " RP_DECLARE_A_FIELD);
    }
    float value;
    rp_lua_to_item(L, 3, &number, &value);
    if (vector->field) {
        rp_lua_write_item(L, &vector->place, vector->field, vector->item,
                          (size_t)part * sizeof value, &value, sizeof value);
    }
    vector->parts[part] = value;
    return 0;
}

static int describe(lua_State *L) {
    const rp_lua_vector *vector = lua_touserdata(L, 1);
    uint32_t length = length_of(vector->kind);
    lua_pushstring(L, rp_kind_describe(vector->kind)->name);
    for (uint32_t i = 0; i < length; i++) {
        lua_pushfstring(L, "%s%f", i ? ", " : "(", (double)vector->parts[i]);
    }
    lua_pushliteral(L, ")");
    lua_concat(L, (int)length + 2);
    return 1;
}

// Called as `vec3(...)`, so argument 1 is the global. Its upvalue is the kind.
static int construct(lua_State *L) {
    rp_kind kind = (rp_kind)lua_tointeger(L, lua_upvalueindex(1));
    float parts[4] = {0, 0, 0, kind == RP_KIND_QUAT || kind == RP_KIND_COLOR ? 1 : 0};
    int count = lua_gettop(L) - 1;
    if (count == 1) {
        check_parts(L, 2, kind, parts);
    } else if (count > (int)length_of(kind)) {
        rp_lua_fail(L, "a %s has only %u parts", rp_kind_describe(kind)->name, length_of(kind));
    }
    for (int i = 0; count > 1 && i < count; i++) {
        if (lua_type(L, i + 2) != LUA_TNUMBER) {
            rp_lua_fail(L, "part %d of a %s must be a number, and is %s", i + 1,
                        rp_kind_describe(kind)->name, luaL_typename(L, i + 2));
        }
        parts[i] = (float)lua_tonumber(L, i + 2);
    }
    rp_lua_push_vector(L, kind, parts);
    return 1;
}

void rp_lua_open_vectors(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"__newindex", set_part}, {"__tostring", describe}, {NULL, NULL}};
    rp_lua_define_class(L, CLASS, functions);
    luaL_getmetatable(L, CLASS);
    luaL_setfuncs(L, rp_lua_vector_operators, 0);
    lua_newtable(L);
    luaL_setfuncs(L, rp_lua_vector_methods, 0);
    lua_pushcclosure(L, get_part, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    for (rp_kind kind = RP_KIND_VEC2; kind <= RP_KIND_COLOR; kind++) {
        lua_newtable(L);
        if (kind == RP_KIND_QUAT) {
            luaL_setfuncs(L, rp_lua_quat_functions, 0);
        }
        lua_newtable(L);
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, construct, 1);
        lua_setfield(L, -2, "__call");
        lua_setmetatable(L, -2);
        lua_setglobal(L, rp_kind_describe(kind)->name);
    }
}

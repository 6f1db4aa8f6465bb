// The operators and methods of vectors. They compute in single precision, as C code does.
#include "reprise/math.h"
#include "script/state.h"

static uint32_t length_of(const rp_lua_vector *vector) {
    return rp_kind_describe(vector->kind)->part_count;
}

static const rp_lua_vector *check_vector(lua_State *L, int argument) {
    const rp_lua_vector *vector = rp_lua_test_vector(L, argument);
    if (!vector) {
        luaL_typeerror(L, argument, "vector");
        __builtin_unreachable();
    }
    return vector;
}

// The operand as a vector like `like`. A number is the same in every part, where that is allowed.
static void read_operand(lua_State *L, int index, const rp_lua_vector *like, bool takes_number,
                         float parts[static 4]) {
    if (takes_number && lua_type(L, index) == LUA_TNUMBER) {
        parts[0] = parts[1] = parts[2] = parts[3] = (float)lua_tonumber(L, index);
    } else if (!rp_lua_to_vector(L, index, like->kind, parts)) {
        rp_lua_fail(L, "cannot combine a %s with %s", rp_kind_describe(like->kind)->name,
                    luaL_tolstring(L, index, NULL));
    }
}

static int combine(lua_State *L, char operation) {
    const rp_lua_vector *left = rp_lua_test_vector(L, 1);
    const rp_lua_vector *right = rp_lua_test_vector(L, 2);
    const rp_lua_vector *like =
        !right || (left && length_of(left) >= length_of(right)) ? check_vector(L, 1) : right;
    bool takes_number = operation == '*' || operation == '/';
    float a[4];
    float b[4];
    read_operand(L, 1, like, takes_number, a);
    read_operand(L, 2, like, takes_number, b);
    for (uint32_t i = 0; i < length_of(like); i++) {
        a[i] = operation == '+'   ? a[i] + b[i]
               : operation == '-' ? a[i] - b[i]
               : operation == '*' ? a[i] * b[i]
                                  : a[i] / b[i];
    }
    rp_lua_push_vector(L, like->kind, a);
    return 1;
}

static int add(lua_State *L) {
    return combine(L, '+');
}

static int subtract(lua_State *L) {
    return combine(L, '-');
}

static int divide(lua_State *L) {
    return combine(L, '/');
}

static int multiply(lua_State *L) {
    const rp_lua_vector *left = rp_lua_test_vector(L, 1);
    const rp_lua_vector *right = rp_lua_test_vector(L, 2);
    if (!left || left->kind != RP_KIND_QUAT) {
        return combine(L, '*');
    }
    if (right && right->kind == RP_KIND_QUAT) {
        rp_lua_push_quat(L, rp_quat_multiply(left->quat, right->quat));
    } else {
        rp_lua_push_vec3(L, rp_quat_rotate(left->quat, rp_lua_check_vec3(L, 2)));
    }
    return 1;
}

static int push_scaled(lua_State *L, const rp_lua_vector *vector, float factor) {
    float parts[4];
    for (size_t i = 0; i < 4; i++) {
        parts[i] = vector->parts[i] * factor;
    }
    rp_lua_push_vector(L, vector->kind, parts);
    return 1;
}

static int negate(lua_State *L) {
    return push_scaled(L, check_vector(L, 1), -1);
}

static int copy(lua_State *L) {
    return push_scaled(L, check_vector(L, 1), 1);
}

static int equals(lua_State *L) {
    const rp_lua_vector *a = rp_lua_test_vector(L, 1);
    const rp_lua_vector *b = rp_lua_test_vector(L, 2);
    bool same = a && b && a->kind == b->kind;
    for (uint32_t i = 0; same && i < length_of(a); i++) {
        same = a->parts[i] == b->parts[i];
    }
    lua_pushboolean(L, same);
    return 1;
}

static int count_parts(lua_State *L) {
    lua_pushinteger(L, length_of(check_vector(L, 1)));
    return 1;
}

static int unpack(lua_State *L) {
    const rp_lua_vector *vector = check_vector(L, 1);
    for (uint32_t i = 0; i < length_of(vector); i++) {
        lua_pushnumber(L, vector->parts[i]);
    }
    return (int)length_of(vector);
}

static float dot_of(const float *a, const float *b, uint32_t count) {
    float sum = a[0] * b[0];
    for (uint32_t i = 1; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static float size_of(const rp_lua_vector *vector) {
    return rp_sqrt(dot_of(vector->parts, vector->parts, length_of(vector)));
}

static int length(lua_State *L) {
    lua_pushnumber(L, size_of(check_vector(L, 1)));
    return 1;
}

static int distance(lua_State *L) {
    subtract(L);
    lua_pushnumber(L, size_of(check_vector(L, -1)));
    return 1;
}

static int dot(lua_State *L) {
    const rp_lua_vector *vector = check_vector(L, 1);
    float other[4];
    read_operand(L, 2, vector, false, other);
    lua_pushnumber(L, dot_of(vector->parts, other, length_of(vector)));
    return 1;
}

static int normalized(lua_State *L) {
    const rp_lua_vector *vector = check_vector(L, 1);
    if (vector->kind == RP_KIND_QUAT) {
        rp_lua_push_quat(L, rp_quat_normalize(vector->quat));
        return 1;
    }
    float size = size_of(vector);
    return push_scaled(L, vector, size > 0 ? 1 / size : 0);
}

static int lerp(lua_State *L) {
    const rp_lua_vector *vector = check_vector(L, 1);
    float share = (float)luaL_checknumber(L, 3);
    float parts[4];
    read_operand(L, 2, vector, false, parts);
    for (size_t i = 0; i < 4; i++) {
        parts[i] = rp_lerp(vector->parts[i], parts[i], share);
    }
    rp_lua_push_vector(L, vector->kind, parts);
    return 1;
}

// clang-format off
#define VEC3(argument) rp_lua_check_vec3(L, argument)
#define QUAT(argument) rp_lua_check_quat(L, argument)
#define NUMBER(argument) ((float)luaL_checknumber(L, argument))
#define GIVES(name, kind, value) \
    static int name(lua_State *L) { \
        rp_lua_push_##kind(L, value); \
        return 1; \
    }
GIVES(cross, vec3, rp_vec3_cross(VEC3(1), VEC3(2)))
GIVES(inverse, quat, rp_quat_inverse(QUAT(1)))
GIVES(forward, vec3, rp_quat_forward(QUAT(1)))
GIVES(to_euler, vec3, rp_quat_to_euler(QUAT(1)))
GIVES(slerp, quat, rp_quat_slerp(QUAT(1), QUAT(2), NUMBER(3)))
GIVES(from_euler, quat, rp_quat_from_euler(
    lua_isnumber(L, 1) ? rp_vec3_make(NUMBER(1), NUMBER(2), NUMBER(3)) : VEC3(1)))
GIVES(from_axis_angle, quat, rp_quat_from_axis_angle(VEC3(1), NUMBER(2)))
GIVES(look, quat, rp_quat_look(VEC3(1)))
// clang-format on

const luaL_Reg rp_lua_vector_operators[] = {
    {"__add", add},    {"__sub", subtract}, {"__mul", multiply},    {"__div", divide},
    {"__unm", negate}, {"__eq", equals},    {"__len", count_parts}, {NULL, NULL},
};

const luaL_Reg rp_lua_vector_methods[] = {
    {"copy", copy},       {"unpack", unpack},         {"length", length}, {"distance", distance},
    {"dot", dot},         {"normalized", normalized}, {"lerp", lerp},     {"cross", cross},
    {"inverse", inverse}, {"forward", forward},       {"slerp", slerp},   {"to_euler", to_euler},
    {NULL, NULL},
};

const luaL_Reg rp_lua_quat_functions[] = {
    {"from_euler", from_euler}, {"from_axis_angle", from_axis_angle}, {"look", look}, {NULL, NULL}};

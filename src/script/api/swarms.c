// Swarms, by name. Rows count from 1, as Lua's sequences do.
#include "base/text.h"
#include "reprise/math.h"
#include "script/api/api.h"

static rp_swarm *check_swarm(lua_State *L, const rp_context *cx) {
    rp_suggestion suggestion = {.word = rp_lua_check_text(L, 2)};
    rp_swarm *swarm = rp_swarm_find(cx->world, suggestion.word);
    if (swarm) {
        return swarm;
    }
    for (size_t i = 0; (swarm = rp_swarm_at(cx->world, i)); i++) {
        rp_suggestion_offer(&suggestion, rp_swarm_name(swarm));
    }
    rp_lua_fail(L, "there is no swarm \"%.200s\"%s", suggestion.word,
                suggestion.best ? rp_suggestion_hint(&suggestion) : "; declare it under `swarms`");
}

// RP_NO_ROW if the swarm has no such row.
static uint32_t check_row(lua_State *L, const rp_swarm *swarm) {
    lua_Integer row = lua_isnil(L, 3) ? 0 : luaL_checkinteger(L, 3);
    return row >= 1 && row <= rp_swarm_count(swarm) ? (uint32_t)row - 1 : RP_NO_ROW;
}

static rp_lua_place place_of(lua_State *L, rp_swarm *swarm, uint32_t row) {
    return (rp_lua_place){rp_lua_type_of(L, rp_swarm_type(swarm)), .swarm = swarm, .row = row};
}

static int spawn_member(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    uint32_t row = rp_swarm_spawn(swarm, rp_lua_push_value(L, 3, rp_swarm_type(swarm)));
    return row == RP_NO_ROW ? rp_lua_give_nil(L) : rp_lua_give_integer(L, row + 1);
}

static int spawn_members(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    lua_Integer count = luaL_checkinteger(L, 3);
    luaL_argcheck(L, count >= 0, 3, "must not be negative");
    rp_swarm_rows rows = rp_swarm_spawn_many(swarm, NULL, (size_t)count);
    rp_lua_charge(L, rows.count / 8);
    lua_pushinteger(L, rows.count ? rows.first + 1 : 1);
    lua_pushinteger(L, rows.count ? rows.first + rows.count : 0);
    return 2;
}

static int member(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    uint32_t row = check_row(L, swarm);
    if (row == RP_NO_ROW) {
        lua_pushnil(L);
    } else {
        rp_lua_push_record(L, place_of(L, swarm, row));
    }
    return 1;
}

typedef struct loop {
    rp_lua_place next;
    uint32_t end;
} loop;

// Its upvalue is the loop.
static int next_member(lua_State *L) {
    loop *state = lua_touserdata(L, lua_upvalueindex(1));
    rp_lua_place *next = &state->next;
    uint32_t end = RP_MIN(state->end, rp_swarm_count(next->swarm));
    while (next->row < end && rp_swarm_is_retired(next->swarm, next->row)) {
        next->row++;
    }
    if (next->row >= end) {
        return 0;
    }
    lua_pushinteger(L, next->row + 1);
    rp_lua_push_record(L, *next);
    next->row++;
    return 2;
}

static int members(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    loop *state = rp_lua_push_memory(L, 1, sizeof *state);
    *state = (loop){place_of(L, swarm, 0), rp_swarm_count(swarm)};
    lua_pushcclosure(L, next_member, 1);
    return 1;
}

static int retire(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    return rp_lua_give_bool(L, rp_swarm_retire(swarm, check_row(L, swarm)));
}

static int is_retired(lua_State *L, rp_context *cx) {
    const rp_swarm *swarm = check_swarm(L, cx);
    return rp_lua_give_bool(L, rp_swarm_is_retired(swarm, check_row(L, swarm)));
}

static int clear_swarm(lua_State *L, rp_context *cx) {
    rp_swarm_clear(check_swarm(L, cx));
    return 0;
}

static int swarm_count(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, rp_swarm_count(check_swarm(L, cx)));
}

static int swarm_capacity(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, rp_swarm_capacity(check_swarm(L, cx)));
}

static const rp_field *check_column(lua_State *L, int index, const rp_swarm *swarm) {
    const char *name = rp_lua_check_text(L, index);
    const rp_field *field = rp_type_find_field(rp_swarm_type(swarm), name);
    if (!field) {
        rp_lua_fail_no_field(L, rp_swarm_type(swarm), name);
    }
    rp_kind part = rp_kind_describe(field->kind)->part_kind;
    if (field->shape != RP_SHAPE_SINGLE || (part != RP_KIND_F32 && part != RP_KIND_F64)) {
        rp_lua_fail(L, "%s is not a float or a vector, so it takes a loop over cx:members", name);
    }
    rp_lua_charge(L, rp_swarm_count(swarm) / 8);
    return field;
}

// A sum that is not a number is stored in one form, as it is by any assignment to a field.
// clang-format off
#define DEFINE_ADD(name, T) \
    static void name(T *to, const T *from, size_t stride, size_t parts, size_t rows, T factor) { \
        for (size_t row = 0; row < rows; row++, to += parts, from += stride) { \
            for (size_t i = 0; i < parts; i++) { \
                T sum = to[i] + from[i] * factor; \
                to[i] = __builtin_isnan(sum) ? (T)__builtin_nan("") : sum; \
            } \
        } \
    }
DEFINE_ADD(add_floats, float) // NOLINT(bugprone-macro-parentheses)
DEFINE_ADD(add_doubles, double) // NOLINT(bugprone-macro-parentheses)
// clang-format on

static int add_to_column(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    const rp_field *field = check_column(L, 3, swarm);
    double factor = luaL_optnumber(L, 5, 1);
    size_t parts = rp_kind_describe(field->kind)->part_count;
    union {
        float parts[4];
        double number;
    } constant;
    const void *from = &constant;
    if (lua_type(L, 4) == LUA_TSTRING) {
        const rp_field *source = check_column(L, 4, swarm);
        if (source->kind != field->kind) {
            rp_lua_fail(L, "cannot add %s to %s, which is of another kind", source->name,
                        field->name);
        }
        from = rp_swarm_read(swarm, source->name);
    } else {
        luaL_checkany(L, 4);
        rp_lua_to_item(L, 4, field, &constant);
    }
    size_t stride = from == &constant ? 0 : parts;
    uint32_t rows = rp_swarm_count(swarm);
    void *to = rp_swarm_edit(swarm, field->name, 0, rows);
    if (to && field->kind == RP_KIND_F64) {
        add_doubles(to, from, stride, parts, rows, factor);
    } else if (to) {
        add_floats(to, from, stride, parts, rows, (float)factor);
    }
    return 0;
}

static int retire_outside(lua_State *L, rp_context *cx) {
    rp_swarm *swarm = check_swarm(L, cx);
    const rp_field *field = check_column(L, 3, swarm);
    luaL_argcheck(L, rp_kind_describe(field->kind)->part_count == 1, 3, "must not be a vector");
    double min = luaL_optnumber(L, 4, -__builtin_inf());
    double max = luaL_optnumber(L, 5, __builtin_inf());
    const void *column = rp_swarm_read(swarm, field->name);
    uint32_t rows = rp_swarm_count(swarm);
    lua_Integer retired = 0;
    for (uint32_t row = 0; row < rows; row++) {
        double value = field->kind == RP_KIND_F64 ? ((const double *)column)[row]
                                                  : (double)((const float *)column)[row];
        retired += !(value >= min && value <= max) && rp_swarm_retire(swarm, row);
    }
    return rp_lua_give_integer(L, retired);
}

static const rp_binding bindings[] = {
    {"spawn_member", spawn_member, RP_USE_SIMULATION, "swarm: SwarmName, fields?: table",
     "integer?", "rp_swarm_spawn",
     "Adds a member after the last, and returns its row. Nil if the swarm is full."},
    {"spawn_members", spawn_members, RP_USE_SIMULATION, "swarm: SwarmName, count: integer",
     "integer, integer", "rp_swarm_spawn_many",
     "Adds as many members as fit, with the defaults, and returns their first and last rows."},
    {"member", member, RP_USE_ANYWHERE, "swarm: SwarmName, row: integer?", "Record",
     "rp_swarm_read rp_swarm_edit rp_swarm_find",
     "The member in a row, whose fields can be read and written. Nil if there is no such row."},
    {"members", members, RP_USE_ANYWHERE, "swarm: SwarmName", "fun(): integer, Record", "",
     "Loops over the rows that are not retired, giving each row and its member."},
    {"retire", retire, RP_USE_SIMULATION, "swarm: SwarmName, row: integer?", "boolean",
     "rp_swarm_retire",
     "Marks a row, which is removed when the swarm phase next ends. Other members then move."},
    {"is_retired", is_retired, RP_USE_ANYWHERE, "swarm: SwarmName, row: integer?", "boolean",
     "rp_swarm_is_retired", "Whether the row is marked."},
    {"clear_swarm", clear_swarm, RP_USE_SIMULATION, "swarm: SwarmName", "", "rp_swarm_clear",
     "Removes every row at once. An error inside the swarm's own `update`."},
    {"swarm_count", swarm_count, RP_USE_ANYWHERE, "swarm: SwarmName", "integer", "rp_swarm_count",
     "How many rows there are, counting those that are retired and not yet removed."},
    {"swarm_capacity", swarm_capacity, RP_USE_ANYWHERE, "swarm: SwarmName", "integer",
     "rp_swarm_capacity", "The most rows that there can be."},
    {"add_to_column", add_to_column, RP_USE_SIMULATION,
     "swarm: SwarmName, field: string, amount: string|number|Vec3Like|Vec4Like, factor?: number",
     "", "",
     "Adds `amount` times `factor` to a float or vector field of every member, in one native loop. "
     "`amount` is a value, or the name of another field of the same kind."},
    {"retire_outside", retire_outside, RP_USE_SIMULATION,
     "swarm: SwarmName, field: string, min?: number, max?: number", "integer", "",
     "Retires every member whose float field is not from `min` to `max`, in one native loop, and "
     "says how many."},
};
const rp_topic rp_swarm_topic = {"Swarms", RP_ALL(bindings), {0}};

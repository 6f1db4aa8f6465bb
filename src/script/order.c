// pairs, next and table.sort, in orders that depend on no address and no hash.
#include "script/state.h"

// The kinds of key, in their order.
typedef enum key_rank {
    NUMBER,
    TEXT,
    BOOLEAN,
    ENTITY,
    OBJECT,
    UNORDERED,
} key_rank;

typedef struct key {
    key_rank rank;
    bool is_fraction;
    union {
        lua_Integer whole; ///< Also for the ranks after TEXT.
        double fraction;
        const char *text;
    };
    size_t length;
    lua_Integer position; ///< In the table of keys.
} key;

static bool has_birth(lua_State *L, int index) {
    if (lua_iscfunction(L, index)) { // One with no upvalue is only an address.
        return lua_getupvalue(L, index, 1) ? (lua_pop(L, 1), true) : false;
    }
    return lua_istable(L, index) || lua_isfunction(L, index);
}

static key key_at(lua_State *L, int index, bool needs_order) {
    key found = {.rank = NUMBER};
    rp_entity entity;
    if (lua_isinteger(L, index)) {
        found.whole = lua_tointeger(L, index);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        found.is_fraction = true;
        found.fraction = lua_tonumber(L, index);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        found.rank = TEXT;
        found.text = lua_tolstring(L, index, &found.length);
    } else if (lua_isboolean(L, index)) {
        found = (key){BOOLEAN, .whole = lua_toboolean(L, index)};
    } else if (rp_lua_to_entity(L, index, &entity)) {
        found =
            (key){ENTITY, .whole = (lua_Integer)((uint64_t)entity.index << 32 | entity.generation)};
    } else if (has_birth(L, index)) {
        found = (key){OBJECT, .whole = (lua_Integer)rp_lua_birth(lua_topointer(L, index))};
    } else if (!needs_order) {
        found = (key){UNORDERED, .whole = (lua_Integer)(uintptr_t)lua_topointer(L, index)};
    } else {
        rp_lua_fail(L, "this table has keys with no defined order; use numbers, strings, entities "
                       "or tables as keys");
    }
    return found;
}

static int compare_numbers(const key *a, const key *b) {
    if (!a->is_fraction && !b->is_fraction) {
        return RP_COMPARE(a->whole, b->whole);
    }
    double x = a->is_fraction ? a->fraction : (double)a->whole;
    double y = b->is_fraction ? b->fraction : (double)b->whole;
    // They are equal only if the largest integers were rounded up to 2^63.
    return x != y ? RP_COMPARE(x, y) : RP_COMPARE(a->is_fraction, b->is_fraction);
}

static int compare_keys(const void *left, const void *right) {
    const key *a = left;
    const key *b = right;
    if (a->rank != b->rank) {
        return RP_COMPARE(a->rank, b->rank);
    }
    if (a->rank != TEXT) {
        return compare_numbers(a, b);
    }
    int order = memcmp(a->text, b->text, RP_MIN(a->length, b->length));
    return order ? order : RP_COMPARE(a->length, b->length);
}

static lua_Integer push_keys(lua_State *L, int table, bool needs_order) {
    luaL_checkstack(L, 8, NULL);
    lua_pushvalue(L, table);
    table = lua_gettop(L);
    rp_lua_thaw(L, table);
    lua_newtable(L);
    int unsorted = table + 1;
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, unsorted, ++count);
    }
    rp_lua_charge(L, (uint64_t)count);
    key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    bool is_sorted = true;
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, i + 1);
        keys[i] = key_at(L, lua_gettop(L), needs_order);
        keys[i].position = i + 1;
        is_sorted = is_sorted && (i == 0 || compare_keys(&keys[i - 1], &keys[i]) < 0);
        lua_pop(L, 1);
    }
    if (is_sorted) {
        lua_pushvalue(L, unsorted);
    } else {
        rp_sort(keys, (size_t)count, sizeof *keys, compare_keys);
        lua_createtable(L, (int)count, 0);
        for (lua_Integer i = 0; i < count; i++) {
            lua_rawgeti(L, unsorted, keys[i].position);
            lua_rawseti(L, -2, i + 1);
        }
    }
    lua_replace(L, table);
    lua_settop(L, table);
    return count;
}

lua_Integer rp_lua_push_keys(lua_State *L, int table) {
    return push_keys(L, table, true);
}

lua_Integer rp_lua_push_any_keys(lua_State *L, int table) {
    return push_keys(L, table, false);
}

// Its upvalues are the table, its keys, and how many of them have been given.
static int next_pair(lua_State *L) {
    lua_Integer *given = lua_touserdata(L, lua_upvalueindex(3));
    while (lua_rawgeti(L, lua_upvalueindex(2), ++*given) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(L, 2);
    }
    return 1;
}

int rp_lua_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_pushvalue(L, 1);
    rp_lua_thaw(L, 2);
    rp_lua_push_keys(L, 2);
    *(lua_Integer *)lua_newuserdatauv(L, sizeof(lua_Integer), 0) = 0;
    lua_pushcclosure(L, next_pair, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// The least key after the one given. It looks at every key, so a loop should use pairs.
int rp_lua_next(lua_State *L) {
    enum {
        TABLE = 1,
        PREVIOUS,
        BEST,
        CANDIDATE
    };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, PREVIOUS);
    rp_lua_thaw(L, TABLE);
    bool is_first = lua_isnil(L, PREVIOUS);
    key previous = is_first ? (key){0} : key_at(L, PREVIOUS, true);
    key best = {0};
    uint64_t count = 0;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, TABLE); count++) {
        lua_pop(L, 1);
        key candidate = key_at(L, CANDIDATE, true);
        if ((is_first || compare_keys(&candidate, &previous) > 0) &&
            (lua_isnil(L, BEST) || compare_keys(&candidate, &best) < 0)) {
            best = candidate;
            lua_copy(L, CANDIDATE, BEST);
        }
    }
    rp_lua_charge(L, count);
    if (lua_isnil(L, BEST)) {
        return 1;
    }
    lua_pushvalue(L, BEST);
    lua_rawget(L, TABLE);
    return 2;
}

// Where table.sort keeps its values on the stack.
enum {
    LIST = 1,
    COMES_BEFORE,
    FROM,
    TO,
};

static bool comes_before(lua_State *L, lua_Integer a, lua_Integer b) {
    bool has_function = !lua_isnil(L, COMES_BEFORE);
    lua_pushvalue(L, COMES_BEFORE);
    lua_rawgeti(L, FROM, a);
    lua_rawgeti(L, FROM, b);
    if (has_function) {
        lua_call(L, 2, 1);
    }
    bool result = has_function ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_settop(L, TO);
    return result;
}

static void merge(lua_State *L, lua_Integer first, lua_Integer middle, lua_Integer end) {
    for (lua_Integer left = first, right = middle, at = first; at < end; at++) {
        bool takes_right = left == middle || (right < end && comes_before(L, right, left));
        lua_rawgeti(L, FROM, takes_right ? right++ : left++);
        lua_rawseti(L, TO, at);
    }
}

// A merge sort, so equal items keep their order.
int rp_lua_sort(lua_State *L) {
    lua_Integer count = luaL_len(L, LIST);
    luaL_argcheck(L, count >= 0 && count < INT32_MAX, LIST, "array too big");
    if (!lua_isnoneornil(L, COMES_BEFORE)) {
        luaL_checktype(L, COMES_BEFORE, LUA_TFUNCTION);
    }
    lua_settop(L, COMES_BEFORE);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        rp_lua_charge(L, (uint64_t)count);
        for (lua_Integer first = 1; first <= count; first += 2 * width) {
            merge(L, first, RP_MIN(first + width, count + 1), RP_MIN(first + 2 * width, count + 1));
        }
        lua_insert(L, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

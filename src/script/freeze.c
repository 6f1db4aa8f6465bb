// Freezing what the files leave behind when they are loaded, so that no hook can keep state there.
//
// A frozen table is emptied, since only then does Lua ask its metatable about every write. Its
// contents move to a shadow, which scripts never see.
#include "script/state.h"

// Their addresses are keys: of a frozen table's metatable, and of the registry.
static const char shadow_key, old_metatable_key, label_key, length_key, originals_key, watched_key;

bool rp_lua_thaw(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) {
        return false;
    }
    bool is_frozen = lua_rawgetp(L, -1, &shadow_key) == LUA_TTABLE;
    if (is_frozen) {
        lua_copy(L, -1, index);
    }
    lua_pop(L, 2);
    return is_frozen;
}

// Remembers the table at `index` until the hook returns. `is_lent` tells which kind it is.
static void watch(lua_State *L, int index, bool is_lent) {
    rp_scripts *scripts = rp_lua_scripts(L);
    if (!scripts->has_watched) {
        lua_newtable(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &watched_key);
        scripts->has_watched = true;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &watched_key);
    lua_pushvalue(L, index);
    lua_pushboolean(L, is_lent);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    rp_lua_charge(L, 1);
}

// The table is argument 1, and the key, if there is one, argument 2.
static int refuse_write(lua_State *L) {
    lua_settop(L, 2);
    lua_getmetatable(L, 1);
    lua_rawgetp(L, -1, &label_key);
    const char *label = lua_tostring(L, -1);
    bool is_named = lua_type(L, 2) == LUA_TSTRING;
    if (label[0] == '\0' && is_named) {
        rp_lua_fail(L, "a hook cannot set the global %s: " RP_DECLARE_A_FIELD, lua_tostring(L, 2));
    }
    rp_lua_fail(L,
                "a hook cannot change %s%s%s, a table that outlives the call: " RP_DECLARE_A_FIELD,
                label[0] ? label : "_G", is_named ? "." : "", is_named ? lua_tostring(L, 2) : "");
}

// Allows only the `self.__index = self` with which constructors often begin. If the class lacks
// that, it is lent until the hook returns: the objects that need it do not last longer either.
static int write_frozen(lua_State *L) {
    lua_settop(L, 3);
    lua_pushvalue(L, 1);
    rp_lua_thaw(L, 4);
    bool is_new = lua_getfield(L, 4, "__index") == LUA_TNIL;
    bool is_index = lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "__index") == 0;
    if (!is_index || !lua_rawequal(L, 1, 3) || !(is_new || lua_rawequal(L, 3, 5))) {
        return refuse_write(L);
    }
    if (is_new) {
        watch(L, 4, true);
        lua_pushvalue(L, 1);
        lua_setfield(L, 4, "__index");
    }
    return 0;
}

static int raw_length(lua_State *L) {
    luaL_argexpected(L, lua_istable(L, 1) || lua_type(L, 1) == LUA_TSTRING, 1, "table or string");
    // A copy of a table with holes could have another length.
    if (!lua_getmetatable(L, 1) || lua_rawgetp(L, -1, &length_key) == LUA_TNIL) {
        lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
    }
    return 1;
}

static int raw_get(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    rp_lua_thaw(L, 1);
    lua_rawget(L, 1);
    return 1;
}

static bool is_frozen(lua_State *L, int index) {
    lua_pushvalue(L, index);
    bool frozen = rp_lua_thaw(L, -1);
    lua_pop(L, 1);
    return frozen;
}

static int raw_set(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    if (is_frozen(L, 1)) {
        return refuse_write(L);
    }
    lua_rawset(L, 1);
    return 1;
}

static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) {
        return 1;
    }
    if (!lua_getmetatable(L, 1)) {
        lua_pushnil(L);
    } else if (is_frozen(L, 1)) {
        lua_rawgetp(L, -1, &old_metatable_key);
    } else if (lua_rawgetp(L, LUA_REGISTRYINDEX, &originals_key) == LUA_TTABLE) {
        lua_pushvalue(L, -2);
        lua_pop(L, lua_rawget(L, -2) == LUA_TNIL ? 2 : 0);
    } else {
        lua_pop(L, 1);
    }
    return 1;
}

// When the collector runs is not part of the world, so no script may find out.
static void refuse_collector_fields(lua_State *L, int metatable) {
    const char *names[] = {"__gc", "__mode"};
    for (size_t i = 0; i < RP_COUNT(names); i++) {
        lua_pushstring(L, names[i]);
        if (lua_rawget(L, metatable) != LUA_TNIL) {
            rp_lua_fail(L, "a metatable cannot have %s, which would not repeat exactly", names[i]);
        }
        lua_pop(L, 1);
    }
}

void rp_lua_check_watched(lua_State *L, bool checks) {
    rp_scripts *scripts = rp_lua_scripts(L);
    if (!scripts->has_watched) {
        return;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &watched_key);
    int watched = lua_gettop(L);
    bool is_weak = false;
    for (lua_pushnil(L); lua_next(L, watched); lua_settop(L, watched + 1)) {
        if (lua_toboolean(L, -1)) {
            lua_pushnil(L);
            lua_setfield(L, watched + 1, "__index");
        } else {
            lua_pushliteral(L, "__mode");
            is_weak |= lua_rawget(L, watched + 1) != LUA_TNIL;
        }
    }
    lua_pop(L, 1);
    scripts->has_watched = false;
    if (is_weak && checks) {
        scripts->cause->is_unrepeatable = true;
        rp_lua_fail(L, "a metatable cannot have __mode, which would not repeat exactly");
    }
}

static int set_metatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_istable(L, 2) || lua_isnil(L, 2), 2, "nil or table");
    lua_settop(L, 2);
    if (is_frozen(L, 1)) {
        return refuse_write(L);
    }
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) {
        rp_lua_fail(L, "cannot change a protected metatable");
    }
    if (lua_istable(L, 2)) {
        bool can_change = !rp_lua_thaw(L, 2); // Lua reads a metatable's own contents.
        refuse_collector_fields(L, 2);
        if (can_change && rp_lua_scripts(L)->call) {
            watch(L, 2, false);
        }
    }
    lua_setmetatable(L, 1);
    return 1;
}

const luaL_Reg rp_lua_raw_functions[] = {
    {"rawlen", raw_length},
    {"rawget", raw_get},
    {"rawset", raw_set},
    {"getmetatable", get_metatable},
    {"setmetatable", set_metatable},
    {NULL, NULL},
};

// For a frozen table whose own metatable had an __index. The upvalues are its shadow and that.
static int index_through(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    lua_pushvalue(L, lua_upvalueindex(2));
    if (lua_isfunction(L, -1)) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
    } else {
        lua_pushvalue(L, 2);
        lua_gettable(L, -2);
    }
    return 1;
}

// Where the walk keeps its tables on the stack.
enum {
    FOUND = 1, ///< Every value so far, in order.
    LABELS,    ///< From each to what a script calls it.
    VALUE,     ///< The one being looked at.
};

// Adds the value on top of the stack to those found, and pops it.
static void find(lua_State *L, const char *label) {
    int type = lua_type(L, -1);
    lua_pushvalue(L, -1);
    bool is_new = type >= LUA_TTABLE && lua_rawget(L, LABELS) == LUA_TNIL;
    lua_pop(L, 1);
    if (!is_new) {
        lua_pop(L, 1);
        return;
    }
    lua_pushvalue(L, -1);
    lua_pushlstring(L, label, strnlen(label, 100));
    lua_rawset(L, LABELS);
    lua_rawseti(L, FOUND, (lua_Integer)lua_rawlen(L, FOUND) + 1);
}

// In the keys' order, so that what has two names always gets the same label.
static void look_in_table(lua_State *L, const char *label) {
    lua_Integer count = rp_lua_push_any_keys(L, VALUE);
    int keys = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++) {
        bool is_named = lua_rawgeti(L, keys, i) == LUA_TSTRING;
        const char *inner =
            is_named ? lua_pushfstring(L, "%s%s%s", label, label[0] ? "." : "", lua_tostring(L, -1))
                     : lua_pushfstring(L, "%s[...]", label);
        lua_pushvalue(L, keys + 1);
        find(L, inner);
        lua_pushvalue(L, keys + 1);
        lua_rawget(L, VALUE);
        find(L, inner);
        lua_settop(L, keys);
    }
    if (lua_getmetatable(L, VALUE)) {
        refuse_collector_fields(L, lua_gettop(L));
        find(L, "a metatable");
    }
}

static void look_in_function(lua_State *L, const char *label) {
    if (!lua_iscfunction(L, VALUE)) {
        rp_lua_refuse_upvalue_writes(L);
    }
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, VALUE, i)); i++) {
        find(L, name[0] ? name : label);
    }
}

// Nothing says where one was made, so the place is where its name is first given a value.
static void refuse_suspended(lua_State *L, const char *label) {
    const rp_scripts *scripts = rp_lua_scripts(L);
    const char *name = strrchr(label, '.') ? strrchr(label, '.') + 1 : label;
    const char *place = "";
    for (size_t i = 0; !place[0] && i < scripts->files.count; i++) {
        uint32_t line = rp_script_line_of_key(&scripts->files.items[i], name);
        place = line ? lua_pushfstring(L, "%s:%d: ", scripts->files.items[i].path, (int)line) : "";
    }
    rp_lua_fail(L, "%s%s is a coroutine or an iterator that outlives a call: " RP_DECLARE_A_FIELD,
                place, label);
}

static void look_at_value(lua_State *L, const char *label) {
    rp_lua_vector *vector = rp_lua_test_vector(L, VALUE);
    if (vector) {
        vector->is_frozen = true;
    } else if (lua_istable(L, VALUE)) {
        look_in_table(L, label);
    } else if (lua_isfunction(L, VALUE)) {
        look_in_function(L, label);
    } else {
        refuse_suspended(L, label);
    }
}

// Pushes a new table with the contents of the one at `index`, frozen or not.
static void push_copy(lua_State *L, int index) {
    lua_pushvalue(L, index);
    rp_lua_thaw(L, -1);
    int from = lua_gettop(L);
    lua_Integer count = rp_lua_push_any_keys(L, from);
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, from + 1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, from);
        lua_rawset(L, from + 2);
    }
    lua_replace(L, from);
    lua_settop(L, from);
}

static void set_function(lua_State *L, int table, const char *name, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_setfield(L, table, name);
}

static void freeze_table(lua_State *L) {
    enum {
        SHADOW = VALUE + 1,
        METATABLE
    };
    push_copy(L, VALUE);
    if (lua_getmetatable(L, VALUE)) {
        push_copy(L, METATABLE);
        lua_insert(L, METATABLE);
        lua_rawsetp(L, METATABLE, &old_metatable_key);
    } else {
        lua_newtable(L);
    }
    lua_pushvalue(L, SHADOW);
    lua_rawsetp(L, METATABLE, &shadow_key);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, VALUE));
    lua_rawsetp(L, METATABLE, &length_key);
    lua_pushvalue(L, VALUE);
    lua_rawget(L, LABELS);
    lua_rawsetp(L, METATABLE, &label_key);
    lua_pushvalue(L, SHADOW);
    if (lua_getfield(L, METATABLE, "__index") == LUA_TNIL) {
        lua_pop(L, 1);
    } else {
        lua_pushcclosure(L, index_through, 2);
    }
    lua_setfield(L, METATABLE, "__index");
    set_function(L, METATABLE, "__newindex", write_frozen);
    if (lua_getfield(L, METATABLE, "__len") == LUA_TNIL) {
        set_function(L, METATABLE, "__len", raw_length);
    }
    lua_settop(L, METATABLE);
    lua_setmetatable(L, VALUE);

    for (lua_pushnil(L); lua_next(L, SHADOW);) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, VALUE);
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &originals_key);
    lua_pushvalue(L, SHADOW);
    lua_pushvalue(L, VALUE);
    lua_rawset(L, -3);
}

void rp_lua_freeze(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    lua_settop(L, 0);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushglobaltable(L);
    find(L, "");
    lua_pushliteral(L, ""); // Every string leads to the library, whatever became of the global.
    luaL_getmetafield(L, -1, "__index");
    find(L, "string");
    lua_pop(L, 1);
    for (size_t i = 0; i < scripts->files.count; i++) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, scripts->files.items[i].value);
        find(L, scripts->files.items[i].name);
    }
    for (lua_Integer i = 1; lua_rawgeti(L, FOUND, i) != LUA_TNIL; i++) {
        scripts->steps = 0;
        lua_pushvalue(L, VALUE);
        lua_rawget(L, LABELS);
        const char *label = lua_tostring(L, -1); // LABELS keeps it alive.
        lua_pop(L, 1);
        look_at_value(L, label);
        lua_settop(L, LABELS);
    }
    lua_settop(L, LABELS);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &originals_key);
    for (lua_Integer i = 1; lua_rawgeti(L, FOUND, i) != LUA_TNIL; i++) {
        scripts->steps = 0;
        if (lua_istable(L, VALUE)) {
            freeze_table(L);
        }
        lua_settop(L, LABELS);
    }
}

// Counting steps: rounds of loops, jumps and calls of functions. Between two of those, a script can
// run only as many instructions as it has.
//
// Lua's own count hook makes every instruction about twice as slow. Instead, a statement that
// counts is put into the source wherever a step begins, on the same line.
#include "script/budget.h"

enum {
    STEPS_BETWEEN_CHECKS = 1000
};

// Its address is the registry's key for a function whose one upvalue is the count.
static const char count_key;

void rp_lua_open_budget(lua_State *L) {
    if (luaL_loadstring(L, "local count = 0 return function() return count end") != LUA_OK) {
        lua_error(L);
    }
    lua_call(L, 0, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &count_key);
}

void rp_lua_reset_budget(lua_State *L) {
    rp_lua_scripts(L)->steps = 0;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &count_key) == LUA_TFUNCTION) {
        lua_pushinteger(L, STEPS_BETWEEN_CHECKS);
        lua_setupvalue(L, -2, 1);
    }
    lua_pop(L, 1);
}

bool rp_lua_is_step_count(lua_State *L, int upvalue) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &count_key);
    bool is_count = lua_upvalueid(L, -1, 1) == lua_upvalueid(L, -2, upvalue);
    lua_pop(L, 1);
    return is_count;
}

void rp_lua_charge(lua_State *L, uint64_t steps) {
    rp_scripts *scripts = rp_lua_scripts(L);
    scripts->steps += steps;
    if (RP_UNLIKELY(scripts->steps > scripts->limits.steps)) {
        rp_lua_fail(L,
                    "the script took more than %llu steps; is this an endless loop? If not, raise "
                    "\"scripts\": {\"steps\"} in configs/game.json",
                    (unsigned long long)scripts->limits.steps);
    }
}

// When this fails the count stays below 0, so every later step fails too, whatever pcall catches.
static int refill(lua_State *L) {
    rp_lua_charge(L, STEPS_BETWEEN_CHECKS);
    lua_pushinteger(L, STEPS_BETWEEN_CHECKS);
    return 1;
}

// The text has compiled once, so every string and comment in it has its end.

// Past `[==[ ... ]==]` if one starts here, or else null.
static const char *skip_brackets(const char *at, const char *end) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    for (at += level + 2; at < end; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']') {
            return at + level + 2;
        }
    }
    return end;
}

// Past a word, a string, a comment or any one other character.
static const char *skip_token(const char *at, const char *end) {
    bool is_comment = at[0] == '-' && at[1] == '-';
    const char *after = skip_brackets(at + (is_comment ? 2 : 0), end);
    if (after) {
        return after;
    }
    after = at + 1;
    if (is_comment) {
        while (after < end && *after != '\n' && *after != '\r') {
            after++;
        }
    } else if (*at == '"' || *at == '\'') {
        while (*after != *at) {
            after += *after == '\\' ? 2 : 1;
        }
        after++;
    } else {
        while (rp_is_lua_word_character(*at) && rp_is_lua_word_character(*after)) {
            after++;
        }
    }
    return after;
}

static bool is_token(const char *at, const char *after, const char *word) {
    return (size_t)(after - at) == strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

static void add_counted_source(luaL_Buffer *source, const rp_script_file *file, const char *step) {
    const char *end = file->text + file->size;
    bool in_parameters = false;
    for (const char *at = file->text, *after; at < end; at = after) {
        after = skip_token(at, end);
        if (is_token(at, after, "goto")) {
            luaL_addstring(source, step);
        }
        luaL_addlstring(source, at, (size_t)(after - at));
        if (is_token(at, after, "do") || is_token(at, after, "repeat") ||
            (in_parameters && *at == ')')) {
            luaL_addstring(source, step);
            in_parameters = false;
        }
        in_parameters |= is_token(at, after, "function");
    }
}

static void compile(lua_State *L, const char *text, size_t size, const char *name) {
    if (luaL_loadbufferx(L, text, size, name, "t") != LUA_OK) {
        lua_error(L);
    }
}

void rp_lua_load_counted(lua_State *L, const rp_script_file *file) {
    int top = lua_gettop(L);
    // The name is the same wherever the project lies, since a script can read it in an error.
    const char *name = lua_pushfstring(L, "@%s", file->path);
    compile(L, file->text, file->size, name); // So that a syntax error speaks of what was written.
    const char *count = "_steps";
    for (int tried = 0; memmem(file->text, file->size, count, strlen(count)); tried++) {
        count = lua_pushfstring(L, "_steps%d_", tried);
        lua_replace(L, top + 2);
    }
    const char *step =
        luaL_gsub(L, " do local N__=N-1 N=N__ if N__<0 then N=N_() end end ", "N", count);
    const char *start = luaL_gsub(L, "local N,N_=0,... return function(...)", "N", count);
    luaL_Buffer source;
    luaL_buffinit(L, &source);
    luaL_addstring(&source, start);
    luaL_addstring(&source, step);
    add_counted_source(&source, file, step);
    luaL_addstring(&source, "\nend");
    luaL_pushresult(&source);
    compile(L, lua_tostring(L, -1), lua_rawlen(L, -1), name);
    lua_pushcfunction(L, refill);
    lua_call(L, 1, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &count_key);
    lua_upvaluejoin(L, -2, 1, -1, 1); // All files share one count.
    lua_copy(L, -2, top + 1);
    lua_settop(L, top + 1);
}

// Converting between Lua's values and JSON.
#include "script/api/documents.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "script/api/drawing.h"
#include "world/engine.h"

#define TEXT_CLASS "document_text"

enum {
    DEEPEST = 64,
    LONGEST_TEXT = 16 << 20,
    COST_OF_A_VALUE = 10,
};

static void push_number(lua_State *L, const rp_json *value) {
    bool is_plain = true;
    for (size_t i = 0; i < value->count; i++) {
        is_plain &= !strchr(".eE", value->text[i]);
    }
    bool negative = false;
    uint64_t magnitude = 0;
    double number = 0;
    if (is_plain &&
        rp_json_parse_integer(value->text, value->count, &negative, &magnitude) == RP_NUMBER_FINE &&
        magnitude <= (uint64_t)INT64_MAX + negative) {
        lua_pushinteger(L, (lua_Integer)(negative ? 0 - magnitude : magnitude));
    } else if (rp_json_parse_f64(value->text, value->count, &number) == RP_NUMBER_FINE) {
        lua_pushnumber(L, number);
    } else {
        lua_pushnil(L);
    }
}

void rp_lua_push_document(lua_State *L, const rp_json *value) {
    luaL_checkstack(L, 4, NULL);
    rp_lua_charge(L, COST_OF_A_VALUE);
    switch (value ? value->type : RP_JSON_NULL) {
    case RP_JSON_NULL:
        lua_pushnil(L);
        break;
    case RP_JSON_FALSE:
    case RP_JSON_TRUE:
        lua_pushboolean(L, value->type == RP_JSON_TRUE);
        break;
    case RP_JSON_NUMBER:
        push_number(L, value);
        break;
    case RP_JSON_STRING:
        lua_pushstring(L, value->text);
        break;
    default:
        lua_newtable(L);
        RP_JSON_EACH(item, value) {
            rp_lua_push_document(L, item);
            if (item->key) {
                lua_setfield(L, -2, item->key);
            } else {
                lua_seti(L, -2, item - value->items + 1);
            }
        }
    }
}

static void put_number(lua_State *L, int index, rp_buffer *text) {
    if (lua_isinteger(L, index)) {
        rp_buffer_format(text, "%lld", (long long)lua_tointeger(L, index));
        return;
    }
    if (!__builtin_isfinite(lua_tonumber(L, index))) {
        rp_lua_fail(L, "a number in a document must be finite");
    }
    // A float must come back as a float.
    size_t start = text->size;
    rp_json_put_f64(text, lua_tonumber(L, index));
    if (!text->failed && !strpbrk(rp_buffer_text(text) + start, ".eE")) {
        rp_buffer_append_text(text, ".0");
    }
}

static void put_string(lua_State *L, int index, rp_buffer *text) {
    size_t size;
    const char *string = lua_tolstring(L, index, &size);
    if (strlen(string) != size) {
        rp_lua_fail(L, "a string in a document must not hold a zero byte");
    }
    rp_lua_charge(L, size);
    rp_json_put_string(text, string);
}

static void put_value(lua_State *L, int index, int depth, rp_buffer *text);

// Keys come in their defined order, with numbers first.
static void put_table(lua_State *L, int table, int depth, rp_buffer *text) {
    if (depth == DEEPEST) {
        rp_lua_fail(L, "a document's tables nest more than %d deep; does one hold itself?",
                    DEEPEST);
    }
    luaL_checkstack(L, 16, NULL);
    lua_Integer count = rp_lua_push_keys(L, table);
    int keys = lua_gettop(L);
    bool is_array = lua_rawgeti(L, keys, 1) == LUA_TNUMBER;
    rp_buffer_append_text(text, is_array ? "[" : "{");
    for (lua_Integer i = 1; i <= count; i++) {
        lua_settop(L, keys);
        int type = lua_rawgeti(L, keys, i);
        if (is_array ? !lua_isinteger(L, -1) || lua_tointeger(L, -1) != i : type != LUA_TSTRING) {
            rp_lua_fail(L,
                        "a table in a document must be a sequence, or have only strings as keys");
        }
        rp_buffer_format(text, "%s\n%*s", i > 1 ? "," : "", 2 * depth + 2, "");
        if (!is_array) {
            put_string(L, -1, text);
            rp_buffer_append_text(text, ": ");
        }
        lua_gettable(L, table);
        put_value(L, keys + 1, depth + 1, text);
    }
    rp_buffer_format(text, "%s%*s%s", count ? "\n" : "", count ? 2 * depth : 0, "",
                     is_array ? "]" : "}");
    lua_settop(L, keys - 1);
}

static void put_value(lua_State *L, int index, int depth, rp_buffer *text) {
    rp_lua_charge(L, COST_OF_A_VALUE);
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        rp_buffer_append_text(text, lua_toboolean(L, index) ? "true" : "false");
        break;
    case LUA_TNUMBER:
        put_number(L, index, text);
        break;
    case LUA_TSTRING:
        put_string(L, index, text);
        break;
    case LUA_TTABLE:
        put_table(L, index, depth, text);
        break;
    default:
        rp_lua_fail(L, "a document holds booleans, numbers, strings and tables, and no %s",
                    luaL_typename(L, index));
    }
    if (text->size >= LONGEST_TEXT) {
        rp_lua_fail(L, "a document must be smaller than 16 MiB");
    }
}

static int free_text(lua_State *L) {
    rp_buffer_free(lua_touserdata(L, 1));
    return 0;
}

const char *rp_lua_spell_document(lua_State *L, int index) {
    rp_buffer *text = rp_lua_push_closing(L, sizeof *text, TEXT_CLASS, free_text);
    text->allocator = &rp_world_services(rp_lua_world(L))->allocator;
    put_value(L, index, 0, text);
    rp_buffer_append_text(text, "\n");
    const char *json = rp_buffer_text(text);
    if (text->failed) {
        rp_lua_fail(L, "out of memory");
    }
    return json;
}

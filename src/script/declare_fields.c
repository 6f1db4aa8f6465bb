// From a script's `fields` to a reflected type.
#include "base/text.h"
#include "script/state.h"

#include <stdio.h>

// What `field.f32(...)` and its like return is a table with this key.
#define KIND_KEY "field kind"

// A table does not remember where its keys were written, so this looks for `key =` or `key(`.
// Null if there is neither.
static const char *script_find_key(const rp_script_file *file, const char *key) {
    size_t length = strlen(key);
    const char *at = file->declaration ? file->declaration : file->text;
    for (; length && (at = strstr(at, key)); at++) {
        char after = at[length + strspn(at + length, " \t")];
        if ((at == file->text || !rp_is_lua_word_character(at[-1])) &&
            (after == '=' || after == '(')) {
            return at;
        }
    }
    return file->declaration;
}

uint32_t rp_script_line_of_key(const rp_script_file *file, const char *key) {
    const char *at = script_find_key(file, key);
    uint32_t line = at != NULL;
    for (const char *before = file->text; at && before < at; before++) {
        line += *before == '\n' || (*before == '\r' && before[1] != '\n');
    }
    return line;
}

void rp_lua_fail_at_key(lua_State *L, const char *key, const char *format, ...) {
    const rp_script_file *file = rp_lua_scripts(L)->declaring;
    char message[800];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    uint32_t line = rp_script_line_of_key(file, key);
    rp_lua_fail(L, "%s:%u: %s", file->path, RP_MAX(line, 1), message);
}

// Pushes the option, and says whether it is there.
static bool push_option(lua_State *L, int table, const char *key, int type, const char *wanted) {
    int found = lua_getfield(L, table, key);
    if (found != LUA_TNIL && found != type) {
        rp_lua_fail_at_key(L, key, "%s must be %s, and is a %s", key, wanted, luaL_typename(L, -1));
    }
    return found != LUA_TNIL;
}

lua_Integer rp_lua_option_integer(lua_State *L, int table, const char *key, lua_Integer least,
                                  lua_Integer most, lua_Integer otherwise) {
    int is_whole = 1;
    bool is_given = push_option(L, table, key, LUA_TNUMBER, "a number");
    lua_Integer value = is_given ? lua_tointegerx(L, -1, &is_whole) : otherwise;
    if (is_given && (!is_whole || value < least || value > most)) {
        rp_lua_fail_at_key(L, key, "%s must be an integer from %lld to %lld", key, (long long)least,
                           (long long)most);
    }
    lua_pop(L, 1);
    return value;
}

bool rp_lua_option_flag(lua_State *L, int table, const char *key) {
    bool value = push_option(L, table, key, LUA_TBOOLEAN, "true or false") && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

const char *rp_lua_option_text(lua_State *L, int table, const char *key) {
    const char *text = push_option(L, table, key, LUA_TSTRING, "a string")
                           ? rp_lua_keep_text(L, lua_tostring(L, -1))
                           : NULL;
    lua_pop(L, 1);
    return text;
}

// Where `word` is among `words`, or else an error at `key`.
static int position_among(lua_State *L, const char *key, const char *word,
                          const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], word) == 0) {
            return i;
        }
    }
    luaL_Buffer all;
    luaL_buffinit(L, &all);
    for (int i = 0; words[i]; i++) {
        luaL_addstring(&all, i ? ", " : "");
        luaL_addstring(&all, words[i]);
    }
    luaL_pushresult(&all);
    rp_lua_fail_at_key(L, key, "\"%.100s\" is not one of: %s", word, lua_tostring(L, -1));
}

int rp_lua_option_choice(lua_State *L, int table, const char *key, const char *const *choices,
                         int otherwise) {
    const char *word = rp_lua_option_text(L, table, key);
    return word ? position_among(L, key, word, choices) : otherwise;
}

void rp_lua_check_keys(lua_State *L, int table, const char *const *keys) {
    lua_Integer count = rp_lua_push_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        const char *key = luaL_tolstring(L, -1, NULL);
        position_among(L, key, key, keys);
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
}

// field.KIND(default, options), field.enum(choices, default, options), field.entity(options),
// field.list(kind, options) and field.array(kind, length, options). The upvalue is the name.
static int make_field(lua_State *L) {
    lua_settop(L, 3);
    lua_createtable(L, 3, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setfield(L, -2, KIND_KEY);
    for (int i = 1; i <= 3; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

void rp_lua_open_field_makers(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < RP_KIND_COUNT + 2; i++) {
        const char *name = i < RP_KIND_COUNT    ? rp_kind_describe((rp_kind)i)->name
                           : i == RP_KIND_COUNT ? "list"
                                                : "array";
        lua_pushstring(L, name);
        lua_pushcclosure(L, make_field, 1);
        lua_setfield(L, -2, name);
    }
    lua_setglobal(L, "field");
}

static rp_kind kind_named(lua_State *L, const rp_field *field, const char *name) {
    const char *names[RP_KIND_COUNT + 1] = {0};
    for (int i = 0; i < RP_KIND_COUNT; i++) {
        names[i] = rp_kind_describe((rp_kind)i)->name;
    }
    return (rp_kind)position_among(L, field->name, name ? name : "", names);
}

static lua_Integer count_keys(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        return 0;
    }
    lua_Integer count = rp_lua_push_any_keys(L, index);
    lua_pop(L, 1);
    return count;
}

static rp_kind kind_of_default(lua_State *L, int index, const rp_field *field) {
    const rp_lua_vector *vector = rp_lua_test_vector(L, index);
    float parts[4];
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        return RP_KIND_BOOL;
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? RP_KIND_I64 : RP_KIND_F64;
    case LUA_TSTRING:
        return rp_text_starts_with(lua_tostring(L, index), "asset://") ? RP_KIND_ASSET
                                                                       : RP_KIND_STRING;
    default:
        for (rp_kind kind = RP_KIND_VEC2; !vector && kind <= RP_KIND_VEC4; kind++) {
            if (count_keys(L, index) == rp_kind_describe(kind)->part_count &&
                rp_lua_to_vector(L, index, kind, parts)) {
                return kind;
            }
        }
    }
    if (!vector) {
        rp_lua_fail_at_key(L, field->name,
                           "the default of %s is a %s, which no field can hold; for a sequence, "
                           "write field.list(\"f64\") or the like",
                           field->name, luaL_typename(L, index));
    }
    return vector->kind;
}

static int convert_default(lua_State *L) {
    rp_field *field = lua_touserdata(L, 1);
    rp_lua_to_item(L, 2, field, &field->initial);
    return 0;
}

static void read_default(lua_State *L, int index, rp_field *field) {
    if (lua_isnil(L, index)) {
        field->initial.as_vec4.w =
            field->kind == RP_KIND_QUAT || field->kind == RP_KIND_COLOR ? 1 : 0;
    } else if (rp_kind_is_text(field->kind) && lua_type(L, index) == LUA_TSTRING) {
        field->initial.as_text = rp_lua_keep_text(L, lua_tostring(L, index));
    } else {
        lua_pushcfunction(L, convert_default);
        lua_pushlightuserdata(L, field);
        lua_pushvalue(L, index);
        if (lua_pcall(L, 2, 0, 0) != LUA_OK) {
            rp_lua_fail_at_key(L, field->name, "the default of %s", lua_tostring(L, -1));
        }
    }
}

static void read_choices(lua_State *L, int index, rp_field *field) {
    size_t count = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    const char **choices = rp_lua_keep(L, count + 1, sizeof *choices);
    for (size_t i = 0; i < count && lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TSTRING; i++) {
        choices[i] = rp_lua_keep_text(L, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    if (count == 0 || !choices[count - 1]) {
        rp_lua_fail_at_key(L, field->name,
                           "%s needs its choices, as in field.enum({\"Idle\", \"Run\"})",
                           field->name);
    }
    field->choices = choices;
}

static void read_editor_options(lua_State *L, int index, rp_field *field) {
    static const char *const widgets[] = {"auto",     "slider", "bits",     "multiline",
                                          "actor_id", "model",  "material", "texture",
                                          "sound",    "font",   "graph",    NULL};
    field->label = rp_lua_option_text(L, index, "label");
    field->category = rp_lua_option_text(L, index, "category");
    field->hidden = rp_lua_option_flag(L, index, "hidden");
    field->read_only = rp_lua_option_flag(L, index, "read_only");
    field->order = (int32_t)rp_lua_option_integer(L, index, "order", INT32_MIN, INT32_MAX, 0);
    field->widget = (rp_widget)rp_lua_option_choice(L, index, "widget", widgets, RP_WIDGET_AUTO);
    if (push_option(L, index, "step", LUA_TNUMBER, "a number")) {
        field->step = (float)lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
}

static void read_field_options(lua_State *L, int index, rp_field *field) {
    static const char *const keys[] = {"range",  "unit",      "doc",  "was",   "transient",
                                       "label",  "category",  "step", "order", "widget",
                                       "hidden", "read_only", NULL};
    if (lua_isnil(L, index)) {
        return;
    }
    if (!lua_istable(L, index)) {
        rp_lua_fail_at_key(L, field->name, "the options of %s must be a table", field->name);
    }
    rp_lua_check_keys(L, index, keys);
    field->unit = rp_lua_option_text(L, index, "unit");
    field->doc = rp_lua_option_text(L, index, "doc");
    field->was = rp_lua_option_text(L, index, "was");
    field->transient = rp_lua_option_flag(L, index, "transient");
    read_editor_options(L, index, field);
    if (push_option(L, index, "range", LUA_TTABLE, "{least, most}")) {
        if (lua_geti(L, -1, 1) != LUA_TNUMBER || lua_geti(L, -2, 2) != LUA_TNUMBER) {
            rp_lua_fail_at_key(L, field->name, "the range of %s must be {least, most}",
                               field->name);
        }
        field->range.min = lua_tonumber(L, -2);
        field->range.max = lua_tonumber(L, -1);
    }
}

// The three arguments of the maker are on the stack, from `next` on.
static void read_made_field(lua_State *L, const char *maker, int next, rp_field *field) {
    int last = next + 2;
    bool is_array = strcmp(maker, "array") == 0;
    if (is_array || strcmp(maker, "list") == 0) {
        field->shape = is_array ? RP_SHAPE_ARRAY : RP_SHAPE_LIST;
        field->kind =
            lua_istable(L, next) ? RP_KIND_ENUM : kind_named(L, field, lua_tostring(L, next));
        next += field->kind != RP_KIND_ENUM;
    } else {
        field->kind = kind_named(L, field, maker);
    }
    if (field->kind == RP_KIND_ENUM) {
        read_choices(L, next++, field);
    }
    if (is_array) {
        lua_Integer length = lua_tointeger(L, next++);
        field->length = length > 0 && length <= RP_MAX_TYPE_SIZE ? (uint32_t)length : 0;
    } else if (field->shape == RP_SHAPE_SINGLE && !rp_kind_names_entity(field->kind)) {
        read_default(L, next++, field);
    }
    if (next < last && !lua_isnil(L, next + 1)) {
        rp_lua_fail_at_key(L, field->name, "%s gives field.%s an argument too many", field->name,
                           maker);
    }
    read_field_options(L, next, field);
}

static void read_field(lua_State *L, int index, rp_field *field) {
    if (!lua_istable(L, index) || lua_getfield(L, index, KIND_KEY) != LUA_TSTRING) {
        field->kind = kind_of_default(L, index, field);
        read_default(L, index, field);
        return;
    }
    int maker = lua_gettop(L);
    for (int i = 1; i <= 3; i++) {
        lua_geti(L, index, i);
    }
    read_made_field(L, lua_tostring(L, maker), maker + 1, field);
}

// The fields are in order of name, since a table has no other.
rp_type *rp_lua_read_type(lua_State *L, int index, const char *name) {
    index = lua_absindex(L, index);
    int top = lua_gettop(L);
    luaL_checkstack(L, 32, NULL);
    rp_type *type = rp_lua_keep(L, 1, sizeof *type);
    type->name = rp_lua_keep_text(L, name);
    type->doc = rp_lua_option_text(L, index, "doc");
    type->was = rp_lua_option_text(L, index, "was");
    bool has_fields = push_option(L, index, "fields", LUA_TTABLE, "a table");
    lua_Integer count = has_fields ? rp_lua_push_keys(L, top + 1) : 0;
    rp_field *fields = rp_lua_keep(L, (size_t)count, sizeof *fields);
    for (lua_Integer i = 0; i < count; i++) {
        if (lua_rawgeti(L, top + 2, i + 1) != LUA_TSTRING) {
            rp_lua_fail_at_key(L, "fields", "each field needs a name, as in fields = { hp = 100 }");
        }
        fields[i].name = rp_lua_keep_text(L, lua_tostring(L, -1));
        lua_gettable(L, top + 1);
        rp_script_file *file = rp_lua_scripts(L)->declaring;
        file->declaration = script_find_key(file, fields[i].name);
        read_field(L, top + 3, &fields[i]);
        file->declaration = NULL;
        lua_settop(L, top + 2);
    }
    uint64_t size = rp_fields_lay_out(fields, (uint32_t)count);
    type->fields = fields;
    type->field_count = (uint32_t)count;
    type->size = (uint32_t)RP_MIN(size, (uint64_t)UINT32_MAX);
    lua_settop(L, top);
    return type;
}

// Converting between Lua's values and reflected fields.
#include "base/text.h"
#include "reprise/math.h"
#include "script/state.h"

static void push_choice(lua_State *L, const rp_field *field, int32_t value) {
    if ((uint32_t)value < rp_field_choice_count(field)) {
        lua_pushstring(L, field->choices[value]);
    } else {
        lua_pushinteger(L, value);
    }
}

// A nil in a sequence would stop ipairs, and table.remove would lose the items that it moves.
static void push_reference(lua_State *L, const rp_field *field, rp_reference reference) {
    rp_entity actor = rp_reference_resolve(rp_lua_world(L), reference);
    if (rp_entity_is_null(actor) && reference.uid && field->shape != RP_SHAPE_SINGLE) {
        rp_lua_push_absent(L, reference);
    } else {
        rp_lua_push_entity(L, actor);
    }
}

void rp_lua_push_item(lua_State *L, const rp_field *field, const void *item) {
    switch (field->kind) {
    case RP_KIND_BOOL:
        lua_pushboolean(L, *(const uint8_t *)item);
        break;
    case RP_KIND_U8:
        lua_pushinteger(L, *(const uint8_t *)item);
        break;
    case RP_KIND_I32:
        lua_pushinteger(L, *(const int32_t *)item);
        break;
    case RP_KIND_U32:
        lua_pushinteger(L, *(const uint32_t *)item);
        break;
    case RP_KIND_I64:
    case RP_KIND_U64:
        lua_pushinteger(L, *(const int64_t *)item);
        break;
    case RP_KIND_F32:
        lua_pushnumber(L, *(const float *)item);
        break;
    case RP_KIND_F64:
        lua_pushnumber(L, *(const double *)item);
        break;
    case RP_KIND_ENUM:
        push_choice(L, field, *(const int32_t *)item);
        break;
    case RP_KIND_STRING:
    case RP_KIND_ASSET:
        lua_pushstring(L, rp_string_text(rp_lua_world(L), *(const rp_string *)item));
        break;
    case RP_KIND_ENTITY:
        rp_lua_push_entity(L, *(const rp_entity *)item);
        break;
    case RP_KIND_REFERENCE:
        push_reference(L, field, *(const rp_reference *)item);
        break;
    default:
        rp_lua_push_vector(L, field->kind, item);
    }
}

_Noreturn static void refuse(lua_State *L, int index, const rp_field *field, const char *wanted,
                             const char *hint) {
    const char *quote = lua_type(L, index) == LUA_TSTRING ? "\"" : "";
    const char *given = lua_istable(L, index) ? "this table" : luaL_tolstring(L, index, NULL);
    rp_lua_fail(L, "%s must be %s, and cannot be %s%.100s%s%s", field->name, wanted, quote, given,
                quote, hint);
}

static lua_Integer to_integer(lua_State *L, int index, const rp_field *field, lua_Integer least,
                              lua_Integer most) {
    int is_whole = 0;
    bool is_number = lua_type(L, index) == LUA_TNUMBER;
    lua_Integer value = is_number ? lua_tointegerx(L, index, &is_whole) : 0;
    if (!is_whole) {
        refuse(L, index, field, "an integer",
               is_number ? "; for fractions, give the field a default such as 0.0" : "");
    }
    if (value < least || value > most) {
        index = lua_absindex(L, index);
        refuse(L, index, field, lua_pushfstring(L, "from %I to %I", least, most), "");
    }
    return value;
}

// Processors differ in the sign that they give a NaN, and a hash would show it.
static double to_number(lua_State *L, int index, const rp_field *field) {
    if (RP_UNLIKELY(lua_type(L, index) != LUA_TNUMBER)) {
        refuse(L, index, field, "a number", "");
    }
    double value = lua_tonumber(L, index);
    return RP_UNLIKELY(rp_is_nan_f64(value)) ? __builtin_nan("") : value;
}

static int32_t to_choice(lua_State *L, int index, const rp_field *field) {
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    for (int32_t i = 0; field->choices[i]; i++) {
        if (strcmp(field->choices[i], name) == 0) {
            return i;
        }
    }
    index = lua_absindex(L, index);
    luaL_Buffer wanted;
    luaL_buffinit(L, &wanted);
    for (int32_t i = 0; field->choices[i]; i++) {
        lua_pushfstring(L, "%s\"%s\"", i ? ", " : "one of ", field->choices[i]);
        luaL_addvalue(&wanted);
    }
    luaL_pushresult(&wanted);
    refuse(L, index, field, lua_tostring(L, -1), "");
}

static void to_text(lua_State *L, int index, const rp_field *field, uint64_t *key) {
    size_t size = 0;
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : NULL;
    if (!text || strlen(text) != size) {
        refuse(L, index, field, text ? "a string with no zero byte" : "a string", "");
    }
    if (rp_value_store(rp_lua_world(L), text, size, key) != RP_OK) {
        rp_lua_fail(L, "out of memory");
    }
}

static void to_parts(lua_State *L, int index, const rp_field *field, float *item) {
    const rp_kind_info *kind = rp_kind_describe(field->kind);
    float parts[4];
    if (!rp_lua_to_vector(L, index, field->kind, parts)) {
        index = lua_absindex(L, index);
        refuse(L, index, field, lua_pushfstring(L, "a %s", kind->name), "");
    }
    for (uint32_t i = 0; i < kind->part_count; i++) {
        item[i] = rp_is_nan(parts[i]) ? __builtin_nanf("") : parts[i];
    }
}

static rp_reference to_reference(lua_State *L, int index, const rp_field *field) {
    const rp_world *world = rp_lua_world(L);
    rp_entity entity;
    rp_reference absent;
    if (rp_lua_to_absent(L, index, &absent)) {
        return absent;
    }
    if (lua_isinteger(L, index)) {
        return (rp_reference){(uint64_t)lua_tointeger(L, index)};
    }
    if (!rp_lua_to_entity(L, index, &entity) ||
        (rp_entity_is_alive(world, entity) && !RP_HAS(world, entity, rp_actor))) {
        refuse(L, index, field, "an actor, a uid or nil", "");
    }
    return rp_reference_make(world, entity);
}

void rp_lua_to_item(lua_State *L, int index, const rp_field *field, void *item) {
    rp_entity entity;
    switch (field->kind) {
    case RP_KIND_BOOL:
        if (!lua_isboolean(L, index)) {
            refuse(L, index, field, "true or false", "");
        }
        *(bool *)item = lua_toboolean(L, index);
        break;
    case RP_KIND_U8:
        *(uint8_t *)item = (uint8_t)to_integer(L, index, field, 0, UINT8_MAX);
        break;
    case RP_KIND_I32:
        *(int32_t *)item = (int32_t)to_integer(L, index, field, INT32_MIN, INT32_MAX);
        break;
    case RP_KIND_U32:
        *(uint32_t *)item = (uint32_t)to_integer(L, index, field, 0, UINT32_MAX);
        break;
    case RP_KIND_I64:
    case RP_KIND_U64:
        *(int64_t *)item = to_integer(L, index, field, LUA_MININTEGER, LUA_MAXINTEGER);
        break;
    case RP_KIND_F32:
        *(float *)item = (float)to_number(L, index, field);
        break;
    case RP_KIND_F64:
        *(double *)item = to_number(L, index, field);
        break;
    case RP_KIND_ENUM:
        *(int32_t *)item = to_choice(L, index, field);
        break;
    case RP_KIND_STRING:
    case RP_KIND_ASSET:
        to_text(L, index, field, item);
        break;
    case RP_KIND_ENTITY:
        if (!rp_lua_to_entity(L, index, &entity)) {
            refuse(L, index, field, "an entity or nil", "");
        }
        *(rp_entity *)item = entity;
        break;
    case RP_KIND_REFERENCE:
        *(rp_reference *)item = to_reference(L, index, field);
        break;
    default:
        to_parts(L, index, field, item);
    }
}

void rp_lua_to_field(lua_State *L, int index, const rp_field *field, void *value) {
    if (RP_LIKELY(field->shape == RP_SHAPE_SINGLE)) {
        rp_lua_to_item(L, index, field, value);
        return;
    }
    index = lua_absindex(L, index);
    bool is_array = field->shape == RP_SHAPE_ARRAY;
    lua_Integer count = lua_istable(L, index) || lua_isuserdata(L, index) ? luaL_len(L, index) : -1;
    if (count < 0 || count > 1 << 26 || (is_array && count != field->length)) {
        refuse(L, index, field,
               is_array ? lua_pushfstring(L, "%d items", (int)field->length) : "a table of items",
               "");
    }
    size_t size = rp_kind_describe(field->kind)->size;
    char *items = lua_newuserdatauv(L, (size_t)count * size, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_geti(L, index, i + 1);
        rp_lua_to_item(L, -1, field, items + (size_t)i * size);
        lua_pop(L, 1);
    }
    if (is_array) {
        memcpy(value, items, (size_t)count * size);
    } else if (rp_value_store(rp_lua_world(L), items, (size_t)count * size, value) != RP_OK) {
        rp_lua_fail(L, "out of memory");
    }
    lua_pop(L, 1);
}

void rp_lua_push_table(lua_State *L, const rp_type *type, const void *value) {
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, 0, (int)type->field_count);
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        size_t count;
        const char *items = rp_field_items(rp_lua_world(L), field, value, &count);
        if (field->shape == RP_SHAPE_SINGLE) {
            rp_lua_push_item(L, field, items);
        } else {
            lua_createtable(L, (int)count, 0);
            for (size_t i = 0; i < count; i++) {
                rp_lua_push_item(L, field, items + i * rp_kind_describe(field->kind)->size);
                lua_rawseti(L, -2, (lua_Integer)i + 1);
            }
        }
        lua_setfield(L, -2, field->name);
    }
}

void rp_lua_fail_no_field(lua_State *L, const rp_type *type, const char *name) {
    rp_suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_suggestion_offer(&suggestion, type->fields[i].name);
    }
    rp_lua_fail(L, "%s has no field \"%.200s\"%s", type->name, name,
                suggestion.best ? rp_suggestion_hint(&suggestion)
                                : "; declare a field of that name");
}

void rp_lua_fill(lua_State *L, int index, const rp_type *type, void *value) {
    index = lua_absindex(L, index);
    const rp_lua_record *record = rp_lua_test_record(L, index);
    if (record && record->place.type->type == type) {
        for (const rp_field *field = type->fields; field < type->fields + type->field_count;
             field++) {
            memcpy((char *)value + field->offset, rp_lua_read_field(L, &record->place, field),
                   rp_field_size(field));
        }
        return;
    }
    if (!lua_istable(L, index) && !lua_isnoneornil(L, index)) {
        rp_lua_fail(L, "expected a table of the fields of %s, and got %s", type->name,
                    luaL_tolstring(L, index, NULL));
    }
    if (!lua_istable(L, index)) {
        return;
    }
    lua_Integer count = rp_lua_push_keys(L, index);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        const char *name = luaL_tolstring(L, -1, NULL);
        const rp_field *field = rp_type_find_field(type, name);
        if (!field) {
            rp_lua_fail_no_field(L, type, name);
        }
        lua_getfield(L, index, name);
        rp_lua_to_field(L, -1, field, (char *)value + field->offset);
        lua_pop(L, 3);
    }
    lua_pop(L, 1);
}

void *rp_lua_push_value(lua_State *L, int index, const rp_type *type) {
    bool is_given = !lua_isnone(L, index);
    index = lua_absindex(L, index);
    void *value = lua_newuserdatauv(L, type->size, 0);
    rp_copy(value, type->defaults, type->size);
    if (is_given) {
        rp_lua_fill(L, index, type, value);
    }
    return value;
}

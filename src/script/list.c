// Fields that are arrays or lists, as Lua sequences. The table library works on them.
#include "script/state.h"

#define CLASS "list"

typedef struct list {
    rp_lua_place place;
    const rp_field *field;
} list;

void rp_lua_push_list(lua_State *L, const rp_lua_place *place, const rp_field *field) {
    *(list *)lua_newuserdatauv(L, sizeof(list), 0) = (list){*place, field};
    luaL_setmetatable(L, CLASS);
}

static const char *items_of(lua_State *L, const rp_lua_place *place, const rp_field *field,
                            size_t *count) {
    rp_field alone = {.kind = field->kind, .shape = field->shape, .length = field->length};
    return rp_field_items(rp_lua_world(L), &alone, rp_lua_read_field(L, place, field), count);
}

// Every change makes a new list, which costs its length.
static void splice(lua_State *L, const rp_lua_place *place, const rp_field *field, size_t index,
                   const void *item) {
    size_t count;
    items_of(L, place, field, &count);
    size_t size = rp_kind_describe(field->kind)->size;
    rp_lua_charge(L, count * size / 64);
    rp_list *value = rp_lua_edit_field(L, place, field);
    *value = rp_list_splice(rp_lua_world(L), *value, size, index, 1, item, item != NULL);
    rp_lua_check_engine(L);
}

void rp_lua_write_item(lua_State *L, const rp_lua_place *place, const rp_field *field,
                       uint32_t index, size_t offset, const void *bytes, size_t size) {
    size_t item_size = rp_kind_describe(field->kind)->size;
    if (field->shape != RP_SHAPE_LIST) {
        memcpy((char *)rp_lua_edit_field(L, place, field) + index * item_size + offset, bytes,
               size);
        return;
    }
    size_t count;
    const char *items = items_of(L, place, field, &count);
    if (index >= count) {
        rp_lua_fail(L, "%s has no item %u any more", field->name, index + 1);
    }
    char item[16];
    memcpy(item, items + index * item_size, item_size);
    memcpy(item + offset, bytes, size);
    splice(L, place, field, index, item);
}

static int count_items(lua_State *L) {
    const list *self = lua_touserdata(L, 1);
    size_t count;
    items_of(L, &self->place, self->field, &count);
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

static lua_Integer check_position(lua_State *L, const list *self) {
    int is_whole = 0;
    lua_Integer position = lua_type(L, 2) == LUA_TNUMBER ? lua_tointegerx(L, 2, &is_whole) : 0;
    if (!is_whole) {
        rp_lua_fail(L, "%s is a sequence, and has no %s", self->field->name,
                    luaL_tolstring(L, 2, NULL));
    }
    return position;
}

static int get_item(lua_State *L) {
    const list *self = lua_touserdata(L, 1);
    lua_Integer position = check_position(L, self);
    size_t count;
    const char *items = items_of(L, &self->place, self->field, &count);
    if (position < 1 || (size_t)position > count) {
        return 0;
    }
    uint32_t index = (uint32_t)position - 1;
    rp_lua_push_tied_item(L, &self->place, self->field, index,
                          items + (size_t)index * rp_kind_describe(self->field->kind)->size);
    return 1;
}

// A list grows by its next position, and shrinks by nil at its last, as a table does.
static int set_item(lua_State *L) {
    const list *self = lua_touserdata(L, 1);
    const rp_field *field = self->field;
    bool is_list = field->shape == RP_SHAPE_LIST;
    lua_Integer position = check_position(L, self);
    size_t count;
    items_of(L, &self->place, field, &count);
    if (is_list && lua_isnil(L, 3) && (position == 0 || (size_t)position >= count)) {
        if (position > 0 && (size_t)position == count) {
            splice(L, &self->place, field, count - 1, NULL);
        }
        return 0;
    }
    if (position < 1 || (size_t)position > count + is_list) {
        rp_lua_fail(L, "cannot set item %lld of %s, which has %zu", (long long)position,
                    field->name, count);
    }
    uint64_t item[2];
    rp_lua_to_item(L, 3, field, item);
    if (is_list) {
        splice(L, &self->place, field, (size_t)position - 1, item);
    } else {
        rp_lua_write_item(L, &self->place, field, (uint32_t)position - 1, 0, item,
                          rp_kind_describe(field->kind)->size);
    }
    return 0;
}

static int next_item(lua_State *L) {
    luaL_checkudata(L, 1, CLASS);
    lua_Integer position = luaL_checkinteger(L, 2);
    if (position >= luaL_len(L, 1)) {
        return 0;
    }
    lua_pushinteger(L, position + 1);
    lua_geti(L, 1, position + 1);
    return 2;
}

static int each_item(lua_State *L) {
    lua_pushcfunction(L, next_item);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

void rp_lua_open_lists(lua_State *L) {
    static const luaL_Reg functions[] = {{"__index", get_item},
                                         {"__newindex", set_item},
                                         {"__len", count_items},
                                         {"__pairs", each_item},
                                         {NULL, NULL}};
    rp_lua_define_class(L, CLASS, functions);
}

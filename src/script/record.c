// Records: what a script holds of a component, a resource or a member of a swarm. One holds only
// where the value is, and every access goes to the world, by reflection.
#include "reprise/math.h"
#include "script/state.h"

#define CLASS "record"

rp_lua_type *rp_lua_type_of(lua_State *L, const rp_type *type) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rp_lua_scripts(L)->types);
    lua_rawgetp(L, -1, type);
    rp_lua_type *known = lua_touserdata(L, -1);
    if (!known) {
        known = rp_lua_keep(L, 1, sizeof *known);
        *known = (rp_lua_type){type, rp_lua_keep(L, type->field_count, sizeof(char *)), LUA_NOREF};
        for (uint32_t i = 0; i < type->field_count; i++) {
            known->names[i] = lua_pushstring(L, type->fields[i].name);
            luaL_ref(L, LUA_REGISTRYINDEX); // Keeps that address in use.
        }
        lua_pushlightuserdata(L, known);
        lua_rawsetp(L, -3, type);
    }
    lua_pop(L, 2);
    return known;
}

rp_lua_record *rp_lua_push_record(lua_State *L, rp_lua_place place) {
    rp_lua_record *record = lua_newuserdatauv(L, sizeof *record, 0);
    *record = (rp_lua_record){.place = place};
    luaL_setmetatable(L, CLASS);
    return record;
}

rp_lua_record *rp_lua_test_record(lua_State *L, int index) {
    return luaL_testudata(L, index, CLASS);
}

_Noreturn static void fail_gone(lua_State *L, const rp_lua_place *place, const rp_field *field) {
    rp_lua_check_engine(L);
    rp_lua_fail(L, "cannot use %s.%s: %s", place->type->type->name, field->name,
                place->swarm                                         ? "the row is gone"
                : rp_entity_is_alive(rp_lua_world(L), place->entity) ? "the component was removed"
                                                                     : "its entity was despawned");
}

// A hook's own value stays in place until it returns, even if the hook despawns its entity.
static char *running_value(lua_State *L, const rp_lua_place *place) {
    const rp_lua_record *self = rp_lua_scripts(L)->self;
    return self->place.type == place->type && rp_entity_equals(self->place.entity, place->entity) &&
                   !rp_entity_is_alive(rp_lua_world(L), place->entity)
               ? self->direct
               : NULL;
}

static const void *in_swarm(lua_State *L, const rp_lua_place *place, const rp_field *field,
                            const char *column) {
    if (!column || place->row >= rp_swarm_count(place->swarm)) {
        fail_gone(L, place, field);
    }
    return column + (size_t)place->row * rp_field_size(field);
}

const void *rp_lua_read_field(lua_State *L, const rp_lua_place *place, const rp_field *field) {
    if (place->swarm) {
        return in_swarm(L, place, field, rp_swarm_read(place->swarm, field->name));
    }
    const rp_type *type = place->type->type;
    const char *value = type->storage == RP_STORAGE_RESOURCE
                            ? rp_resource_get(rp_lua_world(L), type)
                            : rp_component_get(rp_lua_world(L), place->entity, type);
    if (!value && !(value = running_value(L, place))) {
        fail_gone(L, place, field);
    }
    return value + field->offset;
}

void *rp_lua_edit_field(lua_State *L, const rp_lua_place *place, const rp_field *field) {
    if (place->swarm) {
        return (void *)in_swarm(L, place, field,
                                rp_swarm_edit(place->swarm, field->name, place->row, 1));
    }
    const rp_type *type = place->type->type;
    char *value = type->storage == RP_STORAGE_RESOURCE
                      ? rp_resource_edit(rp_lua_world(L), type)
                      : rp_component_edit(rp_lua_world(L), place->entity, type);
    if (!value && !(value = running_value(L, place))) {
        fail_gone(L, place, field);
    }
    return value + field->offset;
}

void rp_lua_push_tied_item(lua_State *L, const rp_lua_place *place, const rp_field *field,
                           uint32_t index, const void *item) {
    if (rp_kind_describe(field->kind)->part_count == 1) {
        rp_lua_push_item(L, field, item);
        return;
    }
    rp_lua_vector *vector = rp_lua_push_vector(L, field->kind, item);
    vector->place = *place;
    vector->field = field;
    vector->item = index;
}

// The field that argument 2 names, or null. Lua has one copy of each short string.
static inline const rp_field *field_named(lua_State *L, const rp_lua_type *type) {
    const char *name = lua_tostring(L, 2);
    for (uint32_t i = 0; i < type->type->field_count; i++) {
        if (type->names[i] == name) {
            return &type->type->fields[i];
        }
    }
    return NULL;
}

static const rp_field *require_field(lua_State *L, const rp_type *type) {
    const char *name = luaL_tolstring(L, 2, NULL);
    const rp_field *field = rp_type_find_field(type, name);
    if (!field) {
        rp_lua_fail_no_field(L, type, name);
    }
    return field;
}

// The other members of a script's table are methods and constants of its component.
static bool push_method(lua_State *L, const rp_lua_type *type) {
    if (type->methods == LUA_NOREF) {
        return false;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, type->methods);
    lua_pushvalue(L, 2);
    return lua_gettable(L, -2) != LUA_TNIL;
}

static int get_field(lua_State *L) {
    const rp_lua_record *record = lua_touserdata(L, 1);
    const rp_lua_place *place = &record->place;
    const rp_field *field = field_named(L, place->type);
    if (RP_UNLIKELY(!field)) {
        if (push_method(L, place->type)) {
            return 1;
        }
        field = require_field(L, place->type->type);
    }
    if (RP_UNLIKELY(field->shape != RP_SHAPE_SINGLE)) {
        rp_lua_push_list(L, place, field);
        return 1;
    }
    const void *item =
        record->direct ? record->direct + field->offset : rp_lua_read_field(L, place, field);
    if (field->kind == RP_KIND_F64) {
        lua_pushnumber(L, *(const double *)item);
    } else {
        rp_lua_push_tied_item(L, place, field, 0, item);
    }
    return 1;
}

// The commonest write, in as few calls into Lua as can be. False leaves it to the general way.
static inline bool set_number(lua_State *L, const rp_field *field, void *item) {
    if (field->kind != RP_KIND_F64 || field->shape != RP_SHAPE_SINGLE ||
        lua_type(L, 3) != LUA_TNUMBER) {
        return false;
    }
    double value = lua_tonumber(L, 3);
    *(double *)item = value;
    return !rp_is_nan_f64(value);
}

static int set_field(lua_State *L) {
    const rp_lua_record *record = lua_touserdata(L, 1);
    const rp_field *field = field_named(L, record->place.type);
    field = RP_LIKELY(field) ? field : require_field(L, record->place.type->type);
    if (RP_LIKELY(record->direct) && set_number(L, field, record->direct + field->offset)) {
        return 0;
    }
    if (record->direct) {
        rp_lua_to_field(L, 3, field, record->direct + field->offset);
        return 0;
    }
    // Converting may run a script's metamethods, so the field is looked for afterwards.
    uint64_t small[2];
    size_t size = rp_field_size(field);
    void *value = size <= sizeof small ? small : lua_newuserdatauv(L, size, 0);
    rp_lua_to_field(L, 3, field, value);
    memcpy(rp_lua_edit_field(L, &record->place, field), value, size);
    return 0;
}

static int next_field(lua_State *L) {
    const rp_lua_record *record = luaL_checkudata(L, 1, CLASS);
    const rp_type *type = record->place.type->type;
    lua_settop(L, 2);
    const rp_field *field = lua_isnil(L, 2) ? type->fields : require_field(L, type) + 1;
    if (field == type->fields + type->field_count) {
        return 0;
    }
    lua_pushstring(L, field->name);
    lua_getfield(L, 1, field->name);
    return 2;
}

static int each_field(lua_State *L) {
    lua_pushcfunction(L, next_field);
    lua_pushvalue(L, 1);
    return 2;
}

static int equals(lua_State *L) {
    const rp_lua_record *a = rp_lua_test_record(L, 1);
    const rp_lua_record *b = rp_lua_test_record(L, 2);
    lua_pushboolean(L, a && b && a->place.type == b->place.type && a->place.row == b->place.row &&
                           rp_entity_equals(a->place.entity, b->place.entity));
    return 1;
}

static int describe(lua_State *L) {
    lua_pushstring(L, ((const rp_lua_record *)lua_touserdata(L, 1))->place.type->type->name);
    return 1;
}

void rp_lua_open_records(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"__index", get_field}, {"__newindex", set_field}, {"__pairs", each_field},
        {"__eq", equals},       {"__tostring", describe},  {NULL, NULL},
    };
    rp_scripts *scripts = rp_lua_scripts(L);
    rp_lua_define_class(L, CLASS, functions);
    lua_newtable(L);
    scripts->types = luaL_ref(L, LUA_REGISTRYINDEX);
    // One record serves as every hook's `self`, since no script can keep it.
    scripts->self = rp_lua_push_record(L, (rp_lua_place){0});
    scripts->self_value = luaL_ref(L, LUA_REGISTRYINDEX);
}

// Entities as Lua values. There is one value for each handle, so they compare and serve as keys.
// Indexing one gives its components: `other.health.hp`.
#include "base/text.h"
#include "script/state.h"
#include "world/references.h"

#define CLASS "entity"

void rp_lua_push_entity(lua_State *L, rp_entity entity) {
    lua_Integer key = (lua_Integer)((uint64_t)entity.generation << 32 | entity.index);
    if (key == 0) {
        lua_pushnil(L);
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, rp_lua_scripts(L)->entities);
    if (lua_rawgeti(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        *(rp_entity *)lua_newuserdatauv(L, sizeof entity, 0) = entity;
        luaL_setmetatable(L, CLASS);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key);
    }
    lua_remove(L, -2);
}

bool rp_lua_to_entity(lua_State *L, int index, rp_entity *entity) {
    const rp_entity *found = luaL_testudata(L, index, CLASS);
    *entity = found ? *found : (rp_entity){0};
    return found || lua_isnoneornil(L, index);
}

// An entity that is not alive, and that remembers which actor it stands for.
typedef struct absent_actor {
    rp_entity entity;
    rp_reference reference;
} absent_actor;

void rp_lua_push_absent(lua_State *L, rp_reference reference) {
    *(absent_actor *)lua_newuserdatauv(L, sizeof(absent_actor), 0) =
        (absent_actor){rp_stand_in_handle(reference.uid), reference};
    luaL_setmetatable(L, CLASS);
}

bool rp_lua_to_absent(lua_State *L, int index, rp_reference *reference) {
    const absent_actor *found = luaL_testudata(L, index, CLASS);
    if (!found || lua_rawlen(L, index) != sizeof *found) {
        return false;
    }
    *reference = found->reference;
    return true;
}

rp_entity rp_lua_check_entity(lua_State *L, int argument) {
    rp_entity entity;
    if (!rp_lua_to_entity(L, argument, &entity)) {
        luaL_typeerror(L, argument, CLASS);
    }
    return entity;
}

const rp_type *rp_lua_find_type(lua_State *L, const char *name, const char *what) {
    const rp_world *world = rp_lua_world(L);
    const rp_type *type = rp_world_find_type(world, name);
    if (type) {
        return type;
    }
    rp_suggestion suggestion = {.word = name};
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (!strchr(type->name, '.')) {
            rp_suggestion_offer(&suggestion, type->name);
        }
    }
    rp_lua_fail(L, "there is no %s \"%.200s\"%s", what, name, rp_suggestion_hint(&suggestion));
}

// The registry's table of types also has them by name, once they have been asked for as components.
static const rp_lua_type *component_named(lua_State *L, int name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rp_lua_scripts(L)->types);
    lua_pushvalue(L, name);
    rp_lua_type *known =
        lua_type(L, name) == LUA_TSTRING && lua_rawget(L, -2) ? lua_touserdata(L, -1) : NULL;
    if (!known) {
        const rp_type *type = rp_lua_find_type(L, luaL_checkstring(L, name), "component");
        if (type->storage > RP_STORAGE_ATTACHABLE || type->message) {
            rp_lua_fail(L, "%s is not a component%s", type->name,
                        type->storage == RP_STORAGE_RESOURCE ? "; use cx:resource" : "");
        }
        known = rp_lua_type_of(L, type);
        lua_pushvalue(L, name);
        lua_pushlightuserdata(L, known);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    return known;
}

static int get_component(lua_State *L) {
    rp_lua_place place = {.type = component_named(L, 2),
                          .entity = *(rp_entity *)lua_touserdata(L, 1)};
    if (rp_component_get(rp_lua_world(L), place.entity, place.type->type)) {
        rp_lua_push_record(L, place);
        return 1;
    }
    rp_lua_check_engine(L);
    return 0;
}

static int refuse_assignment(lua_State *L) {
    rp_lua_fail(L, "cannot assign to an entity's %s; set its fields, or use cx:add and cx:remove",
                luaL_tolstring(L, 2, NULL));
}

static int describe(lua_State *L) {
    char label[160];
    lua_pushstring(L, rp_entity_label(rp_lua_world(L), *(rp_entity *)lua_touserdata(L, 1), label));
    return 1;
}

void rp_lua_open_entities(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"__index", get_component},
        {"__newindex", refuse_assignment},
        {"__tostring", describe},
        {NULL, NULL},
    };
    rp_lua_define_class(L, CLASS, functions);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    rp_lua_scripts(L)->entities = luaL_ref(L, LUA_REGISTRYINDEX);
}

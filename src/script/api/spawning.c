// Making actors and entities, and defining what they are made from.
#include "script/api/api.h"
#include "world/prefabs.h"

enum {
    MOST_AT_ONCE = 1 << 24,
    COST_OF_A_SPAWN = 50,
};

typedef struct spawn_request {
    const char *archetype, *prefab, *id, *name, *parent_joint;
    uint64_t uid;
    rp_entity parent;
    rp_vec3 position, scale;
    rp_quat rotation;
    int32_t domain;
    bool active;
} spawn_request;

static const rp_option spawn_keys[] = {
    RP_OPTION(spawn_request, archetype, STRING, "\"empty\" by default"),
    RP_OPTION(spawn_request, prefab, STRING, "In place of an archetype"),
    RP_OPTION(spawn_request, id, STRING, "Unique among living actors"),
    RP_OPTION(spawn_request, name, STRING, "For people to read"),
    RP_OPTION(spawn_request, uid, U64, "By default the world picks one"),
    RP_OPTION(spawn_request, parent, ENTITY, ""),
    RP_OPTION(spawn_request, parent_joint, STRING, "Of the parent's model, to hang from"),
    RP_OPTION(spawn_request, position, VEC3, "Relative to the parent"),
    RP_OPTION(spawn_request, rotation, QUAT, ""),
    RP_OPTION(spawn_request, scale, VEC3, ""),
    RP_OPTION(spawn_request, domain, ENUM, "", .choices = rp_lua_domains),
    RP_OPTION(spawn_request, active, BOOL, "True by default"),
    RP_OWN_OPTION("components", "Components",
                  "Fields by component. Those left out are the archetype's, or else the defaults"),
    RP_OWN_OPTION("tags", "TagName|TagName[]", "Added to the archetype's"),
    RP_OWN_OPTION("overrides", "table<string, Value>",
                  "Values by path, set last. \"wheel:health.hp\" reaches into a prefab"),
};
static const rp_options spawn_options = {"SpawnOptions", RP_ALL(spawn_keys), false};

// Pushes the keys of the table on top of the stack, which must be strings, or none if it is nil.
static size_t push_string_keys(lua_State *L, const char *what, const char *example) {
    if (lua_isnil(L, -1)) {
        lua_pushnil(L);
        return 0;
    }
    bool is_valid = lua_istable(L, -1);
    lua_Integer count = is_valid ? rp_lua_push_keys(L, lua_gettop(L)) : 0;
    for (lua_Integer i = 1; i <= count; i++) {
        is_valid &= lua_rawgeti(L, -1, i) == LUA_TSTRING;
        lua_pop(L, 1);
    }
    if (!is_valid) {
        rp_lua_fail(L, "%s must be a table such as %s", what, example);
    }
    return (size_t)count;
}

// Reads the table on top of the stack. The values are left above it.
static rp_component_value *read_components(lua_State *L, const rp_archetype *archetype,
                                           size_t *count) {
    int table = lua_gettop(L);
    *count = push_string_keys(L, "components", "{ health = { hp = 5 }, poison = {} }");
    rp_component_value *components = rp_lua_push_memory(L, *count, sizeof *components);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, table + 1, (lua_Integer)i + 1);
        const rp_type *type = rp_lua_check_component(L, lua_gettop(L));
        lua_gettable(L, table);
        void *value = rp_lua_push_memory(L, 1, type->size);
        rp_copy(value, rp_archetype_value(archetype, type), type->size);
        rp_lua_fill(L, -2, type, value);
        components[i] = (rp_component_value){type, value};
    }
    return components;
}

static void read_overrides(lua_State *L, rp_actor_desc *desc) {
    int table = lua_gettop(L);
    desc->override_count = push_string_keys(L, "overrides", "{ [\"health.hp\"] = 5 }");
    rp_override *overrides = rp_lua_push_memory(L, desc->override_count, sizeof *overrides);
    for (size_t i = 0; i < desc->override_count; i++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        lua_rawgeti(L, table + 1, (lua_Integer)i + 1);
        overrides[i].path = lua_tostring(L, -1);
        lua_gettable(L, table);
        overrides[i].value = rp_lua_check_variant(L, lua_gettop(L));
    }
    desc->overrides = overrides;
}

static const rp_archetype *archetype_of(const rp_world *world, const spawn_request *request) {
    if (request->prefab) {
        const rp_prefab *prefab = rp_prefab_find(world, request->prefab);
        return prefab ? prefab->parts[0].archetype : NULL;
    }
    return request->archetype ? rp_archetype_find(world, request->archetype) : NULL;
}

static int spawn(lua_State *L, rp_context *cx) {
    spawn_request request = {.active = true};
    rp_lua_read_options(L, 2, &spawn_options, &request);
    rp_actor_desc desc = {
        .archetype = request.archetype,
        .id = request.id,
        .name = request.name,
        .uid = request.uid,
        .parent = request.parent,
        .parent_joint = request.parent_joint,
        .position = request.position,
        .rotation = request.rotation,
        .scale = rp_lua_push_option(L, 2, "scale") ? &request.scale : NULL,
        .domain = (rp_domain)request.domain,
        .inactive = !request.active,
    };
    if (rp_lua_push_option(L, 2, "components")) {
        desc.components =
            read_components(L, archetype_of(cx->world, &request), &desc.component_count);
    }
    if (rp_lua_push_option(L, 2, "tags")) {
        desc.tags = rp_lua_join_names(L, "tags");
    }
    if (rp_lua_push_option(L, 2, "overrides")) {
        read_overrides(L, &desc);
    }
    rp_lua_charge(L, COST_OF_A_SPAWN);
    return rp_lua_give_entity(L, request.prefab ? rp_prefab_spawn(cx->world, request.prefab, &desc)
                                                : rp_actor_spawn(cx->world, &desc));
}

static int spawn_entity(lua_State *L, rp_context *cx) {
    size_t count;
    lua_settop(L, 2);
    const rp_component_value *components = read_components(L, NULL, &count);
    rp_lua_charge(L, COST_OF_A_SPAWN);
    return rp_lua_give_entity(L, rp_entity_spawn(cx->world, components, count));
}

static int spawn_entities(lua_State *L, rp_context *cx) {
    lua_Integer wanted = luaL_checkinteger(L, 2);
    luaL_argcheck(L, wanted >= 0 && wanted <= MOST_AT_ONCE, 2, "must be from 0 to 16777216");
    size_t count;
    lua_settop(L, 3);
    const rp_component_value *components = read_components(L, NULL, &count);
    rp_component_array *arrays = rp_lua_push_memory(L, count, sizeof *arrays);
    for (size_t i = 0; i < count; i++) {
        arrays[i] = (rp_component_array){components[i].type, components[i].value, true};
    }
    rp_entity *entities = rp_lua_push_memory(L, (size_t)wanted, sizeof *entities);
    rp_status status = rp_entity_spawn_many(cx->world, (size_t)wanted, arrays, count, entities);
    return rp_lua_give_entities(L, entities, status == RP_OK ? (size_t)wanted : 0);
}

static int define_archetype(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_text(L, 2);
    size_t count;
    lua_settop(L, 3);
    const rp_component_value *components = read_components(L, NULL, &count);
    rp_archetype_define(cx->world, name, components, count);
    return 0;
}

static int define_prefab(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_text(L, 2);
    return rp_lua_give_status(L, rp_prefab_define(cx->world, name, rp_lua_check_entity(L, 3)));
}

static int prefab_names(lua_State *L, rp_context *cx) {
    const char *name;
    lua_newtable(L);
    for (size_t i = 0; (name = rp_prefab_name_at(cx->world, i)); i++) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static const rp_binding bindings[] = {
    {"spawn", spawn, RP_USE_SIMULATION, "options?: SpawnOptions", "Entity",
     "rp_actor_spawn rp_prefab_spawn",
     "Makes an actor, or an instance of a prefab. Nil if the parent is dead."},
    {"spawn_entity", spawn_entity, RP_USE_SIMULATION, "components?: Components", "Entity",
     "rp_entity_spawn", "Makes an entity with no transform and no place in the hierarchy."},
    {"spawn_entities", spawn_entities, RP_USE_SIMULATION, "count: integer, components?: Components",
     "Entity[]", "rp_entity_spawn_many", "Makes many equal entities at once."},
    {"define_archetype", define_archetype, RP_USE_LAUNCH, "name: string, components: Components",
     "", "rp_archetype_define",
     "Names a set of components and their starting values, for scenes and `cx:spawn`."},
    {"define_prefab", define_prefab, RP_USE_LAUNCH, "name: string, root: Entity?", "boolean",
     "rp_prefab_define", "Makes a prefab from a copy of an actor and its descendants."},
    {"prefab_names", prefab_names, RP_USE_ANYWHERE, "", "string[]", "rp_prefab_name_at",
     "The names of the prefabs, in order of definition."},
};
const rp_topic rp_spawn_topic = {"Spawning", RP_ALL(bindings), {&spawn_options}};

// Entities, their components, and resources.
#include "script/api/api.h"

static int despawn(lua_State *L, rp_context *cx) {
    return rp_lua_give_status(L, rp_entity_despawn(cx->world, rp_lua_check_entity(L, 2)));
}

static int is_alive(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_entity_is_alive(cx->world, rp_lua_check_entity(L, 2)));
}

static int has(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_bool(L, rp_component_get(cx->world, entity, rp_lua_check_component(L, 3)));
}

static int add(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    const rp_type *type = rp_lua_check_component(L, 3);
    const void *value = lua_isnoneornil(L, 4) ? NULL : rp_lua_push_value(L, 4, type);
    return rp_component_add(cx->world, entity, type, value) ? rp_lua_give_record(L, type, entity)
                                                            : rp_lua_give_nil(L);
}

static int remove_component(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L,
                              rp_component_remove(cx->world, entity, rp_lua_check_component(L, 3)));
}

static int resource(lua_State *L, rp_context *cx) {
    (void)cx;
    return rp_lua_give_record(L, rp_lua_check_resource(L, 2), (rp_entity){0});
}

static int entity_count(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, (lua_Integer)rp_world_entity_count(cx->world));
}

static int actor_count(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, (lua_Integer)rp_actor_count(cx->world));
}

static const rp_binding bindings[] = {
    {"despawn", despawn, RP_USE_SIMULATION, "entity: Entity?", "boolean", "rp_entity_despawn",
     "Ends an entity, and an actor's descendants with it."},
    {"is_alive", is_alive, RP_USE_ANYWHERE, "entity: Entity?", "boolean", "rp_entity_is_alive",
     "Whether the entity exists and has not been despawned."},
    {"has", has, RP_USE_ANYWHERE, "entity: Entity?, component: ComponentName", "boolean",
     "rp_component_get", "Whether the entity has the component."},
    {"add", add, RP_USE_SIMULATION, "entity: Entity?, component: ComponentName, fields?: table",
     "Record", "rp_component_add",
     "Gives the entity a component, and returns it. Fields left out of the table get their "
     "defaults. With no table, a component that is already there is kept."},
    {"remove", remove_component, RP_USE_SIMULATION, "entity: Entity?, component: ComponentName",
     "boolean", "rp_component_remove", "Takes a component away, if the entity has it."},
    {"resource", resource, RP_USE_ANYWHERE, "resource: ResourceName", "Record",
     "rp_resource_get rp_resource_edit",
     "A resource, whose fields can be read and written. The game object's fields are the resource "
     "that is named after its file."},
    {"entity_count", entity_count, RP_USE_ANYWHERE, "", "integer", "rp_world_entity_count",
     "How many entities are alive, actors and timers included."},
    {"actor_count", actor_count, RP_USE_ANYWHERE, "", "integer", "rp_actor_count",
     "How many actors are alive."},
};
const rp_topic rp_entity_topic = {"Entities, components and resources", RP_ALL(bindings), {0}};

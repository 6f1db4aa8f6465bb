// Finding actors by id, name and tag.
#include "reprise/prefab.h"
#include "reprise/present.h"
#include "reprise/tag.h"
#include "script/api/api.h"

static int find(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_actor_find(cx->world, rp_lua_check_text(L, 2)));
}

static int find_uid(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_actor_find_uid(cx->world, (uint64_t)luaL_checkinteger(L, 2)));
}

static int find_named(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_actor_find_named(cx->world, rp_lua_check_text(L, 2)));
}

static int find_all_named(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_text(L, 2);
    size_t count = rp_actor_find_all_named(cx->world, name, NULL, 0);
    rp_entity *found = rp_lua_push_memory(L, count, sizeof *found);
    rp_actor_find_all_named(cx->world, name, found, count);
    return rp_lua_give_entities(L, found, count);
}

static int find_descendant(lua_State *L, rp_context *cx) {
    rp_entity root = rp_lua_check_entity(L, 2);
    return rp_lua_give_entity(L,
                              rp_actor_find_descendant(cx->world, root, rp_lua_check_text(L, 3)));
}

static int find_all_descendants(lua_State *L, rp_context *cx) {
    rp_entity root = rp_lua_check_entity(L, 2);
    const char *name = rp_lua_check_text(L, 3);
    size_t count = rp_actor_find_all_descendants(cx->world, root, name, NULL, 0);
    rp_entity *found = rp_lua_push_memory(L, count, sizeof *found);
    rp_actor_find_all_descendants(cx->world, root, name, found, count);
    return rp_lua_give_entities(L, found, count);
}

static int find_tagged(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_actor_find_tagged(cx->world, rp_lua_check_text(L, 2)));
}

static int find_all_tagged(lua_State *L, rp_context *cx) {
    const char *tag = rp_lua_check_text(L, 2);
    size_t count = rp_actor_find_all_tagged(cx->world, tag, NULL, 0);
    rp_lua_check_engine(L);
    rp_entity *found = rp_lua_push_memory(L, count, sizeof *found);
    rp_actor_find_all_tagged(cx->world, tag, found, count);
    return rp_lua_give_entities(L, found, count);
}

static int find_in_instance(lua_State *L, rp_context *cx) {
    rp_entity instance = rp_lua_check_entity(L, 2);
    return rp_lua_give_entity(L,
                              rp_prefab_find_actor(cx->world, instance, rp_lua_check_text(L, 3)));
}

static int primary_camera(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_camera_primary(cx->world));
}

static const rp_binding bindings[] = {
    {"find", find, RP_USE_ANYWHERE, "id: string", "Entity?", "rp_actor_find",
     "The living actor with this id."},
    {"find_uid", find_uid, RP_USE_ANYWHERE, "uid: integer", "Entity?", "rp_actor_find_uid",
     "The living actor with this uid."},
    {"find_named", find_named, RP_USE_ANYWHERE, "name: string", "Entity?", "rp_actor_find_named",
     "The first living actor with this name."},
    {"find_all_named", find_all_named, RP_USE_ANYWHERE, "name: string", "Entity[]",
     "rp_actor_find_all_named", "All living actors with this name."},
    {"find_descendant", find_descendant, RP_USE_ANYWHERE, "root: Entity?, name: string", "Entity?",
     "rp_actor_find_descendant", "The first descendant with this name, depth first."},
    {"find_all_descendants", find_all_descendants, RP_USE_ANYWHERE, "root: Entity?, name: string",
     "Entity[]", "rp_actor_find_all_descendants", "All descendants with this name, depth first."},
    {"find_tagged", find_tagged, RP_USE_ANYWHERE, "tag: TagName", "Entity?", "rp_actor_find_tagged",
     "The first living entity with this tag, active or not."},
    {"find_all_tagged", find_all_tagged, RP_USE_ANYWHERE, "tag: TagName", "Entity[]",
     "rp_actor_find_all_tagged", "All living entities with this tag, active or not."},
    {"find_in_instance", find_in_instance, RP_USE_ANYWHERE, "instance: Entity?, inner: string",
     "Entity?", "rp_prefab_find_actor",
     "The actor that was spawned with a prefab's instance under an id such as \"wheel/hub\"."},
    {"primary_camera", primary_camera, RP_USE_ANYWHERE, "", "Entity?", "rp_camera_primary",
     "The actor whose camera takes the picture."},
};
const rp_topic rp_find_topic = {"Finding", RP_ALL(bindings), {0}};

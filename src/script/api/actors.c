// The hierarchy, transforms in the world, switches and domains.
#include "reprise/domain.h"
#include "script/api/api.h"

const char *const rp_lua_domains[] = {"Both", "Client", "Server", NULL};

static const rp_option pose_keys[] = {
    RP_OPTION(rp_transform, position, VEC3, ""),
    RP_OPTION(rp_transform, rotation, QUAT, ""),
    RP_OPTION(rp_transform, scale, VEC3, ""),
};
const rp_options rp_lua_pose = {"Pose", RP_ALL(pose_keys), true};
static const rp_options pose_options = {"PoseOptions", RP_ALL(pose_keys), false};

static int parent(lua_State *L, rp_context *cx) {
    return rp_lua_give_entity(L, rp_actor_parent(cx->world, rp_lua_check_entity(L, 2)));
}

static int children(lua_State *L, rp_context *cx) {
    rp_entity child = rp_actor_first_child(cx->world, rp_lua_check_entity(L, 2));
    lua_newtable(L);
    for (lua_Integer i = 1; !rp_entity_is_null(child); i++) {
        rp_lua_charge(L, 1);
        rp_lua_push_entity(L, child);
        lua_rawseti(L, -2, i);
        child = rp_actor_next_sibling(cx->world, child);
    }
    return 1;
}

static int set_parent(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_entity above = rp_lua_check_entity(L, 3);
    int keep = luaL_checkoption(L, 4, "local", (const char *[]){"local", "world", NULL});
    return rp_lua_give_status(L, rp_actor_set_parent(cx->world, actor, above, (rp_keep)keep));
}

static int world_transform(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    if (!RP_HAS(cx->world, actor, rp_actor)) {
        return rp_lua_give_nil(L);
    }
    rp_transform pose = rp_actor_world_transform(cx->world, actor);
    rp_lua_push_options(L, &rp_lua_pose, &pose);
    return 1;
}

static int set_world_transform(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_transform pose = rp_actor_world_transform(cx->world, actor);
    rp_lua_read_options(L, 3, &pose_options, &pose);
    return rp_lua_give_status(L, rp_actor_set_world_transform(cx->world, actor, pose));
}

static int set_name(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_actor_set_name(cx->world, actor, rp_lua_check_text(L, 3)));
}

static int set_active(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_actor_set_active(cx->world, actor, rp_lua_check_bool(L, 3)));
}

static int is_active(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_actor_is_active(cx->world, rp_lua_check_entity(L, 2)));
}

static int set_domain(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_domain domain = (rp_domain)luaL_checkoption(L, 3, NULL, rp_lua_domains);
    return rp_lua_give_status(L, rp_actor_set_domain(cx->world, actor, domain));
}

static int world_domain(lua_State *L, rp_context *cx) {
    rp_domain domain = rp_world_domain(cx->world);
    lua_pushstring(L, domain == RP_DOMAIN_SHARED ? "Shared" : rp_lua_domains[domain]);
    return 1;
}

#define DOMAIN "\"Both\"|\"Client\"|\"Server\""

static const rp_binding bindings[] = {
    {"parent", parent, RP_USE_ANYWHERE, "actor: Entity?", "Entity?", "rp_actor_parent",
     "The actor's parent, or nil for a root."},
    {"children", children, RP_USE_ANYWHERE, "actor: Entity?", "Entity[]",
     "rp_actor_first_child rp_actor_next_sibling",
     "The actor's children, in the order in which they were attached."},
    {"set_parent", set_parent, RP_USE_SIMULATION,
     "actor: Entity?, parent: Entity?, keep?: \"local\"|\"world\"", "boolean",
     "rp_actor_set_parent",
     "Makes the actor the last child of `parent`, or a root if that is nil. `keep` says which "
     "transform stays as it is: the local one by default."},
    {"world_transform", world_transform, RP_USE_ANYWHERE, "actor: Entity?", "Pose",
     "rp_actor_world_transform",
     "A copy of the actor's transform in the world, with all changes so far. Nil if it is not a "
     "living actor."},
    {"set_world_transform", set_world_transform, RP_USE_SIMULATION,
     "actor: Entity?, pose: PoseOptions|Pose", "boolean", "rp_actor_set_world_transform",
     "Sets the local transform that gives this one in the world. What is left out stays."},
    {"set_name", set_name, RP_USE_SIMULATION, "actor: Entity?, name: string", "boolean",
     "rp_actor_set_name", "Renames the actor. Read the name as `entity.actor.name`."},
    {"set_active", set_active, RP_USE_SIMULATION, "actor: Entity?, active: boolean", "boolean",
     "rp_actor_set_active",
     "Sets the actor's own switch. Queries, behaviours, physics and drawing pass over an actor "
     "while it or an ancestor is off."},
    {"is_active", is_active, RP_USE_ANYWHERE, "actor: Entity?", "boolean", "rp_actor_is_active",
     "Whether the actor and all its ancestors are switched on."},
    {"set_domain", set_domain, RP_USE_SIMULATION, "actor: Entity?, domain: " DOMAIN, "boolean",
     "rp_actor_set_domain", "Says on which side of a networked game the actor is active."},
    {"world_domain", world_domain, RP_USE_ANYWHERE, "", DOMAIN "|\"Shared\"", "rp_world_domain",
     "Which side this world is."},
};
const rp_topic rp_actor_topic = {"Actors", RP_ALL(bindings), {&rp_lua_pose, &pose_options}};

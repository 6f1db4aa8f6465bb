// Animation: clips, graphs and joints.
#include "reprise/animation.h"
#include "script/api/api.h"

// The argument, or if there is none the actor's own `fade`.
static float optional_fade(lua_State *L, int index, const rp_context *cx, rp_entity actor) {
    const rp_animation *animation = RP_GET(cx->world, actor, rp_animation);
    animation = animation ? animation : rp_world_describe(cx->world, &rp_animation_type)->defaults;
    return lua_isnoneornil(L, index) ? animation->fade : rp_lua_check_float(L, index);
}

static int start(lua_State *L, rp_context *cx,
                 rp_status (*call)(rp_world *world, rp_entity actor, const char *name,
                                   float fade)) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    const char *name = rp_lua_check_text(L, 3);
    return rp_lua_give_status(L, call(cx->world, actor, name, optional_fade(L, 4, cx, actor)));
}

static int play_clip(lua_State *L, rp_context *cx) {
    return start(L, cx, rp_animation_play);
}

static int play_clip_once(lua_State *L, rp_context *cx) {
    return start(L, cx, rp_animation_play_once);
}

static int enter_state(lua_State *L, rp_context *cx) {
    return start(L, cx, rp_animation_enter);
}

static int stop_clip(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L,
                              rp_animation_stop(cx->world, actor, optional_fade(L, 3, cx, actor)));
}

static int set_parameter(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    const char *name = rp_lua_check_text(L, 3);
    float value = lua_isboolean(L, 4) ? (float)lua_toboolean(L, 4) : rp_lua_check_float(L, 4);
    return rp_lua_give_status(L, rp_animation_set(cx->world, actor, name, value));
}

static int set_trigger(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_animation_trigger(cx->world, actor, rp_lua_check_text(L, 3)));
}

static int parameter(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    return rp_lua_give_number(L, rp_animation_parameter(cx->world, actor, rp_lua_check_text(L, 3)));
}

static const rp_option clip_keys[] = {
    RP_OPTION(rp_clip, name, STRING, ""),
    RP_OPTION(rp_clip, duration, F32, "In seconds"),
};
static const rp_options clip_options = {"Clip", RP_ALL(clip_keys), true};

static int clips(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    lua_newtable(L);
    rp_clip clip;
    for (size_t i = 0; (clip = rp_actor_clip_at(cx->world, actor, i)).name; i++) {
        rp_lua_charge(L, 1);
        lua_createtable(L, 0, 2);
        lua_pushstring(L, clip.name);
        lua_setfield(L, -2, "name");
        lua_pushnumber(L, clip.duration);
        lua_setfield(L, -2, "duration");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int joints(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    lua_newtable(L);
    const char *name;
    for (size_t i = 0; (name = rp_actor_joint_at(cx->world, actor, i)); i++) {
        rp_lua_charge(L, 1);
        lua_pushstring(L, name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int joint_transform(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_transform pose;
    if (rp_actor_joint_transform(cx->world, actor, rp_lua_check_text(L, 3), &pose) != RP_OK) {
        return rp_lua_give_nil(L);
    }
    rp_lua_push_options(L, &rp_lua_pose, &pose);
    return 1;
}

static int attach_to_joint(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_entity parent = rp_lua_check_entity(L, 3);
    const char *joint = rp_lua_check_text(L, 4);
    int keep = luaL_checkoption(L, 5, "local", (const char *[]){"local", "world", NULL});
    return rp_lua_give_status(
        L, rp_actor_attach_to_joint(cx->world, actor, parent, joint, (rp_keep)keep));
}

static int parent_joint(lua_State *L, rp_context *cx) {
    const char *joint = rp_actor_parent_joint(cx->world, rp_lua_check_entity(L, 2));
    lua_pushstring(L, joint[0] ? joint : NULL);
    return 1;
}

static const rp_binding bindings[] = {
    {"play_clip", play_clip, RP_USE_SIMULATION, "actor: Entity?, clip: string, fade?: number",
     "boolean", "rp_animation_play",
     "Cross-fades to a clip of the actor's model and loops it, unless it is looping already. "
     "`fade` is in seconds, and by default that of the actor's `animation`."},
    {"play_clip_once", play_clip_once, RP_USE_SIMULATION,
     "actor: Entity?, clip: string, fade?: number", "boolean", "rp_animation_play_once",
     "Plays a clip once from its start. Then it holds the last pose, or goes back to the graph's "
     "state."},
    {"stop_clip", stop_clip, RP_USE_SIMULATION, "actor: Entity?, fade?: number", "boolean",
     "rp_animation_stop", "Ends the clip, for the graph's state or else for the pose at rest."},
    {"enter_state", enter_state, RP_USE_SIMULATION, "actor: Entity?, state: string, fade?: number",
     "boolean", "rp_animation_enter",
     "Starts a state of the actor's graph, whatever the transitions say."},
    {"set_parameter", set_parameter, RP_USE_SIMULATION,
     "actor: Entity?, name: string, value: number|boolean", "boolean", "rp_animation_set",
     "Sets a parameter of the actor's graph."},
    {"set_trigger", set_trigger, RP_USE_SIMULATION, "actor: Entity?, name: string", "boolean",
     "rp_animation_trigger", "Sets a trigger of the actor's graph, for this tick's transitions."},
    {"parameter", parameter, RP_USE_ANYWHERE, "actor: Entity?, name: string", "number",
     "rp_animation_parameter", "A parameter of the actor's graph. True is 1 and false is 0."},
    {"clips", clips, RP_USE_ANYWHERE, "actor: Entity?", "Clip[]", "rp_actor_clip_at",
     "The clips of the actor's model."},
    {"joint_names", joints, RP_USE_ANYWHERE, "actor: Entity?", "string[]", "rp_actor_joint_at",
     "The joints of the actor's model, each after its parent."},
    {"joint_transform", joint_transform, RP_USE_ANYWHERE, "actor: Entity?, joint: string", "Pose?",
     "rp_actor_joint_transform",
     "Where a joint of the actor's model is in the world now. Nil if there is none."},
    {"attach_to_joint", attach_to_joint, RP_USE_SIMULATION,
     "actor: Entity?, parent: Entity?, joint: string, keep?: \"local\"|\"world\"", "boolean",
     "rp_actor_attach_to_joint",
     "As `set_parent`, but the actor follows a joint of the parent's model, and its transform is "
     "an offset from that joint. `set_parent` takes it off again."},
    {"parent_joint", parent_joint, RP_USE_ANYWHERE, "actor: Entity?", "string?",
     "rp_actor_parent_joint", "The joint that the actor hangs from, or nil."},
};
const rp_topic rp_animation_topic = {"Animation", RP_ALL(bindings), {&clip_options}};

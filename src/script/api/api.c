// The wrapper through which every method of `cx` is called.
#include "script/api/api.h"

const rp_topic *rp_lua_topic_at(size_t index) {
    static const rp_topic *const topics[] = {
        &rp_spawn_topic,    &rp_entity_topic,  &rp_actor_topic,     &rp_find_topic,
        &rp_tag_topic,      &rp_path_topic,    &rp_query_topic,     &rp_input_topic,
        &rp_random_topic,   &rp_message_topic, &rp_time_topic,      &rp_force_topic,
        &rp_cast_topic,     &rp_motor_topic,   &rp_rig_topic,       &rp_swarm_topic,
        &rp_canvas_topic,   &rp_tool_topic,    &rp_animation_topic, &rp_scenery_topic,
        &rp_flats_topic,    &rp_sound_topic,   &rp_ui_topic,        &rp_settings_topic,
        &rp_run_topic,      &rp_layer_topic,   &rp_stream_topic,    &rp_streamer_topic,
        &rp_geometry_topic, &rp_robot_topic,
    };
    return index < RP_COUNT(topics) ? topics[index] : NULL;
}

const char *rp_lua_kind_type(rp_kind kind, bool is_loose) {
    static const char *const vectors[] = {"Vec2Like", "Vec3Like", "Vec4Like", "QuatLike",
                                          "ColorLike"};
    if (kind >= RP_KIND_VEC2 && kind <= RP_KIND_COLOR) {
        return is_loose ? vectors[kind - RP_KIND_VEC2] : rp_kind_describe(kind)->name;
    }
    return kind == RP_KIND_BOOL         ? "boolean"
           : kind <= RP_KIND_U64        ? "integer"
           : kind <= RP_KIND_F64        ? "number"
           : rp_kind_names_entity(kind) ? "Entity"
                                        : "string";
}

// Null if the method may be called here.
static const char *objection_to(const rp_binding *binding, const rp_call *call) {
    switch (binding->use) {
    case RP_USE_SIMULATION:
        return rp_world_current_mode(call->cx.world) != RP_WORLD_PRESENTING
                   ? NULL
                   : "changes the simulation, which this hook may only read; call it in update";
    case RP_USE_FRAME:
        return call->frame && call->frame->canvas ? NULL : "works only in a frame hook";
    case RP_USE_LAUNCH:
        return call->hook == RP_HOOK_LAUNCH ? NULL : "works only in the game object's launch";
    case RP_USE_TOOL:
        return call->hook == RP_HOOK_TOOL ? NULL : "works only in a tool; use error() here";
    default:
        return NULL;
    }
}

// Its upvalue is the binding.
static int call_binding(lua_State *L) {
    const rp_binding *binding = lua_touserdata(L, lua_upvalueindex(1));
    rp_scripts *scripts = rp_lua_scripts(L);
    if (RP_UNLIKELY(lua_touserdata(L, 1) != scripts->context_address)) {
        rp_lua_fail(L, "call a method of cx with a colon, as in cx:%s(...)", binding->name);
    }
    const char *objection = objection_to(binding, scripts->call);
    if (RP_UNLIKELY(objection)) {
        rp_lua_fail(L, "cx:%s %s", binding->name, objection);
    }
    int results = binding->call(L, &scripts->call->cx);
    rp_lua_check_engine(L);
    return results;
}

void rp_lua_open_api(lua_State *L) {
    const rp_topic *topic;
    for (size_t i = 0; (topic = rp_lua_topic_at(i)); i++) {
        for (size_t k = 0; k < topic->count; k++) {
            lua_pushlightuserdata(L, (void *)&topic->bindings[k]);
            lua_pushcclosure(L, call_binding, 1);
            lua_setfield(L, -2, topic->bindings[k].name);
        }
    }
}

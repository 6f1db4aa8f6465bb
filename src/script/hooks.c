// Calling scripts' hooks. The simulation calls the functions here, as it would a game's C.
#include "script/state.h"

#include <stdio.h>

// What the runner leaves on the stack for all the calls of one hook.
enum {
    FUNCTION = 2,
    SELF,
    CONTEXT,
};

typedef void any_hook(void);

typedef struct hook_entry {
    const char *name;
    rp_hook hook;
    size_t offset; ///< In rp_hooks, or in rp_game.
    any_hook *stand_in;
} hook_entry;

typedef struct guarded_body {
    rp_call_body *body;
    void *data;
} guarded_body;

static int run_protected(lua_State *L) {
    const guarded_body *guarded = lua_touserdata(L, 1);
    rp_scripts *scripts = rp_lua_scripts(L);
    const rp_script_code *code = scripts->call->unit->user;
    rp_lua_check_watched(L, false); // The last call may have ended in an error.
    if (code->hooks[scripts->call->hook]) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, code->hooks[scripts->call->hook]);
    } else {
        lua_pushnil(L);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, scripts->self_value);
    lua_rawgeti(L, LUA_REGISTRYINDEX, scripts->context);
    guarded->body(scripts->call, guarded->data);
    return 0;
}

// For an error that has no line of its own, such as running out of memory.
static void place_at_hook(const rp_scripts *scripts, int function, rp_fault_cause *cause) {
    lua_Debug about;
    lua_rawgeti(scripts->L, LUA_REGISTRYINDEX, function);
    lua_getinfo(scripts->L, ">S", &about);
    if (about.source[0] == '@') {
        snprintf(cause->file, sizeof cause->file, "%s/%s", scripts->project, about.source + 1);
        cause->line = (uint32_t)about.linedefined;
    }
}

// One protected call covers all the entities that `body` visits.
static bool run(rp_call *call, rp_call_body *body, void *data, rp_fault_cause *cause) {
    const rp_script_code *code = call->unit->user;
    rp_scripts *scripts = code->scripts;
    scripts->call = call;
    bool succeeded = rp_lua_protect(scripts, run_protected, &(guarded_body){body, data}, cause);
    scripts->call = NULL;
    if (!succeeded && !cause->file[0] && code->hooks[call->hook]) {
        place_at_hook(scripts, code->hooks[call->hook], cause);
    }
    return succeeded;
}

rp_script_code *rp_lua_begin_code(lua_State *L, const rp_type *self_type) {
    rp_script_code *code = rp_lua_keep(L, 1, sizeof *code);
    code->scripts = rp_lua_scripts(L);
    code->self_type = self_type ? rp_lua_type_of(L, self_type) : NULL;
    rp_sim_set_runner(code->scripts->sim, run, code);
    return code;
}

static RP_NOINLINE void show_dt(rp_scripts *scripts, float dt) {
    lua_rawgeti(scripts->L, LUA_REGISTRYINDEX, scripts->context_members);
    lua_pushnumber(scripts->L, dt);
    lua_setfield(scripts->L, -2, "dt");
    lua_pop(scripts->L, 1);
    scripts->shown_dt = dt;
}

static inline void push_call(rp_scripts *scripts, lua_State *L) {
    scripts->steps = 0;
    lua_pushvalue(L, FUNCTION);
    lua_pushvalue(L, SELF);
    lua_pushvalue(L, CONTEXT);
}

static inline lua_State *begin_hook(rp_scripts *scripts, const rp_call *call) {
    lua_State *L = scripts->L;
    float dt = RP_UNLIKELY(call->frame) ? call->frame->dt : call->cx.dt;
    if (RP_UNLIKELY(dt != scripts->shown_dt)) {
        show_dt(scripts, dt);
    }
    push_call(scripts, L);
    return L;
}

lua_State *rp_lua_begin_hook(rp_call *call, rp_lua_place place, void *direct) {
    rp_scripts *scripts = ((const rp_script_code *)call->unit->user)->scripts;
    *scripts->self = (rp_lua_record){place, direct};
    return begin_hook(scripts, call);
}

void rp_lua_end_hook(lua_State *L, int more_arguments, int results) {
    lua_call(L, 2 + more_arguments, results);
    // Whatever needs looking at has also counted a step.
    if (RP_UNLIKELY(rp_lua_scripts(L)->steps)) {
        rp_lua_check_limits(L);
        rp_lua_check_watched(L, true);
    }
}

typedef struct c_call {
    const rp_hooks *hooks;
    void *self;
    const void *event;
} c_call;

static void call_c_hook(rp_call *call, void *data);

// Runs the C hook of a component that has both, and says whether there is a script's to follow.
static RP_NOINLINE bool run_c_first(rp_call *call, void *self, const void *event) {
    const rp_unit *unit = call->unit;
    const rp_script_code *code = unit->user;
    call->unit = &(rp_unit){unit->kind, unit->name, unit->key, NULL, NULL};
    code->scripts->is_running = false;
    bool succeeded = rp_call_guard(call, call_c_hook, &(c_call){&code->c_hooks, self, event});
    code->scripts->is_running = true;
    call->unit = unit;
    return succeeded && code->hooks[call->hook];
}

// Null if there is no script's hook to call.
static inline lua_State *begin_on_entity(rp_call *call, void *self, const void *event) {
    const rp_script_code *code = call->unit->user;
    if (RP_UNLIKELY(code->self_type->type->script) && !run_c_first(call, self, event)) {
        return NULL;
    }
    *code->scripts->self = (rp_lua_record){{.type = code->self_type, .entity = call->cx.entity},
                                           RP_UNLIKELY(call->frame) ? NULL : self};
    return begin_hook(code->scripts, call);
}

static void plain_hook(rp_context *cx, void *self) {
    lua_State *L = begin_on_entity((rp_call *)cx, self, NULL);
    if (RP_LIKELY(L)) {
        rp_lua_end_hook(L, 0, 0);
    }
}

// As plain_hook for each, with all that is the same for them done once.
static uint32_t update_many(rp_context *cx, char *values, const rp_entity *entities, uint32_t count,
                            const size_t *stop) {
    const rp_script_code *code = ((rp_call *)cx)->unit->user;
    rp_scripts *scripts = code->scripts;
    rp_lua_record *self = scripts->self;
    lua_State *L = scripts->L;
    size_t size = code->self_type->type->size;
    *self = (rp_lua_record){.place.type = code->self_type};
    show_dt(scripts, cx->dt);
    uint32_t done = 0;
    for (; done < count && !*stop; done++, values += size) {
        cx->entity = self->place.entity = entities[done];
        self->direct = values;
        push_call(scripts, L);
        rp_lua_end_hook(L, 0, 0);
    }
    return done;
}

static void set_entity(lua_State *L, const char *key, rp_entity entity) {
    rp_lua_push_entity(L, entity);
    lua_setfield(L, -2, key);
}

static void collision_hook(rp_context *cx, void *self, const rp_collision *collision) {
    lua_State *L = begin_on_entity((rp_call *)cx, self, collision);
    if (!L) {
        return;
    }
    lua_createtable(L, 0, 5);
    set_entity(L, "other", collision->other);
    rp_lua_push_vec3(L, collision->point);
    lua_setfield(L, -2, "point");
    rp_lua_push_vec3(L, collision->normal);
    lua_setfield(L, -2, "normal");
    lua_pushnumber(L, collision->speed);
    lua_setfield(L, -2, "speed");
    lua_pushboolean(L, collision->is_trigger);
    lua_setfield(L, -2, "is_trigger");
    rp_lua_end_hook(L, 1, 0);
}

static void end_with_message(lua_State *L, const rp_message *message) {
    lua_createtable(L, 0, 4);
    lua_pushstring(L, message->type->name);
    lua_setfield(L, -2, "name");
    set_entity(L, "sender", message->sender);
    set_entity(L, "timer", message->timer);
    rp_lua_push_table(L, message->type, message->payload);
    lua_setfield(L, -2, "payload");
    rp_lua_end_hook(L, 1, 0);
}

static void message_hook(rp_context *cx, void *self, const rp_message *message) {
    lua_State *L = begin_on_entity((rp_call *)cx, self, message);
    if (L) {
        end_with_message(L, message);
    }
}

static void animation_hook(rp_context *cx, void *self, const rp_animation_event *event) {
    lua_State *L = begin_on_entity((rp_call *)cx, self, event);
    if (L) {
        rp_lua_push_table(L, rp_world_describe(cx->world, &rp_animation_event_type), event);
        rp_lua_end_hook(L, 1, 0);
    }
}

static void changed_hook(rp_context *cx, void *self, const void *before) {
    lua_State *L = begin_on_entity((rp_call *)cx, self, before);
    if (L) {
        rp_lua_push_table(L, rp_lua_scripts(L)->self->place.type->type, before);
        rp_lua_end_hook(L, 1, 0);
    }
}

static rp_call *running_call(const rp_world *world) {
    return ((const rp_scripts *)rp_sim_find_extension(world, RP_SCRIPTS_EXTENSION))->call;
}

static void frame_hook(rp_frame_context *cx, const void *self) {
    lua_State *L = begin_on_entity(running_call(cx->world), (void *)self, cx);
    if (L) {
        rp_lua_end_hook(L, 0, 0);
    }
}

static lua_State *begin_on_game(rp_call *call) {
    const rp_script_code *code = call->unit->user;
    return rp_lua_begin_hook(call, (rp_lua_place){.type = code->self_type}, NULL);
}

static void game_hook(rp_context *cx) {
    rp_lua_end_hook(begin_on_game((rp_call *)cx), 0, 0);
}

static void game_message_hook(rp_context *cx, const rp_message *message) {
    end_with_message(begin_on_game((rp_call *)cx), message);
}

static lua_State *begin_on_layer(rp_context *cx, const char *key) {
    lua_State *L = begin_on_game((rp_call *)cx);
    lua_pushstring(L, key);
    return L;
}

static void game_layer_hook(rp_context *cx, const char *key) {
    rp_lua_end_hook(begin_on_layer(cx, key), 1, 0);
}

static void game_stage_hook(rp_context *cx, const char *key, rp_layer_stage stage) {
    lua_State *L = begin_on_layer(cx, key);
    lua_pushstring(L, rp_lua_layer_stages[stage]);
    rp_lua_end_hook(L, 2, 0);
}

static void game_world_hook(rp_world *world) {
    game_hook(&running_call(world)->cx);
}

static void game_frame_hook(rp_frame_context *cx) {
    game_world_hook(cx->world);
}

// clang-format off
#define HOOK(T, name, NUMBER, stand_in) \
    {#name, RP_HOOK_##NUMBER, offsetof(T, name), (any_hook *)(stand_in)}
static const hook_entry behaviour_hooks[] = {
    HOOK(rp_hooks, awake, AWAKE, plain_hook),
    HOOK(rp_hooks, on_enable, ON_ENABLE, plain_hook),
    HOOK(rp_hooks, start, START, plain_hook),
    HOOK(rp_hooks, fixed_update, FIXED_UPDATE, plain_hook),
    HOOK(rp_hooks, update, UPDATE, plain_hook),
    HOOK(rp_hooks, late_update, LATE_UPDATE, plain_hook),
    HOOK(rp_hooks, on_collision, ON_COLLISION, collision_hook),
    HOOK(rp_hooks, on_collision_exit, ON_COLLISION_EXIT, collision_hook),
    HOOK(rp_hooks, on_animation_event, ON_ANIMATION_EVENT, animation_hook),
    HOOK(rp_hooks, on_message, ON_MESSAGE, message_hook),
    HOOK(rp_hooks, on_changed, ON_CHANGED, changed_hook),
    HOOK(rp_hooks, on_reload, ON_RELOAD, plain_hook),
    HOOK(rp_hooks, on_disable, ON_DISABLE, plain_hook),
    HOOK(rp_hooks, on_destroy, ON_DESTROY, plain_hook),
    HOOK(rp_hooks, frame, FRAME, frame_hook),
    {0},
};
static const hook_entry game_hooks[] = {
    HOOK(rp_game, launch, LAUNCH, game_world_hook),
    HOOK(rp_game, on_world_attach, ON_WORLD_ATTACH, game_world_hook),
    HOOK(rp_game, start, START, game_hook),
    HOOK(rp_game, tick, UPDATE, game_hook),
    HOOK(rp_game, on_message, ON_MESSAGE, game_message_hook),
    HOOK(rp_game, on_reload, ON_RELOAD, game_hook),
    HOOK(rp_game, frame, FRAME, game_frame_hook),
    HOOK(rp_game, on_world_detach, ON_WORLD_DETACH, game_world_hook),
    HOOK(rp_game, terminate, TERMINATE, game_world_hook),
    HOOK(rp_game, on_scene_will_unload, ON_SCENE_WILL_UNLOAD, game_layer_hook),
    HOOK(rp_game, on_scene_loaded, ON_SCENE_LOADED, game_layer_hook),
    HOOK(rp_game, on_layer_loaded, ON_LAYER_LOADED, game_layer_hook),
    HOOK(rp_game, on_layer_ready, ON_LAYER_READY, game_layer_hook),
    HOOK(rp_game, on_layer_will_unload, ON_LAYER_WILL_UNLOAD, game_layer_hook),
    HOOK(rp_game, on_layer_failed, ON_LAYER_FAILED, game_layer_hook),
    HOOK(rp_game, on_layer_stage, ON_LAYER_STAGE, game_stage_hook),
    {0},
};
// clang-format on

#define ONE_MORE(...) +1
_Static_assert(RP_COUNT(behaviour_hooks) == 1 RP_EACH_HOOK_(ONE_MORE, void), "Lua lacks a hook");
_Static_assert(RP_COUNT(game_hooks) == 1 + sizeof(rp_game) / sizeof(any_hook *),
               "Lua lacks a hook");

static any_hook *hook_in(const void *hooks, const hook_entry *entry) {
    any_hook *hook;
    memcpy(&hook, (const char *)hooks + entry->offset, sizeof hook);
    return hook;
}

// A stand-in has the type of the hook that it stands for.
static void call_c_hook(rp_call *call, void *data) {
    const c_call *what = data;
    const hook_entry *entry = behaviour_hooks;
    while (entry->hook != call->hook) {
        entry++;
    }
    any_hook *hook = hook_in(what->hooks, entry);
    if (!hook) {
        return;
    }
    if (entry->stand_in == (any_hook *)plain_hook) {
        ((__typeof__(&plain_hook))hook)(&call->cx, what->self);
    } else if (entry->stand_in == (any_hook *)frame_hook) {
        ((__typeof__(&frame_hook))hook)((rp_frame_context *)what->event, what->self);
    } else if (entry->stand_in == (any_hook *)collision_hook) {
        ((__typeof__(&collision_hook))hook)(&call->cx, what->self, what->event);
    } else if (entry->stand_in == (any_hook *)message_hook) {
        ((__typeof__(&message_hook))hook)(&call->cx, what->self, what->event);
    } else if (entry->stand_in == (any_hook *)animation_hook) {
        ((__typeof__(&animation_hook))hook)(&call->cx, what->self, what->event);
    } else {
        ((__typeof__(&changed_hook))hook)(&call->cx, what->self, what->event);
    }
}

const char *rp_lua_hook_name_at(bool of_game, size_t index) {
    return (of_game ? game_hooks : behaviour_hooks)[index].name;
}

// Puts a stand-in wherever the script or `hooks` has a hook.
static void read_hooks(lua_State *L, int index, rp_script_code *code, const hook_entry *entry,
                       void *hooks) {
    for (; entry->name; entry++) {
        int type = lua_getfield(L, index, entry->name);
        if (type == LUA_TFUNCTION) {
            code->hooks[entry->hook] = luaL_ref(L, LUA_REGISTRYINDEX);
        } else if (type == LUA_TNIL) {
            lua_pop(L, 1);
        } else {
            rp_lua_fail_at_key(L, entry->name, "%s is a hook, and must be a function", entry->name);
        }
        if (type == LUA_TFUNCTION || hook_in(hooks, entry)) {
            memcpy((char *)hooks + entry->offset, &entry->stand_in, sizeof entry->stand_in);
        }
    }
}

rp_hooks rp_lua_read_hooks(lua_State *L, int index, rp_script_code *code) {
    rp_hooks hooks = code->c_hooks;
    hooks.update_many = code->self_type->type->script ? NULL : update_many;
    read_hooks(L, index, code, behaviour_hooks, &hooks);
    return hooks;
}

rp_game rp_lua_read_game_hooks(lua_State *L, int index, rp_script_code *code) {
    rp_game game = {0};
    read_hooks(L, index, code, game_hooks, &game);
    return game;
}

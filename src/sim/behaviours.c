// The hooks that run for every entity, in each tick or frame.
#include "base/hash.h"
#include "sim/hooks.h"

const char *rp_hook_name(rp_hook hook) {
    static const char *const names[] = {
        [RP_HOOK_AWAKE] = "awake",
        [RP_HOOK_START] = "start",
        [RP_HOOK_UPDATE] = "update",
        [RP_HOOK_LATE_UPDATE] = "late_update",
        [RP_HOOK_ON_COLLISION] = "on_collision",
        [RP_HOOK_ON_DESTROY] = "on_destroy",
        [RP_HOOK_SWARM] = "integrate",
        [RP_HOOK_TOOL] = "run",
        [RP_HOOK_ON_COLLISION_EXIT] = "on_collision_exit",
        [RP_HOOK_ON_ENABLE] = "on_enable",
        [RP_HOOK_ON_DISABLE] = "on_disable",
        [RP_HOOK_FIXED_UPDATE] = "fixed_update",
        [RP_HOOK_ON_ANIMATION_EVENT] = "on_animation_event",
        [RP_HOOK_ON_MESSAGE] = "on_message",
        [RP_HOOK_ON_CHANGED] = "on_changed",
        [RP_HOOK_ON_RELOAD] = "on_reload",
        [RP_HOOK_FRAME] = "frame",
        [RP_HOOK_LAUNCH] = "launch",
        [RP_HOOK_ON_WORLD_ATTACH] = "on_world_attach",
        [RP_HOOK_ON_WORLD_DETACH] = "on_world_detach",
        [RP_HOOK_TERMINATE] = "terminate",
        [RP_HOOK_ON_SCENE_WILL_UNLOAD] = "on_scene_will_unload",
        [RP_HOOK_ON_SCENE_LOADED] = "on_scene_loaded",
        [RP_HOOK_ON_LAYER_LOADED] = "on_layer_loaded",
        [RP_HOOK_ON_LAYER_READY] = "on_layer_ready",
        [RP_HOOK_ON_LAYER_WILL_UNLOAD] = "on_layer_will_unload",
        [RP_HOOK_ON_LAYER_FAILED] = "on_layer_failed",
        [RP_HOOK_ON_LAYER_STAGE] = "on_layer_stage",
    };
    return names[hook];
}

rp_random *rp_context_random(rp_context *cx) {
    rp_call *call = (rp_call *)cx;
    if (!call->has_random || !rp_entity_equals(call->random_owner, cx->entity)) {
        uint64_t key = rp_hash_pair(call->key, call->hook);
        key = rp_hash_pair(key, rp_entity_stream_key(cx->world, cx->entity));
        key = rp_hash_pair(key, rp_entity_stream_key(cx->world, call->other));
        key = call->occasion ? rp_hash_pair(key, call->occasion) : key;
        // One launch serves every run, whatever its seed.
        uint64_t seed = call->hook == RP_HOOK_LAUNCH ? 0 : call->sim->clock.seed;
        call->random = rp_random_stream(seed, call->sim->clock.tick, key);
        call->has_random = true;
        call->random_owner = cx->entity;
    }
    return &call->random;
}

bool rp_behaviour_is_running(const rp_world *world, const rp_sim_behaviour *behaviour,
                             rp_entity entity) {
    const rp_observation *observation = &behaviour->observation;
    return !observation->newcomers || (!rp_stored_has(world, entity, observation->newcomers) &&
                                       !rp_stored_has(world, entity, observation->resting));
}

void *rp_behaviour_self(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    return rp_entity_is_alive(world, entity) && rp_behaviour_is_running(world, behaviour, entity)
               ? rp_component_edit_in_play(world, entity, behaviour->type)
               : NULL;
}

// Whether some entity that queries find may be waiting for awake, on_enable or start.
static bool has_waiting(const rp_world *world, const rp_sim_behaviour *behaviour) {
    return rp_stored_attachments(world, behaviour->observation.newcomers).count ||
           (rp_stored_attachments(world, behaviour->observation.resting).count &&
            rp_stored_attachments(world, &rp_switched_type).count);
}

// An earlier hook may have despawned the entity, switched it off or taken the component away.
static bool is_still_in_play(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    return rp_entity_is_settled(world, entity) ||
           rp_component_edit_in_play(world, entity, behaviour->type);
}

typedef struct hook_run {
    const rp_sim_behaviour *behaviour;
    rp_plain_hook *hook;
    void *self;
} hook_run;

static void call_one(rp_call *call, void *data) {
    const hook_run *run = data;
    run->hook(&call->cx, run->self);
}

void rp_call_hook(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                  rp_plain_hook *hook, rp_entity entity, void *self) {
    if (hook) {
        RP_HOOK_ZONE(sim, behaviour, which);
        rp_call call = rp_call_begin(sim, &behaviour->unit, which);
        call.cx.entity = entity;
        rp_call_guard(&call, call_one, &(hook_run){behaviour, hook, self});
    }
}

// One guard covers the whole loop, since a fault ends the behaviour for every entity.
static void call_all(rp_call *call, void *data) {
    const rp_sim_behaviour *behaviour = ((const hook_run *)data)->behaviour;
    rp_plain_hook *hook = ((const hook_run *)data)->hook;
    rp_world *world = call->cx.world;
    const size_t *staged = rp_world_staged_count(world);
    size_t waiting = has_waiting(world, behaviour);
    size_t size = behaviour->type->size;
    bool runs_many = call->hook == RP_HOOK_UPDATE && behaviour->hooks.update_many && !waiting;
    for (rp_iterator it = rp_query_iterate(behaviour->to_write); rp_iterator_next(&it);) {
        char *self = it.columns[0];
        uint32_t done =
            runs_many ? behaviour->hooks.update_many(&call->cx, self, it.entities, it.count, staged)
                      : 0;
        const rp_entity *end = it.entities + it.count;
        self += done * size;
        for (const rp_entity *entity = it.entities + done; entity < end; entity++, self += size) {
            if (RP_LIKELY((*staged | waiting) == 0) ||
                (is_still_in_play(world, behaviour, *entity) &&
                 (!waiting || rp_behaviour_is_running(world, behaviour, *entity)))) {
                hook(rp_call_on(call, *entity), self);
            }
        }
    }
}

void rp_behaviour_run(const rp_sim_behaviour *behaviour, rp_call call, rp_plain_hook *hook) {
    rp_call_guard(&call, call_all, &(hook_run){.behaviour = behaviour, .hook = hook});
}

static void run_update(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                       rp_plain_hook *hook) {
    RP_HOOK_ZONE(sim, behaviour, which);
    if (behaviour->paced) {
        rp_pacing_run(sim, behaviour, which, hook);
    } else {
        rp_behaviour_run(behaviour, rp_call_begin(sim, &behaviour->unit, which), hook);
    }
}

rp_status rp_sim_run_behaviours(rp_sim *sim, rp_group group) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.update && behaviour->hooks.group == group) {
            run_update(sim, behaviour, RP_HOOK_UPDATE, behaviour->hooks.update);
        }
    }
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.late_update && group == RP_GROUP_POST_UPDATE) {
            run_update(sim, behaviour, RP_HOOK_LATE_UPDATE, behaviour->hooks.late_update);
        }
    }
    return rp_world_leave(sim->world);
}

typedef struct frame_run {
    const rp_sim_behaviour *behaviour;
    rp_frame_context frame;
} frame_run;

static void call_frame_hooks(rp_call *call, void *data) {
    frame_run *run = data;
    const rp_sim_behaviour *behaviour = run->behaviour;
    for (rp_iterator it = rp_query_iterate(behaviour->to_read); rp_iterator_next(&it);) {
        const char *self = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++, self += behaviour->type->size) {
            if (rp_behaviour_is_running(call->cx.world, behaviour, it.entities[i])) {
                run->frame.entity = rp_call_on(call, it.entities[i])->entity;
                behaviour->hooks.frame(&run->frame, self);
            }
        }
    }
}

static void call_game_frame(rp_call *call, void *data) {
    frame_run *run = data;
    run->frame.entity = rp_call_on(call, RP_THE_GAME)->entity;
    call->sim->game.frame(&run->frame);
}

static void run_frame(const rp_sim *sim, const rp_unit *unit, rp_call_body *body, frame_run run) {
    RP_ZONE_DETAILED(sim->services.profiler, unit->name, "frame");
    rp_call call = rp_call_begin(sim, unit, RP_HOOK_FRAME);
    call.frame = &run.frame;
    rp_call_guard(&call, body, &run);
}

void rp_sim_run_frame_hooks(rp_sim *sim, rp_frame_context frame) {
    frame.world = sim->world;
    rp_sim_read_clock(sim);
    rp_world_enter(sim->world, RP_WORLD_PRESENTING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.frame) {
            run_frame(sim, &behaviour->unit, call_frame_hooks, (frame_run){behaviour, frame});
        }
    }
    // As with behaviours, it can count on start having run.
    if (sim->game.frame && (!sim->game.start || sim->clock.tick > 0)) {
        run_frame(sim, &sim->game_unit, call_game_frame, (frame_run){.frame = frame});
    }
    rp_world_leave(sim->world);
    rp_sim_end_outside_hooks(sim);
}

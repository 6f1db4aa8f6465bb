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
        call->random = rp_random_stream(call->sim->clock.seed, call->sim->clock.tick, key);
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

void rp_behaviour_run(const rp_sim_behaviour *behaviour, rp_call call, rp_plain_hook *hook) {
    rp_world *world = call.cx.world;
    const size_t *staged = rp_world_staged_count(world);
    size_t waiting = has_waiting(world, behaviour);
    size_t size = behaviour->type->size;
    bool runs_many = call.hook == RP_HOOK_UPDATE && behaviour->hooks.update_many && !waiting;
    for (rp_iterator it = rp_query_iterate(behaviour->to_write); rp_iterator_next(&it);) {
        char *self = it.columns[0];
        uint32_t done =
            runs_many ? behaviour->hooks.update_many(&call.cx, self, it.entities, it.count, staged)
                      : 0;
        const rp_entity *end = it.entities + it.count;
        self += done * size;
        for (const rp_entity *entity = it.entities + done; entity < end; entity++, self += size) {
            if (RP_LIKELY((*staged | waiting) == 0) ||
                (is_still_in_play(world, behaviour, *entity) &&
                 (!waiting || rp_behaviour_is_running(world, behaviour, *entity)))) {
                hook(rp_call_on(&call, *entity), self);
            }
        }
    }
}

static void run_update(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                       rp_plain_hook *hook) {
    RP_HOOK_ZONE(sim, behaviour, which);
    if (behaviour->paced) {
        rp_pacing_run(sim, behaviour, which, hook);
    } else {
        rp_behaviour_run(behaviour, rp_call_begin(sim, behaviour->key, which), hook);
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

static void run_frame_hook(const rp_sim_behaviour *behaviour, rp_frame_context frame) {
    for (rp_iterator it = rp_query_iterate(behaviour->to_read); rp_iterator_next(&it);) {
        const char *self = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++, self += behaviour->type->size) {
            if (rp_behaviour_is_running(frame.world, behaviour, it.entities[i])) {
                frame.entity = it.entities[i];
                behaviour->hooks.frame(&frame, self);
            }
        }
    }
}

void rp_sim_run_frame_hooks(rp_sim *sim, rp_frame_context frame) {
    frame.world = sim->world;
    rp_world_enter(sim->world, RP_WORLD_PRESENTING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.frame) {
            RP_ZONE_DETAILED(sim->services.profiler, behaviour->rank.name, "frame");
            run_frame_hook(behaviour, frame);
        }
    }
    // As with behaviours, it can count on start having run.
    if (sim->game.frame && (!sim->game.start || RP_GET_RESOURCE(sim->world, rp_clock)->tick > 0)) {
        frame.entity = RP_THE_GAME;
        sim->game.frame(&frame);
    }
    rp_world_leave(sim->world);
}

// The hooks that run every tick or frame, and on collisions.
#include "base/hash.h"
#include "sim/hooks.h"

rp_random *rp_context_random(rp_context *cx) {
    rp_call *call = (rp_call *)cx;
    if (!call->has_random) {
        uint64_t key = rp_hash_pair(call->key, call->hook);
        key = rp_hash_pair(key, rp_entity_stream_key(cx->world, cx->entity));
        key = rp_hash_pair(key, rp_entity_stream_key(cx->world, call->other));
        call->random = rp_random_stream(call->sim->clock.seed, call->sim->clock.tick, key);
        call->has_random = true;
    }
    return &call->random;
}

static bool has_started(const rp_world *world, const rp_sim_behaviour *behaviour,
                        rp_entity entity) {
    const rp_type *newcomers = behaviour->observation.newcomers;
    return !newcomers || !rp_stored_has(world, entity, newcomers);
}

// An earlier hook may have despawned the entity, switched it off or taken the component away.
static bool is_still_in_play(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    return rp_entity_is_settled(world, entity) ||
           rp_component_edit_in_play(world, entity, behaviour->type);
}

static void run_for_all(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                        void (*hook)(rp_context *cx, void *self)) {
    rp_world *world = sim->world;
    rp_call call = rp_call_begin(sim, behaviour->key, which);
    const size_t *staged = rp_world_staged_count(world);
    size_t waiting = rp_stored_attachments(world, behaviour->observation.newcomers).count;
    size_t size = behaviour->type->size;
    for (rp_iterator it = rp_query_iterate(behaviour->to_write); rp_iterator_next(&it);) {
        char *self = it.columns[0];
        const rp_entity *end = it.entities + it.count;
        for (const rp_entity *entity = it.entities; entity < end; entity++, self += size) {
            if (RP_LIKELY((*staged | waiting) == 0) ||
                (is_still_in_play(world, behaviour, *entity) &&
                 (!waiting || has_started(world, behaviour, *entity)))) {
                hook(rp_call_on(&call, *entity), self);
            }
        }
    }
}

rp_status rp_sim_run_behaviours(rp_sim *sim, rp_group group) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        const rp_sim_behaviour *behaviour = &sim->behaviours.items[i];
        if (behaviour->hooks.update && behaviour->hooks.group == group) {
            run_for_all(sim, behaviour, RP_HOOK_UPDATE, behaviour->hooks.update);
        }
    }
    for (size_t i = 0; group == RP_GROUP_POST_UPDATE && i < sim->behaviours.count; i++) {
        const rp_sim_behaviour *behaviour = &sim->behaviours.items[i];
        if (behaviour->hooks.late_update) {
            run_for_all(sim, behaviour, RP_HOOK_LATE_UPDATE, behaviour->hooks.late_update);
        }
    }
    return rp_world_leave(sim->world);
}

static rp_status queue(rp_sim *sim, rp_queued_collision queued) {
    return RP_ARRAY_PUSH(&sim->services.allocator, &sim->collisions, queued)
               ? RP_OK
               : rp_world_fail(sim->world);
}

rp_status rp_sim_queue_collision(rp_sim *sim, rp_entity entity, const rp_collision *collision) {
    return queue(sim, (rp_queued_collision){entity, *collision, false});
}

rp_status rp_sim_queue_collision_exit(rp_sim *sim, rp_entity entity,
                                      const rp_collision *collision) {
    return queue(sim, (rp_queued_collision){entity, *collision, true});
}

static void deliver_collision(const rp_sim *sim, const rp_queued_collision *queued) {
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        const rp_sim_behaviour *behaviour = &sim->behaviours.items[i];
        void (*hook)(rp_context * cx, void *self, const rp_collision *collision) =
            queued->is_exit ? behaviour->hooks.on_collision_exit : behaviour->hooks.on_collision;
        void *self =
            hook ? rp_component_edit_in_play(sim->world, queued->entity, behaviour->type) : NULL;
        if (self && has_started(sim->world, behaviour, queued->entity)) {
            rp_call call =
                rp_call_begin(sim, behaviour->key,
                              queued->is_exit ? RP_HOOK_ON_COLLISION_EXIT : RP_HOOK_ON_COLLISION);
            call.other = queued->collision.other;
            hook(rp_call_on(&call, queued->entity), self, &queued->collision);
        }
    }
}

rp_status rp_sim_run_collisions(rp_sim *sim) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->collisions.count; i++) {
        deliver_collision(sim, &sim->collisions.items[i]);
    }
    return rp_world_leave(sim->world);
}

static void run_frame_hook(const rp_sim_behaviour *behaviour, rp_frame_context frame) {
    for (rp_iterator it = rp_query_iterate(behaviour->to_read); rp_iterator_next(&it);) {
        const char *self = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++, self += behaviour->type->size) {
            if (has_started(frame.world, behaviour, it.entities[i])) {
                frame.entity = it.entities[i];
                behaviour->hooks.frame(&frame, self);
            }
        }
    }
}

void rp_sim_run_frame_hooks(rp_sim *sim, rp_frame_context frame) {
    frame.world = sim->world;
    rp_world_enter(sim->world, RP_WORLD_PRESENTING);
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        if (sim->behaviours.items[i].hooks.frame) {
            run_frame_hook(&sim->behaviours.items[i], frame);
        }
    }
    rp_world_leave(sim->world);
}

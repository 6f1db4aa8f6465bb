// Passing what physics found on to on_collision and on_collision_exit.
#include "sim/hooks.h"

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

typedef struct collision_call {
    void (*hook)(rp_context *cx, void *self, const rp_collision *collision);
    void *self;
    const rp_collision *collision;
} collision_call;

static void call_hook(rp_call *call, void *data) {
    const collision_call *what = data;
    what->hook(&call->cx, what->self, what->collision);
}

static void deliver(const rp_sim *sim, const rp_queued_collision *queued) {
    rp_hook which = queued->is_exit ? RP_HOOK_ON_COLLISION_EXIT : RP_HOOK_ON_COLLISION;
    RP_EACH_CANDIDATE(behaviour, sim, queued->entity) {
        void (*hook)(rp_context * cx, void *self, const rp_collision *collision) =
            queued->is_exit ? behaviour->hooks.on_collision_exit : behaviour->hooks.on_collision;
        void *self = hook ? rp_behaviour_self(sim->world, behaviour, queued->entity) : NULL;
        if (self) {
            RP_HOOK_ZONE(sim, behaviour, which);
            rp_call call = rp_call_begin(sim, &behaviour->unit, which);
            call.other = queued->collision.other;
            call.cx.entity = queued->entity;
            rp_call_guard(&call, call_hook, &(collision_call){hook, self, &queued->collision});
        }
    }
}

rp_status rp_sim_run_collisions(rp_sim *sim) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->collisions.count; i++) {
        deliver(sim, &sim->collisions.items[i]);
    }
    return rp_world_leave(sim->world);
}

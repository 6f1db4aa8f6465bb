// The hooks that interrupt and end a component's life: on_disable and on_destroy.
#include "sim/hooks.h"

// The stage of the entity's stored value.
static uint8_t stage_of(const rp_world *world, const rp_sim_behaviour *behaviour,
                        rp_entity entity) {
    const uint8_t *stage = rp_stored_get(world, entity, behaviour->observation.newcomers);
    stage = stage ? stage : rp_stored_get(world, entity, behaviour->observation.resting);
    return stage ? *stage : RP_STARTED;
}

static bool is_enabled(uint8_t stage) {
    return stage != RP_NEEDS_AWAKE && stage != RP_IS_HELD && !rp_stage_needs_enable(stage);
}

// Null if the entity has none, or the behaviour has only a frame hook.
static void *stored_self(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    return behaviour->observation.newcomers ? rp_stored_edit(world, entity, behaviour->type) : NULL;
}

// An earlier hook may have switched the actor on again, or despawned it.
static bool is_switched_off(const rp_world *world, rp_entity actor) {
    return rp_entity_is_alive(world, actor) && !rp_entity_is_in_play(world, actor);
}

static void disable(const rp_sim *sim, rp_entity actor) {
    rp_world *world = sim->world;
    RP_EACH_CANDIDATE(behaviour, sim, actor) {
        void *self = stored_self(world, behaviour, actor);
        uint8_t stage = self ? stage_of(world, behaviour, actor) : RP_NEEDS_AWAKE;
        if (is_enabled(stage) && is_switched_off(world, actor)) {
            stage = stage == RP_NEEDS_START ? RP_NEEDS_ENABLE : RP_NEEDS_ENABLE_AGAIN;
            rp_stored_detach(world, actor, behaviour->observation.newcomers);
            rp_stored_attach(world, actor, behaviour->observation.resting, &stage);
            rp_call_hook(sim, behaviour, RP_HOOK_ON_DISABLE, behaviour->hooks.on_disable, actor,
                         self);
        }
    }
}

static int compare_deepest_first(const void *left, const void *right) {
    const rp_switched_actor *a = left;
    const rp_switched_actor *b = right;
    return a->depth != b->depth ? RP_COMPARE(b->depth, a->depth)
                                : RP_COMPARE(a->position, b->position);
}

static rp_status disable_switched(rp_sim *sim, bool *any) {
    RP_TRY(rp_sim_take_switched(sim, false));
    for (size_t i = 0; i < sim->switched.count; i++) {
        sim->switched.items[i].depth = rp_actor_depth(sim->world, sim->switched.items[i].actor);
        *any = true;
    }
    RP_ARRAY_SORT(&sim->switched, compare_deepest_first);
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->switched.count; i++) {
        disable(sim, sim->switched.items[i].actor);
    }
    return rp_world_leave(sim->world);
}

static void forget_removed(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    const rp_type *companions[] = {behaviour->observation.removed, behaviour->observation.resting,
                                   behaviour->paced, behaviour->seen};
    for (size_t i = 0; i < RP_COUNT(companions); i++) {
        if (companions[i]) {
            rp_stored_detach(world, entity, companions[i]);
        }
    }
}

// Calls the hooks for one behaviour's removed values, and says whether there were any.
static rp_status see_off_removed(const rp_sim *sim, const rp_sim_behaviour *behaviour, bool *any) {
    rp_world *world = sim->world;
    const rp_hooks *hooks = &behaviour->hooks;
    const rp_type *type = behaviour->observation.removed;
    rp_attachments removed = type ? rp_stored_attachments(world, type) : (rp_attachments){0};
    if (removed.count == 0) {
        return RP_OK;
    }
    *any = true;
    rp_world_enter(world, RP_WORLD_STAGING);
    for (size_t i = 0; i < removed.count; i++) {
        rp_entity entity = removed.entities[i];
        void *self = rp_stored_edit(world, entity, type);
        if (!rp_stored_has(world, entity, behaviour->observation.resting)) {
            rp_call_hook(sim, behaviour, RP_HOOK_ON_DISABLE, hooks->on_disable, entity, self);
        }
        rp_call_hook(sim, behaviour, RP_HOOK_ON_DESTROY, hooks->on_destroy, entity, self);
    }
    RP_TRY(rp_world_leave(world));
    // What those hooks removed in turn lies after these, and stays for the next round.
    for (size_t i = removed.count; i-- > 0;) {
        forget_removed(world, behaviour, rp_stored_attachments(world, type).entities[i]);
    }
    return RP_OK;
}

// on_destroy can count on awake, so a value that never had its awake gets that here.
static void prepare_to_destroy(const rp_sim *sim, rp_entity entity) {
    RP_EACH_CANDIDATE(behaviour, sim, entity) {
        const rp_hooks *hooks = &behaviour->hooks;
        void *self =
            hooks->awake || hooks->on_disable ? stored_self(sim->world, behaviour, entity) : NULL;
        uint8_t stage = self ? stage_of(sim->world, behaviour, entity) : RP_NEEDS_ENABLE;
        if (stage == RP_NEEDS_AWAKE) {
            rp_call_hook(sim, behaviour, RP_HOOK_AWAKE, hooks->awake, entity, self);
        } else if (is_enabled(stage)) {
            rp_call_hook(sim, behaviour, RP_HOOK_ON_DISABLE, hooks->on_disable, entity, self);
        }
    }
}

static void destroy(const rp_sim *sim, rp_entity entity) {
    RP_EACH_CANDIDATE(behaviour, sim, entity) {
        rp_plain_hook *hook = behaviour->hooks.on_destroy;
        void *self = hook ? stored_self(sim->world, behaviour, entity) : NULL;
        if (self && stage_of(sim->world, behaviour, entity) != RP_IS_HELD) {
            rp_call_hook(sim, behaviour, RP_HOOK_ON_DESTROY, hook, entity, self);
        }
    }
}

// `done` counts the dying whose hooks have run.
static rp_status purge_round(rp_sim *sim, size_t *done, bool *any) {
    rp_world *world = sim->world;
    size_t dying;
    size_t unused;
    rp_world_dying(world, &dying);
    *any = dying > *done;
    RP_TRY(disable_switched(sim, any));
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        RP_TRY(see_off_removed(sim, behaviour, any));
    }
    rp_world_enter(world, RP_WORLD_STAGING);
    for (size_t i = *done; i < dying; i++) {
        prepare_to_destroy(sim, rp_world_dying(world, &unused)[i]);
    }
    for (; *done < dying; ++*done) {
        destroy(sim, rp_world_dying(world, &unused)[*done]);
    }
    return rp_world_leave(world);
}

rp_status rp_sim_purge(rp_sim *sim) {
    rp_status status = RP_OK;
    size_t done = 0;
    bool any = true;
    rp_world_resolve_dying(sim->world, true);
    for (int round = 0; any && status == RP_OK && round < RP_MOST_ROUNDS; round++) {
        status = purge_round(sim, &done, &any);
    }
    rp_world_resolve_dying(sim->world, false);
    RP_TRY(status);
    RP_TRY(done ? rp_sim_run_phase(sim, RP_PHASE_PURGE) : RP_OK);
    return rp_world_purge(sim->world, done);
}

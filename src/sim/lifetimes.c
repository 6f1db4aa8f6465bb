// The hooks that run once in a component's life: awake, start and on_destroy.
//
// How far each has come is in the world, as its newcomer stage, so a restore repeats none of them.
#include "sim/hooks.h"

enum {
    // These hooks may spawn and despawn, which calls for more of them. What is left after this
    // many rounds waits for the next tick, so that a tick always ends.
    MOST_ROUNDS = 8
};

static void call_hook(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                      void (*hook)(rp_context *cx, void *self), rp_entity entity, void *self) {
    if (hook) {
        rp_call call = rp_call_begin(sim, behaviour->key, which);
        hook(rp_call_on(&call, entity), self);
    }
}

static void set_stage(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity,
                      rp_newcomer_stage stage) {
    *(uint8_t *)rp_stored_edit(world, entity, behaviour->observation.newcomers) = (uint8_t)stage;
}

// The value to call awake on. Unlike start, that does not wait for an inactive actor. It does wait
// until a value that this one replaces has had its on_destroy.
static void *sleeper_value(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    if (!rp_entity_is_alive(world, entity) ||
        rp_stored_has(world, entity, behaviour->observation.removed)) {
        return NULL;
    }
    void *stored = rp_stored_edit(world, entity, behaviour->type);
    return stored == rp_component_get(world, entity, behaviour->type) ? stored : NULL;
}

// Moves one behaviour's newcomers on from `stage`, and says whether there were any.
static bool advance(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_newcomer_stage stage) {
    rp_world *world = sim->world;
    rp_attachments newcomers = rp_stored_attachments(world, behaviour->observation.newcomers);
    bool wakes = stage == RP_NEEDS_AWAKE;
    bool any = false;
    for (size_t i = 0; i < newcomers.count; i++) {
        rp_entity entity = newcomers.entities[i];
        if (((const uint8_t *)newcomers.values)[i] != stage) {
            continue;
        }
        void *self = wakes ? sleeper_value(world, behaviour, entity)
                           : rp_component_edit_in_play(world, entity, behaviour->type);
        if (self) {
            set_stage(world, behaviour, entity, wakes ? RP_NEEDS_START : RP_STARTED);
            call_hook(sim, behaviour, wakes ? RP_HOOK_AWAKE : RP_HOOK_START,
                      wakes ? behaviour->hooks.awake : behaviour->hooks.start, entity, self);
            any = true;
        }
    }
    return any;
}

static rp_status advance_all(const rp_sim *sim, rp_newcomer_stage stage, bool *any) {
    *any = false;
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        const rp_sim_behaviour *behaviour = &sim->behaviours.items[i];
        *any |= behaviour->observation.newcomers && advance(sim, behaviour, stage);
    }
    return rp_world_leave(sim->world);
}

static void forget_started(rp_world *world, const rp_type *type) {
    rp_attachments newcomers = rp_stored_attachments(world, type);
    for (size_t i = newcomers.count; i-- > 0;) {
        if (((const uint8_t *)newcomers.values)[i] >= RP_STARTED) {
            rp_stored_detach(world, newcomers.entities[i], type);
        }
    }
}

rp_status rp_sim_welcome(rp_sim *sim) {
    for (int rounds = 0; rounds < MOST_ROUNDS;) {
        // What an awake spawns is awake too before anything starts.
        int before = rounds;
        for (bool woke = true; woke && rounds < MOST_ROUNDS; rounds += woke) {
            RP_TRY(advance_all(sim, RP_NEEDS_AWAKE, &woke));
        }
        rounds = RP_MAX(rounds, before + 1);
        bool started;
        RP_TRY(advance_all(sim, RP_NEEDS_START, &started));
        if (!started) {
            break;
        }
        for (size_t i = 0; i < sim->behaviours.count; i++) {
            if (sim->behaviours.items[i].observation.newcomers) {
                forget_started(sim->world, sim->behaviours.items[i].observation.newcomers);
            }
        }
    }
    return RP_OK;
}

// on_destroy can count on awake, so one that never had its awake gets that first.
static void see_off(const rp_sim *sim, rp_entity entity) {
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        const rp_sim_behaviour *behaviour = &sim->behaviours.items[i];
        const rp_type *newcomers = behaviour->observation.newcomers;
        void *self = newcomers ? rp_stored_edit(sim->world, entity, behaviour->type) : NULL;
        if (!self) {
            continue;
        }
        const uint8_t *stage = rp_stored_edit(sim->world, entity, newcomers);
        if (stage && *stage == RP_NEEDS_AWAKE) {
            call_hook(sim, behaviour, RP_HOOK_AWAKE, behaviour->hooks.awake, entity, self);
        }
        call_hook(sim, behaviour, RP_HOOK_ON_DESTROY, behaviour->hooks.on_destroy, entity, self);
    }
}

// Calls on_destroy for one behaviour's removed values, and says whether there were any.
static rp_status see_off_removed(const rp_sim *sim, const rp_sim_behaviour *behaviour, bool *any) {
    rp_world *world = sim->world;
    const rp_type *type = behaviour->observation.removed;
    rp_attachments removed = type ? rp_stored_attachments(world, type) : (rp_attachments){0};
    if (removed.count == 0) {
        return RP_OK;
    }
    *any = true;
    rp_world_enter(world, RP_WORLD_STAGING);
    for (size_t i = 0; i < removed.count; i++) {
        call_hook(sim, behaviour, RP_HOOK_ON_DESTROY, behaviour->hooks.on_destroy,
                  removed.entities[i], rp_stored_edit(world, removed.entities[i], type));
    }
    RP_TRY(rp_world_leave(world));
    // What those hooks removed in turn lies after these, and stays for the next round.
    for (size_t i = removed.count; i-- > 0;) {
        rp_stored_detach(world, rp_stored_attachments(world, type).entities[i], type);
    }
    return RP_OK;
}

// `done` counts the dying whose hooks have run.
static rp_status purge_round(const rp_sim *sim, size_t *done, bool *any) {
    rp_world *world = sim->world;
    size_t dying;
    rp_world_dying(world, &dying);
    *any = dying > *done;
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        RP_TRY(see_off_removed(sim, &sim->behaviours.items[i], any));
    }
    rp_world_enter(world, RP_WORLD_STAGING);
    for (size_t count; *done < dying; ++*done) {
        see_off(sim, rp_world_dying(world, &count)[*done]);
    }
    return rp_world_leave(world);
}

rp_status rp_sim_purge(rp_sim *sim) {
    rp_status status = RP_OK;
    size_t done = 0;
    bool any = true;
    rp_world_resolve_dying(sim->world, true);
    for (int round = 0; any && status == RP_OK && round < MOST_ROUNDS; round++) {
        status = purge_round(sim, &done, &any);
    }
    rp_world_resolve_dying(sim->world, false);
    return status == RP_OK ? rp_world_purge(sim->world, done) : status;
}

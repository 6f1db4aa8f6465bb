// The hooks that begin a component's life: awake, on_enable and start.
//
// How far each has come is in the world, as its newcomer stage, so a restore repeats none of them.
#include "sim/hooks.h"

#include "world/rosters.h"
#include "world/sides.h"

static bool is_kept_asleep(const rp_world *world, rp_entity entity) {
    return !rp_entity_is_in_play(world, entity) &&
           (rp_actor_is_held(world, entity) || rp_actor_is_dormant(world, entity));
}

rp_status rp_sim_take_switched(rp_sim *sim, bool in_play) {
    rp_world *world = sim->world;
    rp_attachments all = rp_stored_attachments(world, &rp_switched_type);
    sim->switched.count = 0;
    if (!RP_ARRAY_RESERVE(&sim->services.allocator, &sim->switched, all.count)) {
        return rp_world_fail(world);
    }
    for (uint32_t i = 0; i < all.count; i++) {
        sim->switched.items[i] = (rp_switched_actor){.actor = all.entities[i], .position = i};
    }
    for (size_t i = all.count; i-- > 0;) {
        rp_stored_detach(world, sim->switched.items[i].actor, &rp_switched_type);
    }
    // The others go back, in their order.
    for (size_t i = 0; i < all.count; i++) {
        rp_switched_actor switched = sim->switched.items[i];
        if (rp_entity_is_in_play(world, switched.actor) == in_play) {
            sim->switched.items[sim->switched.count++] = switched;
        } else {
            RP_TRY(rp_stored_attach(world, switched.actor, &rp_switched_type, NULL));
        }
    }
    return RP_OK;
}

static rp_status move_stage(rp_world *world, rp_entity entity, const rp_type *from,
                            const rp_type *to) {
    RP_TRY(rp_stored_attach(world, entity, to, rp_stored_get(world, entity, from)));
    rp_stored_detach(world, entity, from);
    return RP_OK;
}

static bool any_rests(const rp_world *world, const rp_observation *kept) {
    return kept->resting && rp_stored_attachments(world, kept->resting).count > 0;
}

// Makes newcomers again of the resting values of actors that were switched on.
static rp_status rouse(rp_sim *sim) {
    rp_world *world = sim->world;
    RP_TRY(rp_sim_take_switched(sim, true));
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        const rp_observation *kept = &behaviour->observation;
        for (size_t i = 0; i < sim->switched.count && any_rests(world, kept); i++) {
            rp_entity actor = sim->switched.items[i].actor;
            const uint8_t *stage = rp_stored_get(world, actor, kept->resting);
            if (stage && *stage != RP_IS_HELD && !rp_stored_has(world, actor, kept->removed)) {
                RP_TRY(move_stage(world, actor, kept->resting, kept->newcomers));
            }
        }
    }
    return RP_OK;
}

// Makes newcomers again of the values that waited for their actors to be released.
static rp_status admit_released(const rp_sim *sim) {
    rp_world *world = sim->world;
    rp_attachments released = rp_stored_attachments(world, &rp_released_type);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        const rp_observation *kept = &behaviour->observation;
        for (size_t i = 0; i < released.count && any_rests(world, kept); i++) {
            const uint8_t *stage = rp_stored_get(world, released.entities[i], kept->resting);
            if (stage && *stage == RP_IS_HELD && rp_entity_is_alive(world, released.entities[i])) {
                RP_TRY(rp_stored_attach(world, released.entities[i], kept->newcomers, NULL));
                rp_stored_detach(world, released.entities[i], kept->resting);
            }
        }
    }
    for (size_t i = released.count; i-- > 0;) {
        rp_stored_detach(world, released.entities[i], &rp_released_type);
    }
    return RP_OK;
}

// The value to call awake on. Unlike the others, that does not wait for an inactive actor. It does
// wait for a held or a dormant one, and until a value that this one replaces has had its
// on_destroy.
static void *sleeper_value(rp_world *world, const rp_sim_behaviour *behaviour, rp_entity entity) {
    if (!rp_entity_is_alive(world, entity) || is_kept_asleep(world, entity) ||
        rp_stored_has(world, entity, behaviour->observation.removed)) {
        return NULL;
    }
    void *stored = rp_stored_edit(world, entity, behaviour->type);
    return stored == rp_component_get(world, entity, behaviour->type) ? stored : NULL;
}

static bool is_due(uint8_t stage, rp_hook which) {
    return which == RP_HOOK_ON_ENABLE
               ? rp_stage_needs_enable(stage)
               : stage == (which == RP_HOOK_AWAKE ? RP_NEEDS_AWAKE : RP_NEEDS_START);
}

static void greet(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                  rp_entity entity, void *self) {
    const rp_hooks *hooks = &behaviour->hooks;
    uint8_t *stage = rp_stored_edit(sim->world, entity, behaviour->observation.newcomers);
    *stage = which == RP_HOOK_AWAKE      ? RP_NEEDS_ENABLE
             : *stage == RP_NEEDS_ENABLE ? RP_NEEDS_START
                                         : RP_STARTED;
    if (which == RP_HOOK_ON_ENABLE && behaviour->paced) {
        rp_pacing_begin(sim, behaviour, entity);
    }
    rp_call_hook(sim, behaviour, which,
                 which == RP_HOOK_AWAKE   ? hooks->awake
                 : which == RP_HOOK_START ? hooks->start
                                          : hooks->on_enable,
                 entity, self);
    if (which == RP_HOOK_START && behaviour->seen) {
        rp_stored_attach(sim->world, entity, behaviour->seen, self);
    }
}

// Calls one hook for the newcomers that it is due to, and says whether there were any.
static bool advance(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which) {
    rp_world *world = sim->world;
    rp_attachments newcomers = rp_stored_attachments(world, behaviour->observation.newcomers);
    bool any = false;
    // Those of a disabled behaviour wait for the reload, so that none loses its awake or its start.
    for (size_t i = 0; i < newcomers.count && !rp_unit_is_disabled(sim, &behaviour->unit); i++) {
        rp_entity entity = newcomers.entities[i];
        if (!is_due(((const uint8_t *)newcomers.values)[i], which)) {
            continue;
        }
        void *self = which == RP_HOOK_AWAKE
                         ? sleeper_value(world, behaviour, entity)
                         : rp_component_edit_in_play(world, entity, behaviour->type);
        if (self) {
            greet(sim, behaviour, which, entity, self);
            any = true;
        }
    }
    return any;
}

static rp_status advance_all(const rp_sim *sim, rp_hook which, bool *any) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        *any |= behaviour->observation.newcomers && advance(sim, behaviour, which);
    }
    return rp_world_leave(sim->world);
}

// Forgets the newcomers that have started, and lays those of inactive and held actors to rest.
static rp_status tidy(rp_world *world, const rp_observation *kept) {
    rp_attachments newcomers = rp_stored_attachments(world, kept->newcomers);
    for (size_t i = newcomers.count; i-- > 0;) {
        rp_entity entity = newcomers.entities[i];
        uint8_t stage = ((const uint8_t *)newcomers.values)[i];
        if (stage == RP_NEEDS_AWAKE && is_kept_asleep(world, entity) &&
            !rp_stored_has(world, entity, kept->removed)) {
            RP_TRY(rp_stored_attach(world, entity, kept->resting, &(uint8_t){RP_IS_HELD}));
            rp_stored_detach(world, entity, kept->newcomers);
        } else if (stage >= RP_STARTED && stage != RP_IS_HELD) {
            rp_stored_detach(world, entity, kept->newcomers);
        } else if (rp_stage_needs_enable(stage) && !rp_entity_is_in_play(world, entity)) {
            RP_TRY(move_stage(world, entity, kept->newcomers, kept->resting));
        }
    }
    return RP_OK;
}

// Adds to `rounds` for each round of awake beyond the first.
static rp_status welcome_batch(rp_sim *sim, int *rounds, bool *any) {
    // What an awake spawns is awake too before anything starts.
    int last = *rounds;
    for (int round = last; round < RP_MOST_ROUNDS; last = round++) {
        bool woke = false;
        RP_TRY(admit_released(sim));
        RP_TRY(advance_all(sim, RP_HOOK_AWAKE, &woke));
        if (!woke) {
            break;
        }
    }
    *rounds = last;
    RP_TRY(rouse(sim));
    RP_TRY(advance_all(sim, RP_HOOK_ON_ENABLE, any));
    RP_TRY(advance_all(sim, RP_HOOK_START, any));
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->observation.newcomers) {
            RP_TRY(tidy(sim->world, &behaviour->observation));
        }
    }
    return RP_OK;
}

rp_status rp_sim_welcome(rp_sim *sim) {
    bool any = true;
    for (int rounds = 0; any && rounds < RP_MOST_ROUNDS; rounds++) {
        any = false;
        RP_TRY(welcome_batch(sim, &rounds, &any));
    }
    return RP_OK;
}

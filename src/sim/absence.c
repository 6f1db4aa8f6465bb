// Setting and checking how far the behaviours of a held hierarchy have come.
#include "sim/absence.h"

#include "sim/hooks.h"
#include "world/absence.h"

static bool has(const rp_world *world, rp_entity actor, const rp_sim_behaviour *behaviour) {
    return behaviour->observation.newcomers && rp_stored_has(world, actor, behaviour->type);
}

bool rp_sim_greets(const rp_world *world, rp_entity root) {
    RP_EACH_IN_HIERARCHY(actor, world, root) {
        RP_EACH_CANDIDATE(behaviour, rp_world_sim(world), actor) {
            if ((behaviour->hooks.awake || behaviour->hooks.start) &&
                has(world, actor, behaviour)) {
                return true;
            }
        }
    }
    return false;
}

// An actor that its scene switches off has never started.
static uint8_t stage_after_play(const rp_world *world, rp_entity actor) {
    for (; !rp_entity_is_null(actor); actor = rp_actor_parent(world, actor)) {
        const rp_actor *identity = RP_GET(world, actor, rp_actor);
        if (!identity->active || !rp_world_runs_domain(world, (rp_domain)identity->domain)) {
            return RP_NEEDS_ENABLE;
        }
    }
    return RP_NEEDS_ENABLE_AGAIN;
}

static rp_status lay_to_rest(rp_world *world, rp_entity actor, const rp_sim_behaviour *behaviour,
                             uint8_t stage) {
    rp_stored_detach(world, actor, behaviour->observation.newcomers);
    return rp_stored_attach(world, actor, behaviour->observation.resting, &stage);
}

rp_status rp_sim_skip_greeting(rp_world *world, rp_entity root) {
    RP_EACH_IN_HIERARCHY(actor, world, root) {
        RP_EACH_CANDIDATE(behaviour, rp_world_sim(world), actor) {
            if (!has(world, actor, behaviour)) {
                continue;
            }
            uint8_t stage = stage_after_play(world, actor);
            RP_TRY(lay_to_rest(world, actor, behaviour, stage));
            if (behaviour->seen && stage == RP_NEEDS_ENABLE_AGAIN) {
                RP_TRY(rp_stored_attach(world, actor, behaviour->seen,
                                        rp_stored_get(world, actor, behaviour->type)));
            }
        }
    }
    return RP_OK;
}

bool rp_sim_can_skip_greeting(const rp_world *world, rp_entity root) {
    RP_EACH_IN_HIERARCHY(actor, world, root) {
        RP_EACH_CANDIDATE(behaviour, rp_world_sim(world), actor) {
            if (!has(world, actor, behaviour)) {
                continue;
            }
            const uint8_t *stage = rp_stored_get(world, actor, behaviour->observation.resting);
            if (!stage || *stage != stage_after_play(world, actor)) {
                return false;
            }
        }
    }
    return true;
}

rp_status rp_sim_dismiss(rp_world *world, rp_entity root) {
    RP_EACH_IN_HIERARCHY(actor, world, root) {
        RP_EACH_CANDIDATE(behaviour, rp_world_sim(world), actor) {
            RP_TRY(has(world, actor, behaviour) ? lay_to_rest(world, actor, behaviour, RP_IS_HELD)
                                                : RP_OK);
        }
    }
    return rp_entity_despawn(world, root);
}

void rp_sim_set_loose_test(rp_sim *sim, bool (*is_loose)(const rp_world *world, rp_entity actor)) {
    sim->is_loose = is_loose;
}

bool rp_sim_is_loose(const rp_world *world, rp_entity root) {
    const rp_sim *sim = rp_world_sim(world);
    RP_EACH_IN_HIERARCHY(actor, world, root) {
        if (sim->is_loose && sim->is_loose(world, actor)) {
            return true;
        }
    }
    return false;
}

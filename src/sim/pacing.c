// Behaviours that update less often than every tick. Each entity remembers when it last did, so
// that its dt is the time that has really passed, through any change of scale or of band.
#include "sim/hooks.h"

// The first of each pair is for update, and the second for late_update.
#define pace_FIELDS(F) F(array(u64, 2), elapsed, {0}) F(array(u64, 2), ticks, {0})
RP_STRUCT_(pace);
static RP_COMPONENT_DEFINE(pace);

rp_status rp_pacing_prepare(rp_world *world, rp_sim_behaviour *behaviour) {
    bool is_paced = behaviour->hooks.every > 1 || behaviour->hooks.by_distance;
    return is_paced ? rp_world_add_companion(world, behaviour->type, ".paced", &pace_type,
                                             &behaviour->paced)
                    : RP_OK;
}

void rp_pacing_begin(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_entity entity) {
    const rp_clock *clock = &sim->clock;
    pace start = {{clock->elapsed, clock->elapsed}, {clock->tick, clock->tick}};
    rp_stored_attach(sim->world, entity, behaviour->paced, &start);
    if (behaviour->hooks.by_distance && !RP_HAS(sim->world, entity, rp_lod)) {
        RP_ADD(sim->world, entity, rp_lod);
    }
}

// Entities take turns, so that each tick has its share. Multiples of the golden ratio spread evenly
// whatever the step between indexes, such as the size of a prefab.
static bool has_turn(const rp_sim *sim, rp_entity entity, uint32_t interval) {
    uint64_t share = (uint32_t)(entity.index * 0x9e3779b9u);
    return sim->clock.tick % interval == share * interval >> 32;
}

static void update_if_due(const rp_sim_behaviour *behaviour, rp_call *call, rp_plain_hook *hook,
                          rp_entity entity, uint32_t interval) {
    const rp_sim *sim = call->sim;
    size_t which = call->hook == RP_HOOK_LATE_UPDATE;
    const pace *last = rp_stored_get(sim->world, entity, behaviour->paced);
    // One that keeps changing bands could miss every turn.
    bool is_overdue = !last || sim->clock.tick - last->ticks[which] + 1 >= 2 * (uint64_t)interval;
    void *self = is_overdue || has_turn(sim, entity, interval)
                     ? rp_behaviour_self(sim->world, behaviour, entity)
                     : NULL;
    if (self && !last) { // A save from before the behaviour was paced.
        rp_pacing_begin(sim, behaviour, entity);
    }
    pace *next = self ? rp_stored_edit(sim->world, entity, behaviour->paced) : NULL;
    if (!next) {
        return;
    }
    uint64_t ticks = sim->clock.tick + 1 - next->ticks[which];
    call->cx.dt = (float)rp_parts_to_seconds(sim->now - next->elapsed[which], sim->clock.rate);
    call->cx.unscaled_dt = (float)((double)ticks / sim->clock.rate);
    next->elapsed[which] = sim->now;
    next->ticks[which] = sim->clock.tick + 1;
    hook(rp_call_on(call, entity), self);
}

typedef struct paced_run {
    const rp_sim_behaviour *behaviour;
    rp_plain_hook *hook;
} paced_run;

static void call_those_due(rp_call *call, void *data) {
    const rp_sim *sim = call->sim;
    const paced_run *run = data;
    const rp_sim_behaviour *behaviour = run->behaviour;
    const rp_lod_settings *settings = RP_GET_RESOURCE(sim->world, rp_lod_settings);
    uint32_t every = behaviour->hooks.every;
    for (rp_iterator it = rp_query_iterate(behaviour->to_read); rp_iterator_next(&it);) {
        for (const rp_entity *entity = it.entities; entity < it.entities + it.count; entity++) {
            if (behaviour->hooks.by_distance) {
                update_if_due(behaviour, call, run->hook, *entity,
                              rp_lod_interval(sim->world, settings, *entity));
            } else if (has_turn(sim, *entity, every)) {
                update_if_due(behaviour, call, run->hook, *entity, every);
            }
        }
    }
}

void rp_pacing_run(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_hook which,
                   rp_plain_hook *hook) {
    rp_call call = rp_call_begin(sim, &behaviour->unit, which);
    rp_call_guard(&call, call_those_due, &(paced_run){behaviour, hook});
}

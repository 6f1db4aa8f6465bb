// on_changed. Each entity keeps a copy of the value that the hook last saw, so the hook follows
// what really differs. Change tracking only spares the comparison where nothing was written.
#include "sim/hooks.h"
#include "world/field.h"

// A restore may bring back an older copy and leave the value itself untouched.
static void look_at_everything(void *user) {
    rp_sim *sim = user;
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        sim->behaviours.items[i].seen_moment = 0;
    }
}

rp_status rp_watching_install(rp_sim *sim) {
    return rp_world_add_outside_state(sim->world,
                                      (rp_outside_state){NULL, look_at_everything, sim});
}

// Field by field, since padding may hold anything.
static bool differ(const rp_type *type, const char *a, const char *b) {
    if (type->size == 0 || memcmp(a, b, type->size) == 0) {
        return false;
    }
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (memcmp(a + field->offset, b + field->offset, rp_field_size(field)) != 0) {
            return true;
        }
    }
    return false;
}

typedef struct change {
    const rp_sim_behaviour *behaviour;
    void *self;
    const void *before;
} change;

static void call_hook(rp_call *call, void *data) {
    const change *what = data;
    what->behaviour->hooks.on_changed(&call->cx, what->self, what->before);
}

static void watch(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_entity entity,
                  const void *value) {
    const void *before = rp_stored_get(sim->world, entity, behaviour->seen);
    if (before && !differ(behaviour->type, before, value)) {
        return;
    }
    void *self = rp_behaviour_self(sim->world, behaviour, entity);
    if (!self) {
        // Counts as a write, so that the next tick looks again, as it would after a restore.
        rp_stored_edit(sim->world, entity, behaviour->type);
        return;
    }
    if (before) { // A save from before the behaviour had this hook has no copy.
        rp_call call = rp_call_begin(sim, &behaviour->unit, RP_HOOK_ON_CHANGED);
        call.cx.entity = entity;
        rp_call_guard(&call, call_hook, &(change){behaviour, self, before});
    }
    rp_stored_attach(sim->world, entity, behaviour->seen, self);
}

static void watch_all(const rp_sim *sim, rp_sim_behaviour *behaviour) {
    uint64_t since = behaviour->seen_moment;
    behaviour->seen_moment = rp_world_moment(sim->world);
    if (!rp_type_changed(sim->world, behaviour->type, since)) {
        return;
    }
    RP_HOOK_ZONE(sim, behaviour, RP_HOOK_ON_CHANGED);
    rp_iterator it = rp_query_iterate(behaviour->to_read);
    while (rp_iterator_next_changed(&it, since)) {
        const char *value = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++, value += behaviour->type->size) {
            watch(sim, behaviour, it.entities[i], value);
        }
    }
}

rp_status rp_sim_run_watchers(rp_sim *sim) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        if (sim->behaviours.items[i].seen) {
            watch_all(sim, &sim->behaviours.items[i]);
        }
    }
    return rp_world_leave(sim->world);
}

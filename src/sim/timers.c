// Timers, and the messages that wait in the world for the next tick.
#include "sim/absence.h"
#include "sim/post.h"

typedef enum timer_kind {
    SCALED,
    UNSCALED,
    MESSAGE,
} timer_kind;

// clang-format off
#define timer_state_FIELDS(F) \
    F(u64, due, 0, .doc = "In parts of a tick") \
    F(u64, period, 0) \
    F(u64, number, 0, .doc = "How many were started before it") \
    F(string, message, "", .doc = "The name of the component that is its payload") \
    F(entity, sender, {0}) \
    F(entity, target, {0}) \
    F(enum, kind, SCALED, RP_CHOICES("Scaled", "Unscaled", "Message"))
// clang-format on
RP_STRUCT_(timer_state);
static RP_COMPONENT_DEFINE(timer_state, .name = "sim.timer", .managed = true);

#define SHORTEST_PERIOD 0.001f
#define LONGEST_WAIT 1e9f // Seconds. In parts of a tick, it is far from overflowing.

rp_status rp_timers_install(rp_sim *sim) {
    sim->post.timers = RP_QUERY(sim->world, RP_READ(timer_state));
    return sim->post.timers ? RP_OK : RP_OUT_OF_MEMORY;
}

// A float such as 0.1 is a little off the whole number of ticks that was meant.
static uint64_t parts_of(const rp_sim *sim, float seconds) {
    double ticks = (double)seconds * sim->clock.rate;
    double whole = (double)(uint64_t)(ticks + 0.5);
    double error = ticks > whole ? ticks - whole : whole - ticks;
    return (uint64_t)((error <= ticks * 0x1p-22 ? whole : ticks) * RP_PARTS_PER_TICK + 0.5);
}

// The time on the timer's own clock when the running tick ends.
static uint64_t now_for(const rp_sim *sim, int32_t kind) {
    return kind == UNSCALED ? (sim->clock.tick + sim->is_ticking) * RP_PARTS_PER_TICK : sim->now;
}

static rp_entity spawn_timer(rp_sim *sim, timer_state value, rp_component_value message) {
    rp_world *world = sim->world;
    rp_sim_counters *counters = rp_managed_edit_resource(world, &rp_sim_counters_type);
    value.number = counters->timers_started++;
    value.message = rp_string_make(world, message.type->name);
    rp_entity entity = rp_entity_spawn(world, NULL, 0);
    if (rp_managed_add(world, entity, message.type, message.value) &&
        rp_managed_add(world, entity, &timer_state_type, &value)) {
        return entity;
    }
    rp_entity_despawn(world, entity);
    return (rp_entity){0};
}

rp_status rp_timers_keep(rp_sim *sim, const rp_letter *letter) {
    timer_state value = {
        .sender = letter->message.sender, .target = letter->target, .kind = MESSAGE};
    rp_component_value message = {letter->message.type, letter->message.payload};
    return rp_entity_is_null(spawn_timer(sim, value, message)) ? RP_OUT_OF_MEMORY : RP_OK;
}

static bool is_wait(float seconds, float least) {
    return seconds >= least && seconds <= LONGEST_WAIT;
}

static rp_entity refuse_times(const rp_sim *sim, const rp_type *message) {
    rp_report_error(&sim->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "cannot start a timer for %s: it must wait from 0 to 1e9 seconds, and repeat "
                    "no faster than every 0.001",
                    message->name);
    return (rp_entity){0};
}

static rp_entity start(rp_context *cx, rp_timer_desc desc, bool repeats) {
    rp_sim *sim = rp_world_sim(cx->world);
    if (rp_post_check(sim, &desc.message) != RP_OK) {
        return (rp_entity){0};
    }
    if (!is_wait(desc.after, 0) || (repeats && !is_wait(desc.every, SHORTEST_PERIOD))) {
        return refuse_times(sim, desc.message.type);
    }
    rp_entity self = rp_entity_is_null(cx->entity) ? RP_THE_GAME : cx->entity;
    timer_state value = {
        .period = parts_of(sim, desc.every),
        .sender = cx->entity,
        .target = rp_entity_equals(desc.target, (rp_entity){0}) ? self : desc.target,
        .kind = desc.unscaled ? UNSCALED : SCALED,
    };
    value.due = now_for(sim, value.kind) + parts_of(sim, desc.after);
    return rp_target_exists(cx->world, value.target) ? spawn_timer(sim, value, desc.message)
                                                     : (rp_entity){0};
}

rp_entity rp_timer_start(rp_context *cx, rp_timer_desc desc) {
    return start(cx, desc, desc.every != 0);
}

rp_entity rp_timer_repeat(rp_context *cx, float seconds, rp_component_value message) {
    return start(cx, (rp_timer_desc){.message = message, .after = seconds, .every = seconds}, true);
}

static const timer_state *running_timer(const rp_world *world, rp_entity entity) {
    const timer_state *found =
        rp_entity_is_alive(world, entity) ? RP_GET(world, entity, timer_state) : NULL;
    return found && rp_target_exists(world, found->target) ? found : NULL;
}

bool rp_timer_is_running(const rp_world *world, rp_entity timer) {
    return running_timer(world, timer) != NULL;
}

rp_status rp_timer_cancel(rp_world *world, rp_entity timer) {
    return RP_HAS(world, timer, timer_state) ? rp_entity_despawn(world, timer) : RP_DEAD_HANDLE;
}

float rp_timer_left(const rp_world *world, rp_entity timer) {
    const timer_state *found = running_timer(world, timer);
    if (!found) {
        return 0;
    }
    const rp_sim *sim = rp_world_sim(world);
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    uint64_t now = sim->is_ticking           ? now_for(sim, found->kind)
                   : found->kind == UNSCALED ? clock->tick * RP_PARTS_PER_TICK
                                             : clock->elapsed;
    return found->due > now ? (float)rp_parts_to_seconds(found->due - now, RP_MAX(clock->rate, 1u))
                            : 0;
}

void rp_sim_each_timer_target(rp_world *world, void (*found)(void *user, rp_entity target),
                              void *user) {
    for (rp_iterator it = rp_query_iterate(rp_world_sim(world)->post.timers);
         rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            found(user, ((const timer_state *)it.columns[0])[i].target);
        }
    }
}

// The time on the timer's own clock when the running tick began.
static uint64_t began_for(const rp_sim *sim, int32_t kind) {
    return kind == UNSCALED ? sim->clock.tick * RP_PARTS_PER_TICK : sim->clock.elapsed;
}

// When a repeating timer is due after `due`. What it missed while it waited is left out.
static uint64_t next_due(const rp_sim *sim, const timer_state *value, uint64_t due) {
    uint64_t began = began_for(sim, value->kind);
    uint64_t period = RP_MAX(value->period, parts_of(sim, SHORTEST_PERIOD));
    return due + period * (due < began ? (began - due) / period + 1 : 1);
}

// Lists each time that the timer falls due in this tick.
static bool list_due(rp_sim *sim, rp_entity entity, const timer_state *value) {
    uint64_t now = now_for(sim, value->kind);
    for (uint64_t due = value->due, last = 0; due <= now && due >= last;
         last = due, due = next_due(sim, value, due)) {
        rp_letter letter = {
            .message = {.sender = value->sender, .timer = entity},
            .target = value->target,
            .lateness = value->kind == MESSAGE ? INT64_MAX : (int64_t)(now - due),
            .number = value->number,
        };
        if (!RP_ARRAY_PUSH(&sim->services.allocator, &sim->post.due, letter)) {
            return false;
        }
        if (value->period == 0) {
            break;
        }
    }
    return true;
}

static int compare_letters(const void *left, const void *right) {
    const rp_letter *a = left;
    const rp_letter *b = right;
    return a->lateness != b->lateness ? RP_COMPARE(b->lateness, a->lateness)
           : a->number != b->number   ? RP_COMPARE(a->number, b->number)
                                      : RP_COMPARE(a->message.timer.index, b->message.timer.index);
}

static void fire(rp_sim *sim, rp_letter letter) {
    rp_world *world = sim->world;
    rp_entity entity = letter.message.timer;
    const timer_state *value = RP_GET(world, entity, timer_state);
    if (!value) {
        return;
    }
    // After a load, the game may no longer have the message.
    const rp_type *type = rp_world_find_type(world, rp_string_text(world, value->message));
    letter.message.type = type;
    letter.message.payload = type && type->message ? rp_component_get(world, entity, type) : NULL;
    rp_reception reception =
        letter.message.payload
            ? rp_post_reception(sim, value->target, type, value->due <= began_for(sim, value->kind))
            : RP_RECEPTION_GONE;
    if (reception == RP_RECEPTION_SOON ||
        (reception == RP_RECEPTION_INACTIVE && value->kind != MESSAGE)) {
        return;
    }
    if (value->period && reception == RP_RECEPTION_READY) {
        ((timer_state *)rp_managed_edit(world, entity, &timer_state_type))->due =
            next_due(sim, value, value->due);
    } else {
        rp_entity_despawn(world, entity); // Its payload stays in place until the hooks are done.
    }
    letter.message.timer = value->kind == MESSAGE ? (rp_entity){0} : entity;
    if (reception == RP_RECEPTION_READY) {
        rp_post_hand_over(sim, &letter);
    }
}

static bool is_waiting(const rp_world *world, const timer_state *value) {
    return value->kind != MESSAGE && rp_entity_is_alive(world, value->target) &&
           !rp_entity_is_in_play(world, value->target);
}

// Lists what falls due, and ends the timers whose target has gone.
static bool look_at_all(rp_sim *sim) {
    for (rp_iterator it = rp_query_iterate(sim->post.timers); rp_iterator_next(&it);) {
        const timer_state *values = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (!rp_target_exists(sim->world, values[i].target)) {
                rp_entity_despawn(sim->world, it.entities[i]);
            } else if (values[i].due <= now_for(sim, values[i].kind) &&
                       !is_waiting(sim->world, &values[i]) &&
                       !list_due(sim, it.entities[i], &values[i])) {
                return false;
            }
        }
    }
    return true;
}

rp_status rp_timers_fire(rp_sim *sim) {
    sim->post.due.count = 0;
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    if (!look_at_all(sim)) {
        rp_world_note_failure(sim->world);
    }
    RP_ARRAY_SORT(&sim->post.due, compare_letters);
    for (size_t i = 0; i < sim->post.due.count; i++) {
        fire(sim, sim->post.due.items[i]);
    }
    return rp_world_leave(sim->world);
}

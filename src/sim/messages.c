// Sending messages, and delivering them.
#include "sim/post.h"

RP_COMPONENT_DEFINE(rp_animation_event, RP_MESSAGE_OPTIONS_);

enum {
    // Receivers that each send several would otherwise fill all memory in a few ticks.
    MOST_LETTERS = 1 << 20
};

// What a hook is given, and behind it what rp_message_payload needs.
typedef struct delivery {
    rp_message message;
    const rp_world *world;
} delivery;

rp_status rp_post_install(rp_sim *sim) {
    sim->post.payloads.allocator = &sim->services.allocator;
    RP_TRY(rp_world_register(sim->world, &rp_animation_event_type));
    return rp_timers_install(sim);
}

void rp_post_free(rp_sim *sim) {
    rp_arena_free(&sim->post.payloads);
    RP_ARRAY_FREE(&sim->services.allocator, &sim->post.letters);
    RP_ARRAY_FREE(&sim->services.allocator, &sim->post.due);
}

void rp_post_begin_tick(rp_sim *sim) {
    rp_arena_reset(&sim->post.payloads);
    sim->post.letters.count = 0;
    sim->post.deliveries = 0;
    sim->post.overflowed = false;
}

const void *rp_message_payload(const rp_message *message, const rp_type *type) {
    const rp_world *world = ((const delivery *)message)->world;
    return rp_world_describe(world, type) == message->type ? message->payload : NULL;
}

rp_status rp_post_check(const rp_sim *sim, rp_component_value *message) {
    const rp_type *type = message->type;
    if (!type || !type->message) {
        rp_report_error(&sim->services, RP_CODE_UNKNOWN_MESSAGE, RP_NOWHERE,
                        "cannot send %s: it is not a message; declare it with RP_MESSAGE",
                        !type              ? "a null type"
                        : type->identifier ? type->identifier
                                           : type->name);
        return RP_BAD_INPUT;
    }
    if (rp_world_current_mode(sim->world) == RP_WORLD_PRESENTING) {
        rp_report_error(&sim->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "cannot send a message while presenting");
        return RP_REFUSED;
    }
    RP_TRY(rp_world_register(sim->world, type));
    message->type = rp_world_describe(sim->world, type);
    message->value = message->value ? message->value : message->type->defaults;
    return RP_OK;
}

bool rp_target_exists(const rp_world *world, rp_entity target) {
    return rp_entity_is_alive(world, target) || rp_entity_equals(target, RP_THE_GAME) ||
           rp_entity_equals(target, RP_EVERYONE);
}

static rp_status refuse_overflow(rp_sim *sim) {
    if (!sim->post.overflowed) {
        sim->post.overflowed = true;
        rp_report_error(&sim->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "more than %d messages were sent in one tick, and the rest are dropped; "
                        "do receivers answer each other with several?",
                        MOST_LETTERS);
    }
    return RP_REFUSED;
}

static rp_status send(rp_sim *sim, rp_entity sender, rp_entity target, rp_component_value message) {
    RP_TRY(rp_post_check(sim, &message));
    if (!rp_target_exists(sim->world, target)) {
        return RP_DEAD_HANDLE;
    }
    rp_letter letter = {
        .message = {.type = message.type, .payload = message.value, .sender = sender},
        .target = target};
    if (!sim->is_ticking) {
        rp_sim_read_clock(sim);
        return rp_timers_keep(sim, &letter);
    }
    if (sim->post.letters.count >= MOST_LETTERS) {
        return refuse_overflow(sim);
    }
    letter.message.payload = rp_arena_copy(&sim->post.payloads, message.value, message.type->size);
    return letter.message.payload &&
                   RP_ARRAY_PUSH(&sim->services.allocator, &sim->post.letters, letter)
               ? RP_OK
               : rp_world_fail(sim->world);
}

rp_status rp_message_send(rp_context *cx, rp_entity target, rp_component_value message) {
    return send(rp_world_sim(cx->world), cx->entity, target, message);
}

rp_status rp_sim_send(rp_sim *sim, rp_entity target, rp_component_value message) {
    return send(sim, (rp_entity){0}, target, message);
}

static void send_deferred(rp_world *world, rp_entity from, rp_entity to, rp_component_value value) {
    send(rp_world_sim(world), from, to, value);
}

void rp_system_send(const rp_system_context *cx, rp_entity sender, rp_entity target,
                    rp_component_value message) {
    rp_commands_defer(cx->commands, send_deferred, sender, target, message);
}

static bool is_animation_event(const rp_type *type) {
    return type->identifier == rp_animation_event_type.identifier;
}

static bool listens(const rp_sim_behaviour *behaviour, const rp_type *type) {
    return is_animation_event(type) ? behaviour->hooks.on_animation_event != NULL
                                    : behaviour->hooks.on_message != NULL;
}

rp_reception rp_post_reception(const rp_sim *sim, rp_entity target, const rp_type *type,
                               bool has_waited) {
    const rp_world *world = sim->world;
    if (!rp_entity_is_alive(world, target)) {
        return rp_target_exists(world, target) ? RP_RECEPTION_READY : RP_RECEPTION_GONE;
    }
    if (!rp_entity_is_in_play(world, target)) {
        return RP_RECEPTION_INACTIVE;
    }
    bool any_runs = false;
    bool any_waits = false;
    RP_EACH_CANDIDATE(behaviour, sim, target) {
        const void *self =
            listens(behaviour, type) ? rp_component_get(world, target, behaviour->type) : NULL;
        if (self && !rp_unit_is_disabled(sim, &behaviour->unit)) {
            bool runs = self == rp_stored_get(world, target, behaviour->type) &&
                        rp_behaviour_is_running(world, behaviour, target);
            any_runs |= runs;
            any_waits |= !runs;
        }
    }
    return any_waits && !(has_waited && any_runs) ? RP_RECEPTION_SOON : RP_RECEPTION_READY;
}

typedef struct message_call {
    const rp_hooks *hooks; ///< Null for the game object.
    void *self;
    const rp_message *message;
} message_call;

static void call_hook(rp_call *call, void *data) {
    const message_call *what = data;
    if (!what->hooks) {
        call->sim->game.on_message(&call->cx, what->message);
    } else if (call->hook == RP_HOOK_ON_ANIMATION_EVENT) {
        what->hooks->on_animation_event(&call->cx, what->self, what->message->payload);
    } else {
        what->hooks->on_message(&call->cx, what->self, what->message);
    }
}

static void tell(const rp_sim *sim, const rp_sim_behaviour *behaviour, rp_entity entity,
                 const rp_message *message) {
    void *self = rp_behaviour_self(sim->world, behaviour, entity);
    if (!self) {
        return;
    }
    rp_hook which =
        is_animation_event(message->type) ? RP_HOOK_ON_ANIMATION_EVENT : RP_HOOK_ON_MESSAGE;
    RP_HOOK_ZONE(sim, behaviour, which);
    rp_call call = rp_call_begin(sim, &behaviour->unit, which);
    call.occasion = sim->post.deliveries;
    call.cx.entity = entity;
    rp_call_guard(&call, call_hook, &(message_call){&behaviour->hooks, self, message});
}

static void tell_all(const rp_sim *sim, const rp_sim_behaviour *behaviour,
                     const rp_message *message) {
    for (rp_iterator it = rp_query_iterate(behaviour->to_read); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            tell(sim, behaviour, it.entities[i], message);
        }
    }
}

static void tell_behaviours(const rp_sim *sim, rp_entity target, const rp_message *message) {
    bool is_for_all = rp_entity_equals(target, RP_EVERYONE); // Which has no table, and so has all.
    RP_EACH_CANDIDATE(behaviour, sim, target) {
        if (!listens(behaviour, message->type)) {
            continue;
        }
        if (is_for_all) {
            tell_all(sim, behaviour, message);
        } else {
            tell(sim, behaviour, target, message);
        }
    }
}

void rp_post_hand_over(rp_sim *sim, const rp_letter *letter) {
    RP_ZONE_DETAILED(sim->services.profiler, letter->message.type->name, NULL);
    delivery given = {letter->message, sim->world};
    sim->post.deliveries++;
    if (!rp_entity_equals(letter->target, RP_THE_GAME)) {
        tell_behaviours(sim, letter->target, &given.message);
    }
    if (rp_entity_is_null(letter->target) && sim->game.on_message) {
        rp_call call = rp_game_call(sim, RP_HOOK_ON_MESSAGE);
        call.occasion = sim->post.deliveries;
        rp_call_guard(&call, call_hook, &(message_call){.message = &given.message});
    }
}

// One for a target that has yet to start stays where it is.
static void deal_with(rp_sim *sim, size_t index) {
    rp_letter letter = sim->post.letters.items[index]; // Hooks may move the array.
    rp_reception reception = rp_post_reception(sim, letter.target, letter.message.type, false);
    if (reception != RP_RECEPTION_SOON) {
        sim->post.letters.items[index].message.type = NULL;
    }
    if (reception == RP_RECEPTION_READY) {
        rp_post_hand_over(sim, &letter);
    }
}

static rp_status deliver_range(rp_sim *sim, size_t first, size_t end, bool only_animation) {
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    for (size_t i = first; i < end; i++) {
        const rp_type *type = sim->post.letters.items[i].message.type;
        if (type && (!only_animation || is_animation_event(type))) {
            deal_with(sim, i);
        }
    }
    return rp_world_leave(sim->world);
}

rp_status rp_post_deliver_animation_events(rp_sim *sim) {
    return deliver_range(sim, 0, sim->post.letters.count, true);
}

rp_status rp_post_deliver(rp_sim *sim) {
    size_t done = 0;
    for (int round = 0; round < RP_MOST_ROUNDS && done < sim->post.letters.count; round++) {
        size_t end = sim->post.letters.count;
        RP_TRY(deliver_range(sim, done, end, false));
        done = end;
    }
    return RP_OK;
}

rp_status rp_post_keep_rest(rp_sim *sim) {
    for (size_t i = 0; i < sim->post.letters.count; i++) {
        const rp_letter *letter = &sim->post.letters.items[i];
        if (letter->message.type && rp_target_exists(sim->world, letter->target)) {
            RP_TRY(rp_timers_keep(sim, letter));
        }
    }
    return RP_OK;
}

// Messages and timers. A message is a declared type with fields, sent to an entity's behaviours:
//
//     #define Damage_FIELDS(F) F(f32, amount, 1)
//     RP_MESSAGE(Damage);
//
//     RP_SEND(cx, enemy, Damage, .amount = 10);
//
//     static void health_message(rp_context *cx, Health *self, const rp_message *message) {
//         const Damage *damage = RP_PAYLOAD(message, Damage);
//         if (damage) { self->hp -= damage->amount; }
//     }
//
// Messages arrive late in the tick, in the order sent. A timer is a message that arrives later.
// Whatever is still on its way when a tick ends is in the world. docs/messages.md has the rules.
#pragma once

#include "reprise/world.h"

typedef struct rp_context rp_context;
typedef struct rp_system_context rp_system_context;

// clang-format off
/// Declares a message, as RP_COMPONENT does a component.
#define RP_MESSAGE(T, ...) RP_COMPONENT(T, RP_MESSAGE_OPTIONS_, __VA_ARGS__)

/// Declares a message with no fields.
#define RP_EMPTY_MESSAGE(T, ...) \
    typedef struct T { char unused_; } T; \
    static const rp_type T##_type = {.identifier = #T, RP_MESSAGE_OPTIONS_, __VA_ARGS__}; \
    RP_REGISTER_(T##_type, RP_ENTRY_TYPE)

#define RP_MESSAGE_OPTIONS_ .storage = RP_STORAGE_ATTACHABLE, .managed = true, .message = true

/// The message that goes to on_animation_event, and not to on_message.
#define rp_animation_event_FIELDS(F) \
    F(string, name, "", .doc = "Such as \"footstep\"") \
    F(string, clip, "") \
    F(f32, time, 0, .unit = "s", .doc = "Within the clip")
// clang-format on
RP_COMPONENT_DECLARE(rp_animation_event);

/// Two targets that are not entities. The game object is also the sender of what its hooks send.
#define RP_THE_GAME ((rp_entity){0, 1})
#define RP_EVERYONE ((rp_entity){0, 2}) ///< Every behaviour with on_message, then the game object.

typedef struct rp_message {
    const rp_type *type; ///< The world's description, whose `name` is the message's.
    const void *payload; ///< A value of that type.
    rp_entity sender;    ///< It may have died since.
    rp_entity timer;     ///< That sent it, or null.
} rp_message;

/// The payload if the message is of this type, or else null. Only for a message that a hook got.
RP_API const void *rp_message_payload(const rp_message *message, const rp_type *type);
#define RP_PAYLOAD(message, T) ((const T *)rp_message_payload(message, &T##_type))

/// Sends a copy of `message` from `cx->entity`. RP_DEAD_HANDLE if the target is null or dead.
RP_API rp_status rp_message_send(rp_context *cx, rp_entity target, rp_component_value message);

/// Fields left out are zero. To send the defaults, pass RP_DEFAULT(T) to the function.
#define RP_SEND(cx, target, T, ...) rp_message_send(cx, target, RP_VALUE(T, __VA_ARGS__))

/// The same from a system. It is sent when the system's commands are applied.
RP_API void rp_system_send(const rp_system_context *cx, rp_entity sender, rp_entity target,
                           rp_component_value message);

typedef struct rp_timer_desc {
    rp_component_value message;
    float after;      ///< Seconds until it is first sent. At 60 ticks a second, 1 is 60 ticks.
    float every;      ///< Seconds until it is sent again, at least 0.001. 0 is never.
    rp_entity target; ///< If null, `cx->entity`, or with none the game object.
    bool unscaled;    ///< Counts time as if the time scale were 1.
} rp_timer_desc;

/// Starts a timer, and returns its handle, which an entity field can keep. Null on failure. It
/// waits while its target is inactive, and ends with it.
RP_API rp_entity rp_timer_start(rp_context *cx, rp_timer_desc desc);

/// `RP_AFTER(cx, 3, Explode, .radius = 4)` and `RP_EVERY(cx, 0.5f, Fire)` send to `cx->entity`.
#define RP_AFTER(cx, seconds, T, ...) \
    rp_timer_start(cx, (rp_timer_desc){.message = RP_VALUE(T, __VA_ARGS__), .after = (seconds)})
#define RP_EVERY(cx, seconds, T, ...) rp_timer_repeat(cx, seconds, RP_VALUE(T, __VA_ARGS__))
RP_API rp_entity rp_timer_repeat(rp_context *cx, float seconds, rp_component_value message);

/// Ends a timer, even one that is due in this tick. RP_DEAD_HANDLE if it has ended already.
RP_API rp_status rp_timer_cancel(rp_world *world, rp_entity timer);

RP_API bool rp_timer_is_running(const rp_world *world, rp_entity timer);

/// Seconds until it is next sent. 0 if it has ended.
RP_API float rp_timer_left(const rp_world *world, rp_entity timer);

// Behaviours: hooks on a component, called for one entity at a time with the whole world.
//
//     static void fuse_update(rp_context *cx, Fuse *self) {
//         self->left -= cx->dt;
//         if (self->left <= 0) {
//             rp_entity_despawn(cx->world, cx->entity);
//         }
//     }
//     RP_BEHAVIOUR(Fuse, .update = fuse_update);
#pragma once

#include "reprise/message.h"
#include "reprise/system.h"

/// What a hook of the simulation is given.
typedef struct rp_context {
    rp_world *world;
    rp_entity entity;  ///< Whose hook this is.
    float dt;          ///< Seconds of simulation time that this call covers.
    float unscaled_dt; ///< The same at a time scale of 1.
    uint64_t tick;     ///< How many ticks came before this one.
    double time;       ///< Seconds of simulation time, at the end of what this call covers.
    const rp_input *input;
} rp_context;

/// The random stream of this hook call. It follows from the seed, the tick, the behaviour, the
/// hook and the entity, so what other code draws never changes it.
RP_API rp_random *rp_context_random(rp_context *cx);

/// Two bodies began to touch, or stopped touching.
typedef struct rp_collision {
    rp_entity other;
    rp_vec3 point;   ///< In the world.
    rp_vec3 normal;  ///< Of the other's surface, pointing towards this entity.
    float speed;     ///< At which they were closing along the normal.
    bool is_trigger; ///< One of the two is a trigger, so they passed through each other.
} rp_collision;

typedef struct rp_canvas rp_canvas;
typedef struct rp_ui rp_ui;
typedef struct rp_settings rp_settings;
typedef struct rp_run rp_run;

/// What a frame hook is given.
typedef struct rp_frame_context {
    rp_world *world; ///< Refuses every change, except to presentation components and resources.
    rp_entity entity;
    rp_canvas *canvas; ///< To draw on, over the picture.
    float alpha;       ///< How far the picture is from the tick before to the latest, 0 to 1.
    float dt;          ///< Real seconds since the last frame.
    double time;       ///< Real seconds on the visual clock.
    bool rewinding;    ///< The player is going back in time.

    // For the functions of ui.h, settings.h and run.h. They are null where no host runs the game.
    rp_ui *ui;
    rp_settings *settings;
    rp_run *run;
} rp_frame_context;

// clang-format off
/// The hooks and options that RP_BEHAVIOUR takes. Each may be left out. docs/simulation.md has
/// their exact order.
#define RP_HOOKS(T) \
    /* Once, before any other hook. Every awake of a tick comes before any start. */ \
    void (*awake)(rp_context *cx, T *self); \
    /* At the start of the first tick in which the entity is active, and is so again. */ \
    void (*on_enable)(rp_context *cx, T *self); \
    /* Once, after the first on_enable. */ \
    void (*start)(rp_context *cx, T *self); \
    /* For each step of `clock`. Its dt never changes. */ \
    void (*fixed_update)(rp_context *cx, T *self); \
    /* Every tick after start, in `group`. */ \
    void (*update)(rp_context *cx, T *self); \
    /* Every tick after start, in post_update. */ \
    void (*late_update)(rp_context *cx, T *self); \
    void (*on_collision)(rp_context *cx, T *self, const rp_collision *collision); \
    /* When they part, or one goes. Only `other`, which may be dead, and `is_trigger` are set. */ \
    void (*on_collision_exit)(rp_context *cx, T *self, const rp_collision *collision); \
    void (*on_animation_event)(rp_context *cx, T *self, const rp_animation_event *event); \
    void (*on_message)(rp_context *cx, T *self, const rp_message *message); \
    /* After the tick's messages, if the value differs from `before`, whoever changed it. */ \
    void (*on_changed)(rp_context *cx, T *self, const T *before); \
    /* Once for each on_enable, at the end of the tick that switched off or ended the entity. */ \
    void (*on_disable)(rp_context *cx, T *self); \
    /* Once, at the end of the tick of the despawn or removal. Despawned actors can be read. */ \
    void (*on_destroy)(rp_context *cx, T *self); \
    /* After the game's code was reloaded, before the next tick. */ \
    void (*on_reload)(rp_context *cx, T *self); \
    /* For each picture, and never in a headless run. */ \
    void (*frame)(rp_frame_context *cx, const T *self); \
    rp_group group; \
    /* Higher goes first. Ties go by module, then by component name. */ \
    int32_t priority; \
    /* update and late_update run in one tick of this many. Their dt is the time since the last. */ \
    uint32_t every; \
    /* They run as often as the entity's band of distance says instead. See lod.h. */ \
    bool by_distance; \
    /* An RP_CLOCK, for fixed_update. By default, one that steps at the tick rate. */ \
    const char *clock;
// clang-format on

typedef struct rp_hooks {
    RP_HOOKS(void)
    /// May be null. Calls update for consecutive values until `*stop` is set, and says how many.
    uint32_t (*update_many)(rp_context *cx, char *values, const rp_entity *entities, uint32_t count,
                            const size_t *stop);
} rp_hooks;

typedef struct rp_behaviour {
    const rp_type *type;
    rp_hooks (*hooks)(void);
} rp_behaviour;

// clang-format off
/// Declares `T_behaviour`: the hooks of component `T`.
// The engine calls through `void *self`, so each typed hook gets a wrapper, into which it inlines.
#define RP_BEHAVIOUR(T, ...) \
    static const struct { RP_HOOKS(T) } T##_hooks_ = {__VA_ARGS__}; \
    RP_EACH_HOOK_(RP_WRAP_, T) \
    static uint32_t T##_update_many_(rp_context *cx, char *values, const rp_entity *entities, \
                                     uint32_t count, const size_t *stop) { \
        uint32_t done = 0; \
        for (; done < count && !*stop; done++, values += T##_type.size) { \
            cx->entity = entities[done]; \
            __asm__ volatile("" ::: "memory"); /* So that a crash finds the entity there. */ \
            T##_update_(cx, values); \
        } \
        return done; \
    } \
    static rp_hooks T##_untyped_hooks_(void) { \
        return (rp_hooks){ \
            .update_many = T##_update_many_, \
            RP_EACH_HOOK_(RP_WRAPPED_, T) \
            .group = T##_hooks_.group, .priority = T##_hooks_.priority, \
            .every = T##_hooks_.every, .by_distance = T##_hooks_.by_distance, \
            .clock = T##_hooks_.clock}; \
    } \
    static const rp_behaviour T##_behaviour = {&T##_type, T##_untyped_hooks_}; \
    RP_REGISTER_(T##_behaviour, RP_ENTRY_BEHAVIOUR)

#define RP_EACH_HOOK_(X, T) \
    RP_EACH_SIMULATION_HOOK_(X, T) \
    X(T, frame, (rp_frame_context *cx, const void *self), (cx, self))
#define RP_EACH_SIMULATION_HOOK_(X, T) \
    RP_PLAIN_HOOK_(X, T, awake) \
    RP_PLAIN_HOOK_(X, T, on_enable) \
    RP_PLAIN_HOOK_(X, T, start) \
    RP_PLAIN_HOOK_(X, T, fixed_update) \
    RP_PLAIN_HOOK_(X, T, update) \
    RP_PLAIN_HOOK_(X, T, late_update) \
    RP_EVENT_HOOK_(X, T, on_collision, rp_collision) \
    RP_EVENT_HOOK_(X, T, on_collision_exit, rp_collision) \
    RP_EVENT_HOOK_(X, T, on_animation_event, rp_animation_event) \
    RP_EVENT_HOOK_(X, T, on_message, rp_message) \
    RP_EVENT_HOOK_(X, T, on_changed, void) \
    RP_PLAIN_HOOK_(X, T, on_reload) \
    RP_PLAIN_HOOK_(X, T, on_disable) \
    RP_PLAIN_HOOK_(X, T, on_destroy)
#define RP_PLAIN_HOOK_(X, T, hook) X(T, hook, (rp_context *cx, void *self), (cx, self))
#define RP_EVENT_HOOK_(X, T, hook, E) \
    X(T, hook, (rp_context *cx, void *self, const E *event), (cx, self, event))

#define RP_WRAP_(T, hook, parameters, arguments) \
    static void T##_##hook##_ parameters { \
        if (T##_hooks_.hook) { \
            T##_hooks_.hook arguments; \
        } \
    }
#define RP_WRAPPED_(T, hook, ...) .hook = T##_hooks_.hook ? T##_##hook##_ : NULL,
// clang-format on

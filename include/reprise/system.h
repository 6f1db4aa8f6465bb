// Systems: functions over every entity that has certain components, run in parallel.
//
//     #define poison_ACCESS(A) A(READ, Poison, poison) A(WRITE, Health, health)
//     RP_SYSTEM(poison) {
//         for (uint32_t i = 0; i < it.count; i++) {
//             it.health[i].hp -= it.poison[i].rate * it.cx->dt;
//         }
//     }
//
// A term is A(access, type, member), where access is one of rp_access without its prefix. From
// these the scheduler knows which systems can run together, and it also splits each across
// threads. The result is that of running them one by one, in order.
#pragma once

#include "reprise/commands.h"
#include "reprise/input.h"
#include "reprise/query.h"
#include "reprise/random.h"

/// The parts of a tick in which game code runs. docs/simulation.md has the whole order.
typedef enum rp_group {
    RP_GROUP_UPDATE,
    RP_GROUP_PRE_PHYSICS,
    RP_GROUP_POST_PHYSICS,
    RP_GROUP_POST_UPDATE,
} rp_group;

/// What a system may use besides its columns. It has no world, so that it cannot race.
typedef struct rp_system_context {
    float dt;          ///< Seconds of simulation time in this tick.
    float unscaled_dt; ///< The same at a time scale of 1.
    uint64_t tick;     ///< How many ticks came before this one.
    double time;       ///< Seconds of simulation time, at the end of this tick.
    const rp_input *input;
    rp_commands *commands; ///< Applied when the group's systems, or those it follows, are done.
} rp_system_context;

typedef struct rp_system {
    const char *name;
    const rp_term *terms;
    size_t term_count;
    /// Called for each run of rows. A system with resource terms alone is called once a tick.
    void (*run)(rp_system_context *cx, const rp_iterator *rows);

    rp_group group;
    int32_t priority;  ///< Higher goes first. Ties go by module, then by name.
    const char *after; ///< Systems of the group to follow, commands included. Comma-separated.
    uint32_t batch;    ///< Rows that a thread takes at a time: by default 1024 or more.
} rp_system;

/// A component of any entity. The system must declare LOOKUP for the type. Null if the entity is
/// dead or lacks it.
RP_API const void *rp_system_lookup(const rp_system_context *cx, rp_entity entity,
                                    const rp_type *type);
#define RP_LOOKUP(cx, entity, T) ((const T *)rp_system_lookup(cx, entity, &T##_type))

/// The random stream of this system, entity and tick. Asking again starts it again.
RP_API rp_random rp_system_random(const rp_system_context *cx, rp_entity entity);

/// As rp_string_make, rp_string_text, rp_list_make and rp_list_items.
RP_API rp_string rp_system_make_string(const rp_system_context *cx, const char *text);
RP_API const char *rp_system_string_text(const rp_system_context *cx, rp_string string);
RP_API rp_list rp_system_make_list(const rp_system_context *cx, const void *items, size_t count,
                                   size_t item_size);
RP_API const void *rp_system_list_items(const rp_system_context *cx, rp_list list, size_t item_size,
                                        size_t *count);

// clang-format off
/// Declares `S_system` from `S_ACCESS`; the function body follows. Options after the name are
/// members of rp_system. In the body, `it` has cx, count, entities and a member for each term.
#define RP_SYSTEM(S, ...) \
    typedef struct S##_rows { \
        rp_system_context *cx; \
        uint32_t count; \
        const rp_entity *entities; \
        S##_ACCESS(RP_TERM_MEMBER_) \
    } S##_rows; \
    static inline void S##_body_(S##_rows it); \
    static void S##_run_(rp_system_context *cx, const rp_iterator *rows) { \
        S##_rows it = {.cx = cx, .count = rows->count, .entities = rows->entities}; \
        void *const *column = rows->columns; \
        S##_ACCESS(RP_TERM_BIND_) \
        S##_body_(it); \
    } \
    static const rp_system S##_system = { \
        .name = #S, \
        .terms = (const rp_term[]){S##_ACCESS(RP_TERM_)}, \
        .term_count = 0 S##_ACCESS(RP_PLUS_ONE_), \
        .run = S##_run_, \
        __VA_ARGS__}; \
    RP_REGISTER_(S##_system, RP_ENTRY_SYSTEM); \
    static inline void S##_body_(S##_rows it)

#define RP_TERM_(A, T, N) {&T##_type, RP_ACCESS_##A},
#define RP_TERM_MEMBER_(A, T, N) RP_TERM_POINTER_##A(T) N;
#define RP_TERM_BIND_(A, T, N) it.N = *column++;
#define RP_TERM_POINTER_READ(T) const T *
#define RP_TERM_POINTER_WRITE(T) T *
#define RP_TERM_POINTER_OPTIONAL_READ(T) const T *
#define RP_TERM_POINTER_OPTIONAL_WRITE(T) T *
#define RP_TERM_POINTER_WITH(T) const void *
#define RP_TERM_POINTER_WITHOUT(T) const void *
#define RP_TERM_POINTER_LOOKUP(T) const void *
// clang-format on

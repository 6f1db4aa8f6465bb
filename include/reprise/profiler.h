// The profiler: nested zones of real time, on any thread. It never affects the simulation.
//
//     static void guard_update(rp_context *cx, Guard *self) {
//         RP_ZONE(rp_context_profiler(cx), "find a route");
//         ...
//     }
//
// A simulation uses the profiler in its rp_services. Everywhere here, a null one is switched off.
#pragma once

#include "reprise/services.h"

typedef enum rp_profile_level {
    RP_PROFILE_OFF,
    RP_PROFILE_ON,       ///< The parts of a frame and of a tick, and each system.
    RP_PROFILE_DETAILED, ///< Also each behaviour's hooks and each type of message.
} rp_profile_level;

enum {
    RP_ZONE_NAME_SIZE = 48, ///< Longer names and details are cut to this, terminator included.
    RP_MAX_ZONES = 2048,    ///< Different zones, by name, detail and parent. More are not timed.
};

typedef struct rp_profiler_desc {
    const rp_services *services; ///< Null means the defaults.
    rp_profile_level level;
    /// How many of the latest runs of zones to keep for a trace, at 24 bytes each. May be 0.
    uint32_t trace_length;
    /// Nanoseconds that never go back, on any thread. Null means the system's monotonic clock.
    uint64_t (*now)(void *user);
    void *user;
} rp_profiler_desc;

/// Takes all the memory that timing will need. The calling thread is its "main". Null on failure.
RP_API rp_profiler *rp_profiler_create(const rp_profiler_desc *desc);

/// No zone may be open. Null is ignored.
RP_API void rp_profiler_destroy(rp_profiler *profiler);

/// May be called at any time. Zones that are open end as they began, timed or not.
RP_API void rp_profiler_set_level(rp_profiler *profiler, rp_profile_level level);

static inline rp_profile_level rp_profiler_level(const rp_profiler *profiler) {
    // A profiler starts with its level.
    return profiler ? (rp_profile_level)__atomic_load_n((const int *)profiler, __ATOMIC_RELAXED)
                    : RP_PROFILE_OFF;
}

/// Names the calling thread, before its first zone. Others are "worker 1", "worker 2" and so on.
RP_API void rp_profiler_name_thread(rp_profiler *profiler, const char *name);

/// An open zone. Null if it is not being timed.
typedef struct rp_open_zone *rp_zone;

RP_API rp_zone rp_zone_open_(rp_profiler *profiler, const char *name, const char *detail);
RP_API void rp_zone_close_(rp_zone zone);

/// Begins a zone that is timed from `level` up, inside the one that this thread has open.
/// `detail` may be null. Both texts are copied.
static inline rp_zone rp_zone_begin_at(rp_profiler *profiler, rp_profile_level level,
                                       const char *name, const char *detail) {
    return __builtin_expect(rp_profiler_level(profiler) >= level, 0)
               ? rp_zone_open_(profiler, name, detail)
               : NULL;
}

static inline rp_zone rp_zone_begin(rp_profiler *profiler, const char *name) {
    return rp_zone_begin_at(profiler, RP_PROFILE_ON, name, NULL);
}

/// Call once, on the thread that began it. Zones left open inside it are dropped.
static inline void rp_zone_end(rp_zone zone) {
    if (__builtin_expect(zone != NULL, 0)) {
        rp_zone_close_(zone);
    }
}

/// A zone from here to the end of the block, however that is left. `name` is evaluated only if
/// the zone is timed.
#define RP_ZONE(profiler, name) RP_ZONE_AT_(__COUNTER__, profiler, RP_PROFILE_ON, name, NULL)

/// The same at RP_PROFILE_DETAILED only, with a name and a detail such as "fuse" and "update".
#define RP_ZONE_DETAILED(profiler, name, detail) \
    RP_ZONE_AT_(__COUNTER__, profiler, RP_PROFILE_DETAILED, name, detail)

/// A zone's smoothed figures. Each counts the zones inside it.
typedef struct rp_profile_row {
    const char *name, *detail; ///< Never null, and valid as long as the profiler.
    uint32_t depth;            ///< 0 is outermost. Other threads' zones are under a row for them.
    bool is_on_main_thread;
    float milliseconds;      ///< In a frame.
    float peak_milliseconds; ///< In the worst recent frame.
    float calls;             ///< In a frame.
} rp_profile_row;

/// Folds what was timed since the last call into the figures, which follow the last half second
/// or so. Call this and the two below on one thread.
RP_API void rp_profiler_end_frame(rp_profiler *profiler);

/// Gives up to `capacity` rows for the zones that ran lately, each before those inside it, and
/// returns how many.
RP_API size_t rp_profiler_rows(rp_profiler *profiler, rp_profile_row *rows, size_t capacity);

/// Writes the kept runs as Chrome trace JSON, which Perfetto opens. Call it while no other thread
/// has a zone open. On failure, a file that was there is untouched.
RP_API rp_status rp_profiler_write_trace(rp_profiler *profiler, const char *path);

/// The profiler for the zones of a hook or a tool, and for those of a system. May be null.
struct rp_context;
struct rp_system_context;
RP_API rp_profiler *rp_context_profiler(const struct rp_context *cx);
RP_API rp_profiler *rp_system_profiler(const struct rp_system_context *cx);

static inline void rp_zone_leave_(const rp_zone *zone) {
    rp_zone_end(*zone);
}
#define RP_ZONE_AT_(number, ...) RP_ZONE_NUMBERED_(number, __VA_ARGS__)
#define RP_ZONE_NUMBERED_(number, profiler, level, name, detail) \
    rp_profiler *const rp_profiler_##number##_ = (profiler); \
    const rp_zone rp_zone_##number##_ __attribute__((cleanup(rp_zone_leave_), unused)) = \
        __builtin_expect(rp_profiler_level(rp_profiler_##number##_) >= (level), 0) \
            ? rp_zone_open_(rp_profiler_##number##_, name, detail) \
            : NULL

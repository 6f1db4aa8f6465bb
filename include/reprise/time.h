// Simulation time: the tick's clock, the time scale, and extra clocks. See docs/time.md.
#pragma once

#include "reprise/world.h"

enum {
    /// Simulation time is counted in whole parts of a tick, so that it never drifts.
    RP_PARTS_PER_TICK = 720000,
    RP_MAX_TIME_SCALE = 100,
    RP_MAX_EXTRA_CLOCKS = 8,
    RP_MAX_CLOCK_RATE = 100000,
};

// clang-format off
/// The resource that holds simulation time. It moves on at the end of each tick.
#define rp_clock_FIELDS(F) \
    F(u64, tick, 0, .doc = "Ticks finished") \
    F(u64, elapsed, 0, .doc = "Scaled time, in parts of a tick") \
    F(u64, seed, 0, .doc = "Of every random stream") \
    F(u32, rate, 60, .unit = "Hz", .range = {1, 1000})
RP_COMPONENT_DECLARE(rp_clock);

/// The resource that slows the game down or speeds it up. A change applies from the next tick on.
#define rp_time_FIELDS(F) \
    F(f32, scale, 1, .range = {0, RP_MAX_TIME_SCALE}, \
      .doc = "Multiplies dt. At 0 hooks still run, while physics, timers and clocks stand still")
RP_COMPONENT_DECLARE(rp_time);
// clang-format on

/// Writes `rp_time.scale`, within its range. What is not a number counts as 0.
RP_API rp_status rp_time_set_scale(rp_world *world, float scale);

/// Orders the steps of different clocks that fall on one instant.
typedef enum rp_clock_phase {
    RP_CLOCK_ACQUISITION = -1,
    RP_CLOCK_CONTROL, ///< The default.
    RP_CLOCK_PHYSICS,
    RP_CLOCK_VALIDATION,
    RP_CLOCK_EXPORT,
} rp_clock_phase;

/// A clock whose steps call fixed_update. Step n falls at exactly n / rate seconds of scaled time.
typedef struct rp_extra_clock {
    const char *name;
    uint32_t rate; ///< Steps a second.
    rp_clock_phase phase;
    int32_t priority; ///< Within a phase, higher goes first. Ties go by name.
} rp_extra_clock;

/// `RP_CLOCK(control, .rate = 500);` declares a clock, which a behaviour names as its `.clock`.
#define RP_CLOCK(NAME, ...) \
    static const rp_extra_clock NAME##_clock = {.name = #NAME, __VA_ARGS__}; \
    RP_REGISTER_(NAME##_clock, RP_ENTRY_CLOCK)

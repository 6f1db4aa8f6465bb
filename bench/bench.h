// What a benchmark is made of. Both the C and the C++ files include this.
#pragma once

#include "reprise/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One way of doing a benchmark's work. Only `run` is timed.
typedef struct bench_side {
    void *(*create)(size_t size);
    /// Called before each run, with the number of runs so far. May be null.
    void (*prepare)(void *state, uint32_t repeat);
    void (*run)(void *state);
    /// A hash of what the runs computed. The two sides of a benchmark must give the same.
    uint64_t (*digest)(void *state);
    void (*destroy)(void *state);
} bench_side;

typedef enum bench_method {
    BENCH_STEADY,    ///< Time repeated runs on one state.
    BENCH_TICKS,     ///< The same, in ticks of a game and not in nanoseconds.
    BENCH_SLOW,      ///< The same, in milliseconds.
    BENCH_WHOLE,     ///< The same, in microseconds for all and not for each item.
    BENCH_FRESH,     ///< Time the first run on each of several new states.
    BENCH_RESIDENT,  ///< Count the memory that a new state and one run make resident.
    BENCH_FOOTPRINT, ///< The same, in all and not for each item.
    /// Our side alone repeats one series of runs. Each run's time is its median over the repeats,
    /// and the longest of those is compared with their median.
    BENCH_WORST,
    /// batch.py measures both sides, with the Gymnasium environment that `baseline_name` names.
    BENCH_PYTHON,
} bench_method;

#define BENCH_WORST_RUNS 4096u

#define BENCH_TICK_NANOSECONDS (1e9 / 60)

typedef struct benchmark {
    const char *name;
    const char *item; ///< What `size` counts.
    size_t size;
    bench_method method;
    uint32_t repeats;
    const bench_side *ours, *baseline;
    const char *baseline_name;
    double target; ///< For ours / baseline.
} benchmark;

extern const benchmark benchmarks[];
extern const size_t benchmark_count;

typedef struct bench_unit {
    const char *name;
    double worth; ///< In nanoseconds or bytes.
    bool is_for_each_item;
} bench_unit;

bench_unit bench_unit_of(const benchmark *row);

/// In that unit.
typedef struct bench_result {
    double ours, baseline;
} bench_result;

/// Ends the process with status 1 if the two sides computed different results.
bench_result bench_measure(const benchmark *row, size_t size);

/// Calls `work` in a child process, which starts from this one's heap and leaves it as it was, and
/// copies back the `size` bytes that it wrote to `result`. False if the child failed.
bool bench_in_child(void (*work)(const void *context, void *result), const void *context,
                    void *result, size_t size);

/// Says what failed and ends the process with status 1.
__attribute__((noreturn)) void bench_fail(const char *what);
#define BENCH_REQUIRE(condition) ((condition) ? (void)0 : bench_fail(#condition))

/// Zeroed memory from the engine's default allocator, so with the huge pages that a world gets.
void *bench_allocate(size_t count, size_t size);
void bench_free(void *block);

#ifdef __cplusplus
}
#endif

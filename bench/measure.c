// Measuring the two sides of a benchmark.
#include "bench.h"

#include "base/process.h"

#include "reprise/services.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SIDES = 2,
    /// Runs that do not count: enough to go round a ring of checkpoints, and to fill caches.
    STEADY_WARM_UPS = 8,
    FRESH_WARM_UPS = 1,
};

void bench_fail(const char *what) {
    fprintf(stderr, "reprise_bench: failed: %s\n", what);
    _exit(1);
}

void *bench_allocate(size_t count, size_t size) {
    rp_allocator allocator = rp_services_default().allocator;
    void *block = allocator.reallocate(allocator.user, NULL, count * size);
    BENCH_REQUIRE(block);
    return memset(block, 0, count * size);
}

void bench_free(void *block) {
    rp_allocator allocator = rp_services_default().allocator;
    allocator.reallocate(allocator.user, block, 0);
}

bool bench_in_child(void (*work)(const void *context, void *result), const void *context,
                    void *result, size_t size) {
    int ends[2];
    BENCH_REQUIRE(pipe(ends) == 0);
    fflush(NULL);
    pid_t child = fork();
    BENCH_REQUIRE(child >= 0);
    if (child == 0) {
        work(context, result);
        exit(write(ends[1], result, size) == (ssize_t)size ? 0 : 1);
    }
    close(ends[1]);
    bool whole = read(ends[0], result, size) == (ssize_t)size;
    close(ends[0]);
    int status;
    BENCH_REQUIRE(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status)) {
        fprintf(stderr, "reprise_bench: %s\n", strsignal(WTERMSIG(status)));
    }
    return whole && status == 0;
}

/// What one side gave: nanoseconds or bytes in all, and its digest.
typedef struct outcome {
    double cost;
    uint64_t digest;
} outcome;

static double timed_run(const bench_side *side, void *state, uint32_t repeat) {
    if (side->prepare) {
        side->prepare(state, repeat);
    }
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    side->run(state);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

/// Stops malloc from giving memory back to the system. Otherwise a baseline would spend up to half
/// of each fresh run on page faults, which the engine's huge pages mostly avoid.
static void keep_heap(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

/// The sides take strict turns, so each finds the caches as the other left them, and a slow spell
/// of the machine falls on both.
static void time_sides(const benchmark *row, size_t size, outcome outcomes[SIDES]) {
    const bench_side *sides[SIDES] = {row->ours, row->baseline};
    bool fresh = row->method == BENCH_FRESH;
    uint32_t warm_ups = fresh ? FRESH_WARM_UPS : STEADY_WARM_UPS;
    uint32_t runs = warm_ups + row->repeats;
    double *times = bench_allocate(runs, SIDES * sizeof *times);
    void *states[SIDES] = {0};
    for (uint32_t repeat = 0; repeat < runs; repeat++) {
        bool last = repeat == runs - 1;
        for (size_t i = 0; i < SIDES; i++) {
            if (fresh || repeat == 0) {
                states[i] = sides[i]->create(size);
            }
            times[i * runs + repeat] = timed_run(sides[i], states[i], repeat);
            if (last) {
                outcomes[i].cost = median(times + i * runs + warm_ups, row->repeats);
                outcomes[i].digest = sides[i]->digest(states[i]);
            }
            if (fresh || last) {
                sides[i]->destroy(states[i]);
            }
        }
    }
    bench_free(times);
}

static void time_series(const benchmark *row, size_t size, outcome outcomes[SIDES]) {
    double *times = bench_allocate(BENCH_WORST_RUNS, row->repeats * sizeof *times);
    void *state = row->ours->create(size);
    for (uint32_t repeat = 0; repeat < row->repeats; repeat++) {
        for (uint32_t i = 0; i < BENCH_WORST_RUNS; i++) {
            times[i * row->repeats + repeat] =
                timed_run(row->ours, state, repeat * BENCH_WORST_RUNS + i);
        }
        outcomes[repeat > 0].digest = row->ours->digest(state);
    }
    row->ours->destroy(state);
    for (size_t i = 0; i < BENCH_WORST_RUNS; i++) {
        times[i] = median(times + i * row->repeats, row->repeats);
    }
    outcomes[1].cost = median(times, BENCH_WORST_RUNS);
    outcomes[0].cost = times[BENCH_WORST_RUNS - 1];
    bench_free(times);
}

/// Leaves out pages of code, which are resident too but do not grow with the world.
static double resident_bytes(void) {
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    BENCH_REQUIRE(file);
    static const char label[] = "Anonymous:";
    double kibibytes = -1;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            kibibytes = strtod(line + strlen(label), NULL);
        }
    }
    fclose(file);
    BENCH_REQUIRE(kibibytes >= 0);
    return kibibytes * 1024;
}

typedef struct weighing {
    const bench_side *side;
    size_t size;
} weighing;

static void weigh(const void *context, void *result) {
    const weighing *job = context;
    double before = resident_bytes();
    void *state = job->side->create(job->size);
    timed_run(job->side, state, 0);
    double gained = resident_bytes() - before;
    *(outcome *)result = (outcome){gained, job->side->digest(state)};
    job->side->destroy(state);
}

static void time_in_python(const benchmark *row, size_t size, outcome *outcomes) {
    rp_allocator allocator = rp_allocator_default();
    rp_buffer output = {.allocator = &allocator};
    char worlds[32];
    snprintf(worlds, sizeof worlds, "%zu", size);
    setenv("PYTHONPATH", BENCH_PACKAGE, 1);
    setenv("OPENBLAS_NUM_THREADS", "1", 1); // Its idle threads would spin on both sides.
    const char *command[] = {BENCH_INTERPRETER,  "-B",   BENCH_SCRIPT,
                             row->baseline_name, worlds, NULL};
    rp_process process;
    BENCH_REQUIRE(rp_process_start_kept(command, &process) == 0);
    BENCH_REQUIRE(rp_process_wait_kept(process, &output) == 0);
    char *times = strstr(rp_buffer_text(&output), "ns a step:");
    BENCH_REQUIRE(times);
    times += strlen("ns a step:");
    for (size_t i = 0; i < SIDES; i++) {
        outcomes[i].cost = strtod(times, &times) * (double)size;
    }
    rp_buffer_free(&output);
}

bench_unit bench_unit_of(const benchmark *row) {
    static const bench_unit units[] = {
        [BENCH_STEADY] = {"ns", 1, true},   [BENCH_TICKS] = {"ticks", BENCH_TICK_NANOSECONDS, true},
        [BENCH_SLOW] = {"ms", 1e6, true},   [BENCH_FRESH] = {"ns", 1, true},
        [BENCH_RESIDENT] = {"B", 1, true},  [BENCH_FOOTPRINT] = {"MB", 1e6, false},
        [BENCH_WORST] = {"us", 1e3, false}, [BENCH_WHOLE] = {"us", 1e3, false},
        [BENCH_PYTHON] = {"us", 1e3, true},
    };
    return units[row->method];
}

bench_result bench_measure(const benchmark *row, size_t size) {
    outcome outcomes[SIDES] = {0};
    if (row->method == BENCH_RESIDENT || row->method == BENCH_FOOTPRINT) {
        weighing jobs[SIDES] = {{row->ours, size}, {row->baseline, size}};
        for (size_t i = 0; i < SIDES; i++) {
            BENCH_REQUIRE(bench_in_child(weigh, &jobs[i], &outcomes[i], sizeof(outcome)));
        }
    } else if (row->method == BENCH_PYTHON) {
        time_in_python(row, size, outcomes);
    } else if (row->method == BENCH_WORST) {
        time_series(row, size, outcomes);
    } else {
        keep_heap();
        time_sides(row, size, outcomes);
    }
    if (outcomes[0].digest != outcomes[1].digest) {
        char message[256];
        snprintf(message, sizeof message,
                 "the results differ: %016" PRIx64 " from ours, %016" PRIx64 " from %s",
                 outcomes[0].digest, outcomes[1].digest, row->baseline_name);
        bench_fail(message);
    }
    bench_unit unit = bench_unit_of(row);
    double divisor = unit.worth * (unit.is_for_each_item ? (double)size : 1);
    return (bench_result){outcomes[0].cost / divisor, outcomes[1].cost / divisor};
}

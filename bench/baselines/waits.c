// What reloads are measured against: the compiler alone, and the length of a tick.
#include "probe.h"
#include "sides.h"

#include "base/files.h"
#include "host/toolchain.h"

#include <unistd.h>

typedef struct compiling {
    bench_probe probe;
    rp_toolchain toolchain;
    const char *object, *library;
    size_t saves;
} compiling;

static void *create_compiling(size_t size) {
    compiling *state = bench_allocate(1, sizeof *state);
    bench_probe *probe = &state->probe;
    bench_probe_create(probe, false);
    BENCH_REQUIRE(rp_toolchain_find(&probe->services, &probe->arena, &state->toolchain) == RP_OK);
    state->object = rp_path_join(&probe->arena, probe->folder, "probe.o");
    state->library = rp_path_join(&probe->arena, probe->folder, "probe.so");
    state->saves = size;
    return state;
}

static void call_compiler(const compiling *state, const char *mode, const char *input,
                          const char *output) {
    const char *arguments[] = {mode, input, "-o", output};
    rp_process process;
    BENCH_REQUIRE(rp_toolchain_start(&state->toolchain, arguments, RP_COUNT(arguments), &process) ==
                  RP_OK);
    BENCH_REQUIRE(rp_toolchain_wait(&state->toolchain, process));
}

static void compile(void *user) {
    compiling *state = user;
    for (size_t i = 0; i < state->saves; i++) {
        bench_probe_edit(&state->probe);
        call_compiler(state, "-c", state->probe.source, state->object);
        call_compiler(state, "-shared", state->object, state->library);
    }
}

static uint64_t has_library(void *user) {
    const compiling *state = user;
    return rp_file_exists(&state->probe.services, state->library);
}

static void destroy_compiling(void *user) {
    bench_probe_destroy(&((compiling *)user)->probe);
    bench_free(user);
}

const bench_side compiler_reload = {create_compiling, NULL, compile, has_library,
                                    destroy_compiling};

static void *create_ticks(size_t size) {
    size_t *ticks = bench_allocate(1, sizeof *ticks);
    *ticks = size;
    return ticks;
}

static void wait_ticks(void *ticks) {
    usleep((useconds_t)((double)*(size_t *)ticks * BENCH_TICK_NANOSECONDS / 1000));
}

static uint64_t has_waited(void *ticks) {
    return *(size_t *)ticks > 0;
}

const bench_side tick_reload = {create_ticks, NULL, wait_ticks, has_waited, bench_free};

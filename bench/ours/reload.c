// Our side of reload_c and reload_lua: from saving a file until the reprise program, which is
// playing the game in another process, says that it runs the new code.
#include "probe.h"
#include "sides.h"

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct session {
    bench_probe probe;
    size_t saves;
    rp_process game;
    FILE *said;
    const char *dump;
} session;

static void await_reload(session *state) {
    char line[1024];
    BENCH_REQUIRE(fgets(line, sizeof line, state->said));
    if (!rp_text_starts_with(line, "reloaded")) {
        bench_fail(line);
    }
}

static bool has_more_to_say(const session *state) {
    return poll(&(struct pollfd){.fd = fileno(state->said), .events = POLLIN}, 1, 1000) > 0;
}

static void *create(size_t size, bool is_lua) {
    session *state = bench_allocate(1, sizeof *state);
    bench_probe *probe = &state->probe;
    bench_probe_create(probe, is_lua);
    state->saves = size;
    state->dump = rp_path_join(&probe->arena, probe->folder, "end.json");
    int ends[2];
    int own = dup(STDERR_FILENO);
    BENCH_REQUIRE(pipe(ends) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    int error = rp_process_start((const char *[]){BENCH_REPRISE, "run", probe->folder, "--headless",
                                                  "--watch", "--dump", state->dump, NULL},
                                 &state->game);
    dup2(own, STDERR_FILENO);
    close(own);
    close(ends[1]);
    state->said = fdopen(ends[0], "r");
    BENCH_REQUIRE(error == 0 && state->said);
    setvbuf(state->said, NULL, _IONBF, 0);
    // Nothing tells that it has started, but for a reload.
    do {
        bench_probe_edit(probe);
    } while (!has_more_to_say(state));
    while (has_more_to_say(state)) {
        await_reload(state);
    }
    return state;
}

static void *create_c(size_t size) {
    return create(size, false);
}

static void *create_lua(size_t size) {
    return create(size, true);
}

// Saves come at any moment of a tick.
static void prepare(void *state, uint32_t repeat) {
    (void)state;
    usleep(repeat * 7919 % 16667);
}

static void run(void *user) {
    session *state = user;
    for (size_t i = 0; i < state->saves; i++) {
        bench_probe_edit(&state->probe);
        await_reload(state);
    }
}

// 1 if the game ends with the number that was saved last.
static uint64_t digest(void *user) {
    session *state = user;
    kill(state->game.id, SIGINT);
    BENCH_REQUIRE(rp_process_wait(state->game) == 0);
    rp_buffer dump = {.allocator = &state->probe.services.allocator};
    BENCH_REQUIRE(rp_file_read(&state->probe.services, state->dump, 1 << 30, &dump) == RP_OK);
    const char *field = strstr(rp_buffer_text(&dump), "\"number\":");
    BENCH_REQUIRE(field);
    uint64_t number = strtoull(field + strcspn(field, "0123456789"), NULL, 10);
    rp_buffer_free(&dump);
    return number == state->probe.number;
}

static void destroy(void *user) {
    session *state = user;
    fclose(state->said);
    bench_probe_destroy(&state->probe);
    bench_free(state);
}

const bench_side ours_reload_c = {create_c, prepare, run, digest, destroy};
const bench_side ours_reload_lua = {create_lua, prepare, run, digest, destroy};

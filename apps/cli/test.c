// reprise test
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/signals.h"
#include "cli/test_process.h"
#include "cli/test_results.h"
#include "host/playtest.h"
#include "host/toolchain.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum {
    DEFAULT_THREADS = 4,
    KEPT_LOG_BYTES = 1 << 16, // At each end of a longer one.
};

typedef struct testing {
    const cli_call *call;
    const rp_project *project;
    rp_arena arena;
    const char *program, *folder, *log_path, *outcome_path;
    cli_test_results results;
} testing;

/// One process's go at a test.
typedef struct attempt {
    cli_exit status;
    rp_buffer log, outcome;
    bool twice;
    uint64_t last_tick;
    rp_reader hashes;
} attempt;

static uint64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

// A file that the process did not get as far as writing gives no bytes.
static void take_file(const rp_services *services, const char *path, rp_buffer *bytes) {
    if (rp_file_exists(services, path)) {
        rp_file_read(services, path, (size_t)1 << 30, bytes);
        services->files.remove(services->files.user, path);
    }
}

static void tidy_log(rp_buffer *log) {
    if (log->size > (size_t)2 * KEPT_LOG_BYTES) {
        memmove(log->bytes + KEPT_LOG_BYTES, log->bytes + log->size - KEPT_LOG_BYTES,
                KEPT_LOG_BYTES);
        static const char gap[] = {'\n', '.', '.', '.', '\n'};
        memcpy(log->bytes + KEPT_LOG_BYTES, gap, sizeof gap);
        log->size = (size_t)2 * KEPT_LOG_BYTES;
    }
    for (size_t i = 0; i < log->size; i++) {
        log->bytes[i] = (char)(log->bytes[i] ? log->bytes[i] : ' ');
    }
    if (log->size > 0 && log->bytes[log->size - 1] != '\n') {
        rp_buffer_append_text(log, "\n");
    }
}

static attempt try_test(const testing *state, const char *path, uint32_t threads) {
    const rp_services *services = state->call->services;
    attempt tried = {.log.allocator = &services->allocator,
                     .outcome.allocator = &services->allocator};
    char thread_text[16];
    snprintf(thread_text, sizeof thread_text, "%u", threads);
    const char *arguments[] = {state->program,
                               "test",
                               "--child",
                               state->folder,
                               "--filter",
                               path,
                               "--threads",
                               thread_text,
                               "--",
                               state->call->operands[0],
                               NULL};
    rp_process process;
    int error = rp_process_start(arguments, &process);
    if (error) {
        rp_buffer_format(&tried.log, "%s: error RP%04d: cannot start a process: %s\n", path,
                         RP_CODE_SYSTEM_FAILURE, strerror(error));
        tried.status = CLI_BAD_INPUT;
        return tried;
    }
    int status = rp_process_wait(process);
    take_file(services, state->log_path, &tried.log);
    take_file(services, state->outcome_path, &tried.outcome);
    tidy_log(&tried.log);
    tried.hashes = (rp_reader){.next = tried.outcome.bytes, .left = tried.outcome.size};
    tried.twice = rp_reader_u8(&tried.hashes);
    tried.last_tick = rp_reader_u64(&tried.hashes);
    bool is_explained = status == CLI_FINE ? tried.hashes.left > 0
                                           : status <= CLI_BAD_INPUT &&
                                                 strstr(rp_buffer_text(&tried.log), "error RP");
    tried.status = is_explained ? (cli_exit)status : CLI_CHECK_FAILED;
    if (!is_explained) {
        rp_buffer_format(&tried.log,
                         "%s: error RP%04d: the test's process ended early, with %s %d\n", path,
                         RP_CODE_CRASHED, status > 128 ? "signal" : "status",
                         status > 128 ? status - 128 : status);
    }
    return tried;
}

static void free_attempt(attempt *tried) {
    rp_buffer_free(&tried->log);
    rp_buffer_free(&tried->outcome);
}

static void compare_hashes(const char *path, attempt *first, rp_reader other) {
    rp_reader own = first->hashes;
    for (uint64_t tick = 0; own.left > 0; tick++) {
        uint64_t hashes[2];
        hashes[0] = rp_reader_u64(&own);
        hashes[1] = rp_reader_u64(&other);
        if (hashes[0] != hashes[1]) {
            rp_buffer_format(&first->log,
                             "%s: error RP%04d: at tick %" PRIu64
                             ", one process has the hash %016" PRIx64 " and another %016" PRIx64
                             "; `reprise verify` finds the field\n",
                             path, RP_CODE_DIVERGED, tick, hashes[0], hashes[1]);
            first->status = CLI_CHECK_FAILED;
            return;
        }
    }
}

static void try_again(const testing *state, const char *path, uint32_t threads, attempt *first) {
    attempt second = try_test(state, path, threads == 1 ? DEFAULT_THREADS : 1);
    if (second.status != CLI_FINE) {
        first->status = second.status;
        rp_buffer_append_text(&first->log, "In the second process:\n");
        rp_buffer_append_text(&first->log, rp_buffer_text(&second.log));
    }
    if (second.hashes.left > 0) {
        compare_hashes(path, first, second.hashes);
    }
    free_attempt(&second);
}

static const char *first_error(rp_arena *arena, const char *log) {
    const char *line = strstr(log, "error RP");
    line = line ? line : log;
    while (line > log && line[-1] != '\n') {
        line--;
    }
    return rp_arena_text(arena, line, strcspn(line, "\n"));
}

static rp_status run_test(testing *state, cli_test_result *result) {
    const cli_call *call = state->call;
    uint64_t started = milliseconds_now();
    uint32_t threads =
        call->text[FLAG_THREADS] ? (uint32_t)call->number[FLAG_THREADS] : DEFAULT_THREADS;
    attempt tried = try_test(state, result->path, threads);
    if (tried.status == CLI_FINE && tried.twice) {
        try_again(state, result->path, threads, &tried);
    }
    result->milliseconds = milliseconds_now() - started;
    result->status = tried.status;
    result->has_ended = tried.hashes.left > 0;
    result->tick = tried.last_tick;
    while (tried.hashes.left > 0 && !tried.hashes.failed) {
        result->hash = rp_reader_u64(&tried.hashes);
    }
    const char *log = rp_buffer_text(&tried.log);
    result->log = rp_arena_text(&state->arena, log, strlen(log));
    result->message = tried.status == CLI_FINE ? "" : first_error(&state->arena, log);
    free_attempt(&tried);
    return result->log && result->message ? RP_OK : rp_report_out_of_memory(call->services);
}

static void print_result(const cli_test_result *result) {
    static const char *const words[] = {
        [CLI_FINE] = "ok", [CLI_CHECK_FAILED] = "FAILED", [CLI_BAD_INPUT] = "ERROR"};
    printf("%-6s %s\n", words[result->status], result->name);
    fflush(stdout);
    if (result->status != CLI_FINE || strstr(result->log, "warning RP")) {
        fputs(result->log, stderr);
    }
}

// A test's name is its path from tests/, without the ending.
static rp_status choose_tests(testing *state) {
    const rp_project *project = state->project;
    const char *filter = state->call->text[FLAG_FILTER];
    rp_paths paths;
    RP_TRY(rp_playtests_find(project, &state->arena, &paths));
    const char *folder =
        rp_path_join(&state->arena, project->folder ? project->folder : "", "tests/");
    cli_test_results *results = &state->results;
    results->suite = project->title;
    results->items = rp_arena_zeroed(&state->arena, paths.count, sizeof *results->items);
    if (!folder || !results->items) {
        return rp_report_out_of_memory(&project->services);
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *inside = paths.items[i] + strlen(folder);
        const char *name = rp_arena_text(&state->arena, inside, strlen(inside) - strlen(".json"));
        if (!name) {
            return rp_report_out_of_memory(&project->services);
        }
        if (!filter || strstr(name, filter)) {
            results->items[results->count++] =
                (cli_test_result){.name = name, .path = paths.items[i]};
        }
    }
    if (paths.count == 0) {
        cli_usage_error(state->call, "%s has no playtests; they are .json files under tests/",
                        state->call->operands[0]);
    } else if (results->count == 0) {
        cli_usage_error(state->call, "no playtest has \"%s\" in its name", filter);
    }
    return results->count ? RP_OK : RP_BAD_INPUT;
}

static rp_status prepare(testing *state) {
    const rp_services *services = state->call->services;
    RP_TRY(choose_tests(state));
    state->folder = rp_folder_make_temporary(services, &state->arena);
    if (!state->folder) {
        return RP_IO_FAILED;
    }
    state->log_path = rp_path_join(&state->arena, state->folder, CLI_TEST_LOG);
    state->outcome_path = rp_path_join(&state->arena, state->folder, CLI_TEST_OUTCOME);
    state->program = rp_program_path(&state->arena);
    return state->log_path && state->outcome_path && state->program
               ? RP_OK
               : rp_report_out_of_memory(services);
}

static rp_status write_results(const cli_call *call, cli_test_results results) {
    rp_buffer text = {.allocator = &call->services->allocator};
    rp_status status = RP_OK;
    if (call->text[FLAG_JUNIT]) {
        cli_test_put_junit(&text, results);
        status = text.failed
                     ? rp_report_out_of_memory(call->services)
                     : rp_file_write(call->services, call->text[FLAG_JUNIT], text.bytes, text.size);
        rp_buffer_clear(&text);
    }
    if (call->text[FLAG_JSON]) {
        cli_test_put_json(&text, results);
    } else {
        rp_buffer_format(&text, "%zu of %zu playtest%s passed.\n",
                         cli_test_count(results, CLI_FINE), results.count,
                         results.count == 1 ? "" : "s");
    }
    fputs(rp_buffer_text(&text), stdout);
    status = text.failed ? rp_report_out_of_memory(call->services) : status;
    rp_buffer_free(&text);
    return status;
}

static cli_exit run_tests(testing *state) {
    cli_console_clear(state->call->console);
    cli_test_results done = state->results;
    cli_exit worst = CLI_FINE;
    for (done.count = 0; done.count < state->results.count && cli_goes_on(NULL, RP_ENDLESS);
         done.count++) {
        cli_test_result *result = &done.items[done.count];
        if (run_test(state, result) != RP_OK) {
            return CLI_BAD_INPUT;
        }
        print_result(result);
        worst = RP_MAX(worst, result->status);
    }
    worst = done.count < state->results.count ? RP_MAX(worst, CLI_CHECK_FAILED) : worst;
    return write_results(state->call, done) == RP_OK ? worst : CLI_BAD_INPUT;
}

static cli_exit test(const cli_call *call) {
    if (call->text[FLAG_CHILD]) {
        return cli_test_as_child(call);
    }
    // Opening it here compiles the code once, and reports its errors once.
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    testing state = {
        .call = call, .project = project, .arena.allocator = &call->services->allocator};
    bool is_ready = project &&
                    cli_check_outputs(call, &(rp_host_desc){.project = project}) == CLI_FINE &&
                    prepare(&state) == RP_OK;
    cli_exit result = is_ready ? run_tests(&state) : CLI_BAD_INPUT;
    if (state.folder) {
        call->services->files.remove(call->services->files.user, state.folder);
    }
    rp_arena_free(&state.arena);
    rp_project_close(project);
    return result;
}

const cli_command cli_test = {
    .name = "test",
    .operands = "PROJECT",
    .summary = "Runs a project's playtests",
    .details =
        "A playtest is a .json file under tests/, and each plays in a process of its own. The\n"
        "status is 1 if one fails, and 2 if one is not valid or there are none.\n\n"
        "  {\"ticks\": 60, \"input\": \"play.jsonl\", \"expect\": [\n"
        "    {\"tick\": 30, \"actor\": \"player\", \"path\": \"health.hp\", \"less\": 100}]}",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_FILTER, "run only the playtests with this in their name"},
            {FLAG_THREADS, "4 by default; a second run has another number"},
            {FLAG_JUNIT, "write the results as JUnit XML"},
            {FLAG_JSON, "end with a line of JSON: passed, failed, errors, tests"},
            {FLAG_CHILD, ""},
        },
    .run = test,
};

// reprise verify
//
// Another process records the game straight through on one thread. This one, on several, runs every
// tick, takes it back and runs it again. All three results of each tick must have one hash.
#include "base/files.h"
#include "cli/console.h"
#include "cli/differences.h"
#include "cli/play.h"
#include "cli/signals.h"
#include "host/faults.h"
#include "host/toolchain.h"
#include "world/engine.h"
#include "world/find_nan.h"

#include <inttypes.h>

enum {
    DEFAULT_THREADS = 4,
    MOST_NANS_SHOWN = 5,
};

typedef struct verification {
    const cli_call *call;
    rp_arena arena;
    const char *program, *folder, *other_output;
    uint32_t threads, other_threads;
    rp_host *host;
    rp_world *world;
    rp_recording other;
    uint64_t first_tick;
    uint64_t searched_moment; // When the world was last found to have no NaN.
    size_t nans;
} verification;

// Has the other process run `ticks` and write a file of the kind that `output_flag` says.
static cli_exit run_other_process(verification *state, uint64_t ticks, const char *output_flag) {
    const cli_call *call = state->call;
    char tick_text[24];
    char thread_text[24];
    snprintf(tick_text, sizeof tick_text, "%" PRIu64, ticks);
    snprintf(thread_text, sizeof thread_text, "%u", state->other_threads);
    const char *arguments[24] = {
        state->program, "run",       "--headless", "--quiet",   "--ticks",
        tick_text,      "--threads", thread_text,  output_flag, state->other_output};
    size_t count = 10;
    const cli_flag passed[] = {FLAG_SCENE, FLAG_LOAD, FLAG_SEED, FLAG_INPUT, FLAG_DOMAIN};
    const char *names[] = {"--scene", "--load", "--seed", "--input", "--domain"};
    for (size_t i = 0; i < RP_COUNT(passed); i++) {
        if (call->text[passed[i]]) {
            arguments[count++] = names[i];
            arguments[count++] = call->text[passed[i]];
        }
    }
    arguments[count++] = "--";
    arguments[count] = call->operands[0];
    rp_process process;
    int error = rp_process_start(arguments, &process);
    if (error) {
        rp_report_error(call->services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                        "cannot start a second process: %s", strerror(error));
        return CLI_BAD_INPUT;
    }
    int status = rp_process_wait(process);
    return status == CLI_FINE || status == CLI_BAD_INPUT ? (cli_exit)status : CLI_CHECK_FAILED;
}

// Takes over both worlds.
static cli_exit fail(const verification *state, uint64_t tick, const char *problem, rp_world *a,
                     rp_world *b, const char *const sides[2]) {
    rp_report_error(state->call->services, RP_CODE_DIVERGED,
                    rp_place_of_file(state->call->operands[0]),
                    "not deterministic at tick %" PRIu64 ": %s", tick, problem);
    size_t count;
    if (a && b) {
        cli_print_differences(stderr, a, b, sides, &count);
    }
    rp_world_destroy(a);
    rp_world_destroy(b);
    return CLI_CHECK_FAILED;
}

static cli_exit check_other_process(verification *state) {
    uint64_t tick = rp_host_tick(state->host);
    if (rp_world_hash(state->world) == rp_recording_hash_at(&state->other, tick)) {
        return CLI_FINE;
    }
    rp_world *other = run_other_process(state, tick - state->first_tick, "--save") == CLI_FINE
                          ? cli_world_of_save(state->call->services, state->other_output)
                          : NULL;
    return fail(state, tick,
                "another process got another result; look for a static variable, an address, the "
                "clock, uninitialised memory, or a system that uses what it does not declare",
                cli_copy_world(state->world), other, (const char *[]){"this process", "the other"});
}

static bool report_nan(void *context, const char *field) {
    verification *state = context;
    const char *advice = "; processors give a NaN different bits, so look for 0 / 0, the square "
                         "root of a negative number, or arithmetic on infinity";
    rp_report_error(state->call->services, RP_CODE_NOT_A_NUMBER,
                    rp_place_of_file(state->call->operands[0]),
                    "a NaN first appears at tick %" PRIu64 ", in %s%s", rp_host_tick(state->host),
                    field, state->nans == 0 ? advice : "");
    return ++state->nans < MOST_NANS_SHOWN;
}

static cli_exit check_numbers(verification *state) {
    rp_world_find_nan(state->world, state->searched_moment, report_nan, state);
    state->searched_moment = rp_world_moment(state->world);
    return state->nans ? CLI_CHECK_FAILED : CLI_FINE;
}

// The host has reported them. What follows a fault proves nothing about the code it disabled.
static cli_exit check_faults(const verification *state) {
    return rp_host_fault_count(state->host) ? CLI_CHECK_FAILED : CLI_FINE;
}

// A write that the world is not told of is in no checkpoint, so `after` lacks it.
static cli_exit check_writes(const verification *state, const rp_checkpoint *after) {
    uint64_t hash = rp_world_hash(state->world);
    if (rp_world_hash_afresh(state->world) == hash) {
        return CLI_FINE;
    }
    rp_world *written = cli_copy_world(state->world);
    rp_world_assume_changed(state->world);
    rp_world_restore(state->world, after);
    return fail(state, rp_host_tick(state->host),
                "a component was written through a const or a kept pointer; get it with RP_EDIT "
                "each time",
                written, cli_copy_world(state->world), (const char *[]){"in memory", "checkpoint"});
}

static cli_exit repeat_tick(const verification *state, const rp_checkpoint *before,
                            const rp_checkpoint *after) {
    uint64_t hash = rp_world_hash(state->world);
    if (rp_world_restore(state->world, before) != RP_OK || rp_host_step(state->host) != RP_OK) {
        return CLI_BAD_INPUT;
    }
    if (rp_world_hash(state->world) == hash) {
        return CLI_FINE;
    }
    rp_world *second = cli_copy_world(state->world);
    rp_world_restore(state->world, after);
    return fail(
        state, rp_host_tick(state->host),
        "running it again from a checkpoint gave another result, so the game keeps state "
        "outside the world; move static and global variables into a component or a resource",
        cli_copy_world(state->world), second, (const char *[]){"first time", "second time"});
}

static cli_exit verify_tick(verification *state) {
    rp_checkpoint *before = rp_world_checkpoint(state->world);
    rp_checkpoint *after =
        before && rp_host_step(state->host) == RP_OK ? rp_world_checkpoint(state->world) : NULL;
    cli_exit result = after ? check_writes(state, after) : CLI_BAD_INPUT;
    result = result == CLI_FINE ? check_numbers(state) : result;
    result = result == CLI_FINE ? check_faults(state) : result;
    result = result == CLI_FINE ? repeat_tick(state, before, after) : result;
    rp_checkpoint_destroy(before);
    rp_checkpoint_destroy(after);
    return result == CLI_FINE ? check_other_process(state) : result;
}

static cli_exit verify_host(verification *state) {
    const cli_call *call = state->call;
    state->world = rp_host_world(state->host);
    state->first_tick = rp_host_tick(state->host);
    uint64_t last = RP_MAX(rp_host_last_tick(state->host), state->first_tick);
    if (last == state->first_tick && !call->text[FLAG_TICKS]) {
        return cli_usage_error(
            call, "the input has nothing from tick %" PRIu64 " on; add --ticks N", last);
    }
    // After a fault the other process records to the end. Following it may show an earlier cause.
    cli_exit other = run_other_process(state, last - state->first_tick, "--record");
    if (other == CLI_BAD_INPUT || !rp_file_exists(call->services, state->other_output) ||
        rp_recording_open(call->services, state->other_output, &state->other) != RP_OK ||
        state->other.about.first_tick != state->first_tick ||
        rp_recording_last_tick(&state->other) != last) {
        return other == CLI_FINE ? CLI_BAD_INPUT : other;
    }
    cli_exit result = check_numbers(state);
    result = result == CLI_FINE ? check_other_process(state) : result;
    while (result == CLI_FINE && !rp_host_has_ended(state->host)) {
        result = verify_tick(state);
        rp_report_progress(call->services, "verifying tick", rp_host_tick(state->host), last);
    }
    cli_console_clear(call->console);
    cli_end_game(state->host);
    result = result == CLI_FINE ? check_faults(state) : result;
    result = result == CLI_FINE ? other : result;
    if (result == CLI_FINE && rp_host_tick(state->host) == last) {
        printf("Deterministic to tick %" PRIu64 ", with hash %016" PRIx64
               ": two processes, on %u and %u threads, and every tick restored and repeated.\n",
               last, rp_world_hash(state->world), state->other_threads, state->threads);
    } else if (result == CLI_FINE) {
        result = CLI_CHECK_FAILED;
    }
    if (call->text[FLAG_JSON]) {
        cli_print_json(state->host);
    }
    return result;
}

static rp_status make_scratch_folder(verification *state) {
    const rp_services *services = state->call->services;
    state->folder = rp_folder_make_temporary(services, &state->arena);
    if (!state->folder) {
        return RP_IO_FAILED;
    }
    state->other_output = rp_path_join(&state->arena, state->folder, "other");
    state->program = rp_program_path(&state->arena);
    return state->other_output && state->program ? RP_OK : rp_report_out_of_memory(services);
}

static cli_exit verify(const cli_call *call) {
    if (!call->text[FLAG_TICKS] && !call->text[FLAG_INPUT]) {
        return cli_usage_error(call, "say how far to verify: add --ticks N");
    }
    verification state = {.call = call, .arena = {.allocator = &call->services->allocator}};
    state.threads =
        call->text[FLAG_THREADS] ? (uint32_t)call->number[FLAG_THREADS] : DEFAULT_THREADS;
    state.other_threads = state.threads == 1 ? DEFAULT_THREADS : 1;
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    rp_host_desc desc = {
        .project = project,
        .threads = state.threads,
        .save = call->text[FLAG_LOAD],
        .scene = call->text[FLAG_SCENE],
        .seed = call->number[FLAG_SEED],
        .domain = call->domain,
        .input_script = call->text[FLAG_INPUT],
        .ticks = call->text[FLAG_TICKS] ? call->number[FLAG_TICKS] : RP_UNTIL_SCRIPT_ENDS,
        .goes_on = cli_goes_on,
    };
    state.host = project ? rp_host_create(&desc) : NULL;
    cli_exit result =
        state.host && make_scratch_folder(&state) == RP_OK ? verify_host(&state) : CLI_BAD_INPUT;
    const char *scratch[] = {state.other_output, state.folder};
    for (size_t i = 0; i < RP_COUNT(scratch); i++) {
        if (scratch[i]) {
            call->services->files.remove(call->services->files.user, scratch[i]);
        }
    }
    rp_recording_close(&state.other);
    rp_host_destroy(state.host);
    rp_project_close(project);
    rp_arena_free(&state.arena);
    return result;
}

const cli_command cli_verify = {
    .name = "verify",
    .operands = "PROJECT",
    .summary = "Tests that a game is deterministic, and shows where it is not",
    .details =
        "It runs the game in two processes on different numbers of threads, and restores and\n"
        "repeats every tick. At the first difference it names the tick, the actor and the field,\n"
        "and ends with status 1. So it does at the first NaN in the game's state, and if game\n"
        "code faults. Give it input, so that the game's code really runs.\n\n"
        "  reprise verify my_game --ticks 600 --input my_game/tests/play.jsonl",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_TICKS, "how many ticks; by default to the end of the input"},
            {FLAG_INPUT, "scripted input, as for `reprise run`"},
            {FLAG_SCENE, "start from this scene instead of the start-up scene"},
            {FLAG_LOAD, "start from a save"},
            {FLAG_SEED, "0 by default"},
            {FLAG_DOMAIN, "client, server or shared, as for `reprise run`"},
            {FLAG_THREADS, "to compare with one thread: 4 by default"},
            {FLAG_JSON, "end with a line of JSON: tick, hash, actors, faults"},
        },
    .run = verify,
};

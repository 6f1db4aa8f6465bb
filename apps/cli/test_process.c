// Playing one playtest in a process of its own.
#include "cli/test_process.h"

#include "base/report.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "host/faults.h"
#include "host/playtest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static rp_status print_to_log(const rp_services *services, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0) {
        return rp_file_report_unwritten(services, path, errno);
    }
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    close(file);
    // What the game printed before a crash is the best clue to it.
    setvbuf(stdout, NULL, _IOLBF, 0);
    return RP_OK;
}

static cli_exit play(const cli_call *call, const rp_project *project, const rp_playtest *playtest,
                     const char *outcome_path) {
    cli_set_deadline(playtest->timeout);
    rp_host_desc desc = rp_playtest_describe_host(project, playtest);
    desc.threads = (uint32_t)call->number[FLAG_THREADS];
    desc.goes_on = cli_goes_on;
    desc.error_count = &call->console->error_count;
    rp_host *host = rp_host_create(&desc);
    if (!host) {
        return CLI_BAD_INPUT;
    }
    rp_buffer outcome = {.allocator = &call->services->allocator};
    rp_buffer_put_u8(&outcome, playtest->twice);
    rp_buffer_put_u64(&outcome, playtest->ticks);
    bool passed;
    rp_status status = rp_playtest_play(playtest, host, &outcome, &passed);
    bool has_ended = status == RP_OK && rp_host_tick(host) == playtest->ticks;
    // A tool may be expected to fail, but not to fault.
    uint64_t excused = rp_host_fault_count(host) ? 0 : rp_host_errors_of_failed_calls(host);
    rp_host_destroy(host);
    // A test that has failed already shows its errors, and some of them are its own.
    if (has_ended && passed && *desc.error_count > excused) {
        rp_report_error(call->services, RP_CODE_EXPECTATION_FAILED,
                        rp_place_of_file(playtest->path),
                        "expected no errors while the playtest ran, but those above were reported");
        passed = false;
    }
    if (has_ended) {
        status = rp_file_write(call->services, outcome_path, outcome.bytes, outcome.size);
    }
    rp_buffer_free(&outcome);
    return status != RP_OK ? CLI_BAD_INPUT : passed ? CLI_FINE : CLI_CHECK_FAILED;
}

static cli_exit load_and_play(const cli_call *call, const char *outcome_path) {
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    rp_sim *sim = project ? rp_project_make_sim(project, NULL, 0) : NULL;
    rp_playtest playtest = {0};
    bool is_valid =
        sim && rp_playtest_load(project, sim, call->text[FLAG_FILTER], &playtest) == RP_OK;
    rp_sim_destroy(sim);
    cli_exit result = is_valid ? play(call, project, &playtest, outcome_path) : CLI_BAD_INPUT;
    rp_playtest_free(&playtest);
    rp_project_close(project);
    return result;
}

cli_exit cli_test_as_child(const cli_call *call) {
    if (!call->text[FLAG_FILTER]) {
        return cli_usage_error(call, "--child is for `reprise test` itself to use");
    }
    rp_arena arena = {.allocator = &call->services->allocator};
    const char *log = rp_path_join(&arena, call->text[FLAG_CHILD], CLI_TEST_LOG);
    const char *outcome = rp_path_join(&arena, call->text[FLAG_CHILD], CLI_TEST_OUTCOME);
    rp_status status = log && outcome ? print_to_log(call->services, log)
                                      : rp_report_out_of_memory(call->services);
    call->console->is_terminal = false;
    cli_exit result = status == RP_OK ? load_and_play(call, outcome) : CLI_BAD_INPUT;
    rp_arena_free(&arena);
    return result;
}

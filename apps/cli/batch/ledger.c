// Which runs are done, and their lines in the order of their seeds.
#include "base/files.h"
#include "base/text.h"
#include "cli/batch/batch.h"

#include <inttypes.h>

// How a run's line begins.
static bool is_line_of(const cli_batch_plan *plan, const char *line, uint64_t run,
                       bool has_failed) {
    char start[128];
    snprintf(start, sizeof start,
             "{\"seed\": %" PRIu64 ", \"failed\": %s, \"batch\": \"%016" PRIx64 "\"",
             plan->first_seed + run, has_failed ? "true" : "false", plan->id);
    return rp_text_starts_with(line, start);
}

// Sets `*kept` to the size of the lines that are whole. The last may have been cut short.
static rp_status take_up_lines(cli_batch_ledger *ledger, const char *path, rp_buffer *file,
                               size_t *kept) {
    const cli_batch_plan *plan = ledger->plan;
    const char *text = rp_buffer_text(file), *line = text;
    uint64_t run = 0;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1, run++) {
        bool has_failed = is_line_of(plan, line, run, true);
        if (!has_failed && !is_line_of(plan, line, run, false)) {
            break;
        }
        ledger->failed += has_failed && run < plan->runs;
        ledger->taken = ledger->written = RP_MIN(run + 1, plan->runs);
    }
    static const char start[] = "{\"seed\": ";
    size_t rest = file->size - (size_t)(line - text);
    if (memchr(line, '\n', rest) || strncmp(line, start, RP_MIN(rest, sizeof start - 1)) != 0) {
        rp_report_error(plan->call->services, RP_CODE_BATCH_DIFFERS,
                        (rp_place){path, (uint32_t)run + 1, 1},
                        "this is not a line of this batch: the game or a flag has changed; name "
                        "another file, or remove this one");
        return RP_BAD_INPUT;
    }
    *kept = file->size - rest;
    line = text;
    for (run = 0; ledger->output && run < ledger->written; run++) {
        size_t length = strcspn(line, "\n") + 1;
        fwrite(line, 1, length, ledger->output);
        line += length;
    }
    return RP_OK;
}

rp_status cli_batch_ledger_open(cli_batch_ledger *ledger, const cli_batch_plan *plan,
                                FILE *output) {
    const rp_services *services = plan->call->services;
    const char *path = plan->call->text[FLAG_RESULTS];
    *ledger = (cli_batch_ledger){plan, PTHREAD_MUTEX_INITIALIZER, .output = output};
    if (!path) {
        return RP_OK;
    }
    rp_buffer file = {.allocator = &services->allocator};
    size_t kept = 0;
    bool resumes = rp_file_exists(services, path) && !rp_file_is_stream(services, path);
    rp_status status = resumes ? rp_file_read(services, path, SIZE_MAX / 2, &file) : RP_OK;
    status = status == RP_OK ? take_up_lines(ledger, path, &file, &kept) : status;
    status = status == RP_OK
                 ? rp_file_start(services, path, rp_buffer_text(&file), kept, &ledger->results)
                 : status;
    ledger->has_results = status == RP_OK;
    rp_buffer_free(&file);
    return status;
}

void cli_batch_ledger_close(cli_batch_ledger *ledger) {
    const rp_services *services = ledger->plan->call->services;
    const rp_files *files = &services->files;
    if (ledger->has_results) {
        files->sync(files->user, ledger->results);
        files->close(files->user, ledger->results);
    }
    for (size_t i = 0; i < ledger->early.count; i++) {
        cli_batch_outcome_free(&ledger->early.items[i]);
    }
    RP_ARRAY_FREE(&services->allocator, &ledger->early);
}

bool cli_batch_take(cli_batch_ledger *ledger, uint64_t *run) {
    pthread_mutex_lock(&ledger->lock);
    bool has_more = ledger->taken < ledger->plan->runs && !ledger->is_broken &&
                    ledger->plan->desc.goes_on(NULL, 0);
    *run = ledger->taken;
    ledger->taken += has_more;
    pthread_mutex_unlock(&ledger->lock);
    return has_more;
}

static void write_outcome(cli_batch_ledger *ledger, cli_batch_outcome *outcome) {
    const cli_call *call = ledger->plan->call;
    const rp_files *files = &call->services->files;
    const rp_buffer *line = &outcome->line;
    int error = ledger->has_results
                    ? files->write(files->user, ledger->results, line->bytes, line->size)
                    : 0;
    if (error) {
        rp_file_report_unwritten(call->services, call->text[FLAG_RESULTS], error);
    }
    if (ledger->output) {
        fwrite(line->bytes, 1, line->size, ledger->output);
    }
    ledger->is_broken |= error || (ledger->output && fflush(ledger->output) != 0);
    if (outcome->reason.size > 0) {
        ledger->failed++;
        rp_report_error(call->services, RP_CODE_RUN_FAILED, RP_NOWHERE, "seed %" PRIu64 ": %s",
                        ledger->plan->first_seed + outcome->run, rp_buffer_text(&outcome->reason));
    }
    ledger->written++;
}

static int latest_first(const void *a, const void *b) {
    return RP_COMPARE(((const cli_batch_outcome *)b)->run, ((const cli_batch_outcome *)a)->run);
}

void cli_batch_give(cli_batch_ledger *ledger, cli_batch_outcome outcome) {
    const rp_services *services = ledger->plan->call->services;
    pthread_mutex_lock(&ledger->lock);
    if (outcome.line.size == 0 || !RP_ARRAY_PUSH(&services->allocator, &ledger->early, outcome)) {
        ledger->taken = ledger->plan->runs; // No later line could be written.
        cli_batch_outcome_free(&outcome);
    } else if (outcome.run == ledger->written) {
        RP_ARRAY_SORT(&ledger->early, latest_first);
    }
    while (!ledger->is_broken && ledger->early.count > 0 &&
           ledger->early.items[ledger->early.count - 1].run == ledger->written) {
        cli_batch_outcome *next = &ledger->early.items[--ledger->early.count];
        write_outcome(ledger, next);
        cli_batch_outcome_free(next);
    }
    rp_report_progress(services, "run", ledger->written + ledger->early.count, ledger->plan->runs);
    pthread_mutex_unlock(&ledger->lock);
}

// reprise batch
#include "base/files.h"
#include "base/hash.h"
#include "base/hush.h"
#include "base/jobs.h"
#include "cli/batch/batch.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "host/fault_files.h"
#include "host/sources.h"
#include "net/terms.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct crew {
    const cli_batch_plan *plan;
    cli_batch_ranks *ranks;
    cli_batch_ledger ledger;
} crew;

static void work(void *context, uint32_t index, uint32_t thread) {
    (void)index;
    (void)thread;
    crew *all = context;
    if (!cli_batch_is_first_rank(all->ranks)) {
        cli_batch_help(all->ranks, all->plan);
        return;
    }
    rp_arena arena = {.allocator = &all->plan->call->services->allocator};
    for (uint64_t run; cli_batch_take(&all->ledger, &run); rp_arena_reset(&arena)) {
        const char *recording = cli_batch_recording_path(all->plan, &arena, run);
        cli_batch_give(&all->ledger, cli_batch_play(all->plan, run, recording));
    }
    rp_arena_free(&arena);
}

static void work_on_threads(crew *all) {
    const cli_call *call = all->plan->call;
    rp_jobs *jobs = rp_jobs_create(call->services, (uint32_t)call->number[FLAG_THREADS]);
    rp_jobs_for(jobs, rp_jobs_threads(jobs), work, all);
    rp_jobs_destroy(jobs);
}

static void *serve(void *context) {
    crew *all = context;
    cli_batch_serve(all->ranks, &all->ledger);
    return NULL;
}

static cli_exit conclude(const cli_batch_ledger *ledger) {
    const cli_call *call = ledger->plan->call;
    cli_console_clear(call->console);
    if (!call->text[FLAG_JSON] && !call->text[FLAG_QUIET] && !ledger->is_broken) {
        printf("%" PRIu64 " runs, %" PRIu64 " failed\n", ledger->written, ledger->failed);
    }
    if (ledger->written < ledger->plan->runs && !ledger->is_broken) {
        fprintf(stderr, "stopped after %" PRIu64 " of %" PRIu64 " runs; %s\n", ledger->written,
                ledger->plan->runs,
                ledger->has_results ? "the same command goes on from there"
                                    : "with --results FILE, a batch can go on later");
    }
    return ledger->is_broken                                        ? CLI_BAD_INPUT
           : ledger->failed || ledger->written < ledger->plan->runs ? CLI_CHECK_FAILED
                                                                    : CLI_FINE;
}

// What the game prints goes nowhere, since its runs would be mixed up with each other and the
// lines.
static cli_exit lead(crew *all) {
    rp_hush hush = rp_hush_begin();
    FILE *output = all->plan->call->text[FLAG_JSON] ? fdopen(dup(hush.output), "w") : NULL;
    bool is_open = cli_batch_ledger_open(&all->ledger, all->plan, output) == RP_OK;
    all->ledger.is_broken = !is_open;
    pthread_t server;
    bool has_server = all->ranks && pthread_create(&server, NULL, serve, all) == 0;
    work_on_threads(all);
    if (has_server) {
        pthread_join(server, NULL);
    } else if (all->ranks) {
        serve(all);
    }
    if (output) {
        fclose(output);
    }
    rp_hush_end(hush);
    cli_exit result = conclude(&all->ledger);
    cli_batch_ledger_close(&all->ledger);
    return result;
}

static cli_exit spread(const cli_batch_plan *plan) {
    crew all = {.plan = plan};
    if (cli_batch_ranks_join(plan->call->services, &all.ranks) != RP_OK) {
        return CLI_BAD_INPUT;
    }
    cli_exit result = CLI_FINE;
    if (cli_batch_is_first_rank(all.ranks)) {
        result = lead(&all);
    } else {
        rp_hush hush = rp_hush_begin();
        work_on_threads(&all);
        rp_hush_end(hush);
        cli_batch_say_goodbye(all.ranks);
    }
    cli_batch_ranks_leave(all.ranks);
    return result;
}

static rp_status identify(cli_batch_plan *plan, rp_world *start) {
    const cli_call *call = plan->call;
    const char *fields = call->text[FLAG_FIELDS];
    rp_terms terms = rp_terms_of(plan->project);
    uint64_t parts[] = {rp_hash_bytes(&terms, sizeof terms), rp_world_hash(start), plan->desc.ticks,
                        plan->desc.has_random_input, rp_hash_text(fields ? fields : "")};
    plan->id = rp_hash_bytes(parts, sizeof parts);
    return call->text[FLAG_INPUT]
               ? rp_hash_text_file(call->services, call->text[FLAG_INPUT], &plan->id)
               : RP_OK;
}

// Whatever is wrong with the scene or the fields is reported once, and before any run.
static rp_status try_out(cli_batch_plan *plan) {
    const cli_call *call = plan->call;
    rp_hush hush = rp_hush_begin();
    rp_host *host = rp_host_create(&plan->desc);
    rp_status status = host ? identify(plan, rp_host_world(host)) : RP_BAD_INPUT;
    if (status == RP_OK && call->text[FLAG_FIELDS]) {
        // What is not there yet may be by the end, so only errors count.
        bool hides_warnings = call->console->hides_warnings;
        rp_observer *observer = rp_observer_create(call->services, call->text[FLAG_FIELDS], 1);
        call->console->hides_warnings = true;
        status = observer ? rp_observer_sample(observer, rp_host_world(host)) : RP_OUT_OF_MEMORY;
        call->console->hides_warnings = hides_warnings;
        rp_observer_destroy(observer);
    }
    rp_host_destroy(host);
    rp_hush_end(hush);
    return status;
}

static cli_exit run_project(const cli_call *call, const rp_project *project, rp_arena *arena,
                            const rp_input_script *script) {
    const char *const *text = call->text;
    const char *home = project->folder ? project->folder : ".";
    rp_services quiet = rp_services_quiet(call->services);
    if (project->folder && !text[FLAG_KEEP]) {
        rp_private_folder_make(&quiet, arena, home, "batch");
    }
    cli_batch_plan plan = {
        .call = call,
        .project = project,
        .desc = {.project = project,
                 .threads = 1,
                 .scene = text[FLAG_SCENE],
                 .script = script,
                 .has_random_input = text[FLAG_RANDOM_INPUT] != NULL,
                 .is_physics_only = text[FLAG_PHYSICS_ONLY] != NULL,
                 .ticks = text[FLAG_TICKS] ? call->number[FLAG_TICKS] : RP_UNTIL_SCRIPT_ENDS,
                 .goes_on = cli_goes_on},
        .first_seed = call->number[FLAG_SEED],
        .runs = call->number[FLAG_RUNS],
        .kept = text[FLAG_KEEP] ? text[FLAG_KEEP] : rp_path_join(arena, home, ".reprise/batch"),
    };
    return plan.kept && try_out(&plan) == RP_OK ? spread(&plan) : CLI_BAD_INPUT;
}

static cli_exit run(const cli_call *call) {
    const char *const *text = call->text;
    if (!text[FLAG_RUNS] || !(text[FLAG_TICKS] || text[FLAG_INPUT])) {
        return cli_usage_error(call, "a batch needs --runs N and --ticks N");
    }
    if (text[FLAG_INPUT] && text[FLAG_RANDOM_INPUT]) {
        return cli_usage_error(call, "give --input or --random-input, not both");
    }
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    rp_arena arena = {.allocator = &call->services->allocator};
    rp_input_script script = {0};
    bool is_ready = project && (!text[FLAG_INPUT] ||
                                rp_project_load_input(project, text[FLAG_INPUT], &script) == RP_OK);
    cli_exit result = is_ready
                          ? run_project(call, project, &arena, text[FLAG_INPUT] ? &script : NULL)
                          : CLI_BAD_INPUT;
    rp_input_script_free(&script);
    rp_arena_free(&arena);
    rp_project_close(project);
    return result;
}

const cli_command cli_batch = {
    .name = "batch",
    .operands = "PROJECT",
    .summary = "Plays many seeds, on threads or under mpirun",
    .details =
        "A run fails if it reports an error, and then its recording is kept.\n\n"
        "  reprise batch my_game --runs 1000 --ticks 3600 --random-input --results runs.jsonl\n"
        "  mpirun --hostfile hosts reprise batch my_game --runs 100000 --ticks 3600 --json",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_RUNS, "how many"},
              {FLAG_TICKS, "the length of each; with --input, by default that of the script"},
              {FLAG_SEED, "of the first run, 0 by default; the others count up"},
              {FLAG_SCENE, "start from this scene instead of the start-up scene"},
              {FLAG_INPUT, "scripted input for every run"},
              {FLAG_RANDOM_INPUT, "press and release actions at random, by each run's seed"},
              {FLAG_PHYSICS_ONLY, "run physics and robots, and none of the game's code"},
              {FLAG_FIELDS, "put these fields, as each run ends, in its line"},
              {FLAG_THREADS, "runs at a time in each process; one for each core by default"},
              {FLAG_RESULTS, "write the lines here, and go on after those that it has"},
              {FLAG_KEEP, "for the recordings of runs that fail; .reprise/batch by default"},
              {FLAG_QUIET, "print no warnings and no closing line"},
              {FLAG_JSON, "print a line of JSON for each run, in the order of the seeds"}},
    .run = run,
};

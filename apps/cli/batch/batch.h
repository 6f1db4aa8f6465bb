// What the files of `reprise batch` share.
#pragma once

#include "base/array.h"
#include "cli/cli.h"

#include <pthread.h>
#include <stdio.h>

/// What all the runs have in common.
typedef struct cli_batch_plan {
    const cli_call *call;
    const rp_project *project;
    rp_host_desc desc;
    uint64_t id; ///< A hash of all that decides a run's line, but for its seed.
    uint64_t first_seed, runs;
    const char *kept; ///< The folder for the recordings of runs that fail.
} cli_batch_plan;

/// Runs are counted from 0.
typedef struct cli_batch_outcome {
    uint64_t run;
    rp_buffer line;   ///< Empty if the run was interrupted.
    rp_buffer reason; ///< Why it failed. Empty if it did not.
} cli_batch_outcome;

// run.c

/// Where the line of a failed run says that its recording is. Null if memory ran out.
const char *cli_batch_recording_path(const cli_batch_plan *plan, rp_arena *arena, uint64_t run);

/// Plays one. If that fails, it is played again into `recording`.
cli_batch_outcome cli_batch_play(const cli_batch_plan *plan, uint64_t run, const char *recording);
void cli_batch_outcome_free(cli_batch_outcome *outcome);

// ledger.c

/// Hands out runs, and writes their lines in order. Any thread may take and give.
typedef struct cli_batch_ledger {
    const cli_batch_plan *plan;
    pthread_mutex_t lock;
    uint64_t taken, written, failed;
    RP_ARRAY(cli_batch_outcome) early; ///< Those that wait for an earlier run.
    FILE *output;                      ///< Gets the lines, unless it is null.
    rp_file results;
    bool has_results, is_broken;
} cli_batch_ledger;

/// Goes on after the lines that the file of results has. Close it whether or not this succeeds.
rp_status cli_batch_ledger_open(cli_batch_ledger *ledger, const cli_batch_plan *plan, FILE *output);
void cli_batch_ledger_close(cli_batch_ledger *ledger);

/// False once there is no more to do.
bool cli_batch_take(cli_batch_ledger *ledger, uint64_t *run);

/// Takes the outcome over.
void cli_batch_give(cli_batch_ledger *ledger, cli_batch_outcome outcome);

// spread.c

/// The processes that mpirun has started. The first keeps the ledger, and the others ask it for
/// runs.
typedef struct cli_batch_ranks cli_batch_ranks;

/// `*ranks` is null unless there are several.
rp_status cli_batch_ranks_join(const rp_services *services, cli_batch_ranks **ranks);
void cli_batch_ranks_leave(cli_batch_ranks *ranks);
bool cli_batch_is_first_rank(const cli_batch_ranks *ranks);

/// On the first: answers the others until all have said goodbye.
void cli_batch_serve(cli_batch_ranks *ranks, cli_batch_ledger *ledger);

/// On another, and on any of its threads: plays runs until there are no more.
void cli_batch_help(cli_batch_ranks *ranks, const cli_batch_plan *plan);
void cli_batch_say_goodbye(cli_batch_ranks *ranks);

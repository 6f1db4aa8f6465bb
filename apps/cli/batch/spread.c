// Spreading a batch over the processes that mpirun has started.
//
// Open MPI is loaded only there, so no build needs it. Its handles are the addresses of variables,
// and these few functions have been the same in libmpi.so.40 since version 3.
#include "base/files.h"
#include "cli/batch/batch.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>

enum {
    THREAD_SERIALIZED = 2,
    ANY = -1,
    TAG_ASKS = 1, ///< For a run. It carries the outcome of the one before, if there was one.
    TAG_GOODBYE,
    TAG_ANSWER,
    PAUSE_NANOSECONDS = 200000,
};

#define NO_RUN UINT64_MAX

typedef struct mpi_status {
    int source, tag, error, cancelled;
    size_t size;
} mpi_status;

struct cli_batch_ranks {
    const rp_services *services;
    int rank, count;
    pthread_mutex_t lock;
    void *world, *byte;
    int (*start)(int *count, char ***arguments, int wanted, int *provided);
    int (*finish)(void);
    int (*find_rank)(void *group, int *rank);
    int (*find_count)(void *group, int *count);
    int (*send)(const void *bytes, int count, void *type, int to, int tag, void *group);
    int (*receive)(void *bytes, int count, void *type, int from, int tag, void *group,
                   mpi_status *status);
    int (*probe)(int from, int tag, void *group, int *is_there, mpi_status *status);
    int (*abort)(void *group, int exit_status);
};

static bool has_several(const char *variable) {
    const char *count = getenv(variable);
    return count && strtol(count, NULL, 10) > 1;
}

static bool find_functions(cli_batch_ranks *ranks) {
    void *library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL);
    const struct {
        const char *name;
        void *place;
    } wanted[] = {{"ompi_mpi_comm_world", &ranks->world},
                  {"ompi_mpi_byte", &ranks->byte},
                  {"MPI_Init_thread", &ranks->start},
                  {"MPI_Finalize", &ranks->finish},
                  {"MPI_Comm_rank", &ranks->find_rank},
                  {"MPI_Comm_size", &ranks->find_count},
                  {"MPI_Send", &ranks->send},
                  {"MPI_Recv", &ranks->receive},
                  {"MPI_Iprobe", &ranks->probe},
                  {"MPI_Abort", &ranks->abort}};
    void *found = library;
    for (size_t i = 0; found && i < RP_COUNT(wanted); i++) {
        found = dlsym(library, wanted[i].name);
        memcpy(wanted[i].place, (const void *)&found, sizeof found);
    }
    return found != NULL;
}

static const char *why_not_loaded(void) {
    const char *reason = dlerror();
    return reason ? reason : "its library cannot be loaded";
}

rp_status cli_batch_ranks_join(const rp_services *services, cli_batch_ranks **ranks) {
    *ranks = NULL;
    bool is_open_mpi = has_several("OMPI_COMM_WORLD_SIZE");
    if (!is_open_mpi && !has_several("PMI_SIZE")) {
        return RP_OK;
    }
    cli_batch_ranks found = {services, .lock = PTHREAD_MUTEX_INITIALIZER};
    int provided = 0;
    const char *problem =
        !is_open_mpi              ? "this was started by another launcher"
        : !find_functions(&found) ? why_not_loaded()
        : found.start(NULL, NULL, THREAD_SERIALIZED, &provided) != 0 || provided < THREAD_SERIALIZED
            ? "it does not start with threads"
            : NULL;
    if (problem) {
        rp_report_error(services, RP_CODE_NO_MPI, RP_NOWHERE,
                        "a batch spreads through Open MPI and its mpirun, but %s", problem);
        return RP_REFUSED;
    }
    found.find_rank(found.world, &found.rank);
    found.find_count(found.world, &found.count);
    *ranks = RP_NEW(&services->allocator, cli_batch_ranks);
    if (!*ranks) {
        return rp_report_out_of_memory(services);
    }
    **ranks = found;
    return RP_OK;
}

void cli_batch_ranks_leave(cli_batch_ranks *ranks) {
    if (ranks) {
        ranks->finish();
        rp_free(&ranks->services->allocator, ranks);
    }
}

bool cli_batch_is_first_rank(const cli_batch_ranks *ranks) {
    return !ranks || ranks->rank == 0;
}

// Open MPI's own waiting would keep a core busy.
static mpi_status wait_for_message(const cli_batch_ranks *ranks) {
    mpi_status status;
    for (int is_there = 0;; nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL)) {
        // A probe that finds nothing is what takes in the messages that have come.
        for (int tries = 0; tries < 2 && !is_there; tries++) {
            ranks->probe(ANY, ANY, ranks->world, &is_there, &status);
        }
        if (is_there) {
            return status;
        }
    }
}

static void take_outcome(cli_batch_ledger *ledger, rp_reader *message) {
    const rp_services *services = ledger->plan->call->services;
    cli_batch_outcome outcome = {rp_reader_u64(message),
                                 {.allocator = &services->allocator},
                                 {.allocator = &services->allocator}};
    rp_buffer_append_text(&outcome.line, rp_reader_text(message));
    rp_buffer_append_text(&outcome.reason, rp_reader_text(message));
    rp_arena arena = {.allocator = &services->allocator};
    const char *path =
        message->left ? cli_batch_recording_path(ledger->plan, &arena, outcome.run) : NULL;
    if (path && rp_folder_make(services, ledger->plan->kept) == RP_OK) {
        rp_file_write(services, path, message->next, message->left);
    }
    rp_arena_free(&arena);
    cli_batch_give(ledger, outcome);
}

static uint64_t answer(cli_batch_ledger *ledger, rp_reader message, int rank) {
    uint64_t run;
    if (rp_reader_u64(&message) != ledger->plan->id) {
        rp_report_warning(ledger->plan->call->services, RP_CODE_BATCH_DIFFERS, RP_NOWHERE,
                          "rank %d has another version of the game or the engine, and gets no runs",
                          rank);
        return NO_RUN;
    }
    if (message.left > 0) {
        take_outcome(ledger, &message);
    }
    return cli_batch_take(ledger, &run) ? run : NO_RUN;
}

void cli_batch_serve(cli_batch_ranks *ranks, cli_batch_ledger *ledger) {
    rp_buffer message = {.allocator = &ranks->services->allocator};
    for (int left = ranks->count - 1; left > 0;) {
        mpi_status status = wait_for_message(ranks);
        rp_buffer_clear(&message);
        if (!rp_buffer_extend(&message, status.size)) {
            rp_report_out_of_memory(ranks->services);
            ranks->abort(ranks->world, CLI_BAD_INPUT);
        }
        ranks->receive(message.bytes, (int)status.size, ranks->byte, status.source, status.tag,
                       ranks->world, NULL);
        if (status.tag == TAG_GOODBYE) {
            left--;
        } else {
            uint64_t run = answer(ledger, (rp_reader){.next = message.bytes, .left = message.size},
                                  status.source);
            ranks->send(&run, sizeof run, ranks->byte, status.source, TAG_ANSWER, ranks->world);
        }
    }
    rp_buffer_free(&message);
}

static uint64_t ask(cli_batch_ranks *ranks, const rp_buffer *message) {
    uint64_t run;
    pthread_mutex_lock(&ranks->lock);
    if (message->failed) {
        rp_report_out_of_memory(ranks->services);
        ranks->abort(ranks->world, CLI_BAD_INPUT);
    }
    ranks->send(message->bytes, (int)message->size, ranks->byte, 0, TAG_ASKS, ranks->world);
    wait_for_message(ranks);
    ranks->receive(&run, sizeof run, ranks->byte, 0, TAG_ANSWER, ranks->world, NULL);
    pthread_mutex_unlock(&ranks->lock);
    return run;
}

// The machines may share no disk, so a recording goes along with its line.
void cli_batch_help(cli_batch_ranks *ranks, const cli_batch_plan *plan) {
    const rp_services *services = ranks->services;
    rp_arena arena = {.allocator = &services->allocator};
    const char *folder = rp_folder_make_temporary(services, &arena);
    const char *recording = folder ? rp_path_join(&arena, folder, "run.rec") : NULL;
    rp_buffer message = {.allocator = &services->allocator};
    rp_buffer_put_u64(&message, plan->id);
    for (uint64_t run; recording && (run = ask(ranks, &message)) != NO_RUN;) {
        cli_batch_outcome outcome = cli_batch_play(plan, run, recording);
        message.size = sizeof plan->id;
        rp_buffer_put_u64(&message, run);
        rp_buffer_put_text(&message, rp_buffer_text(&outcome.line));
        rp_buffer_put_text(&message, rp_buffer_text(&outcome.reason));
        if (rp_file_exists(services, recording)) {
            rp_file_read(services, recording, INT_MAX / 2, &message);
            services->files.remove(services->files.user, recording);
        }
        cli_batch_outcome_free(&outcome);
    }
    if (folder) {
        services->files.remove(services->files.user, folder);
    }
    rp_buffer_free(&message);
    rp_arena_free(&arena);
}

void cli_batch_say_goodbye(cli_batch_ranks *ranks) {
    ranks->send("", 1, ranks->byte, 0, TAG_GOODBYE, ranks->world);
}

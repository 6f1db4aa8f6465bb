// Slow work for a few threads of its own, such as reading a file. The job pool is no place for it,
// since a tick waits for that. Call everything on one thread.
#pragma once

#include "reprise/base.h"

#include <pthread.h>

enum {
    RP_MOST_ERRAND_THREADS = 4
};

/// The start of a struct of its owner's. Set the first three members.
typedef struct rp_errand {
    void (*run)(struct rp_errand *errand, void *owner);
    size_t rank;       ///< Of those that wait, the lowest goes first, and then the oldest.
    bool frees_itself; ///< Nothing may be asked about it once it is added.
    bool is_begun, is_done;
    struct rp_errand *next;
} rp_errand;

typedef struct rp_errands {
    void *owner;
    pthread_t threads[RP_MOST_ERRAND_THREADS];
    uint32_t thread_count, most_threads;

    pthread_mutex_t lock; ///< For all that follows, and for an errand's rank and flags.
    pthread_cond_t has_work, has_news;
    rp_errand *first, **end;
    uint32_t unfinished;
    bool has_ranks, is_ending;
} rp_errands;

/// Threads start as there is work for them. With none, an errand is run when it is asked after.
void rp_errands_init(rp_errands *errands, void *owner, uint32_t most_threads);

/// Returns once the threads have run all that is left, and ended.
void rp_errands_finish(rp_errands *errands);

void rp_errands_add(rp_errands *errands, rp_errand *errand);
void rp_errands_rank(rp_errands *errands, rp_errand *errand, size_t rank);
bool rp_errands_is_done(rp_errands *errands, rp_errand *errand);

/// Returns once it is done. One that has not begun is run here.
void rp_errands_wait(rp_errands *errands, rp_errand *errand);

/// Takes it out of the queue if it waits. False while a thread has it, and otherwise it is free.
bool rp_errands_withdraw(rp_errands *errands, rp_errand *errand);

// A queue of errands, and its threads.
#include "base/errands.h"

#include "base/memory.h"

// The functions from here to `work` have the lock.

static void leave_queue(rp_errands *errands, rp_errand *errand) {
    rp_errand **link = &errands->first;
    while (*link != errand) {
        link = &(*link)->next;
    }
    *link = errand->next;
    errands->end = errand->next ? errands->end : link;
    errand->is_begun = true;
}

static void perform(rp_errands *errands, rp_errand *errand) {
    bool stays = !errand->frees_itself;
    leave_queue(errands, errand);
    pthread_mutex_unlock(&errands->lock);
    errand->run(errand, errands->owner);
    pthread_mutex_lock(&errands->lock);
    if (stays) {
        errand->is_done = true;
    }
    errands->unfinished--;
    pthread_cond_broadcast(&errands->has_news);
}

static rp_errand *most_urgent(const rp_errands *errands) {
    rp_errand *best = errands->first;
    for (rp_errand *each = best; each && errands->has_ranks; each = each->next) {
        best = each->rank < best->rank ? each : best;
    }
    return best;
}

static void *work(void *user) {
    rp_errands *errands = user;
    pthread_mutex_lock(&errands->lock);
    while (errands->first || !errands->is_ending) {
        if (errands->first) {
            perform(errands, most_urgent(errands));
        } else {
            pthread_cond_wait(&errands->has_work, &errands->lock);
        }
    }
    pthread_mutex_unlock(&errands->lock);
    return NULL;
}

void rp_errands_init(rp_errands *errands, void *owner, uint32_t most_threads) {
    *errands = (rp_errands){.owner = owner,
                            .most_threads = RP_MIN(most_threads, (uint32_t)RP_MOST_ERRAND_THREADS),
                            .end = &errands->first};
    pthread_mutex_init(&errands->lock, NULL);
    pthread_cond_init(&errands->has_work, NULL);
    pthread_cond_init(&errands->has_news, NULL);
}

void rp_errands_finish(rp_errands *errands) {
    pthread_mutex_lock(&errands->lock);
    errands->is_ending = true;
    pthread_cond_broadcast(&errands->has_work);
    pthread_mutex_unlock(&errands->lock);
    for (uint32_t i = 0; i < errands->thread_count; i++) {
        pthread_join(errands->threads[i], NULL);
    }
    pthread_cond_destroy(&errands->has_news);
    pthread_cond_destroy(&errands->has_work);
    pthread_mutex_destroy(&errands->lock);
}

void rp_errands_add(rp_errands *errands, rp_errand *errand) {
    bool frees_itself = errand->frees_itself;
    if (frees_itself && errands->thread_count == 0) {
        errand->run(errand, errands->owner);
        return;
    }
    pthread_mutex_lock(&errands->lock);
    *errands->end = errand;
    errands->end = &errand->next;
    errands->has_ranks |= errand->rank != 0;
    bool wants_thread = ++errands->unfinished > errands->thread_count && !frees_itself;
    pthread_mutex_unlock(&errands->lock);
    pthread_cond_signal(&errands->has_work);
    if (wants_thread && errands->thread_count < errands->most_threads) {
        bool has_started =
            pthread_create(&errands->threads[errands->thread_count], NULL, work, errands) == 0;
        errands->thread_count += has_started;
        errands->most_threads = has_started ? errands->most_threads : errands->thread_count;
    }
}

void rp_errands_rank(rp_errands *errands, rp_errand *errand, size_t rank) {
    if (errand->rank != rank) {
        pthread_mutex_lock(&errands->lock);
        errand->rank = rank;
        errands->has_ranks = true;
        pthread_mutex_unlock(&errands->lock);
    }
}

bool rp_errands_is_done(rp_errands *errands, rp_errand *errand) {
    pthread_mutex_lock(&errands->lock);
    if (errands->thread_count == 0 && !errand->is_begun) {
        perform(errands, errand);
    }
    bool is_done = errand->is_done;
    pthread_mutex_unlock(&errands->lock);
    return is_done;
}

void rp_errands_wait(rp_errands *errands, rp_errand *errand) {
    pthread_mutex_lock(&errands->lock);
    if (!errand->is_begun) {
        perform(errands, errand);
    }
    while (!errand->is_done) {
        pthread_cond_wait(&errands->has_news, &errands->lock);
    }
    pthread_mutex_unlock(&errands->lock);
}

bool rp_errands_withdraw(rp_errands *errands, rp_errand *errand) {
    pthread_mutex_lock(&errands->lock);
    if (!errand->is_begun) {
        leave_queue(errands, errand);
        errand->is_done = true;
        errands->unfinished--;
    }
    bool is_free = errand->is_done;
    pthread_mutex_unlock(&errands->lock);
    return is_free;
}

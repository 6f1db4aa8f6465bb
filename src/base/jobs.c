// The thread pool: one queue under one lock. Jobs are coarse, since a loop queues only one for
// each helping thread and the helpers share out its indices with an atomic counter.
#include "base/jobs.h"

#include "base/memory.h"
#include "base/report.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    QUEUE_SIZE = 4096,
    SIGNAL_STACK_SIZE = 1 << 16,
    // A tick hands out work in quick bursts, and waking a sleeping thread takes longer than most
    // gaps between them. So an idle thread first watches the queue for a few tens of microseconds.
    IDLE_YIELDS = 100,
};

typedef struct job {
    void (*run)(void *context); // Null once withdrawn.
    void *context;
} job;

struct rp_jobs {
    rp_allocator allocator;
    pthread_mutex_t lock;
    pthread_cond_t work_queued;
    job queue[QUEUE_SIZE];
    uint32_t first;
    atomic_uint queued; // Written under the lock, watched without it.
    uint32_t sleeping;
    bool stopping;
    uint32_t worker_count;
    pthread_t workers[RP_MAX_THREADS];
};

static void watch_queue(rp_jobs *jobs) {
    for (int i = 0; i < IDLE_YIELDS && !atomic_load_explicit(&jobs->queued, memory_order_relaxed);
         i++) {
        sched_yield();
    }
}

static bool take_job(rp_jobs *jobs, job *taken) {
    watch_queue(jobs);
    pthread_mutex_lock(&jobs->lock);
    while (jobs->queued == 0 && !jobs->stopping) {
        jobs->sleeping++;
        pthread_cond_wait(&jobs->work_queued, &jobs->lock);
        jobs->sleeping--;
    }
    bool found = jobs->queued > 0;
    if (found) {
        *taken = jobs->queue[jobs->first];
        jobs->first = (jobs->first + 1) % QUEUE_SIZE;
        jobs->queued--;
    }
    pthread_mutex_unlock(&jobs->lock);
    return found;
}

static void do_jobs(rp_jobs *jobs) {
    for (job next; take_job(jobs, &next);) {
        if (next.run) {
            next.run(next.context);
        }
    }
}

#ifdef __linux__

static void *work(void *jobs) {
    // Lets the program's handler for crashes run even when a job overflows this thread's stack.
    char signal_stack[SIGNAL_STACK_SIZE];
    stack_t before;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &before);
    do_jobs(jobs);
    sigaltstack(&before, NULL);
    return NULL;
}

static uint32_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

#else

static void *work(void *jobs) {
    do_jobs(jobs);
    return NULL;
}

static uint32_t core_count(void) {
#ifdef _WIN32
    return (uint32_t)pthread_num_processors_np();
#else
    return 1;
#endif
}

#endif

rp_jobs *rp_jobs_create(const rp_services *services, uint32_t threads) {
    rp_services used = services ? *services : rp_services_default();
    threads = threads ? threads : core_count();
    threads = RP_MIN(threads, RP_MAX_THREADS);
    rp_jobs *jobs = RP_NEW(&used.allocator, rp_jobs);
    if (!jobs) {
        rp_report_out_of_memory(&used);
        return NULL;
    }
    jobs->allocator = used.allocator;
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->work_queued, NULL);
    for (; jobs->worker_count + 1 < threads; jobs->worker_count++) {
        int error = pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs);
        if (error) {
            rp_report_error(&used, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                            "cannot start %u threads: %s", threads, strerror(error));
            rp_jobs_destroy(jobs);
            return NULL;
        }
    }
    return jobs;
}

void rp_jobs_destroy(rp_jobs *jobs) {
    if (!jobs) {
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->work_queued);
    pthread_mutex_unlock(&jobs->lock);
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        pthread_join(jobs->workers[i], NULL);
    }
    pthread_cond_destroy(&jobs->work_queued);
    pthread_mutex_destroy(&jobs->lock);
    rp_allocator allocator = jobs->allocator;
    rp_free(&allocator, jobs);
}

uint32_t rp_jobs_threads(const rp_jobs *jobs) {
    return jobs ? jobs->worker_count + 1 : 1;
}

bool rp_jobs_submit(rp_jobs *jobs, void (*run)(void *context), void *context) {
    if (rp_jobs_threads(jobs) == 1) {
        return false;
    }
    pthread_mutex_lock(&jobs->lock);
    bool fits = jobs->queued < QUEUE_SIZE;
    if (fits) {
        jobs->queue[(jobs->first + jobs->queued) % QUEUE_SIZE] = (job){run, context};
        jobs->queued++;
    }
    bool wake = fits && jobs->sleeping > 0;
    pthread_mutex_unlock(&jobs->lock);
    if (wake) {
        pthread_cond_signal(&jobs->work_queued);
    }
    return fits;
}

typedef struct loop {
    rp_job_item *run;
    void *context;
    uint32_t count;
    atomic_uint next_index, next_thread, helpers_done;
} loop;

static void run_indices(loop *shared, uint32_t thread) {
    for (uint32_t index; (index = shared->next_index++) < shared->count;) {
        shared->run(shared->context, index, thread);
    }
}

static void help_with_loop(void *context) {
    loop *shared = context;
    run_indices(shared, ++shared->next_thread);
    shared->helpers_done++;
}

// Takes back the helpers that no thread has started, so that the loop need not wait for them.
static uint32_t withdraw_helpers(rp_jobs *jobs, const loop *shared) {
    uint32_t withdrawn = 0;
    pthread_mutex_lock(&jobs->lock);
    for (uint32_t i = 0; i < jobs->queued; i++) {
        job *waiting = &jobs->queue[(jobs->first + i) % QUEUE_SIZE];
        if (waiting->context == shared) {
            *waiting = (job){0};
            withdrawn++;
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return withdrawn;
}

void rp_jobs_for(rp_jobs *jobs, uint32_t count, rp_job_item *run, void *context) {
    uint32_t threads = RP_MIN(rp_jobs_threads(jobs), count);
    if (threads <= 1) {
        for (uint32_t index = 0; index < count; index++) {
            run(context, index, 0);
        }
        return;
    }
    loop shared = {.run = run, .context = context, .count = count};
    uint32_t helpers = 0;
    while (helpers + 1 < threads && rp_jobs_submit(jobs, help_with_loop, &shared)) {
        helpers++;
    }
    run_indices(&shared, 0);
    helpers -= withdraw_helpers(jobs, &shared);
    while (shared.helpers_done < helpers) {
        sched_yield();
    }
}

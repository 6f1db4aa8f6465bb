// The thread pool. Labels: threads
#include "base/jobs.h"

#include "support/test.h"

#include <sched.h>

enum {
    ITEMS = 5000
};

typedef struct tally {
    rp_jobs *jobs;
    int visits[ITEMS];
    long by_thread[RP_MAX_THREADS];
    atomic_int total;
} tally;

static void visit(void *context, uint32_t index, uint32_t thread) {
    tally *counts = context;
    counts->visits[index]++;
    counts->by_thread[thread]++;
}

TEST(a_loop_visits_every_index_once_with_any_number_of_threads) {
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        rp_jobs *jobs = rp_jobs_create(&t->services, threads);
        tally counts = {0};
        for (int round = 0; round < 50; round++) {
            rp_jobs_for(jobs, ITEMS, visit, &counts);
        }
        long total = 0;
        for (uint32_t i = 0; i < rp_jobs_threads(jobs); i++) {
            total += counts.by_thread[i];
        }
        assert_int_equal(total, 50 * ITEMS);
        for (int i = 0; i < ITEMS; i++) {
            assert_int_equal(counts.visits[i], 50);
        }
        rp_jobs_destroy(jobs);
    }
}

static void count_job(void *context) {
    ((tally *)context)->total++;
}

static void count_item(void *context, uint32_t index, uint32_t thread) {
    (void)index;
    (void)thread;
    count_job(context);
}

static void run_inner_loop(void *context, uint32_t index, uint32_t thread) {
    (void)index;
    (void)thread;
    rp_jobs_for(((tally *)context)->jobs, 10, count_item, context);
}

TEST(loops_nest) {
    tally counts = {.jobs = rp_jobs_create(&t->services, 4)};
    rp_jobs_for(counts.jobs, 200, run_inner_loop, &counts);
    assert_int_equal(counts.total, 2000);
    rp_jobs_destroy(counts.jobs);
}

TEST(submitted_jobs_have_run_after_a_drain) {
    tally counts = {.jobs = rp_jobs_create(&t->services, 3)};
    for (int i = 0; i < 1000; i++) {
        assert_true(rp_jobs_submit(counts.jobs, count_job, &counts));
    }
    while (counts.total < 1000) {
        sched_yield();
    }
    assert_int_equal(counts.total, 1000);
    rp_jobs_destroy(counts.jobs);
    assert_false(rp_jobs_submit(NULL, count_job, &counts));
}

TEST_MAIN(TEST_CASE(a_loop_visits_every_index_once_with_any_number_of_threads),
          TEST_CASE(loops_nest), TEST_CASE(submitted_jobs_have_run_after_a_drain))

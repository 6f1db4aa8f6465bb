// The inside of a profiler. All threads share one tree of zones and one ring of runs. Each keeps
// its own stack of open zones, and the lock is only for meeting a new zone or a new thread.
#pragma once

#include "reprise/jobs.h"
#include "reprise/profiler.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    RP_PROFILED_THREADS = RP_MAX_THREADS + 8,
    RP_ZONE_DEPTH = 32,
    RP_ZONE_SLOTS = 2 * RP_MAX_ZONES,
};

/// A place in the tree. Nodes are named by index, and 0 is the root, and so also "none".
typedef struct rp_zone_node {
    uint64_t key; ///< A hash of the parent, the name and the detail.
    char name[RP_ZONE_NAME_SIZE], detail[RP_ZONE_NAME_SIZE];
    uint32_t parent, first_child, last_child, next_sibling;
    bool is_thread;                      ///< It only gathers the zones of other threads.
    _Atomic uint64_t nanoseconds, calls; ///< Since the last frame ended.
    float mean_milliseconds, peak_milliseconds, mean_calls;
    uint64_t last_seen; ///< The end of the last frame in which it ran.
    bool is_recent;
} rp_zone_node;

/// One run of a zone, as a trace shows it.
typedef struct rp_zone_run {
    uint64_t start, nanoseconds;
    uint32_t node, thread;
} rp_zone_run;

struct rp_open_zone {
    struct rp_profiled_thread *thread;
    uint64_t start;
    uint32_t node;
};

typedef struct rp_profiled_thread {
    pthread_t id;
    rp_profiler *profiler;
    char name[RP_ZONE_NAME_SIZE];
    uint32_t root; ///< The node that its outermost zones go under.
    struct rp_open_zone open[RP_ZONE_DEPTH];
    uint32_t depth;
} rp_profiled_thread;

struct rp_profiler {
    int level; ///< First, since rp_profiler_level reads it from the public header.
    rp_services services;
    uint64_t (*now)(void *user);
    void *user;
    uint64_t created;
    pthread_mutex_t lock;

    rp_profiled_thread threads[RP_PROFILED_THREADS];
    atomic_uint thread_count;
    uint32_t worker_count;

    rp_zone_node nodes[RP_MAX_ZONES];
    atomic_uint node_count;
    atomic_uint slots[RP_ZONE_SLOTS]; ///< Nodes by key, with linear probing.

    rp_zone_run *runs;
    uint32_t run_capacity;
    _Atomic uint64_t run_count; ///< Ever, so the ring has the last `run_capacity` of them.

    uint64_t frame_ended;
    float history; ///< How many frames the means are over, with older ones counting for less.
};

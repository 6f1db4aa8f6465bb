// A pool of threads that systems and physics share.
#pragma once

#include "reprise/services.h"

enum {
    RP_MAX_THREADS = 64
};

typedef struct rp_jobs rp_jobs;

/// Makes a pool in which `threads` threads work, the caller's included. 0 means one for each
/// core. The number never changes a result. Null on failure.
RP_API rp_jobs *rp_jobs_create(const rp_services *services, uint32_t threads);

/// Finishes queued work and ends the threads. Null is ignored.
RP_API void rp_jobs_destroy(rp_jobs *jobs);

/// How many threads work in the pool. A null pool stands for the calling thread alone.
RP_API uint32_t rp_jobs_threads(const rp_jobs *jobs);

// Giving work to the thread pool.
#pragma once

#include "reprise/jobs.h"

/// `thread` is below rp_jobs_threads, and no two calls of one loop that overlap share it.
typedef void rp_job_item(void *context, uint32_t index, uint32_t thread);

/// Calls `run` for each index below `count`, on the pool and the calling thread, and returns when
/// all are done. Any thread may call this, one of the pool's included.
void rp_jobs_for(rp_jobs *jobs, uint32_t count, rp_job_item *run, void *context);

/// Has one of the pool's threads call `run` some time soon. False, with nothing queued, if the
/// pool has no thread of its own or its queue is full.
bool rp_jobs_submit(rp_jobs *jobs, void (*run)(void *context), void *context);

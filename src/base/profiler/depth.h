// Dropping the zones that a jump has left open.
#pragma once

#include "reprise/profiler.h"

/// How many zones the calling thread has open.
uint32_t rp_profiler_depth(rp_profiler *profiler);

/// Drops those beyond the first `depth`.
void rp_profiler_unwind(rp_profiler *profiler, uint32_t depth);

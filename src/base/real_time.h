// The machine's clock, for waiting and pacing. No simulation may read it.
#pragma once

#include <time.h>

/// Counts from an arbitrary start, and never goes back.
static inline double rp_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

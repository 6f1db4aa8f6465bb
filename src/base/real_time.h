// The machine's clock, for waiting and pacing. No simulation may read it.
#pragma once

#include <stdint.h>
#include <time.h>

/// Counts from an arbitrary start, and never goes back.
static inline double rp_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/// As a file's times are.
static inline uint64_t rp_nanoseconds_since_1970(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

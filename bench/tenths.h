// The baseline of a benchmark of growth: the same work, as ten separate tenths. A ratio of 1 then
// says that the cost for each item is level. A side's digest must count its items.
#pragma once

#include "bench.h"

void *bench_create_tenths(const bench_side *side, size_t size);
void bench_run_tenths(void *state);
uint64_t bench_digest_tenths(void *state);
void bench_destroy_tenths(void *state);

// clang-format off
/// Defines the sides `whole_NAME` and `tenths_NAME`.
#define BENCH_GROWTH(NAME, create, run, digest, destroy) \
    const bench_side whole_##NAME = {create, NULL, run, digest, destroy}; \
    static void *create_tenths_##NAME(size_t size) { \
        return bench_create_tenths(&whole_##NAME, size); \
    } \
    const bench_side tenths_##NAME = {create_tenths_##NAME, NULL, bench_run_tenths, \
                                      bench_digest_tenths, bench_destroy_tenths}
// clang-format on

// Random numbers that depend only on a seed, a tick and a stream's key.
#pragma once

#include "reprise/base.h"

/// A stream of random numbers. It is a plain value: a copy gives the same numbers again.
typedef struct rp_random {
    uint64_t state, step;
} rp_random;

/// The stream for these three numbers. Streams that differ in any of them are independent.
RP_API rp_random rp_random_stream(uint64_t seed, uint64_t tick, uint64_t key);

RP_API uint64_t rp_random_u64(rp_random *random);
RP_API uint32_t rp_random_u32(rp_random *random);

/// From 0 up to, and never, 1.
RP_API float rp_random_float(rp_random *random);

/// From `min` up to, and never, `max`. `min` if the range is empty.
RP_API float rp_random_range(rp_random *random, float min, float max);

/// From `min` up to, and never, `max`, each equally likely. `min` if the range is empty.
RP_API int32_t rp_random_int(rp_random *random, int32_t min, int32_t max);

/// True with the given probability.
RP_API bool rp_random_chance(rp_random *random, float probability);

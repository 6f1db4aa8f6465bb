// Random streams: SplitMix64, with a start and a step that both come from the stream's three
// numbers, so that no stream is a shifted copy of another.
#include "reprise/random.h"

#include "base/hash.h"

rp_random rp_random_stream(uint64_t seed, uint64_t tick, uint64_t key) {
    uint64_t state = rp_hash_pair(rp_hash_pair(seed, tick), key);
    uint64_t step = rp_hash_pair(rp_hash_pair(key, seed), tick) | 1;
    // A step with long runs of equal bits scrambles poorly.
    if (__builtin_popcountll(step ^ (step >> 1)) < 24) {
        step ^= 0xaaaaaaaaaaaaaaaau;
    }
    return (rp_random){state, step};
}

uint64_t rp_random_u64(rp_random *random) {
    random->state += random->step;
    return rp_hash_mix(random->state);
}

uint32_t rp_random_u32(rp_random *random) {
    return (uint32_t)(rp_random_u64(random) >> 32);
}

float rp_random_float(rp_random *random) {
    return (float)(rp_random_u32(random) >> 8) * 0x1p-24f;
}

float rp_random_range(rp_random *random, float min, float max) {
    float value = (float)(min + ((double)max - min) * rp_random_float(random));
    return value >= min && value < max ? value : min; // Rounding can reach `max`.
}

int32_t rp_random_int(rp_random *random, int32_t min, int32_t max) {
    if (max <= min) {
        return min;
    }
    // Scales by multiplying, and draws again in the few cases that would favour some results.
    uint32_t span = (uint32_t)max - (uint32_t)min;
    uint32_t unfair = (0u - span) % span;
    uint64_t scaled;
    do {
        scaled = (uint64_t)rp_random_u32(random) * span;
    } while ((uint32_t)scaled < unfair);
    return (int32_t)((int64_t)min + (int64_t)(scaled >> 32));
}

bool rp_random_chance(rp_random *random, float probability) {
    return rp_random_float(random) < probability;
}

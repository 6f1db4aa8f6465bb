// Copying with prefetches.
#include "base/copier.h"

#include "base/memory.h"

void rp_copier_add(rp_copier *copier, void *to, const void *from, size_t size) {
    rp_copier now = *copier;
    *copier = (rp_copier){to, from, size};
    size_t at = 0;
    for (size_t both = RP_MIN(now.size, size); at + RP_CACHE_LINE <= both; at += RP_CACHE_LINE) {
        rp_prefetch_far((const char *)from + at);
        rp_prefetch_far((const char *)to + at);
        memcpy(now.to + at, now.from + at, RP_CACHE_LINE);
    }
    if (at < now.size) {
        memcpy(now.to + at, now.from + at, now.size - at);
    }
}

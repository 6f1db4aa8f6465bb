// Copies many blocks of a few kilobytes each, fetching the next while it copies one.
//
// The processor's own prefetching has hardly begun when such a block ends, so a memcpy for each
// would spend most of its time waiting.
#pragma once

#include <stddef.h>

/// The copy that has yet to be made. A zeroed one has none.
typedef struct rp_copier {
    char *to;
    const char *from;
    size_t size;
} rp_copier;

/// Makes the copy before, and puts off this one until the next call.
void rp_copier_add(rp_copier *copier, void *to, const void *from, size_t size);

static inline void rp_copier_finish(rp_copier *copier) {
    rp_copier_add(copier, NULL, NULL, 0);
}

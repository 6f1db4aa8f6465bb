// Allocation through an rp_allocator, and asserts.
#pragma once

#include "reprise/services.h"

#include <assert.h>
#include <string.h>

#define RP_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RP_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RP_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define RP_NOINLINE __attribute__((noinline))

/// Returns from the calling function unless `call` gives RP_OK.
#define RP_TRY(call) \
    do { \
        rp_status tried_ = (call); \
        if (tried_ != RP_OK) { \
            return tried_; \
        } \
    } while (0)

/// For steps that all run, whatever the earlier ones gave.
static inline rp_status rp_first_failure(rp_status earlier, rp_status later) {
    return earlier == RP_OK ? later : earlier;
}

rp_allocator rp_allocator_default(void);

/// Uninitialised. Null only on failure, even for no bytes.
static inline void *rp_allocate(const rp_allocator *allocator, size_t size) {
    return allocator->reallocate(allocator->user, NULL, size ? size : 1);
}

static inline void *rp_reallocate(const rp_allocator *allocator, void *block, size_t size) {
    return allocator->reallocate(allocator->user, block, size ? size : 1);
}

static inline void rp_free(const rp_allocator *allocator, void *block) {
    if (block) {
        allocator->reallocate(allocator->user, block, 0);
    }
}

/// `count` zeroed items. Null on failure or overflow.
void *rp_allocate_zeroed(const rp_allocator *allocator, size_t count, size_t size);

#define RP_NEW(allocator, T) ((T *)rp_allocate_zeroed(allocator, 1, sizeof(T)))

/// memcpy that accepts null pointers with a zero size.
static inline void rp_copy(void *to, const void *from, size_t size) {
    if (size) {
        memcpy(to, from, size);
    }
}

enum {
    RP_CACHE_LINE = 64
};

/// Asks for memory that will be needed soon.
static inline void rp_prefetch(const void *address) {
    __builtin_prefetch(address);
    // Without this, gcc takes a function that only prefetches for one with no effect, and drops it.
    __asm__ volatile("");
}

/// The same into the second-level cache, for memory that is needed later.
static inline void rp_prefetch_far(const void *address) {
    __builtin_prefetch(address, 0, 2);
    __asm__ volatile("");
}

static inline size_t rp_align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

#define RP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RP_MAX(a, b) ((a) > (b) ? (a) : (b))

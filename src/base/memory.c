// The default allocator: malloc, with huge pages for large blocks where Linux offers them.
//
// Columns of a large world are megabytes long. Huge pages spare them nearly all page faults as
// they grow and nearly all TLB misses in random access, and mremap grows them with no copy.
#include "base/memory.h"

#include "base/sanitisers.h"

#include <stdlib.h>

#if defined(RP_IS_SANITISED) || !defined(__linux__)

// Sanitizers must see every block as it is.
static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

#else

#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    MAPPED_OFFSET = 64, // Keeps a mapped block aligned to a cache line.
};

// Stands just before every block.
typedef struct header {
    size_t size;
    size_t mapped_size; // 0 for a block from malloc.
} header;

static header *header_of(void *block) {
    return (header *)block - 1;
}

static void release(void *block) {
    if (!block) {
        return;
    }
    if (header_of(block)->mapped_size) {
        munmap((char *)block - MAPPED_OFFSET, header_of(block)->mapped_size);
    } else {
        free(header_of(block));
    }
}

static void *resize_small(void *block, size_t size) {
    header *start = realloc(block ? header_of(block) : NULL, sizeof(header) + size);
    if (!start) {
        return NULL;
    }
    *start = (header){.size = size};
    return start + 1;
}

static void *resize_mapped(void *block, size_t size) {
    size_t mapped_size = rp_align_up(size + MAPPED_OFFSET, HUGE_PAGE);
    char *start =
        block ? mremap((char *)block - MAPPED_OFFSET, header_of(block)->mapped_size, mapped_size,
                       MREMAP_MAYMOVE)
              : mmap(NULL, mapped_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    madvise(start, mapped_size, MADV_HUGEPAGE); // Only advice: ordinary pages work too.
    *header_of(start + MAPPED_OFFSET) = (header){size, mapped_size};
    return start + MAPPED_OFFSET;
}

static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        release(block);
        return NULL;
    }
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    if (block && header_of(block)->mapped_size) {
        return resize_mapped(block, size);
    }
    if (size < HUGE_PAGE / 2) {
        return resize_small(block, size);
    }
    void *mapped = resize_mapped(NULL, size);
    if (mapped && block) {
        memcpy(mapped, block, header_of(block)->size);
        release(block);
    }
    return mapped;
}

#endif

rp_allocator rp_allocator_default(void) {
    return (rp_allocator){.reallocate = reallocate};
}

void *rp_allocate_zeroed(const rp_allocator *allocator, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        return NULL;
    }
    void *block = rp_allocate(allocator, total);
    if (block) {
        memset(block, 0, total);
    }
    return block;
}

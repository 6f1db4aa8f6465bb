// Lists of spare blocks, by size.
#include "script/pool.h"

#include "base/memory.h"
#include "base/sanitisers.h"

#ifdef RP_IS_SANITISED
#include <sanitizer/asan_interface.h> // Its macros do nothing under other sanitisers.
#else
#define ASAN_POISON_MEMORY_REGION(address, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(address, size) (void)0
#endif

// RP_POOL_SIZES or more for a size that is not pooled, and for 0.
static size_t list_of(size_t size) {
    return (size - 1) / RP_POOL_GRAIN;
}

static size_t size_in(size_t list) {
    return (list + 1) * RP_POOL_GRAIN;
}

static void *take(rp_pool *pool, size_t size) {
    size_t list = list_of(size);
    if (list >= RP_POOL_SIZES) {
        return rp_allocate(pool->allocator, size);
    }
    void *block = pool->spare[list];
    if (!block) {
        return rp_allocate(pool->allocator, size_in(list));
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size_in(list));
    pool->spare[list] = *(void **)block;
    pool->spare_bytes -= size_in(list);
    return block;
}

static void give_back(rp_pool *pool, void *block, size_t size) {
    size_t list = list_of(size);
    if (list >= RP_POOL_SIZES) {
        rp_free(pool->allocator, block);
        return;
    }
    // Starting afresh also drops the sizes that are no longer in use.
    if (pool->spare_bytes + size_in(list) > RP_POOL_MOST_SPARE) {
        rp_pool_empty(pool);
    }
    *(void **)block = pool->spare[list];
    pool->spare[list] = block;
    pool->spare_bytes += size_in(list);
    // The leak checker must be able to follow the link.
    ASAN_POISON_MEMORY_REGION((void **)block + 1, size_in(list) - sizeof(void *));
}

void *rp_pool_reallocate(rp_pool *pool, void *block, size_t old_size, size_t size) {
    if (block && size > 0 && list_of(old_size) >= RP_POOL_SIZES && list_of(size) >= RP_POOL_SIZES) {
        return rp_reallocate(pool->allocator, block, size);
    }
    if (block && list_of(old_size) == list_of(size)) {
        return block;
    }
    void *moved = size > 0 ? take(pool, size) : NULL;
    if (block && (moved || size == 0)) {
        rp_copy(moved, block, RP_MIN(old_size, size));
        give_back(pool, block, old_size);
    }
    return moved;
}

void rp_pool_empty(rp_pool *pool) {
    for (size_t list = 0; list < RP_POOL_SIZES; list++) {
        while (pool->spare[list]) {
            rp_free(pool->allocator, take(pool, size_in(list)));
        }
    }
}

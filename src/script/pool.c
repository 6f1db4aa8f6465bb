// Lists of spare blocks, by size.
#include "script/pool.h"

#include "base/memory.h"

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(address, size) (void)0
#endif

// RP_POOL_SIZES or more for a size that is not pooled, and for 0.
static size_t list_of(size_t size) {
    return (size - 1) / RP_POOL_GRAIN;
}

static void *take(rp_pool *pool, size_t size) {
    size_t list = list_of(size);
    if (list >= RP_POOL_SIZES) {
        return rp_allocate(pool->arena.allocator, size);
    }
    void *block = pool->spare[list];
    if (!block) {
        return rp_arena_allocate(&pool->arena, (list + 1) * RP_POOL_GRAIN);
    }
    ASAN_UNPOISON_MEMORY_REGION(block, (list + 1) * RP_POOL_GRAIN);
    pool->spare[list] = *(void **)block;
    return block;
}

static void give_back(rp_pool *pool, void *block, size_t size) {
    size_t list = list_of(size);
    if (list >= RP_POOL_SIZES) {
        rp_free(pool->arena.allocator, block);
        return;
    }
    *(void **)block = pool->spare[list];
    pool->spare[list] = block;
    ASAN_POISON_MEMORY_REGION(block, (list + 1) * RP_POOL_GRAIN);
}

void *rp_pool_reallocate(rp_pool *pool, void *block, size_t old_size, size_t size) {
    if (block && size > 0 && list_of(old_size) >= RP_POOL_SIZES && list_of(size) >= RP_POOL_SIZES) {
        return rp_reallocate(pool->arena.allocator, block, size);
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

void rp_pool_free(rp_pool *pool) {
    rp_arena_free(&pool->arena);
}

// Arenas, as a list of blocks of doubling size.
#include "base/arena.h"

#include <stdio.h>

enum {
    FIRST_BLOCK = 4096,
    LARGEST_DOUBLED_BLOCK = 16 << 20,
};

typedef struct rp_arena_block {
    struct rp_arena_block *older;
    uint64_t size;
} block;

static void use_block(rp_arena *arena, block *newest) {
    arena->blocks = newest;
    arena->next = (char *)(newest + 1);
    arena->left = newest->size;
}

void *rp_arena_grow(rp_arena *arena, size_t size) {
    if (size > SIZE_MAX / 4) {
        return NULL;
    }
    size_t doubled = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK;
    size_t block_size = RP_MAX(RP_MIN(doubled, LARGEST_DOUBLED_BLOCK), rp_align_up(size + 1, 8));
    block *newest = rp_allocate(arena->allocator, sizeof(block) + block_size);
    if (!newest) {
        return NULL;
    }
    *newest = (block){arena->blocks, block_size};
    use_block(arena, newest);
    return rp_arena_allocate(arena, size);
}

void *rp_arena_zeroed(rp_arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        return NULL;
    }
    void *bytes = rp_arena_allocate(arena, total);
    return bytes ? memset(bytes, 0, total) : NULL;
}

void *rp_arena_copy(rp_arena *arena, const void *bytes, size_t size) {
    void *copy = rp_arena_allocate(arena, size);
    if (copy) {
        rp_copy(copy, bytes, size);
    }
    return copy;
}

char *rp_arena_text(rp_arena *arena, const char *text, size_t length) {
    char *copy = rp_arena_allocate(arena, length + 1);
    if (copy) {
        rp_copy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

char *rp_arena_format_list(rp_arena *arena, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *text = length < 0 ? NULL : rp_arena_allocate(arena, (size_t)length + 1);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, arguments);
    }
    return text;
}

char *rp_arena_format(rp_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rp_arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(const rp_allocator *allocator, block *newest, const block *kept) {
    while (newest) {
        block *older = newest->older;
        if (newest != kept) {
            rp_free(allocator, newest);
        }
        newest = older;
    }
}

void rp_arena_reset(rp_arena *arena) {
    block *largest = arena->blocks;
    if (!largest) {
        return;
    }
    for (block *other = largest->older; other; other = other->older) {
        largest = other->size > largest->size ? other : largest;
    }
    free_blocks(arena->allocator, arena->blocks, largest);
    largest->older = NULL;
    use_block(arena, largest);
}

void rp_arena_free(rp_arena *arena) {
    free_blocks(arena->allocator, arena->blocks, NULL);
    *arena = (rp_arena){.allocator = arena->allocator};
}

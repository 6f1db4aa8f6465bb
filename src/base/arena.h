// An arena: many allocations that never move and are freed together.
#pragma once

#include "base/memory.h"

#include <stdarg.h>

/// Start one as `{.allocator = allocator}`.
typedef struct rp_arena {
    const rp_allocator *allocator;
    struct rp_arena_block *blocks;
    char *next;
    size_t left;
} rp_arena;

void *rp_arena_grow(rp_arena *arena, size_t size);

/// Uninitialised and aligned to 8 bytes. Null only on failure.
static inline void *rp_arena_allocate(rp_arena *arena, size_t size) {
    if (RP_UNLIKELY(size >= arena->left)) {
        return rp_arena_grow(arena, size);
    }
    void *block = arena->next;
    size = rp_align_up(size, 8);
    arena->next += size;
    arena->left -= size;
    return block;
}

/// Each is null on failure.
void *rp_arena_zeroed(rp_arena *arena, size_t count, size_t size);
void *rp_arena_copy(rp_arena *arena, const void *bytes, size_t size);
char *rp_arena_text(rp_arena *arena, const char *text, size_t length);
char *rp_arena_format(rp_arena *arena, const char *format, ...) RP_PRINTF(2, 3);
char *rp_arena_format_list(rp_arena *arena, const char *format, va_list arguments) RP_PRINTF(2, 0);

/// Ends every allocation, and keeps the largest block for reuse.
void rp_arena_reset(rp_arena *arena);
void rp_arena_free(rp_arena *arena);

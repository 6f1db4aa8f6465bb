// Building and taking apart runs of bytes. Numbers are little-endian, as every target is.
//
// Both sides remember a failure, so a caller does all its work and checks once.
#pragma once

#include "base/memory.h"

/// Start one as `{.allocator = allocator}`.
typedef struct rp_buffer {
    const rp_allocator *allocator;
    char *bytes;
    size_t size, capacity;
    bool failed; ///< Memory ran out, and something is missing.
} rp_buffer;

/// Makes room for `extra` more bytes. False on failure.
bool rp_buffer_reserve(rp_buffer *buffer, size_t extra);

/// Adds `size` uninitialised bytes and returns them. Null on failure.
static inline void *rp_buffer_extend(rp_buffer *buffer, size_t size) {
    if (RP_UNLIKELY(size >= buffer->capacity - buffer->size) && !rp_buffer_reserve(buffer, size)) {
        return NULL;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

static inline void rp_buffer_append(rp_buffer *buffer, const void *bytes, size_t size) {
    void *end = rp_buffer_extend(buffer, size);
    if (end) {
        rp_copy(end, bytes, size);
    }
}

static inline void rp_buffer_append_text(rp_buffer *buffer, const char *text) {
    rp_buffer_append(buffer, text, strlen(text));
}

/// Not for floating-point numbers, which printf spells by the locale.
void rp_buffer_format(rp_buffer *buffer, const char *format, ...) RP_PRINTF(2, 3);

/// The contents as a C string, without counting the terminator. Never null.
const char *rp_buffer_text(rp_buffer *buffer);

/// Empties the buffer and forgets a failure, keeping its memory.
void rp_buffer_clear(rp_buffer *buffer);
void rp_buffer_free(rp_buffer *buffer);

void rp_buffer_put_u8(rp_buffer *buffer, uint8_t value);
void rp_buffer_put_u32(rp_buffer *buffer, uint32_t value);
void rp_buffer_put_u64(rp_buffer *buffer, uint64_t value);
/// With its length before it and its terminator after it.
void rp_buffer_put_text(rp_buffer *buffer, const char *text);

/// Reads what the `put` functions wrote. Past the end, results are zero or empty.
typedef struct rp_reader {
    const char *next;
    size_t left;
    bool failed;
} rp_reader;

/// `count` items of `size` bytes, unaligned. Null if there are not so many.
const void *rp_reader_take(rp_reader *reader, size_t count, size_t size);
uint8_t rp_reader_u8(rp_reader *reader);
uint32_t rp_reader_u32(rp_reader *reader);
uint64_t rp_reader_u64(rp_reader *reader);
/// Points into the bytes being read. Never null.
const char *rp_reader_text(rp_reader *reader);

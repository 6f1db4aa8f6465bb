// Byte buffers and their readers.
#include "base/buffer.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files and hashes are little-endian");

bool rp_buffer_reserve(rp_buffer *buffer, size_t extra) {
    // One byte is always spare, for rp_buffer_text.
    bool fits =
        extra < buffer->capacity - buffer->size ||
        (extra < SIZE_MAX / 2 && rp_array_grow(buffer->allocator, &buffer->bytes, &buffer->capacity,
                                               buffer->size + extra + 1, 1));
    buffer->failed |= !fits;
    return fits;
}

void rp_buffer_format(rp_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = rp_buffer_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (end) {
        va_start(arguments, format);
        vsnprintf(end, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

const char *rp_buffer_text(rp_buffer *buffer) {
    if (!buffer->bytes) {
        return "";
    }
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes;
}

void rp_buffer_clear(rp_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

void rp_buffer_free(rp_buffer *buffer) {
    rp_free(buffer->allocator, buffer->bytes);
    *buffer = (rp_buffer){.allocator = buffer->allocator};
}

void rp_buffer_put_u8(rp_buffer *buffer, uint8_t value) {
    rp_buffer_append(buffer, &value, sizeof value);
}

void rp_buffer_put_u32(rp_buffer *buffer, uint32_t value) {
    rp_buffer_append(buffer, &value, sizeof value);
}

void rp_buffer_put_u64(rp_buffer *buffer, uint64_t value) {
    rp_buffer_append(buffer, &value, sizeof value);
}

void rp_buffer_put_text(rp_buffer *buffer, const char *text) {
    size_t length = strlen(text);
    rp_buffer_put_u32(buffer, (uint32_t)length);
    rp_buffer_append(buffer, text, length + 1);
}

const void *rp_reader_take(rp_reader *reader, size_t count, size_t size) {
    size_t total;
    if (reader->failed || __builtin_mul_overflow(count, size, &total) || total > reader->left) {
        reader->failed = true;
        return NULL;
    }
    const char *taken = reader->next;
    reader->next += total;
    reader->left -= total;
    return taken;
}

static uint64_t read_number(rp_reader *reader, size_t size) {
    uint64_t value = 0;
    const void *bytes = rp_reader_take(reader, 1, size);
    if (bytes) {
        memcpy(&value, bytes, size);
    }
    return value;
}

uint8_t rp_reader_u8(rp_reader *reader) {
    return (uint8_t)read_number(reader, sizeof(uint8_t));
}

uint32_t rp_reader_u32(rp_reader *reader) {
    return (uint32_t)read_number(reader, sizeof(uint32_t));
}

uint64_t rp_reader_u64(rp_reader *reader) {
    return read_number(reader, sizeof(uint64_t));
}

const char *rp_reader_text(rp_reader *reader) {
    uint32_t length = rp_reader_u32(reader);
    const char *text = rp_reader_take(reader, length, 1);
    if (rp_reader_u8(reader) != 0 || !text || reader->failed) {
        reader->failed = true;
        return "";
    }
    return text;
}

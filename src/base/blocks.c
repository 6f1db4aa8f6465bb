// Blocks, over zstd.
#include "base/blocks.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"

#define ZSTD_STATIC_LINKING_ONLY // For contexts that use our allocator.
#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 1
};

typedef struct file_header {
    char magic[8];
    uint32_t version;
    uint32_t checksum;
} file_header;

// It has a checksum of its own, so that a damaged size cannot pass for a file that was cut short.
typedef struct block_header {
    uint64_t stored_size, size, stored_checksum;
    uint32_t kind;
    uint32_t checksum;
} block_header;

#define CHECKSUM_OF(header) ((uint32_t)rp_hash_bytes(&(header), sizeof(header) - sizeof(uint32_t)))

rp_status rp_report_damaged(const rp_services *services, const char *path, const char *problem) {
    rp_report_error(services, RP_CODE_CORRUPT_FILE, rp_place_of_file(path),
                    "the file is damaged: %s", problem);
    return RP_BAD_INPUT;
}

void rp_format_put_header(rp_buffer *file, const rp_format *format) {
    file_header header = {.version = format->version};
    memcpy(header.magic, format->magic, sizeof header.magic);
    header.checksum = CHECKSUM_OF(header);
    rp_buffer_append(file, &header, sizeof header);
}

static bool starts_alike(const rp_format *format, const void *bytes, size_t size) {
    return size > 0 && memcmp(bytes, format->magic, RP_MIN(size, sizeof format->magic)) == 0;
}

bool rp_format_is_of_file(const rp_format *format, const rp_files *files, const char *path) {
    char start[sizeof format->magic];
    size_t size = 0;
    rp_file_info info;
    rp_file file;
    // Looking at the start of a pipe would take it away from its reader.
    if (files->inspect(files->user, path, &info) == 0 && !info.is_stream &&
        files->open(files->user, path, RP_FILE_READ, &file) == 0) {
        files->read(files->user, file, start, sizeof start, &size);
        files->close(files->user, file);
    }
    return size == sizeof start && starts_alike(format, start, size);
}

rp_status rp_format_read_header(const rp_services *services, const char *path,
                                const rp_format *format, rp_reader *file) {
    if (!starts_alike(format, file->next, file->left)) {
        rp_report_error(services, RP_CODE_CORRUPT_FILE, rp_place_of_file(path),
                        "this is not a Reprise %s%s", format->noun,
                        file->left ? "" : ": the file is empty");
        return RP_BAD_INPUT;
    }
    file_header header;
    const void *bytes = rp_reader_take(file, 1, sizeof header);
    if (!bytes) {
        return rp_report_damaged(services, path, "it is cut short");
    }
    memcpy(&header, bytes, sizeof header);
    if (header.checksum != CHECKSUM_OF(header) || header.version == 0) {
        return rp_report_damaged(services, path, "its header has the wrong checksum");
    }
    if (header.version > format->version) {
        rp_report_error(services, RP_CODE_NEWER_VERSION, rp_place_of_file(path),
                        "this %s has version %u, and this Reprise reads up to version %u; use a "
                        "newer Reprise",
                        format->noun, header.version, format->version);
        return RP_BAD_INPUT;
    }
    return RP_OK;
}

static void *zstd_allocate(void *allocator, size_t size) {
    return rp_allocate(allocator, size);
}

static void zstd_free(void *allocator, void *block) {
    rp_free(allocator, block);
}

static ZSTD_customMem zstd_memory(const rp_allocator *allocator) {
    return (ZSTD_customMem){zstd_allocate, zstd_free, (void *)allocator};
}

void rp_block_put(rp_buffer *file, uint32_t kind, const void *bytes, size_t size) {
    size_t start = file->size;
    size_t room = ZSTD_compressBound(size);
    char *block =
        size <= RP_LARGEST_STORED_FILE ? rp_buffer_extend(file, sizeof(block_header) + room) : NULL;
    ZSTD_CCtx *context = block ? ZSTD_createCCtx_advanced(zstd_memory(file->allocator)) : NULL;
    size_t stored_size = context ? ZSTD_compressCCtx(context, block + sizeof(block_header), room,
                                                     bytes, size, COMPRESSION_LEVEL)
                                 : 0;
    ZSTD_freeCCtx(context);
    if (!context || ZSTD_isError(stored_size)) {
        file->size = start;
        file->failed = true;
        return;
    }
    block_header header = {stored_size, size, rp_hash_bytes(block + sizeof header, stored_size),
                           kind, 0};
    header.checksum = CHECKSUM_OF(header);
    memcpy(block, &header, sizeof header);
    file->size = start + sizeof header + stored_size;
}

rp_block_result rp_block_read(rp_reader *file, rp_block *block) {
    if (file->left == 0) {
        return RP_BLOCK_NONE_LEFT;
    }
    block_header header;
    const void *bytes = rp_reader_take(file, 1, sizeof header);
    if (!bytes) {
        return RP_BLOCK_CUT_SHORT;
    }
    memcpy(&header, bytes, sizeof header);
    if (header.checksum != CHECKSUM_OF(header) || header.size > RP_LARGEST_STORED_FILE) {
        return RP_BLOCK_DAMAGED;
    }
    if (header.stored_size > file->left) {
        return RP_BLOCK_CUT_SHORT;
    }
    *block = (rp_block){header.kind, rp_reader_take(file, (size_t)header.stored_size, 1),
                        (size_t)header.stored_size, (size_t)header.size};
    return rp_hash_bytes(block->stored, block->stored_size) == header.stored_checksum
               ? RP_BLOCK_READ
               : RP_BLOCK_DAMAGED;
}

rp_status rp_block_expand(const rp_services *services, const char *path, const rp_block *block,
                          rp_buffer *contents) {
    if (ZSTD_getFrameContentSize(block->stored, block->stored_size) != block->size) {
        return rp_report_damaged(services, path, "a block has the wrong size");
    }
    rp_buffer_clear(contents);
    void *bytes = rp_buffer_extend(contents, block->size);
    ZSTD_DCtx *context = bytes ? ZSTD_createDCtx_advanced(zstd_memory(&services->allocator)) : NULL;
    if (!context) {
        return rp_report_out_of_memory(services);
    }
    size_t size =
        ZSTD_decompressDCtx(context, bytes, block->size, block->stored, block->stored_size);
    ZSTD_freeDCtx(context);
    return size == block->size ? RP_OK
                               : rp_report_damaged(services, path, "a block does not expand");
}

rp_status rp_block_file_write(const rp_services *services, const char *path,
                              const rp_format *format, const rp_buffer *contents) {
    rp_buffer file = {.allocator = &services->allocator};
    rp_format_put_header(&file, format);
    rp_block_put(&file, format->sole_kind, contents->bytes, contents->size);
    rp_status status = file.failed || contents->failed
                           ? rp_report_out_of_memory(services)
                           : rp_file_write(services, path, file.bytes, file.size);
    rp_buffer_free(&file);
    return status;
}

static rp_status expand_file(const rp_services *services, const char *path, const rp_format *format,
                             rp_reader file, rp_buffer *contents) {
    RP_TRY(rp_format_read_header(services, path, format, &file));
    rp_block block;
    rp_block_result result = rp_block_read(&file, &block);
    if (result != RP_BLOCK_READ) {
        return rp_report_damaged(
            services, path, result == RP_BLOCK_DAMAGED ? "a checksum is wrong" : "it is cut short");
    }
    if (block.kind != format->sole_kind || file.left > 0) {
        return rp_report_damaged(services, path, "it holds something that does not belong there");
    }
    return rp_block_expand(services, path, &block, contents);
}

rp_status rp_block_file_read(const rp_services *services, const char *path, const rp_format *format,
                             rp_buffer *contents) {
    rp_buffer file = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, RP_LARGEST_STORED_FILE, &file);
    if (status == RP_OK) {
        rp_reader reader = {.next = file.bytes, .left = file.size};
        status = expand_file(services, path, format, reader, contents);
    }
    rp_buffer_free(&file);
    return status;
}

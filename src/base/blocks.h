// The container of saves and recordings: a header, and then compressed, checksummed blocks.
// docs/formats.md gives the layout.
#pragma once

#include "base/buffer.h"

typedef struct rp_format {
    char magic[8];
    uint32_t version;
    const char *noun;   ///< "save", for messages.
    uint32_t sole_kind; ///< Of the block, in a file that is one block.
} rp_format;

void rp_format_put_header(rp_buffer *file, const rp_format *format);

/// Whether the file starts like one of this format. One that cannot be read does not, silently.
bool rp_format_is_of_file(const rp_format *format, const rp_files *files, const char *path);

/// Reads the header, and reports a file that is of another kind, damaged or too new.
rp_status rp_format_read_header(const rp_services *services, const char *path,
                                const rp_format *format, rp_reader *file);

/// Compresses `size` bytes and appends them as a block.
void rp_block_put(rp_buffer *file, uint32_t kind, const void *bytes, size_t size);

/// A block that is whole and has the right checksums.
typedef struct rp_block {
    uint32_t kind;
    const void *stored;
    size_t stored_size, size;
} rp_block;

typedef enum rp_block_result {
    RP_BLOCK_READ,
    RP_BLOCK_NONE_LEFT,
    RP_BLOCK_CUT_SHORT, ///< The file ends inside it.
    RP_BLOCK_DAMAGED,
} rp_block_result;

rp_block_result rp_block_read(rp_reader *file, rp_block *block);

/// Replaces `contents` with the block's bytes.
rp_status rp_block_expand(const rp_services *services, const char *path, const rp_block *block,
                          rp_buffer *contents);

/// A file that is one block. Writing fails if `contents` has.
rp_status rp_block_file_write(const rp_services *services, const char *path,
                              const rp_format *format, const rp_buffer *contents);
rp_status rp_block_file_read(const rp_services *services, const char *path, const rp_format *format,
                             rp_buffer *contents);

/// Reports that a file is not usable, and returns RP_BAD_INPUT.
rp_status rp_report_damaged(const rp_services *services, const char *path, const char *problem);

/// Of a file, and of what one block expands to: 4 GiB, or 1 GiB where pointers have 32 bits.
#define RP_LARGEST_STORED_FILE ((size_t)1 << (sizeof(size_t) > 4 ? 32 : 30))

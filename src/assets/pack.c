// Reading from packs, which may be damaged in any way.
#include "assets/pack.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"

#include <inttypes.h>

enum {
    LONGEST_NAME = 64
};

const rp_format rp_pack_format = {{'R', 'P', 'P', 'A', 'C', 'K', '\r', '\n'}, 1, .noun = "pack"};

bool rp_pack_name_is_valid(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length > 0 && length <= LONGEST_NAME && !name[length];
}

uint64_t rp_cooked_id(rp_asset_kind kind, rp_bytes cooked) {
    uint64_t id = rp_hash_pair(kind, rp_hash_bytes(cooked.size ? cooked.bytes : "", cooked.size));
    return id ? id : 1;
}

const char *rp_pack_path(rp_arena *arena, const char *folder, const char *name, uint64_t id) {
    return rp_arena_format(arena, "%s/%s%s%016" PRIx64 RP_PACK_ENDING, folder, name ? name : "",
                           name ? "-" : "", id);
}

const char *rp_pack_path_of(rp_arena *arena, const rp_catalog *catalog,
                            const rp_catalog_entry *entry) {
    const rp_pack *pack = &catalog->packs.items[entry->pack];
    return pack->id ? rp_pack_path(arena, catalog->folder, pack->name, pack->id)
                    : rp_pack_path(arena, catalog->folder, NULL, entry->id);
}

// Appends `size` bytes, or as many as the file has.
static int read_span(const rp_files *files, rp_file file, uint64_t offset, size_t size,
                     rp_buffer *bytes) {
    int error = files->seek(files->user, file, offset);
    for (size_t got = 1; !error && got > 0 && size > 0; size -= got) {
        error = files->read(files->user, file, bytes->bytes + bytes->size, size, &got);
        got = error ? 0 : got;
        bytes->size += got;
    }
    return error;
}

static rp_status report_unread(const rp_services *services, const char *path, int error) {
    rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(path), "cannot read: %s",
                    strerror(error));
    return RP_IO_FAILED;
}

static rp_status read_open_file(const rp_services *services, const char *path, rp_file file,
                                const rp_catalog_entry *entry, rp_buffer *stored) {
    const rp_files *files = &services->files;
    int error = read_span(files, file, 0, RP_PACK_HEADER_SIZE, stored);
    if (!error) {
        rp_reader header = {.next = stored->bytes, .left = stored->size};
        RP_TRY(rp_format_read_header(services, path, &rp_pack_format, &header));
        stored->size = 0;
        error = read_span(files, file, entry->offset, (size_t)entry->stored_size, stored);
    }
    return error ? report_unread(services, path, error) : RP_OK;
}

static rp_status read_file(const rp_services *services, const char *path,
                           const rp_catalog_entry *entry, rp_buffer *stored) {
    const rp_files *files = &services->files;
    rp_file_info info = {0};
    int error = files->inspect(files->user, path, &info);
    if (error) {
        return report_unread(services, path, error);
    }
    if (entry->offset > info.size || entry->stored_size > info.size - entry->offset ||
        entry->stored_size > RP_LARGEST_STORED_FILE || info.is_stream) {
        return rp_report_damaged(services, path, "it is cut short");
    }
    if (!rp_buffer_reserve(stored, RP_PACK_HEADER_SIZE + (size_t)entry->stored_size)) {
        return rp_report_out_of_memory(services);
    }
    rp_file file;
    error = files->open(files->user, path, RP_FILE_READ, &file);
    if (error) {
        return report_unread(services, path, error);
    }
    rp_status status = read_open_file(services, path, file, entry, stored);
    files->close(files->user, file);
    return status;
}

rp_status rp_pack_report_damaged(const rp_services *services, const rp_catalog *catalog,
                                 const rp_catalog_entry *entry, const char *problem) {
    rp_arena arena = {.allocator = &services->allocator};
    const char *path = rp_pack_path_of(&arena, catalog, entry);
    rp_status status = rp_report_damaged(services, path ? path : entry->source, problem);
    rp_arena_free(&arena);
    return status;
}

rp_status rp_pack_read_range(const rp_services *services, const rp_catalog *catalog,
                             const rp_catalog_entry *entry, uint64_t offset, size_t size,
                             rp_buffer *bytes) {
    rp_buffer_clear(bytes);
    if (offset > entry->stored_size || size > entry->stored_size - offset) {
        return rp_pack_report_damaged(services, catalog, entry, "a part lies outside it");
    }
    if (entry->resident) {
        rp_buffer_append(bytes, (const char *)entry->resident + offset, size);
        return bytes->failed ? rp_report_out_of_memory(services) : RP_OK;
    }
    rp_arena arena = {.allocator = &services->allocator};
    const char *path = rp_pack_path_of(&arena, catalog, entry);
    rp_catalog_entry range = {.offset = entry->offset + offset, .stored_size = size};
    rp_status status =
        path ? read_file(services, path, &range, bytes) : rp_report_out_of_memory(services);
    if (status == RP_OK && bytes->size != size) {
        status = rp_report_damaged(services, path, "it is cut short");
    }
    rp_arena_free(&arena);
    return status;
}

// `stored` gets the annex too, if that is asked for.
static rp_status read_block(const rp_services *services, const rp_catalog *catalog,
                            const rp_catalog_entry *entry, bool with_annex, rp_buffer *stored,
                            rp_block *block) {
    size_t annex = with_annex ? (size_t)entry->annex.size : 0;
    RP_TRY(rp_pack_read_range(services, catalog, entry, 0,
                              (size_t)(entry->stored_size - entry->annex.size) + annex, stored));
    rp_reader reader = {.next = stored->bytes, .left = stored->size};
    bool is_whole = rp_block_read(&reader, block) == RP_BLOCK_READ && reader.left == annex &&
                    block->kind == (uint32_t)entry->kind &&
                    (!annex || rp_hash_bytes(reader.next, annex) == entry->annex.id);
    return is_whole ? RP_OK
                    : rp_pack_report_damaged(services, catalog, entry, "a checksum is wrong");
}

rp_status rp_pack_read_stored(const rp_services *services, const rp_catalog *catalog,
                              const rp_catalog_entry *entry, rp_buffer *stored) {
    rp_block block;
    return read_block(services, catalog, entry, true, stored, &block);
}

rp_status rp_pack_read(const rp_services *services, const rp_catalog *catalog,
                       const rp_catalog_entry *entry, rp_buffer *cooked) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_buffer stored = {.allocator = &services->allocator};
    const char *path = rp_pack_path_of(&arena, catalog, entry);
    rp_block block;
    rp_status status = path ? read_block(services, catalog, entry, false, &stored, &block)
                            : rp_report_out_of_memory(services);
    if (status == RP_OK) {
        status = rp_block_expand(services, path, &block, cooked);
    }
    if (status == RP_OK &&
        rp_cooked_id(entry->kind, (rp_bytes){cooked->bytes, cooked->size}) + entry->annex.id !=
            entry->id) {
        status = rp_report_damaged(services, path, "it is not the pack that the catalog lists");
    }
    rp_buffer_free(&stored);
    rp_arena_free(&arena);
    return status;
}

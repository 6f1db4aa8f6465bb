// Reading, hashing and packing a project's sources.
#include "host/sources.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"
#include "host/kept_rules.h"

bool rp_is_source_name(const char *name) {
    return rp_text_ends_with(name, ".c") || rp_text_ends_with(name, ".h") ||
           rp_text_ends_with(name, ".inc");
}

// Line endings are left out, since version control may change them.
rp_status rp_hash_text_file(const rp_services *services, const char *path, uint64_t *hash) {
    rp_buffer contents = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, (size_t)1 << 30, &contents);
    size_t size = 0;
    for (size_t i = 0; i < contents.size; i++) {
        contents.bytes[size] = contents.bytes[i];
        size += contents.bytes[i] != '\r';
    }
    *hash = rp_hash_pair(*hash, rp_hash_bytes(rp_buffer_text(&contents), size));
    rp_buffer_free(&contents);
    return status;
}

rp_status rp_pack_file(const rp_services *services, const char *path, const char *name,
                       rp_buffer *packed) {
    rp_buffer_put_text(packed, name);
    rp_buffer_put_u32(packed, 0);
    size_t start = packed->size;
    RP_TRY(rp_file_read(services, path, RP_MOST_PACKED_BYTES, packed));
    if (packed->failed || packed->size > RP_MOST_PACKED_BYTES) {
        return RP_REFUSED;
    }
    uint32_t size = (uint32_t)(packed->size - start);
    memcpy(packed->bytes + start - sizeof size, &size, sizeof size);
    return RP_OK;
}

// Packs for as long as `sources` is whole.
static rp_status read_folder(const rp_services *services, const char *folder, rp_sources *sources) {
    rp_services quiet = rp_services_quiet(services);
    rp_arena arena = {.allocator = &services->allocator};
    const char *inside = rp_arena_format(&arena, "%s/src", folder);
    rp_paths paths = {0};
    rp_status status = inside ? rp_folder_find(services, &arena, inside, "", &paths)
                              : rp_report_out_of_memory(services);
    for (size_t i = 0; status == RP_OK && i < paths.count; i++) {
        const char *path = paths.items[i];
        if (rp_is_source_name(path)) {
            status = rp_hash_text_file(services, path, &sources->hash);
        }
        sources->is_whole =
            sources->is_whole &&
            rp_pack_file(&quiet, path, path + strlen(folder) + 1, &sources->packed) == RP_OK;
    }
    rp_arena_free(&arena);
    return status;
}

rp_status rp_sources_read(const rp_services *services, const char *folder, rp_sources *sources) {
    *sources = (rp_sources){.packed = {.allocator = &services->allocator}, .is_whole = true};
    rp_status status = read_folder(services, folder, sources);
    if (!sources->is_whole) {
        rp_buffer_free(&sources->packed);
    }
    return status;
}

rp_status rp_sources_hash(const rp_services *services, const char *folder, uint64_t *hash) {
    rp_sources sources = {0};
    rp_status status = read_folder(services, folder, &sources);
    *hash = sources.hash;
    return status;
}

rp_sources rp_sources_copy(const rp_services *services, const rp_sources *from) {
    rp_sources copy = {.hash = from->hash, .packed = {.allocator = &services->allocator}};
    if (from->packed.size > 0) {
        rp_buffer_append(&copy.packed, from->packed.bytes, from->packed.size);
    }
    copy.is_whole = from->is_whole && !copy.packed.failed;
    return copy;
}

void rp_sources_free(rp_sources *sources) {
    if (sources->packed.allocator) {
        rp_buffer_free(&sources->packed);
    }
    *sources = (rp_sources){0};
}

// Serving files from packs.
#include "assets/pack_files.h"

#include "assets/pack.h"
#include "base/report.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>

struct rp_pack_files {
    rp_services below;
    const rp_catalog *catalog;
};

typedef struct open_file {
    bool is_packed;
    rp_file below;
    rp_buffer contents;
    size_t at;
} open_file;

#define BELOW(user, operation, ...) \
    ((rp_pack_files *)(user)) \
        ->below.files.operation(((rp_pack_files *)(user))->below.files.user, __VA_ARGS__)

static open_file *opened(rp_file file) {
    return (open_file *)file; // NOLINT(performance-no-int-to-ptr)
}

// The rest of a path that is below the folder. Or null.
static const char *inside(const rp_pack_files *packed, const char *path) {
    const char *folder = packed->catalog->folder;
    if (!rp_text_starts_with(path, folder) || path[strlen(folder)] != '/') {
        return NULL;
    }
    const char *rest = path + strlen(folder) + 1;
    while (rp_text_starts_with(rest, "./")) {
        rest += 2;
    }
    return rest;
}

static const rp_catalog_entry *find_file(const rp_pack_files *packed, const char *path) {
    const char *rest = inside(packed, path);
    const rp_catalog_entry *file =
        rest ? rp_catalog_find(packed->catalog, rest, RP_ASSET_FILE) : NULL;
    return file || !rest ? file : rp_catalog_find(packed->catalog, rest, RP_ASSET_SCENE);
}

// Calls `found`, unless it is null, for each name in a packed folder. False if there is no such.
static bool list_packed(const rp_pack_files *packed, const char *path,
                        void (*found)(void *, const char *), void *context) {
    const rp_catalog *catalog = packed->catalog;
    const char *rest = inside(packed, path);
    size_t length = rest ? strlen(rest) : 0;
    char last[256] = "";
    for (size_t i = rest ? rp_catalog_search(catalog, rest, length) : SIZE_MAX;
         i < catalog->entries.count && rp_text_starts_with(catalog->entries.items[i].path, rest);
         i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        if (rp_asset_kind_has_address(entry->kind) || entry->path[length] != '/') {
            continue;
        }
        const char *below = entry->path + length + 1;
        char name[sizeof last];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(below, "/"), below);
        if (found && strcmp(name, last) != 0) {
            found(context, name);
        }
        memcpy(last, name, sizeof last);
    }
    return last[0] != '\0';
}

static int open_any(void *user, const char *path, rp_file_mode mode, rp_file *file) {
    const rp_pack_files *packed = user;
    const rp_allocator *allocator = &packed->below.allocator;
    const rp_catalog_entry *entry = mode == RP_FILE_READ ? find_file(packed, path) : NULL;
    open_file *own = RP_NEW(allocator, open_file);
    if (!own) {
        return ENOMEM;
    }
    *own = (open_file){.is_packed = entry != NULL, .contents = {.allocator = allocator}};
    // This reports what is wrong with the pack, and the caller then which file it could not read.
    int error = !entry ? BELOW(user, open, path, mode, &own->below)
                : rp_pack_read(&packed->below, packed->catalog, entry, &own->contents) ? EIO
                                                                                       : 0;
    if (error) {
        rp_buffer_free(&own->contents);
        rp_free(allocator, own);
        return error;
    }
    *file = (rp_file)own;
    return 0;
}

static int read_any(void *user, rp_file file, void *bytes, size_t capacity, size_t *size) {
    open_file *own = opened(file);
    if (!own->is_packed) {
        return BELOW(user, read, own->below, bytes, capacity, size);
    }
    *size = RP_MIN(capacity, own->contents.size - own->at);
    rp_copy(bytes, rp_buffer_text(&own->contents) + own->at, *size);
    own->at += *size;
    return 0;
}

static int seek_any(void *user, rp_file file, uint64_t offset) {
    open_file *own = opened(file);
    own->at = (size_t)RP_MIN(offset, own->contents.size);
    return own->is_packed ? 0 : BELOW(user, seek, own->below, offset);
}

static int write_below(void *user, rp_file file, const void *bytes, size_t size) {
    return opened(file)->is_packed ? EBADF : BELOW(user, write, opened(file)->below, bytes, size);
}

static int sync_below(void *user, rp_file file) {
    return opened(file)->is_packed ? 0 : BELOW(user, sync, opened(file)->below);
}

static int close_any(void *user, rp_file file) {
    open_file *own = opened(file);
    int error = own->is_packed ? 0 : BELOW(user, close, own->below);
    rp_buffer_free(&own->contents);
    rp_free(&((rp_pack_files *)user)->below.allocator, own);
    return error;
}

static int replace_below(void *user, const char *from, const char *to) {
    return BELOW(user, replace, from, to);
}

static int remove_below(void *user, const char *path) {
    return BELOW(user, remove, path);
}

static int make_folder_below(void *user, const char *path) {
    return BELOW(user, make_folder, path);
}

// The size is the stored one, which readers take only as a hint.
static int inspect_any(void *user, const char *path, rp_file_info *info) {
    const rp_catalog_entry *entry = find_file(user, path);
    if (!entry && !list_packed(user, path, NULL, NULL)) {
        return BELOW(user, inspect, path, info);
    }
    *info = (rp_file_info){.is_folder = !entry, .size = entry ? entry->stored_size : 0};
    return 0;
}

static int list_any(void *user, const char *path, void (*found)(void *, const char *),
                    void *context) {
    return list_packed(user, path, found, context) ? 0 : BELOW(user, list, path, found, context);
}

rp_pack_files *rp_pack_files_create(const rp_services *services, const rp_catalog *catalog) {
    rp_pack_files *packed = RP_NEW(&services->allocator, rp_pack_files);
    if (!packed) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    *packed = (rp_pack_files){*services, rp_catalog_retain(catalog)};
    return packed;
}

void rp_pack_files_destroy(rp_pack_files *packed) {
    if (packed) {
        rp_allocator allocator = packed->below.allocator;
        rp_catalog_release(packed->catalog);
        rp_free(&allocator, packed);
    }
}

rp_files rp_pack_files_interface(rp_pack_files *packed) {
    return (rp_files){open_any,          read_any,      write_below,  sync_below,
                      close_any,         replace_below, remove_below, inspect_any,
                      make_folder_below, list_any,      seek_any,     packed};
}

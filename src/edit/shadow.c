// An rp_files over another.
#include "edit/shadow.h"

#include "base/files.h"
#include "base/report.h"

#include <errno.h>

typedef struct handle {
    rp_file real;
    const rp_shadowed_file *shadowed; ///< Null for a real one.
    size_t offset;
} handle;

static handle *handle_of(rp_file file) {
    return (handle *)file; // NOLINT(performance-no-int-to-ptr): open made it of a pointer.
}

static const rp_files *base_of(const void *user) {
    return &((const rp_shadow *)user)->base.files;
}

static const rp_shadowed_file *find(const rp_shadow *shadow, const char *path) {
    for (size_t i = shadow->files.count; i-- > 0;) {
        if (strcmp(shadow->files.items[i].path, path) == 0) {
            return &shadow->files.items[i];
        }
    }
    return NULL;
}

static int open_file(void *user, const char *path, rp_file_mode mode, rp_file *file) {
    const rp_shadow *shadow = user;
    handle *opened = RP_NEW(&shadow->base.allocator, handle);
    if (!opened) {
        return ENOMEM;
    }
    opened->shadowed = mode == RP_FILE_READ ? find(shadow, path) : NULL;
    int error = !opened->shadowed
                    ? base_of(user)->open(base_of(user)->user, path, mode, &opened->real)
                : opened->shadowed->bytes ? 0
                                          : ENOENT;
    if (error) {
        rp_free(&shadow->base.allocator, opened);
    } else {
        *file = (rp_file)opened;
    }
    return error;
}

static int read_file(void *user, rp_file file, void *bytes, size_t capacity, size_t *size) {
    handle *opened = handle_of(file);
    if (!opened->shadowed) {
        return base_of(user)->read(base_of(user)->user, opened->real, bytes, capacity, size);
    }
    *size = RP_MIN(capacity, opened->shadowed->size - opened->offset);
    rp_copy(bytes, opened->shadowed->bytes + opened->offset, *size);
    opened->offset += *size;
    return 0;
}

static int seek_file(void *user, rp_file file, uint64_t offset) {
    handle *opened = handle_of(file);
    if (!opened->shadowed) {
        return base_of(user)->seek(base_of(user)->user, opened->real, offset);
    }
    opened->offset = (size_t)RP_MIN(offset, (uint64_t)opened->shadowed->size);
    return 0;
}

static int write_file(void *user, rp_file file, const void *bytes, size_t size) {
    return base_of(user)->write(base_of(user)->user, handle_of(file)->real, bytes, size);
}

static int sync_file(void *user, rp_file file) {
    return base_of(user)->sync(base_of(user)->user, handle_of(file)->real);
}

static int close_file(void *user, rp_file file) {
    const rp_shadow *shadow = user;
    handle opened = *handle_of(file);
    rp_free(&shadow->base.allocator, handle_of(file));
    return opened.shadowed ? 0 : base_of(user)->close(base_of(user)->user, opened.real);
}

static int replace_file(void *user, const char *from, const char *to) {
    return base_of(user)->replace(base_of(user)->user, from, to);
}

static int remove_file(void *user, const char *path) {
    return base_of(user)->remove(base_of(user)->user, path);
}

// With no time of change, the cook goes by a shadowed file's contents.
static int inspect_file(void *user, const char *path, rp_file_info *info) {
    const rp_shadowed_file *shadowed = find(user, path);
    if (!shadowed) {
        return base_of(user)->inspect(base_of(user)->user, path, info);
    }
    *info = (rp_file_info){.size = shadowed->size};
    return shadowed->bytes ? 0 : ENOENT;
}

static int make_folder(void *user, const char *path) {
    return base_of(user)->make_folder(base_of(user)->user, path);
}

typedef struct listing {
    const rp_shadow *shadow;
    const char *folder;
    void (*found)(void *context, const char *name);
    void *context;
} listing;

// Null unless the file is right in the folder.
static const char *name_in(const rp_shadowed_file *file, const char *folder) {
    const char *name = rp_path_name(file->path);
    size_t length = strlen(folder);
    return name == file->path + length + 1 && strncmp(file->path, folder, length) == 0 ? name
                                                                                       : NULL;
}

static void list_unless_shadowed(void *context, const char *name) {
    const listing *state = context;
    for (size_t i = 0; i < state->shadow->files.count; i++) {
        const char *own = name_in(&state->shadow->files.items[i], state->folder);
        if (own && strcmp(own, name) == 0) {
            return;
        }
    }
    state->found(state->context, name);
}

static int list_folder(void *user, const char *path, void (*found)(void *context, const char *name),
                       void *context) {
    const rp_shadow *shadow = user;
    listing state = {shadow, path, found, context};
    int error = base_of(user)->list(base_of(user)->user, path, list_unless_shadowed, &state);
    for (size_t i = 0; !error && i < shadow->files.count; i++) {
        const rp_shadowed_file *file = &shadow->files.items[i];
        if (name_in(file, path) && file->bytes && find(shadow, file->path) == file) {
            found(context, name_in(file, path));
        }
    }
    return error;
}

void rp_shadow_init(rp_shadow *shadow, const rp_services *base) {
    *shadow = (rp_shadow){.base = *base, .services = *base};
    shadow->arena.allocator = &shadow->base.allocator;
    shadow->services.files =
        (rp_files){open_file,   read_file,    write_file,  sync_file,   close_file, replace_file,
                   remove_file, inspect_file, make_folder, list_folder, seek_file,  shadow};
}

rp_status rp_shadow_add(rp_shadow *shadow, rp_shadowed_file file) {
    rp_shadowed_file copy = {
        rp_arena_text(&shadow->arena, file.path, strlen(file.path)),
        file.bytes ? rp_arena_text(&shadow->arena, file.bytes, file.size) : NULL, file.size};
    return copy.path && (copy.bytes || !file.bytes) &&
                   RP_ARRAY_PUSH(&shadow->base.allocator, &shadow->files, copy)
               ? RP_OK
               : rp_report_out_of_memory(&shadow->base);
}

void rp_shadow_clear(rp_shadow *shadow) {
    RP_ARRAY_FREE(&shadow->base.allocator, &shadow->files);
    rp_arena_free(&shadow->arena);
}

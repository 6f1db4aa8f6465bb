// Reading the files of an import, and none outside its project.
#include "cook/import_files.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FILE_LIMIT = 1 << 30
};

static rp_status refuse(rp_buffer *contents, rp_status status, const char *cause) {
    rp_buffer_clear(contents);
    rp_buffer_append_text(contents, cause);
    return status;
}

/// Takes out each "." and each ".." that has a name before it. Every name keeps a slash after it,
/// so a folder's result starts those of its files. Null if memory ran out.
static const char *simplify(rp_arena *arena, const char *path) {
    char *result = path ? rp_arena_allocate(arena, strlen(path) + 2) : NULL;
    if (!result) {
        return NULL;
    }
    size_t size = 0;
    if (*path == '/') {
        result[size++] = '/';
    }
    for (size_t fixed = size; *path;) {
        size_t length = strcspn(path, "/");
        bool goes_up = length == 2 && memcmp(path, "..", 2) == 0;
        if (goes_up && size > fixed) {
            do {
                size--;
            } while (size > fixed && result[size - 1] != '/');
        } else if (length > 1 || (length == 1 && *path != '.')) {
            memcpy(result + size, path, length);
            size += length;
            result[size++] = '/';
            fixed = goes_up ? size : fixed;
        }
        path += length + (path[length] == '/');
    }
    result[size] = '\0';
    return result;
}

/// Whether links take a path out of the project. A file system that is not the machine's has none.
static bool is_linked_out(const char *project, const char *path) {
    char real_project[PATH_MAX], real_path[PATH_MAX];
    if (!realpath(project, real_project) || !realpath(path, real_path)) {
        return false;
    }
    size_t length = strlen(real_project);
    return length > 1 &&
           (strncmp(real_path, real_project, length) != 0 || real_path[length] != '/');
}

static void keep_cause(void *cause, const rp_diagnostic *diagnostic) {
    rp_buffer_append_text(cause, diagnostic->message);
}

typedef struct namesake {
    const char *wanted;
    char found[NAME_MAX + 1];
} namesake;

static void offer_name(void *context, const char *name) {
    namesake *best = context;
    if (rp_text_equals_folded(name, best->wanted) && strcmp(name, best->found) > 0) {
        snprintf(best->found, sizeof best->found, "%s", name);
    }
}

/// What was made on Windows may spell its files' names in any case.
static rp_status refuse_missing(const rp_services *services, const char *path,
                                rp_buffer *contents) {
    namesake best = {.wanted = rp_path_name(path)};
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(best.wanted - path), path);
    (void)services->files.list(services->files.user, folder, offer_name, &best);
    refuse(contents, RP_BAD_INPUT, "there is no such file");
    if (*best.found && strcmp(best.found, best.wanted) != 0) {
        rp_buffer_format(contents, "; case matters, so did you mean \"%s\"?", best.found);
    }
    return RP_BAD_INPUT;
}

static rp_status read_plain_file(const rp_services *services, const char *path,
                                 rp_buffer *contents) {
    rp_file_info info = {0};
    int error = services->files.inspect(services->files.user, path, &info);
    if (error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG || error == ELOOP) {
        return refuse_missing(services, path, contents);
    }
    if (error) {
        return refuse(contents, RP_IO_FAILED, strerror(error));
    }
    if (info.is_folder || info.is_stream) {
        return refuse(contents, RP_BAD_INPUT, "it is not a plain file");
    }
    rp_buffer cause = {.allocator = &services->allocator};
    rp_services quiet = *services;
    quiet.reporter = (rp_reporter){.report = keep_cause, .user = &cause};
    rp_buffer_clear(contents);
    rp_status status = rp_file_read(&quiet, path, FILE_LIMIT, contents);
    if (status != RP_OK) {
        refuse(contents, status, rp_buffer_text(&cause));
    } else if (rp_text_starts_with(rp_buffer_text(contents), "version https://git-lfs.")) {
        status = refuse(contents, RP_BAD_INPUT,
                        "it is only a Git LFS pointer; fetch the file with `git lfs pull`");
    }
    rp_buffer_free(&cause);
    return status;
}

static bool note_file(const rp_services *services, rp_import *import, const char *path) {
    for (size_t i = 0; i < import->files.count; i++) {
        if (strcmp(import->files.items[i], path) == 0) {
            return true;
        }
    }
    return RP_ARRAY_PUSH(&services->allocator, &import->files, path);
}

rp_status rp_import_read(const rp_services *services, const char *project, const char *source,
                         const char *reference, rp_import *import, rp_buffer *contents) {
    rp_arena *arena = &import->arena;
    const char *root = simplify(arena, project);
    const char *whole =
        simplify(arena, reference ? rp_arena_format(arena, "%s/../%s", source, reference) : source);
    if (!root || !whole) {
        return refuse(contents, RP_OUT_OF_MEMORY, "out of memory");
    }
    const char *inner = rp_text_starts_with(whole, root) ? whole + strlen(root) : "";
    if (!*inner || *inner == '/' || rp_text_starts_with(inner, "../") ||
        (reference && *reference == '/')) {
        return refuse(contents, RP_BAD_INPUT, "it is outside the project");
    }
    const char *name = rp_arena_text(arena, inner, strlen(inner) - 1);
    const char *path = name ? rp_path_join(arena, project, name) : NULL;
    if (!path || (reference && !note_file(services, import, path))) {
        return refuse(contents, RP_OUT_OF_MEMORY, "out of memory");
    }
    if (is_linked_out(project, path)) {
        return refuse(contents, RP_BAD_INPUT, "it is a link to something outside the project");
    }
    return read_plain_file(services, path, contents);
}

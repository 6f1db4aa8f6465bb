// Reading, replacing and finding files.
#include "base/files.h"

#include "base/array.h"
#include "base/report.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    TEMPORARY_NAMES = 1000,
    DEEPEST_FOLDER = 32, // Also ends a loop of links.
};

static rp_status report_unread(const rp_services *services, const char *path, int error) {
    rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(path), "cannot read: %s",
                    strerror(error));
    return RP_IO_FAILED;
}

rp_status rp_file_report_unwritten(const rp_services *services, const char *path, int error) {
    rp_report_error(services, RP_CODE_CANNOT_WRITE, rp_place_of_file(path), "cannot write: %s",
                    strerror(error));
    return RP_IO_FAILED;
}

static rp_status report_too_long(const rp_services *services, const char *path, size_t limit) {
    rp_report_error(services, RP_CODE_LIMIT_EXCEEDED, rp_place_of_file(path),
                    "the file is larger than the limit of %zu MiB", limit >> 20);
    return RP_BAD_INPUT;
}

// Reads to the end rather than to the expected size, which a pipe does not know.
static rp_status read_all(const rp_services *services, const char *path, rp_file file,
                          size_t expected, size_t limit, rp_buffer *contents) {
    size_t start = contents->size;
    for (size_t room = expected + 1;; room = 1) {
        if (!rp_buffer_reserve(contents, room)) {
            return rp_report_out_of_memory(services);
        }
        size_t size = 0;
        int error =
            services->files.read(services->files.user, file, contents->bytes + contents->size,
                                 contents->capacity - contents->size - 1, &size);
        if (error || size == 0) {
            return error ? report_unread(services, path, error) : RP_OK;
        }
        contents->size += size;
        if (contents->size - start > limit) {
            return report_too_long(services, path, limit);
        }
    }
}

rp_status rp_file_read(const rp_services *services, const char *path, size_t limit,
                       rp_buffer *contents) {
    const rp_files *files = &services->files;
    rp_file_info info = {0};
    int error = files->inspect(files->user, path, &info);
    if (error || info.is_folder) {
        return report_unread(services, path, error ? error : EISDIR);
    }
    if (info.size > limit) {
        return report_too_long(services, path, limit);
    }
    rp_file file;
    error = files->open(files->user, path, RP_FILE_READ, &file);
    if (error) {
        return report_unread(services, path, error);
    }
    rp_status status = read_all(services, path, file, (size_t)info.size, limit, contents);
    files->close(files->user, file);
    return status;
}

// The temporary file stands beside its target, because a rename cannot cross file systems.
static int create_beside(const rp_files *files, const char *path, rp_buffer *name, rp_file *file) {
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < TEMPORARY_NAMES; attempt++) {
        rp_buffer_clear(name);
        rp_buffer_append(name, path, (size_t)(rp_path_name(path) - path));
        rp_buffer_format(name, ".reprise-%d.tmp", attempt);
        error = name->failed ? ENOMEM
                             : files->open(files->user, rp_buffer_text(name), RP_FILE_CREATE, file);
    }
    return error;
}

// With `kept` null, the file is closed before it replaces the old one, since closing can fail.
static rp_status replace_file(const rp_services *services, const char *path, const void *bytes,
                              size_t size, rp_file *kept) {
    const rp_files *files = &services->files;
    rp_buffer temporary = {.allocator = &services->allocator};
    rp_file file = 0;
    bool is_stream = rp_file_is_stream(services, path);
    int error = is_stream ? files->open(files->user, path, RP_FILE_STREAM, &file)
                          : create_beside(files, path, &temporary, &file);
    if (!error) {
        error = files->write(files->user, file, bytes, size);
        error = error ? error : files->sync(files->user, file);
        if (!kept) {
            int close_error = files->close(files->user, file);
            error = error ? error : close_error;
        }
        if (!is_stream) {
            error = error ? error : files->replace(files->user, rp_buffer_text(&temporary), path);
        }
        if (!is_stream && error) {
            files->remove(files->user, rp_buffer_text(&temporary));
        }
        if (kept && error) {
            files->close(files->user, file);
        } else if (kept) {
            *kept = file;
        }
    }
    rp_buffer_free(&temporary);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

rp_status rp_file_write(const rp_services *services, const char *path, const void *bytes,
                        size_t size) {
    return replace_file(services, path, bytes, size, NULL);
}

static int skip_sync(void *user, rp_file file) {
    (void)user;
    (void)file;
    return 0;
}

rp_services rp_services_for_cache(const rp_services *services) {
    rp_services quiet = rp_services_quiet(services);
    quiet.files.sync = skip_sync;
    return quiet;
}

rp_status rp_file_copy(const rp_services *services, const char *from, const char *to) {
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, from, (size_t)1 << 31, &bytes);
    status = status == RP_OK ? rp_file_write(services, to, bytes.bytes, bytes.size) : status;
    rp_buffer_free(&bytes);
    return status;
}

rp_status rp_file_start(const rp_services *services, const char *path, const void *bytes,
                        size_t size, rp_file *file) {
    return replace_file(services, path, bytes, size, file);
}

bool rp_file_exists(const rp_services *services, const char *path) {
    // Any failure but absence is left for reading the file to report.
    rp_file_info info = {0};
    int error = services->files.inspect(services->files.user, path, &info);
    return error != ENOENT && error != ENOTDIR && !info.is_folder;
}

bool rp_file_is_stream(const rp_services *services, const char *path) {
    rp_file_info info = {0};
    return services->files.inspect(services->files.user, path, &info) == 0 && info.is_stream;
}

bool rp_folder_exists(const rp_services *services, const char *path) {
    rp_file_info info = {0};
    return services->files.inspect(services->files.user, path, &info) == 0 && info.is_folder;
}

bool rp_folder_is_loop(const char *path) {
    struct stat own, above;
    char part[PATH_MAX];
    // Windows gives every file the number 0.
    if (stat(path, &own) != 0 || own.st_ino == 0 ||
        snprintf(part, sizeof part, "%s", path) >= PATH_MAX) {
        return false;
    }
    for (char *slash; (slash = strrchr(part, '/'));) {
        *slash = '\0';
        if (stat(part, &above) == 0 && above.st_dev == own.st_dev && above.st_ino == own.st_ino) {
            return true;
        }
    }
    return false;
}

rp_status rp_folder_make(const rp_services *services, const char *path) {
    rp_buffer part = {.allocator = &services->allocator};
    int error = 0;
    for (size_t i = 0; path[i] && !error; i++) {
        rp_buffer_append(&part, &path[i], 1);
        if (part.failed) {
            error = ENOMEM;
        } else if (path[i + 1] == '/' || path[i + 1] == '\0') {
            error = services->files.make_folder(services->files.user, rp_buffer_text(&part));
            error = error && rp_folder_exists(services, rp_buffer_text(&part)) ? 0 : error;
        }
    }
    rp_buffer_free(&part);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

const char *rp_folder_make_temporary(const rp_services *services, rp_arena *arena) {
    const char *place = getenv("TMPDIR");
    char *path = rp_arena_format(arena, "%s/reprise-XXXXXX", place && place[0] ? place : "/tmp");
    if (path && mkdtemp(path)) {
        return path;
    }
    rp_file_report_unwritten(services, path, path ? errno : ENOMEM);
    return NULL;
}

typedef struct search {
    const rp_services *services;
    rp_arena *arena;
    const char *ending;
    const char *folder;
    int depth;
    RP_ARRAY(const char *) paths;
    uint32_t *passed_over; ///< Null if every folder must be read.
    rp_status status;
} search;

static void search_folder(search *state, const char *folder);

static void search_entry(void *context, const char *name) {
    search *state = context;
    if (name[0] == '.' || state->status != RP_OK) {
        return;
    }
    const char *path = rp_path_join(state->arena, state->folder, name);
    if (path && rp_folder_exists(state->services, path)) {
        search_folder(state, path);
    } else if (!path || (rp_text_ends_with(name, state->ending) &&
                         !RP_ARRAY_PUSH(state->arena->allocator, &state->paths, path))) {
        state->status = rp_report_out_of_memory(state->services);
    }
}

static void search_folder(search *state, const char *folder) {
    const rp_files *files = &state->services->files;
    const char *outer = state->folder;
    state->folder = folder;
    state->depth++;
    bool is_loop = state->depth > DEEPEST_FOLDER ||
                   (state->passed_over && state->depth > 1 && rp_folder_is_loop(folder));
    int error = is_loop ? ELOOP : files->list(files->user, folder, search_entry, state);
    if (state->passed_over && (error == EACCES || error == EPERM || error == ELOOP)) {
        rp_report_warning(state->services, RP_CODE_CANNOT_READ, rp_place_of_file(folder),
                          "this folder is left out: %s",
                          is_loop ? "it is a link to one above it, or is too deep"
                                  : strerror(error));
        ++*state->passed_over;
    } else if (error && error != ENOENT && state->status == RP_OK) {
        state->status = report_unread(state->services, folder, error);
    }
    state->depth--;
    state->folder = outer;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

rp_status rp_folder_find_readable(const rp_services *services, rp_arena *arena, const char *folder,
                                  const char *ending, rp_paths *found, uint32_t *passed_over) {
    search state = {.services = services, .arena = arena, .ending = ending};
    state.passed_over = passed_over;
    search_folder(&state, folder);
    RP_ARRAY_SORT(&state.paths, compare_paths);
    found->items = rp_arena_copy(arena, state.paths.items, state.paths.count * sizeof(char *));
    found->count = found->items ? state.paths.count : 0;
    RP_ARRAY_FREE(arena->allocator, &state.paths);
    return found->items ? state.status : rp_report_out_of_memory(services);
}

rp_status rp_folder_find(const rp_services *services, rp_arena *arena, const char *folder,
                         const char *ending, rp_paths *found) {
    return rp_folder_find_readable(services, arena, folder, ending, found, NULL);
}

const char *rp_path_join(rp_arena *arena, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0 || name[0] == '/') {
        return rp_arena_text(arena, name, strlen(name));
    }
    return rp_arena_format(arena, "%s%s%s", folder, rp_text_ends_with(folder, "/") ? "" : "/",
                           name);
}

const char *rp_path_folder(rp_arena *arena, const char *path) {
    size_t length = (size_t)(rp_path_name(path) - path);
    return length == 0 ? "." : rp_arena_text(arena, path, length == 1 ? 1 : length - 1);
}

const char *rp_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

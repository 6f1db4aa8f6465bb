// Guarding the folder of an export, and swapping a new one in.
#include "cli/export_place.h"

#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "cli/export_layout.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_HEADER "reprise export 1\n"

static rp_status refuse(const cli_export_place *place, const char *format, ...) RP_PRINTF(2, 3);

static rp_status refuse(const cli_export_place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(place->services, RP_SEVERITY_ERROR, RP_CODE_EXPORT_FAILED,
                   rp_place_of_file(place->given), format, arguments);
    va_end(arguments);
    return RP_REFUSED;
}

// As realpath, for a path whose last parts need not exist. Null on failure, with errno set.
static const char *resolve(rp_arena *arena, const char *path) {
    char found[PATH_MAX];
    if (realpath(path, found)) {
        return rp_arena_text(arena, found, strlen(found));
    }
    if (errno != ENOENT) {
        return NULL;
    }
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    const char *trimmed = rp_arena_text(arena, path, length);
    const char *name = trimmed ? rp_path_name(trimmed) : ".";
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        return NULL;
    }
    const char *parent = rp_path_folder(arena, trimmed);
    parent = parent ? resolve(arena, parent) : NULL;
    return parent ? rp_path_join(arena, parent, name) : NULL;
}

// The rest of `path` if it is `folder` or lies in it, and otherwise null.
static const char *within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '/' && path[length] != '\0')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

static rp_status check_overlap(const cli_export_place *place, const char *project,
                               const char *template) {
    static const char *const read_folders[] = {"assets",  "configs", "prefabs", "robots",  "scenes",
                                               "scripts", "src",     "tests",   ".reprise"};
    if (within(project, place->folder)) {
        return refuse(place,
                      "this folder holds the project itself; choose one for the export alone");
    }
    if (within(place->folder, template) || within(template, place->folder)) {
        return refuse(place, "this folder holds the engine's player; choose another");
    }
    for (size_t i = 0; i < RP_COUNT(read_folders); i++) {
        // It may be a link to somewhere outside the project.
        const char *path = rp_path_join(place->arena, project, read_folders[i]);
        path = path ? resolve(place->arena, path) : NULL;
        if (path && within(place->folder, path)) {
            return refuse(place,
                          "an export in the project's %s/ would become part of the game; choose "
                          "a folder outside it",
                          read_folders[i]);
        }
    }
    return RP_OK;
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

// Appends a line for all but the folders in and below `folder`: hidden files and links too.
static rp_status list_files(const rp_services *services, const char *folder, rp_buffer *lines,
                            uint64_t *bytes) {
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries);
    int error = walk ? 0 : errno;
    for (const FTSENT *entry; !error && (entry = fts_read(walk));) {
        int info = entry->fts_info;
        if (info == FTS_DNR || info == FTS_ERR || info == FTS_NS) {
            error = entry->fts_errno;
        } else if (info != FTS_D && info != FTS_DP) {
            rp_buffer_format(lines, "%s\n", within(entry->fts_path, folder));
            *bytes += (uint64_t)entry->fts_statp->st_size;
        }
    }
    if (walk) {
        fts_close(walk);
    }
    if (error) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(folder), "cannot read: %s",
                        strerror(error));
        return RP_IO_FAILED;
    }
    return lines->failed ? rp_report_out_of_memory(services) : RP_OK;
}

static rp_status check_listed(const cli_export_place *place, const char *lines,
                              const char *manifest) {
    bool is_export = rp_text_starts_with(manifest, MANIFEST_HEADER);
    for (int length; *lines; lines += length + 1) {
        length = (int)strcspn(lines, "\n");
        const char *line = rp_arena_format(place->arena, "\n%.*s\n", length, lines);
        if (!line) {
            return rp_report_out_of_memory(place->services);
        }
        if (!is_export ||
            (!strstr(manifest, line) && strcmp(line, "\n" EXPORT_MANIFEST "\n") != 0)) {
            return refuse(place,
                          "this folder holds \"%.*s\", which no export wrote; move that away, or "
                          "choose a new or empty folder",
                          length, lines);
        }
    }
    return RP_OK;
}

static rp_status check_contents(const cli_export_place *place) {
    const rp_services *services = place->services;
    struct stat found;
    if (lstat(place->folder, &found) != 0) {
        return RP_OK;
    }
    if (!S_ISDIR(found.st_mode)) {
        return refuse(place, "this is not a folder; choose a new or empty one");
    }
    const char *path = rp_path_join(place->arena, place->folder, EXPORT_MANIFEST);
    rp_buffer lines = {.allocator = &services->allocator};
    rp_buffer manifest = {.allocator = &services->allocator};
    uint64_t bytes = 0;
    rp_status status = path ? list_files(services, place->folder, &lines, &bytes)
                            : rp_report_out_of_memory(services);
    if (status == RP_OK && rp_file_exists(services, path)) {
        status = rp_file_read(services, path, 1 << 24, &manifest);
    }
    if (status == RP_OK) {
        status = check_listed(place, rp_buffer_text(&lines), rp_buffer_text(&manifest));
    }
    rp_buffer_free(&lines);
    rp_buffer_free(&manifest);
    return status;
}

rp_status cli_export_place_check(cli_export_place *place, const char *project,
                                 const char *template) {
    place->folder = resolve(place->arena, place->given);
    if (!place->folder) {
        return rp_file_report_unwritten(place->services, place->given, errno);
    }
    RP_TRY(check_overlap(place, project, template));
    return check_contents(place);
}

static int remove_entry(const char *path, const struct stat *found, int type, struct FTW *walk) {
    (void)found;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void cli_remove_tree(const char *folder) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

rp_status cli_export_place_begin(cli_export_place *place) {
    place->lock = -1;
    const char *parent = rp_path_folder(place->arena, place->folder);
    const char *name =
        rp_arena_format(place->arena, ".%.200s.reprise-staging", rp_path_name(place->folder));
    const char *staging = parent && name ? rp_path_join(place->arena, parent, name) : NULL;
    if (!staging) {
        return rp_report_out_of_memory(place->services);
    }
    RP_TRY(rp_folder_make(place->services, parent));
    // Exports into one parent take turns, so a staging folder that is there was left by one that
    // was killed.
    place->lock = open(parent, O_RDONLY | O_CLOEXEC);
    if (place->lock >= 0) {
        flock(place->lock, LOCK_EX);
    }
    place->staging = staging;
    cli_remove_tree(staging);
    return mkdir(staging, 0777) == 0
               ? RP_OK
               : rp_file_report_unwritten(place->services, place->given, errno);
}

// For a file system that cannot exchange two folders. The earlier export ends up where it would.
static int swap_in_steps(cli_export_place *place) {
    const char *aside = rp_arena_format(place->arena, "%s-old", place->staging);
    if (!aside) {
        return ENOMEM;
    }
    cli_remove_tree(aside);
    if (rename(place->folder, aside) != 0) {
        return errno;
    }
    int error = rename(place->staging, place->folder) == 0 ? 0 : errno;
    rename(aside, error ? place->folder : place->staging);
    return error;
}

static int swap(cli_export_place *place) {
    if (!rp_folder_exists(place->services, place->folder)) {
        return rename(place->staging, place->folder) == 0 ? 0 : errno;
    }
    if (renameat2(AT_FDCWD, place->staging, AT_FDCWD, place->folder, RENAME_EXCHANGE) == 0) {
        return 0;
    }
    return errno == EINVAL || errno == ENOSYS ? swap_in_steps(place) : errno;
}

rp_status cli_export_place_commit(cli_export_place *place, uint64_t *bytes) {
    const rp_services *services = place->services;
    const char *path = rp_path_join(place->arena, place->staging, EXPORT_MANIFEST);
    rp_buffer lines = {.allocator = &services->allocator};
    rp_buffer_append_text(&lines, MANIFEST_HEADER);
    rp_status status = path ? list_files(services, place->staging, &lines, bytes)
                            : rp_report_out_of_memory(services);
    status = status == RP_OK ? rp_file_write(services, path, lines.bytes, lines.size) : status;
    rp_buffer_free(&lines);
    RP_TRY(status);
    // Cooking may have taken long enough for someone to put a file there.
    RP_TRY(check_contents(place));
    int error = swap(place);
    return error ? rp_file_report_unwritten(services, place->given, error) : RP_OK;
}

void cli_export_place_end(cli_export_place *place) {
    if (place->staging) {
        cli_remove_tree(place->staging);
    }
    if (place->lock >= 0) {
        close(place->lock);
    }
}

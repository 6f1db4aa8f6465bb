// Resolving paths, and knowing an installed package.
#include "edit/bounds.h"

#include "assets/catalog.h"
#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "host/project_files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_package(const rp_services *services, const char *folder) {
    char manifest[PATH_MAX + sizeof RP_EXPORT_MANIFEST + 1];
    snprintf(manifest, sizeof manifest, "%s/" RP_EXPORT_MANIFEST, folder);
    return rp_file_exists(services, manifest) || rp_catalog_is_in(services, folder);
}

rp_status rp_require_source_project(const rp_services *services, const char *absolute) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", absolute);
    for (char *end = folder + strlen(folder); end && end > folder; end = strrchr(folder, '/')) {
        *end = '\0';
        if (rp_folder_exists(services, folder) && is_package(services, folder)) {
            rp_report_error(services, RP_CODE_NOT_EDITABLE, rp_place_of_file(folder),
                            "this is an exported game or its packs, which the editor never writes "
                            "to; edit the project that it was made from");
            return RP_REFUSED;
        }
    }
    return RP_OK;
}

// Follows the links in as much of the path as exists. False if the rest could lead anywhere.
static bool resolve(const char *path, char resolved[static PATH_MAX]) {
    char start[PATH_MAX];
    if (snprintf(start, sizeof start, "%s", path) >= PATH_MAX) {
        return false;
    }
    struct stat status;
    while (!realpath(start[0] ? start : "/", resolved)) {
        char *slash = strrchr(start, '/');
        bool is_missing = errno == ENOENT && lstat(start, &status) != 0; // And is no broken link.
        if (!is_missing || !slash || strcmp(slash, "/..") == 0 || strcmp(slash, "/.") == 0 ||
            !slash[1]) {
            return false;
        }
        *slash = '\0';
    }
    size_t length = strlen(resolved);
    const char *rest = path + strlen(start);
    return snprintf(resolved + length, PATH_MAX - length, "%s", rest) < (int)(PATH_MAX - length);
}

const char *rp_path_inside(const rp_services *services, rp_arena *arena, const char *folder,
                           const char *path, const char *ending) {
    const char *full = path[0] == '/' ? path : rp_path_join(arena, folder, path);
    char resolved[PATH_MAX];
    size_t length = strlen(folder);
    if (full && (!resolve(full, resolved) || strncmp(resolved, folder, length) != 0 ||
                 resolved[length] != '/')) {
        rp_report_error(services, RP_CODE_NOT_EDITABLE, RP_NOWHERE,
                        "\"%.300s\" is not a path inside the project, and the editor touches no "
                        "other file",
                        path);
        return NULL;
    }
    if (full && (!rp_text_ends_with(resolved, ending) || rp_folder_exists(services, resolved))) {
        rp_report_error(services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "\"%.300s\" must be a file whose name ends in %s", path, ending);
        return NULL;
    }
    const char *kept = full ? rp_arena_text(arena, resolved, strlen(resolved)) : NULL;
    if (!kept) {
        rp_report_out_of_memory(services);
    }
    return kept && rp_require_source_project(services, kept) == RP_OK ? kept : NULL;
}

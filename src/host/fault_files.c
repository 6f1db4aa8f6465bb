// Making room for recordings of faults.
#include "host/fault_files.h"

#include "base/files.h"
#include "base/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *rp_private_folder_make(const rp_services *services, rp_arena *arena,
                                   const char *project, const char *name) {
    const char *folder = rp_arena_format(arena, "%s/.reprise/%s", project, name);
    const char *ignore = rp_path_join(arena, project, ".reprise/.gitignore");
    if (!folder || !ignore || rp_folder_make(services, folder) != RP_OK ||
        access(folder, W_OK) != 0) {
        return NULL;
    }
    if (!rp_file_exists(services, ignore)) {
        rp_file_write(services, ignore, "*\n", 2);
    }
    return folder;
}

// A project that cannot be written to gets a temporary one.
static const char *make_folder(const rp_services *services, rp_arena *arena, const char *project) {
    const char *folder = rp_private_folder_make(services, arena, project, "faults");
    return folder ? folder : rp_folder_make_temporary(services, arena);
}

// Names start with a number that counts up, so they sort by age with no help from a clock.
static uint64_t number_of(const char *path, const char *mark) {
    char *end;
    uint64_t number = strtoull(rp_path_name(path), &end, 10);
    return strncmp(end, mark, strlen(mark)) == 0 ? number : 0;
}

static uint64_t make_room(const rp_services *services, rp_arena *arena, const char *folder,
                          const char *mark, uint32_t kept) {
    rp_paths paths = {0};
    if (rp_folder_find(services, arena, folder, ".rec", &paths) != RP_OK) {
        return 0;
    }
    uint64_t next = 1;
    for (size_t i = 0; i < paths.count; i++) {
        next = RP_MAX(next, number_of(paths.items[i], mark) + 1);
    }
    for (size_t i = 0; i < paths.count; i++) {
        uint64_t number = number_of(paths.items[i], mark);
        if (number > 0 && number + kept <= next) {
            services->files.remove(services->files.user, paths.items[i]);
        }
    }
    return next;
}

const char *rp_recordings_next(const rp_services *services, rp_arena *arena, const char *folder,
                               const char *mark, const char *tail, uint32_t kept) {
    uint64_t number = folder && tail ? make_room(services, arena, folder, mark, kept) : 0;
    return number ? rp_arena_format(arena, "%s/%04" PRIu64 "%s%s.rec", folder, number, mark, tail)
                  : NULL;
}

void rp_fault_recording_path(const rp_project *project, const char *home, uint64_t tick,
                             char path[static RP_FAULT_PATH_SIZE]) {
    rp_services services = project->services;
    services.reporter = (rp_reporter){.report = rp_report_nothing};
    rp_arena arena = {.allocator = &services.allocator};
    uint32_t kept = project->config.fault_recordings;
    const char *folder = kept && home ? make_folder(&services, &arena, home) : NULL;
    const char *next = rp_recordings_next(&services, &arena, folder, "-tick-",
                                          rp_arena_format(&arena, "%" PRIu64, tick), kept);
    if (!next || snprintf(path, RP_FAULT_PATH_SIZE, "%s", next) >= RP_FAULT_PATH_SIZE) {
        path[0] = '\0';
    }
    rp_arena_free(&arena);
}

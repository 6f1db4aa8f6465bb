// Checking and writing a run's files.
#include "cli/outputs.h"

#include "base/files.h"
#include "base/text.h"
#include "scene/dump.h"
#include "sdl/desktop.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const cli_flag outputs[] = {FLAG_RECORD,  FLAG_SAVE,  FLAG_DUMP,   FLAG_SCREENSHOT,
                                   FLAG_PROFILE, FLAG_JUNIT, FLAG_OBSERVE};

bool cli_is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b &&
           (strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                  first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

static bool is_source_of(const rp_project *project, const char *path) {
    char absolute[PATH_MAX];
    if (!project->absolute_folder || !realpath(path, absolute) ||
        !rp_text_starts_with(absolute, project->absolute_folder)) {
        return false;
    }
    const char *inside = absolute + strlen(project->absolute_folder);
    return rp_text_starts_with(inside, "/src/") || rp_text_starts_with(inside, "/configs/") ||
           rp_text_starts_with(inside, "/scenes/");
}

static bool has_another_use(const cli_call *call, const rp_host_desc *desc, size_t output) {
    const char *path = call->text[outputs[output]];
    bool is_used = is_source_of(desc->project, path) || is_same_file(path, desc->project->scene) ||
                   is_same_file(path, desc->scene) || is_same_file(path, desc->input_script) ||
                   (desc->replay && is_same_file(path, desc->replay->path)) ||
                   (outputs[output] != FLAG_SAVE && is_same_file(path, desc->save));
    for (size_t earlier = 0; earlier < output; earlier++) {
        is_used |= is_same_file(path, call->text[outputs[earlier]]);
    }
    return is_used;
}

static rp_status check_folder(const rp_services *services, const char *path) {
    rp_arena arena = {.allocator = &services->allocator};
    const char *folder = rp_path_folder(&arena, path);
    int error = !folder                            ? ENOMEM
                : rp_folder_exists(services, path) ? EISDIR
                : access(folder, W_OK) != 0        ? errno
                                                   : 0;
    rp_arena_free(&arena);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

cli_exit cli_check_outputs(const cli_call *call, const rp_host_desc *desc) {
    for (size_t i = 0; i < RP_COUNT(outputs); i++) {
        const char *path = call->text[outputs[i]];
        if (path && cli_is_standard_output(path) && outputs[i] != FLAG_DUMP) {
            return cli_usage_error(call, "only --dump can write to standard output");
        }
        if (!path || cli_is_standard_output(path) || rp_file_is_stream(call->services, path)) {
            continue;
        }
        if (has_another_use(call, desc, i)) {
            return cli_usage_error(call, "%s is used for two things, and one would be lost", path);
        }
        if (check_folder(call->services, path) != RP_OK) {
            return CLI_BAD_INPUT;
        }
    }
    return CLI_FINE;
}

static rp_status write_dump(const cli_call *call, const rp_host *host) {
    const char *path = call->text[FLAG_DUMP];
    rp_buffer json = {.allocator = &call->services->allocator};
    rp_status status = rp_scene_dump(rp_host_world(host), rp_host_tick(host), &json);
    if (status == RP_OK && cli_is_standard_output(path)) {
        fwrite(json.bytes, 1, json.size, stdout);
    } else if (status == RP_OK) {
        status = rp_file_write(call->services, path, json.bytes, json.size);
    }
    rp_buffer_free(&json);
    return status;
}

bool cli_write_outputs(const cli_call *call, rp_host *host) {
    bool written = true;
    if (call->text[FLAG_PROFILE]) {
        written &=
            rp_profiler_write_trace(call->services->profiler, call->text[FLAG_PROFILE]) == RP_OK;
    }
    if (call->text[FLAG_SAVE]) {
        written &= rp_world_save(rp_host_world(host), call->text[FLAG_SAVE]) == RP_OK;
    }
    if (call->text[FLAG_DUMP]) {
        written &= write_dump(call, host) == RP_OK;
    }
    if (call->text[FLAG_SCREENSHOT]) {
        written &= rp_desktop_screenshot(host, call->text[FLAG_SCREENSHOT]) == RP_OK;
    }
    return written;
}

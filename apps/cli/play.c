// Playing, with or without a window.
#include "cli/play.h"

#include "base/files.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "scene/dump.h"
#include "sdl/desktop.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && value[0];
}

bool cli_is_headless(const cli_call *call, bool ends) {
    if (call->text[FLAG_HEADLESS]) {
        return true;
    }
    bool has_display = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
    if (!has_display && ends) {
        rp_report_warning(call->services, RP_CODE_NO_DISPLAY, RP_NOWHERE,
                          "there is no display, so this runs as with --headless");
    }
    return !has_display && ends;
}

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b &&
           (strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                  first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

static rp_status check_folder(const rp_services *services, const char *path) {
    rp_arena arena = {.allocator = &services->allocator};
    const char *folder = rp_path_folder(&arena, path);
    int error = !folder                               ? ENOMEM
                : !rp_folder_exists(services, folder) ? ENOENT
                : rp_folder_exists(services, path)    ? EISDIR
                                                      : 0;
    rp_arena_free(&arena);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

// A mistake in an output's path should cost neither a whole run nor another file.
static cli_exit check_outputs(const cli_call *call, const rp_host_desc *desc) {
    const cli_flag outputs[] = {FLAG_RECORD, FLAG_SAVE, FLAG_DUMP, FLAG_SCREENSHOT};
    for (size_t i = 0; i < RP_COUNT(outputs); i++) {
        const char *path = call->text[outputs[i]];
        if (!path || (outputs[i] == FLAG_DUMP && is_standard_output(path))) {
            continue;
        }
        bool clashes = is_same_file(path, desc->project->scene) ||
                       is_same_file(path, desc->scene) || is_same_file(path, desc->input_script) ||
                       (desc->replay && is_same_file(path, desc->replay->path)) ||
                       (outputs[i] != FLAG_SAVE && is_same_file(path, desc->save));
        for (size_t j = 0; j < i; j++) {
            clashes |= is_same_file(path, call->text[outputs[j]]);
        }
        if (clashes) {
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
    if (status == RP_OK && is_standard_output(path)) {
        fwrite(json.bytes, 1, json.size, stdout);
    } else if (status == RP_OK) {
        status = rp_file_write(call->services, path, json.bytes, json.size);
    }
    rp_buffer_free(&json);
    return status;
}

// One that fails does not stop the others.
static bool write_outputs(const cli_call *call, rp_host *host) {
    bool written = true;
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

void cli_print_json(const rp_host *host) {
    rp_world *world = rp_host_world(host);
    printf("{\"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64
           "\", \"actors\": %zu, \"faults\": []}\n",
           rp_host_tick(host), rp_world_hash(world), rp_actor_count(world));
}

static void print_result(const cli_call *call, const rp_host *host, const rp_host_desc *desc) {
    const char *dump = call->text[FLAG_DUMP];
    rp_world *world = rp_host_world(host);
    if (call->text[FLAG_JSON]) {
        cli_print_json(host);
    } else if (!call->text[FLAG_QUIET] && !rp_host_has_diverged(host) &&
               !(dump && is_standard_output(dump))) {
        printf("tick %" PRIu64 ", hash %016" PRIx64 ", actors %zu%s\n", rp_host_tick(host),
               rp_world_hash(world), rp_actor_count(world),
               desc->replay ? ", every hash as recorded" : "");
    }
}

static rp_status play_headless(const cli_call *call, rp_host *host, const char *work) {
    while (!rp_host_is_over(host)) {
        RP_TRY(rp_host_step(host));
        cli_console_progress(call->console, work, rp_host_tick(host), rp_host_last_tick(host));
    }
    cli_console_clear(call->console);
    return RP_OK;
}

static cli_exit play_host(const cli_call *call, rp_host *host, const rp_host_desc *desc,
                          const char *work) {
    rp_status played = desc->has_player && !rp_host_is_over(host) ? rp_desktop_play(host)
                                                                  : play_headless(call, host, work);
    bool recorded = rp_host_finish(host) == RP_OK;
    if (played != RP_OK || rp_host_has_failed(host)) {
        return CLI_BAD_INPUT;
    }
    bool written = write_outputs(call, host);
    print_result(call, host, desc);
    bool was_cut_off = !desc->has_player && rp_host_tick(host) < rp_host_last_tick(host);
    return !recorded || !written                       ? CLI_BAD_INPUT
           : rp_host_has_diverged(host) || was_cut_off ? CLI_CHECK_FAILED
                                                       : CLI_FINE;
}

cli_exit cli_play(const cli_call *call, rp_host_desc desc, const char *work) {
    desc.threads = (uint32_t)call->number[FLAG_THREADS];
    desc.speed = call->speed;
    desc.goes_on = cli_goes_on;
    if (check_outputs(call, &desc) != CLI_FINE) {
        return CLI_BAD_INPUT;
    }
    rp_host *host = rp_host_create(&desc);
    cli_exit result = host ? play_host(call, host, &desc, work) : CLI_BAD_INPUT;
    rp_host_destroy(host);
    return result;
}

bool cli_open_project_of(const cli_call *call, const rp_recording *recording,
                         rp_project **project) {
    const rp_recording_about *about = &recording->about;
    const char *path = call->text[FLAG_PROJECT];
    uint64_t hash = 0;
    if (!path && about->project_folder[0] == '/' &&
        rp_folder_exists(call->services, about->project_folder) &&
        rp_project_hash_rules(call->services, about->project_folder, &hash) == RP_OK &&
        hash == about->rules_hash) {
        path = about->project_folder;
    }
    // With no code and no archetypes, the engine alone can replay it.
    bool found = path || about->rules_hash == 0;
    *project = found ? rp_project_open(call->services, path) : NULL;
    return found;
}

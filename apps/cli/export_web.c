// An export for the web: the page, the engine with the game's code in it, and a list of downloads.
#include "base/files.h"
#include "base/hash.h"
#include "base/installation.h"
#include "base/json/write.h"
#include "cli/console.h"
#include "cli/export.h"
#include "cli/export_layout.h"
#include "host/toolchain.h"

#include <inttypes.h>
#include <stdlib.h>

#define TEMPLATE_FOLDER "web/template"
#define ENGINE_CODE "engine.wasm"

static bool run(const rp_services *services, const char *const *command) {
    rp_process process;
    int error = rp_process_start(command, &process);
    if (error) {
        rp_report_error(services, RP_CODE_EXPORT_FAILED, RP_NOWHERE, "cannot run %s: %s",
                        command[0], strerror(error));
    }
    return !error && rp_process_wait(process) == 0;
}

// A checkout makes the template when it is first needed, and keeps it as new as the engine.
static rp_status find_template(cli_exporting *state) {
    const char *program = rp_program_path(&state->arena);
    const char *folder = program ? rp_path_folder(&state->arena, program) : NULL;
    const char *dev = folder ? rp_path_join(&state->arena, folder, "../dev") : NULL;
    const char *cache = dev ? rp_path_join(&state->arena, folder, "CMakeCache.txt") : NULL;
    cli_console_clear(state->call->console);
    if (cache && rp_file_exists(state->services, cache) && rp_file_exists(state->services, dev) &&
        !run(state->services, (const char *[]){dev, "web", NULL})) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED, RP_NOWHERE,
                        "`./dev web` has failed; its messages are above");
        return RP_REFUSED;
    }
    state->template = rp_installed_path(&state->arena, TEMPLATE_FOLDER);
    if (!state->template) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED, RP_NOWHERE,
                        "this Reprise was built without the web; `./dev web` adds it");
    }
    return state->template ? RP_OK : RP_IO_FAILED;
}

static rp_status prepare(cli_exporting *state) {
    RP_TRY(cli_export_require_no_physics(state));
    return find_template(state);
}

static rp_status link_in(cli_exporting *state, rp_paths sources, const char *folder) {
    rp_arena *arena = &state->arena;
    const char *parts = rp_path_join(arena, state->template, "link");
    const char *own[] = {rp_arena_format(arena, "@%s/link/link.rsp", state->template),
                         rp_arena_format(arena, "%s/link/module.c", state->template), "-o",
                         rp_path_join(arena, folder, "engine.js")};
    rp_paths archives = {0};
    RP_TRY(parts ? rp_folder_find(state->services, arena, parts, ".a", &archives) : RP_OK);
    size_t count = RP_COUNT(own) + sources.count + archives.count;
    const char **arguments = rp_arena_zeroed(arena, count, sizeof *arguments);
    if (!parts || !own[0] || !own[1] || !own[3] || !arguments) {
        return rp_report_out_of_memory(state->services);
    }
    rp_copy(arguments, sources.items, sources.count * sizeof *arguments);
    rp_copy(arguments + sources.count, own, sizeof own);
    rp_copy(arguments + count - archives.count, archives.items, archives.count * sizeof *arguments);
    setenv("NODE_PATH", "/usr/share/nodejs", false); // Where Debian's Emscripten has its packages.
    rp_toolchain toolchain;
    rp_process linker;
    RP_TRY(rp_toolchain_find_for_web(state->services, arena, &toolchain));
    RP_TRY(rp_toolchain_start(&toolchain, arguments, count, &linker));
    if (!rp_toolchain_wait(&toolchain, linker)) {
        rp_report_error(state->services, RP_CODE_BUILD_FAILED, rp_place_of_file(state->source),
                        "the game's code does not build for the web; the messages are above");
        return RP_BAD_INPUT;
    }
    return RP_OK;
}

// Elsewhere, since the linker takes a % in the path of its output for a pattern.
static rp_status link_engine(cli_exporting *state, rp_paths sources) {
    const char *folder = rp_folder_make_temporary(state->services, &state->arena);
    RP_TRY(folder ? RP_OK : RP_IO_FAILED);
    rp_status status = link_in(state, sources, folder);
    status = status == RP_OK ? cli_export_copy_folder(state, folder, ".") : status;
    cli_remove_tree(folder);
    return status;
}

static rp_status list_download(cli_exporting *state, const char *path, rp_buffer *json) {
    rp_buffer bytes = {.allocator = &state->services->allocator};
    rp_status status = path ? rp_file_read(state->services, path, INT32_MAX, &bytes)
                            : rp_report_out_of_memory(state->services);
    rp_buffer_append_text(json, "\n  {\"path\": ");
    rp_json_put_string(json, path ? path + strlen(state->place.staging) + 1 : "");
    rp_buffer_format(json, ", \"size\": %zu, \"hash\": \"%016" PRIx64 "\"}", bytes.size,
                     rp_hash_bytes(bytes.bytes, bytes.size));
    rp_buffer_free(&bytes);
    return status;
}

static rp_status describe(cli_exporting *state, const char *project, rp_buffer *json) {
    rp_game_config config;
    RP_TRY(rp_game_config_load(state->services,
                               rp_path_join(&state->arena, project, "configs/game.json"), &config));
    rp_buffer_append_text(json, "{\"title\": ");
    rp_json_put_string(json, config.window.title ? config.window.title : rp_path_name(project));
    rp_buffer_append_text(json, ", \"instructions\": ");
    rp_json_put_string(json, config.lifecycle.instructions ? config.lifecycle.instructions : "");
    rp_buffer_format(json, ", \"width\": %u, \"height\": %u, \"files\": [", config.window.width,
                     config.window.height);
    rp_game_config_free(&config);
    rp_paths packs;
    RP_TRY(rp_folder_find(state->services, &state->arena, cli_export_staged(state, EXPORT_PACKS),
                          "", &packs));
    for (size_t i = 0; i < packs.count; i++) {
        RP_TRY(list_download(state, packs.items[i], json));
        rp_buffer_append_text(json, ",");
    }
    RP_TRY(list_download(state, cli_export_staged(state, ENGINE_CODE), json));
    rp_buffer_append_text(json, "]}\n");
    return RP_OK;
}

static rp_status write_manifest(cli_exporting *state, const char *project) {
    rp_buffer json = {.allocator = &state->services->allocator};
    const char *path = cli_export_staged(state, "game.json");
    rp_status status = describe(state, project, &json);
    if (status == RP_OK) {
        status = path && !json.failed ? rp_file_write(state->services, path, json.bytes, json.size)
                                      : rp_report_out_of_memory(state->services);
    }
    rp_buffer_free(&json);
    return status;
}

static rp_status fill(cli_exporting *state, const char *project) {
    const char *code = rp_path_join(&state->arena, project, "src");
    rp_paths sources = {0};
    RP_TRY(code ? rp_folder_find(state->services, &state->arena, code, ".c", &sources)
                : rp_report_out_of_memory(state->services));
    RP_TRY(
        cli_export_copy_folder(state, rp_path_join(&state->arena, state->template, "page"), "."));
    RP_TRY(sources.count ? link_engine(state, sources) : RP_OK);
    state->name = "index.html";
    return write_manifest(state, project);
}

const cli_export_target cli_export_web = {"web", prepare, fill};

// reprise export
#include "assets/catalog.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/export_layout.h"
#include "cli/export_place.h"
#include "cli/signals.h"
#include "cook/cook.h"
#include "host/project_files.h"
#include "host/toolchain.h"
#include "robot/solver.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// The build leaves this folder beside the reprise program.
#define TEMPLATE_FOLDER "player"
#define TEMPLATE_PLAYER "game"

enum {
    LONGEST_NAME = 100
};

typedef struct exporting {
    const cli_call *call;
    const rp_services *services;
    rp_arena arena;
    const char *template;
    const char *source; // The project's folder or the lone scene, absolute.
    const char *name;   // Of the executable.
    cli_export_place place;
} exporting;

// A name that needs no quoting, and is not that of a folder beside it.
static const char *name_executable(rp_arena *arena, const char *title, size_t title_length) {
    char name[LONGEST_NAME + 8] = "";
    size_t length = 0;
    for (size_t i = 0; i < title_length; i++) {
        uint8_t byte = (uint8_t)title[i];
        if (length >= LONGEST_NAME + ((byte & 0xc0) == 0x80 ? 3 : 0)) {
            break;
        }
        byte = byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
        if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
            byte >= 0x80) {
            name[length++] = (char)byte;
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    name[length - (length > 0 && name[length - 1] == '-')] = '\0';
    bool is_taken = rp_names_contain(EXPORT_PACKS " " EXPORT_LIBRARIES " " EXPORT_LICENSES, name);
    return rp_arena_format(arena, "%s%s", name, !name[0] ? "game" : is_taken ? "-game" : "");
}

static rp_status copy_file(exporting *state, const char *from, const char *to) {
    const char *folder = from && to ? rp_path_folder(&state->arena, to) : NULL;
    if (!folder) {
        return rp_report_out_of_memory(state->services);
    }
    RP_TRY(rp_folder_make(state->services, folder));
    return rp_file_copy(state->services, from, to);
}

static const char *staged(exporting *state, const char *name) {
    return rp_path_join(&state->arena, state->place.staging, name);
}

// Whoever may read the file may run it, as after a linker.
static rp_status make_executable(const exporting *state, const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && chmod(path, file.st_mode | (file.st_mode & 0444) >> 2) == 0
               ? RP_OK
               : rp_file_report_unwritten(state->services, path, errno);
}

static rp_status copy_template(exporting *state) {
    rp_paths files;
    RP_TRY(rp_folder_find(state->services, &state->arena, state->template, "", &files));
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.items[i] + strlen(state->template) + 1;
        bool is_player = strcmp(name, TEMPLATE_PLAYER) == 0;
        const char *to = staged(state, is_player ? state->name : name);
        RP_TRY(copy_file(state, files.items[i], to));
        RP_TRY(is_player ? make_executable(state, to) : RP_OK);
    }
    return RP_OK;
}

// Only a game with robots carries MuJoCo.
static rp_status copy_mujoco(exporting *state, const char *project) {
    const char *robots = rp_path_join(&state->arena, project, RP_ROBOTS_FOLDER);
    const char *folder = rp_installed_path(&state->arena, RP_SOLVER_FOLDER);
    rp_paths files = {0};
    if (robots && folder && rp_folder_exists(state->services, robots)) {
        RP_TRY(rp_folder_find(state->services, &state->arena, folder, "", &files));
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.items[i] + strlen(folder) - strlen(RP_SOLVER_FOLDER);
        RP_TRY(copy_file(state, files.items[i], staged(state, name)));
    }
    return RP_OK;
}

static rp_status choose_name(exporting *state, const char *folder) {
    rp_game_config config;
    RP_TRY(rp_game_config_load(state->services,
                               rp_path_join(&state->arena, folder, "configs/game.json"), &config));
    const char *title = config.window.title ? config.window.title : rp_path_name(folder);
    state->name = name_executable(&state->arena, title, strlen(title));
    rp_game_config_free(&config);
    return state->name ? RP_OK : rp_report_out_of_memory(state->services);
}

static rp_status fill_from(exporting *state, const char *folder) {
    const char *packs = staged(state, EXPORT_PACKS);
    const char *code = staged(state, EXPORT_GAME_CODE);
    if (!packs || !code) {
        return rp_report_out_of_memory(state->services);
    }
    RP_TRY(choose_name(state, folder));
    RP_TRY(copy_template(state));
    RP_TRY(copy_mujoco(state, folder));
    uint32_t threads = (uint32_t)state->call->number[FLAG_THREADS];
    RP_TRY(rp_cook_packs(state->services, folder, packs, threads, NULL));
    return rp_game_code_export(state->services, folder, code);
}

// A lone scene is cooked as the start-up scene of a project that has its name.
static rp_status fill_from_scene(exporting *state) {
    const char *name = rp_path_name(state->source);
    const char *dot = strrchr(name, '.');
    const char *stem =
        name_executable(&state->arena, name, dot ? (size_t)(dot - name) : strlen(name));
    const char *scratch = stem ? staged(state, ".project") : NULL;
    const char *folder = scratch ? rp_path_join(&state->arena, scratch, stem) : NULL;
    if (!folder) {
        return rp_report_out_of_memory(state->services);
    }
    RP_TRY(
        copy_file(state, state->source, rp_path_join(&state->arena, folder, "scenes/main.json")));
    RP_TRY(fill_from(state, folder));
    cli_remove_tree(scratch);
    return RP_OK;
}

static rp_status write_export(exporting *state, uint64_t *bytes) {
    RP_TRY(cli_export_place_begin(&state->place));
    RP_TRY(rp_folder_exists(state->services, state->source) ? fill_from(state, state->source)
                                                            : fill_from_scene(state));
    if (!cli_goes_on(NULL, 0)) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED,
                        rp_place_of_file(state->place.given),
                        "the export was interrupted, and this folder is as it was");
        return RP_REFUSED;
    }
    return cli_export_place_commit(&state->place, bytes);
}

static rp_status find_sources(exporting *state) {
    rp_arena *arena = &state->arena;
    char source[PATH_MAX];
    const char *project = state->call->operands[0];
    if (!realpath(project, source)) {
        rp_report_error(state->services, RP_CODE_CANNOT_READ, rp_place_of_file(project),
                        "cannot read: %s", strerror(errno));
        return RP_IO_FAILED;
    }
    if (rp_catalog_is_in(state->services, source)) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED, rp_place_of_file(project),
                        "these are the packs of a project; export the project itself");
        return RP_BAD_INPUT;
    }
    state->source = rp_arena_text(arena, source, strlen(source));
    const char *program = rp_program_path(arena);
    const char *folder = program ? rp_path_folder(arena, program) : NULL;
    state->template = folder ? rp_path_join(arena, folder, TEMPLATE_FOLDER) : NULL;
    const char *player =
        state->template ? rp_path_join(arena, state->template, TEMPLATE_PLAYER) : NULL;
    if (!player || !rp_file_exists(state->services, player)) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED, rp_place_of_file(player),
                        "the engine's player is missing; `./dev build` makes it");
        return RP_IO_FAILED;
    }
    return state->source ? RP_OK : rp_report_out_of_memory(state->services);
}

static cli_exit export_checked(exporting *state) {
    if (find_sources(state) != RP_OK ||
        cli_export_place_check(&state->place, state->source, state->template) != RP_OK ||
        cli_check.run(state->call) != CLI_FINE) {
        return CLI_BAD_INPUT;
    }
    uint64_t bytes = 0;
    rp_status status = write_export(state, &bytes);
    cli_export_place_end(&state->place);
    cli_console_clear(state->call->console);
    const char *path =
        status == RP_OK ? rp_path_join(&state->arena, state->place.given, state->name) : NULL;
    if (path) {
        printf("Exported %s. The folder is the whole game, in %.1f MB.\n", path,
               (double)bytes / 1e6);
    }
    return status == RP_OK ? CLI_FINE : CLI_BAD_INPUT;
}

static cli_exit export_game(const cli_call *call) {
    const char *target = call->text[FLAG_TARGET] ? call->text[FLAG_TARGET] : "linux";
    if (rp_text_equals_folded(target, "web")) {
        return cli_usage_error(call, "this version cannot export for the web; use --target linux");
    }
    if (!rp_text_equals_folded(target, "linux")) {
        return cli_usage_error(call, "--target takes linux or web, not \"%s\"", target);
    }
    if (!call->text[FLAG_OUT]) {
        return cli_usage_error(call, "`reprise export` needs a folder to write: add --out DIR");
    }
    exporting state = {.call = call,
                       .services = call->services,
                       .arena = {.allocator = &call->services->allocator}};
    state.place = (cli_export_place){
        .services = call->services, .arena = &state.arena, .given = call->text[FLAG_OUT]};
    cli_exit result = export_checked(&state);
    rp_arena_free(&state.arena);
    return result;
}

const cli_command cli_export = {
    .name = "export",
    .operands = "PROJECT",
    .summary = "Makes a game that runs by itself",
    .details =
        "It checks the project, and writes a folder with one executable, its libraries and its\n"
        "packs. The executable takes the flags of `reprise run`. An earlier export is replaced\n"
        "in one step, and a folder that holds anything else is refused.\n\n"
        "  reprise export my_game --out dist",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_OUT, "the folder to write"},
            {FLAG_TARGET, "linux, which is the default; web is not available yet"},
            {FLAG_THREADS, "for cooking; one for each core by default"},
        },
    .run = export_game,
};

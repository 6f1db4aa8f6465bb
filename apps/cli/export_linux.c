// An export for Linux: the player, its libraries and the game's code.
#include "base/files.h"
#include "base/installation.h"
#include "cli/export.h"
#include "cli/export_layout.h"
#include "robot/solver.h"

#include <errno.h>
#include <sys/stat.h>

#define TEMPLATE_PLAYER "game"

// Whoever may read the file may run it, as after a linker.
static rp_status make_executable(const cli_exporting *state, const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && chmod(path, file.st_mode | (file.st_mode & 0444) >> 2) == 0
               ? RP_OK
               : rp_file_report_unwritten(state->services, path, errno);
}

static rp_status name_player(cli_exporting *state, const char *project) {
    rp_game_config config;
    RP_TRY(rp_game_config_load(state->services,
                               rp_path_join(&state->arena, project, "configs/game.json"), &config));
    const char *title = config.window.title ? config.window.title : rp_path_name(project);
    state->name = cli_export_plain_name(&state->arena, title, strlen(title));
    rp_game_config_free(&config);
    const char *from = cli_export_staged(state, TEMPLATE_PLAYER);
    const char *to = state->name ? cli_export_staged(state, state->name) : NULL;
    if (!from || !to) {
        return rp_report_out_of_memory(state->services);
    }
    int error = state->services->files.replace(state->services->files.user, from, to);
    return error ? rp_file_report_unwritten(state->services, to, error)
                 : make_executable(state, to);
}

// Only a game with robots carries MuJoCo.
static rp_status copy_mujoco(cli_exporting *state, const char *project) {
    const char *robots = rp_path_join(&state->arena, project, RP_ROBOTS_FOLDER);
    const char *folder = rp_installed_path(&state->arena, RP_SOLVER_FOLDER);
    return robots && folder && rp_folder_exists(state->services, robots)
               ? cli_export_copy_folder(state, folder, RP_SOLVER_FOLDER)
               : RP_OK;
}

static rp_status fill(cli_exporting *state, const char *project) {
    RP_TRY(cli_export_copy_folder(state, state->template, "."));
    RP_TRY(name_player(state, project));
    RP_TRY(copy_mujoco(state, project));
    const char *code = cli_export_staged(state, EXPORT_GAME_CODE);
    return code ? rp_game_code_export(state->services, project, code)
                : rp_report_out_of_memory(state->services);
}

static rp_status prepare(cli_exporting *state) {
    const char *player = rp_installed_path(&state->arena, "player/" TEMPLATE_PLAYER);
    state->template = player ? rp_path_folder(&state->arena, player) : NULL;
    if (!state->template) {
        rp_report_error(state->services, RP_CODE_EXPORT_FAILED, RP_NOWHERE,
                        "the engine's player is missing; `./dev build` makes it");
    }
    return state->template ? RP_OK : RP_IO_FAILED;
}

const cli_export_target cli_export_linux = {"linux", prepare, fill};

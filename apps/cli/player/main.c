// The executable of an exported game: `reprise run` on the packs and the code that lie beside it.
#include "base/files.h"
#include "cli/export_layout.h"
#include "cli/program.h"
#include "host/toolchain.h"

#include <errno.h>
#include <stdio.h>

static bool is_listed(const rp_services *services, const char *manifest, const char *line) {
    rp_buffer text = {.allocator = &services->allocator};
    bool found = rp_file_exists(services, manifest) &&
                 rp_file_read(services, manifest, 1 << 24, &text) == RP_OK &&
                 strstr(rp_buffer_text(&text), line);
    rp_buffer_free(&text);
    return found;
}

static rp_status open_game(const rp_services *services, rp_arena *arena, const char **packs,
                           rp_game_code *code) {
    const char *program = rp_program_path(arena);
    if (!program) {
        rp_report_error(services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                        "cannot find the game's folder, because /proc/self/exe cannot be read");
        return RP_IO_FAILED;
    }
    const char *folder = rp_path_folder(arena, program);
    const char *library = folder ? rp_path_join(arena, folder, EXPORT_GAME_CODE) : NULL;
    const char *manifest = library ? rp_path_join(arena, folder, EXPORT_MANIFEST) : NULL;
    *packs = manifest ? rp_path_join(arena, folder, EXPORT_PACKS) : NULL;
    if (!*packs) {
        return rp_report_out_of_memory(services);
    }
    if (!rp_folder_exists(services, *packs)) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(*packs),
                        "the game's data is missing; keep the executable in its folder, and start "
                        "it from elsewhere through a symbolic link");
        return RP_IO_FAILED;
    }
    // A game that has lost its code must not run as one that never had any.
    bool has_code =
        rp_file_exists(services, library) || is_listed(services, manifest, EXPORT_GAME_CODE "\n");
    return has_code ? rp_game_code_open(services, library, library, code) : RP_OK;
}

static cli_exit play(const cli_call *given) {
    rp_arena arena = {.allocator = &given->services->allocator};
    const char *packs = NULL;
    rp_game_code code = {0};
    cli_call call = *given;
    call.operands = &packs;
    call.operand_count = 1;
    call.exported_code = &code;
    if (call.text[FLAG_WATCH]) {
        rp_report_warning(call.services, RP_CODE_USAGE, RP_NOWHERE,
                          "--watch does nothing: an exported game has no files to reload");
    }
    call.text[FLAG_WATCH] = NULL;
    call.text[FLAG_NO_WATCH] = "";
    cli_exit result = open_game(call.services, &arena, &packs, &code) == RP_OK ? cli_run.run(&call)
                                                                               : CLI_BAD_INPUT;
    rp_game_code_unload(&code);
    rp_arena_free(&arena);
    return result;
}

static cli_exit dispatch(const char **arguments, size_t count, cli_call *call) {
    if (count == 1 && strcmp(arguments[0], "--version") == 0) {
        puts("made with Reprise " RP_VERSION);
        return CLI_FINE;
    }
    cli_command game = {
        .name = program_invocation_short_name,
        .operands = "",
        .summary = "Plays the game",
        .details = "It needs no flags. --save, --dump, --screenshot and --profile act when the run "
                   "ends.",
        .is_program = true,
        .profiles = true,
        .run = play,
    };
    for (size_t i = 0; cli_run.flags[i].help; i++) {
        cli_flag flag = cli_run.flags[i].flag;
        bool is_hidden = flag == FLAG_WATCH || flag == FLAG_NO_WATCH;
        game.flags[i] = (cli_flag_use){flag, is_hidden ? "" : cli_run.flags[i].help};
    }
    return cli_read_and_run(&game, arguments, count, call);
}

int main(int count, char **arguments) {
    return cli_main(count, arguments, rp_services_default(), dispatch);
}

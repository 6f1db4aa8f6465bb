// reprise export
#include "cli/export.h"

#include "assets/catalog.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/export_layout.h"
#include "cli/signals.h"
#include "cook/cook.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NAME = 100
};

const char *cli_export_plain_name(rp_arena *arena, const char *title, size_t title_length) {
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

static rp_status copy_file(cli_exporting *state, const char *from, const char *to) {
    const char *folder = from && to ? rp_path_folder(&state->arena, to) : NULL;
    if (!folder) {
        return rp_report_out_of_memory(state->services);
    }
    RP_TRY(rp_folder_make(state->services, folder));
    return rp_file_copy(state->services, from, to);
}

const char *cli_export_staged(cli_exporting *state, const char *name) {
    return rp_path_join(&state->arena, state->place.staging, name);
}

rp_status cli_export_copy_folder(cli_exporting *state, const char *from, const char *to) {
    rp_paths files;
    RP_TRY(from ? rp_folder_find(state->services, &state->arena, from, "", &files)
                : rp_report_out_of_memory(state->services));
    for (size_t i = 0; from && i < files.count; i++) {
        const char *name = rp_path_join(&state->arena, to, files.items[i] + strlen(from) + 1);
        RP_TRY(copy_file(state, files.items[i], name ? cli_export_staged(state, name) : NULL));
    }
    return RP_OK;
}

static rp_status fill_from(cli_exporting *state, const char *folder) {
    const char *packs = cli_export_staged(state, EXPORT_PACKS);
    uint32_t threads = (uint32_t)state->call->number[FLAG_THREADS];
    RP_TRY(packs ? rp_cook_packs(state->services, folder, packs, threads, NULL)
                 : rp_report_out_of_memory(state->services));
    return state->target->fill(state, folder);
}

// A lone scene is cooked as the start-up scene of a project that has its name.
static rp_status fill_from_scene(cli_exporting *state) {
    const char *name = rp_path_name(state->source);
    const char *dot = strrchr(name, '.');
    const char *stem =
        cli_export_plain_name(&state->arena, name, dot ? (size_t)(dot - name) : strlen(name));
    const char *scratch = stem ? cli_export_staged(state, ".project") : NULL;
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

static rp_status write_export(cli_exporting *state, uint64_t *bytes) {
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

static rp_status find_sources(cli_exporting *state) {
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
    return state->source ? RP_OK : rp_report_out_of_memory(state->services);
}

static cli_exit export_checked(cli_exporting *state) {
    if (find_sources(state) != RP_OK || state->target->prepare(state) != RP_OK ||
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
    const cli_export_target *found =
        rp_text_equals_folded(target, cli_export_web.name) ? &cli_export_web : &cli_export_linux;
    if (!rp_text_equals_folded(target, found->name)) {
        return cli_usage_error(call, "--target takes linux or web, not \"%s\"", target);
    }
    if (!call->text[FLAG_OUT]) {
        return cli_usage_error(call, "`reprise export` needs a folder to write: add --out DIR");
    }
    cli_exporting state = {.call = call,
                           .services = call->services,
                           .target = found,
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
        "in one step, and a folder that holds anything else is refused. For the web, it writes\n"
        "a page that any web server can serve.\n\n"
        "  reprise export my_game --out dist\n"
        "  reprise export my_game --out site --target web",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_OUT, "the folder to write"},
            {FLAG_TARGET, "linux, which is the default, or web"},
            {FLAG_THREADS, "for cooking; one for each core by default"},
        },
    .run = export_game,
};

// reprise new
#include "base/files.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/template.h"

#include <stdio.h>

// A folder that holds only hidden entries, such as .git, counts as empty.
static void note_entry(void *is_empty, const char *name) {
    *(bool *)is_empty &= name[0] == '.';
}

static rp_status write_template(const rp_services *services, rp_arena *arena, const char *folder,
                                const char *language) {
    for (const cli_template_file *file = cli_template_files; file->path; file++) {
        if (strcmp(file->part, "shared") != 0 && !rp_text_equals_folded(file->part, language)) {
            continue;
        }
        const char *path = rp_path_join(arena, folder, file->path);
        const char *parent = path ? rp_path_folder(arena, path) : NULL;
        if (!parent) {
            return rp_report_out_of_memory(services);
        }
        RP_TRY(rp_folder_make(services, parent));
        if (!rp_file_exists(services, path)) {
            RP_TRY(rp_file_write(services, path, file->text, strlen((const char *)file->text)));
        }
    }
    return RP_OK;
}

// Removing a folder fails unless it is empty, so this takes nothing that was there before.
static void remove_template(const rp_services *services, rp_arena *arena, const char *folder) {
    for (const cli_template_file *file = cli_template_files; file->path; file++) {
        const char *path = file->path[0] == '.' ? NULL : rp_path_join(arena, folder, file->path);
        const char *parent = path && strchr(file->path, '/') ? rp_path_folder(arena, path) : NULL;
        if (path) {
            services->files.remove(services->files.user, path);
        }
        if (parent) {
            services->files.remove(services->files.user, parent);
        }
    }
}

static cli_exit make_project(const cli_call *call) {
    const rp_services *services = call->services;
    const char *folder = call->operands[0];
    const char *language = call->text[FLAG_LANG] ? call->text[FLAG_LANG] : "c";
    bool is_lua = rp_text_equals_folded(language, "lua");
    if (!is_lua && !rp_text_equals_folded(language, "c")) {
        return cli_usage_error(call, "--lang is c or lua, not \"%s\"", language);
    }
    bool is_empty = folder[0] && !rp_file_exists(services, folder);
    services->files.list(services->files.user, folder, note_entry, &is_empty);
    if (!is_empty) {
        return cli_usage_error(call, "\"%s\" is taken; name a new or an empty folder", folder);
    }
    rp_arena arena = {.allocator = &services->allocator};
    rp_status status = write_template(services, &arena, folder, language);
    if (status == RP_OK && is_lua) {
        status = cli_write_annotations(services, folder);
    }
    if (status != RP_OK) {
        remove_template(services, &arena, folder);
    }
    rp_arena_free(&arena);
    if (status != RP_OK) {
        return CLI_BAD_INPUT;
    }
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    printf("Made a game. Its README.md says what to change first. To play it, or to edit it:\n\n"
           "  reprise run %s%s%s\n  reprise edit %s%s%s\n",
           quote, folder, quote, quote, folder, quote);
    return CLI_FINE;
}

const cli_command cli_new = {
    .name = "new",
    .operands = "DIR",
    .summary = "Makes a small playable game to start from",
    .details = "DIR must be new or empty.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_LANG, "c, the default, or lua, which needs no compiler"}},
    .run = make_project,
};

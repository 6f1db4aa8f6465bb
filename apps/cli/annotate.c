// reprise annotate
#include "base/files.h"
#include "cli/console.h"
#include "script/annotations.h"

#include <stdio.h>

#define FOLDER ".reprise/lua"
#define FILE_NAME "reprise.lua"

static const char settings[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.path\": [\"scripts/?.lua\"],\n"
    "  \"runtime.builtin\": "
    "{\"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\"},\n"
    "  \"workspace.library\": [\"" FOLDER "\"],\n"
    "  \"workspace.checkThirdParty\": false\n"
    "}\n";

static rp_status write_files(rp_project *project, const rp_buffer *text) {
    const rp_services *services = &project->services;
    const char *folder = rp_path_join(&project->arena, project->folder, FOLDER);
    const char *file = rp_path_join(&project->arena, project->folder, FOLDER "/" FILE_NAME);
    const char *ignore = rp_path_join(&project->arena, project->folder, FOLDER "/.gitignore");
    const char *luarc = rp_path_join(&project->arena, project->folder, ".luarc.json");
    if (!folder || !file || !ignore || !luarc) {
        return rp_report_out_of_memory(services);
    }
    RP_TRY(rp_folder_make(services, folder));
    RP_TRY(rp_file_write(services, ignore, "*\n", 2));
    RP_TRY(rp_file_write(services, file, text->bytes, text->size));
    return rp_file_exists(services, luarc)
               ? RP_OK
               : rp_file_write(services, luarc, settings, sizeof settings - 1);
}

static rp_status annotate_project(rp_project *project) {
    if (!project->folder) {
        rp_report_error(&project->services, RP_CODE_USAGE, RP_NOWHERE,
                        "a lone scene has no scripts to annotate; name a project folder");
        return RP_BAD_INPUT;
    }
    rp_sim *sim = rp_project_make_sim(project, NULL, 0);
    rp_buffer text = {.allocator = &project->services.allocator};
    rp_status status = sim ? rp_sim_launch(sim) : RP_BAD_INPUT; // It may define tags.
    status = status == RP_OK ? rp_scripts_annotate(sim, &text) : status;
    status = status == RP_OK ? write_files(project, &text) : status;
    rp_buffer_free(&text);
    rp_sim_destroy(sim);
    return status;
}

rp_status cli_write_annotations(const rp_services *services, const char *folder) {
    rp_project *project = rp_project_open(services, folder);
    rp_status status = project ? annotate_project(project) : RP_BAD_INPUT;
    rp_project_close(project);
    return status;
}

static cli_exit annotate(const cli_call *call) {
    if (cli_write_annotations(call->services, call->operands[0]) != RP_OK) {
        return CLI_BAD_INPUT;
    }
    cli_console_clear(call->console);
    puts("Wrote " FOLDER "/" FILE_NAME ".");
    return CLI_FINE;
}

const cli_command cli_annotate = {
    .name = "annotate",
    .operands = "PROJECT",
    .summary = "Describes the Lua API and the project's types to editors",
    .details =
        "It writes " FOLDER "/" FILE_NAME " for lua-language-server, and a .luarc.json\n"
        "that names it, unless there is one. Run it again after changing fields. To have\n"
        "`self` and `cx` completed in scripts/fuse.lua, put this line before its `return`:\n\n"
        "  ---@type fuse.script",
    .least_operands = 1,
    .most_operands = 1,
    .run = annotate,
};

// reprise tools
#include "base/text.h"
#include "cli/console.h"
#include "host/tool_calls.h"
#include "world/field.h"

#include <stdio.h>

static void print_argument(const rp_tool *tool, const rp_field *field) {
    char kind[64];
    snprintf(kind, sizeof kind, "%s%s%s",
             rp_names_contain(tool->json, field->name) ? "any value"
                                                       : rp_kind_describe(field->kind)->name,
             field->shape == RP_SHAPE_SINGLE ? "" : "[]",
             rp_names_contain(tool->required, field->name) ? ", required" : "");
    printf("  %-14s %-*s%s\n", field->name, field->doc ? 22 : 0, kind,
           field->doc ? field->doc : "");
}

static void print_tools(rp_sim *sim) {
    const rp_tool *tool;
    for (size_t i = 0; (tool = rp_sim_tool_at(sim, i)); i++) {
        printf("%s%s%s\n", tool->name, tool->doc ? ": " : "", tool->doc ? tool->doc : "");
        for (uint32_t k = 0; k < tool->argument_count; k++) {
            print_argument(tool, &tool->arguments[k]);
        }
    }
}

static rp_status list_tools(const cli_call *call, rp_sim *sim) {
    RP_TRY(rp_built_in_tools_install(sim));
    cli_console_clear(call->console);
    if (!call->text[FLAG_JSON]) {
        print_tools(sim);
        return RP_OK;
    }
    rp_buffer json = {.allocator = &call->services->allocator};
    rp_tools_describe(sim, &json);
    const char *text = rp_buffer_text(&json);
    rp_status status = json.failed ? rp_report_out_of_memory(call->services) : RP_OK;
    if (status == RP_OK) {
        printf("{\"tools\": %s}\n", text);
    }
    rp_buffer_free(&json);
    return status;
}

static cli_exit tools(const cli_call *call) {
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    rp_sim *sim = project ? rp_project_make_sim(project, NULL, 0) : NULL;
    cli_exit result = sim && list_tools(call, sim) == RP_OK ? CLI_FINE : CLI_BAD_INPUT;
    rp_sim_destroy(sim);
    rp_project_close(project);
    return result;
}

const cli_command cli_tools = {
    .name = "tools",
    .operands = "PROJECT",
    .summary = "Lists the tools that input scripts and playtests can call",
    .details = "A script calls one before a tick, with a line such as:\n\n"
               "  {\"tick\": 10, \"tool\": \"give_gold\", \"arguments\": {\"amount\": 5}}",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_JSON, "print one line of JSON, with defaults, ranges and choices too"}},
    .run = tools,
};

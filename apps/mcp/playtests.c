// The tool that runs the playtests, through `reprise test`, which gives each a process of its own.
#include "base/process.h"
#include "base/report.h"
#include "host/toolchain.h"
#include "mcp/tools.h"

#define SUMMARY "{\"passed\":"

// The summary is the last line. Whatever came before it goes to the log.
static rp_status put_summary(mcp_call *call, char *output) {
    char *summary = NULL;
    for (char *at = output; (at = strstr(at, SUMMARY)); at++) {
        summary = at;
    }
    rp_services quiet = rp_services_quiet(call->services);
    rp_json_document document;
    size_t size = summary ? strcspn(summary, "\n") : 0;
    rp_json_open_text(&document, &quiet, NULL, summary ? summary : "", size, RP_JSON_SINGLE);
    bool is_whole = rp_json_close(&document) == RP_OK && summary;
    if (is_whole) {
        rp_buffer_append_text(&call->result, ", ");
        rp_buffer_append(&call->result, summary + 1, size - 2);
        *summary = '\0';
    }
    rp_logbook_add(call->editor->log, is_whole ? RP_LOG_PRINTED : RP_LOG_ERROR, output);
    return is_whole ? RP_OK : RP_BAD_INPUT;
}

rp_status mcp_test(mcp_call *call) {
    const char *filter = rp_argument_text(call->arguments, "filter", "");
    const char *program = rp_program_path(&call->arena);
    const char *flag = filter[0] ? rp_arena_format(&call->arena, "--filter=%s", filter) : "--json";
    const char *command[] = {program, "test", "--json", flag, "--", call->editor->project, NULL};
    RP_TRY(program && flag ? RP_OK : rp_report_out_of_memory(call->services));
    if (rp_editor_is_modified(call->editor)) {
        rp_report_warning(call->services, RP_CODE_UNSAVED_WORK, RP_NOWHERE,
                          "the scene has changes that are not saved, which the tests do not see");
    }
    rp_process process;
    int error = rp_process_start_kept(command, &process);
    if (error) {
        return mcp_refuse(call, RP_CODE_SYSTEM_FAILURE, "cannot run the tests: %s",
                          strerror(error));
    }
    rp_buffer output = {.allocator = &call->services->allocator};
    rp_process_wait_kept(process, &output);
    rp_buffer_append(&output, "", 1);
    rp_status status =
        output.failed ? rp_report_out_of_memory(call->services) : put_summary(call, output.bytes);
    rp_buffer_free(&output);
    return status;
}

// Running one command, from the start of the process to its exit status.
#include "cli/program.h"

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/signals.h"

#include <errno.h>
#include <stdio.h>

enum {
    TRACE_LENGTH = 1 << 20
};

bool cli_asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

// Even without --profile there is a profiler, switched off, for the window's overlay.
static cli_exit run_profiled(const cli_command *command, cli_call call) {
    bool traces = call.text[FLAG_PROFILE] != NULL;
    if (call.text[FLAG_PROFILE_DETAIL] && !traces) {
        return cli_usage_error(&call, "--profile-detail needs --profile FILE");
    }
    rp_services services = *call.services;
    services.profiler = rp_profiler_create(&(rp_profiler_desc){
        .services = call.services,
        .level = call.text[FLAG_PROFILE_DETAIL] ? RP_PROFILE_DETAILED
                 : traces                       ? RP_PROFILE_ON
                                                : RP_PROFILE_OFF,
        .trace_length = traces ? TRACE_LENGTH : 0,
    });
    call.services = &services;
    cli_exit result = services.profiler ? command->run(&call) : CLI_BAD_INPUT;
    rp_profiler_destroy(services.profiler);
    return result;
}

cli_exit cli_read_and_run(const cli_command *command, const char **arguments, size_t count,
                          cli_call *call) {
    for (size_t i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (cli_asks_for_help(arguments[i])) {
            cli_print_help(command);
            return CLI_FINE;
        }
    }
    cli_exit read = cli_read_arguments(command, arguments, count, call);
    call->console->hides_warnings = call->text[FLAG_QUIET] != NULL;
    if (read != CLI_FINE) {
        return read;
    }
    return command->profiles ? run_profiled(command, *call) : command->run(call);
}

int cli_main(int count, char **arguments, rp_services services, cli_dispatch *dispatch) {
    cli_handle_signals();
    cli_console console;
    cli_console_init(&console);
    services.reporter = cli_console_reporter(&console);
    cli_call call = {.services = &services, .console = &console};
    cli_exit result = dispatch((const char **)arguments + 1, (size_t)RP_MAX(count - 1, 0), &call);
    cli_console_clear(&console);
    cli_allow_exit();
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        rp_report_error(&services, RP_CODE_CANNOT_WRITE, RP_NOWHERE,
                        "cannot write to standard output: %s", strerror(errno));
        return CLI_BAD_INPUT;
    }
    return (int)result;
}

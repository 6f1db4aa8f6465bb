// The reprise program: finds the command and runs it.
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/signals.h"

#include <errno.h>
#include <stdio.h>

enum {
    TRACE_LENGTH = 1 << 20
};

static const cli_command *const commands[] = {&cli_new,   &cli_run,      &cli_replay, &cli_verify,
                                              &cli_diff,  &cli_check,    &cli_fmt,    &cli_test,
                                              &cli_tools, &cli_annotate, &cli_cook};

static void print_overview(FILE *stream) {
    fputs("Reprise: a game engine in which every run can be repeated exactly.\n\n"
          "usage: reprise COMMAND ...\n\n",
          stream);
    for (size_t i = 0; i < RP_COUNT(commands); i++) {
        fprintf(stream, "  %s %-*s %s\n", commands[i]->name, 15 - (int)strlen(commands[i]->name),
                commands[i]->operands, commands[i]->summary);
    }
    fputs("\nPROJECT is a project folder, or one scene file that uses only built-in components.\n"
          "`reprise COMMAND --help` tells more, and `reprise --version` gives the version.\n"
          "Exit status: 0 fine; 1 a check failed or the game crashed; 2 bad input or usage.\n",
          stream);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static const cli_command *find_command(const char *name, const cli_call *call) {
    rp_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < RP_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        rp_suggestion_offer(&suggestion, commands[i]->name);
    }
    cli_usage_error(call, "there is no command \"%s\"%s", name,
                    suggestion.best ? rp_suggestion_hint(&suggestion) : "; see `reprise --help`");
    return NULL;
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

static cli_exit dispatch(const char **arguments, size_t count, cli_call *call) {
    if (count == 0) {
        print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("reprise " RP_VERSION);
        return CLI_FINE;
    }
    bool helps = asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (helps && count == 1) {
        print_overview(stdout);
        return CLI_FINE;
    }
    const cli_command *command = find_command(arguments[helps], call);
    if (!command) {
        return CLI_BAD_INPUT;
    }
    for (size_t i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        helps |= asks_for_help(arguments[i]);
    }
    if (helps) {
        cli_print_help(command);
        return CLI_FINE;
    }
    cli_exit read = cli_read_arguments(command, arguments + 1, count - 1, call);
    call->console->hides_warnings = call->text[FLAG_QUIET] != NULL;
    if (read != CLI_FINE) {
        return read;
    }
    return command->profiles ? run_profiled(command, *call) : command->run(call);
}

int main(int count, char **arguments) {
    cli_handle_signals();
    cli_console console;
    cli_console_init(&console);
    rp_services services = rp_services_default();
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

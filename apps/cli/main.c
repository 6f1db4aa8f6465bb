// The reprise program: finds the command and runs it.
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/program.h"
#include "cook/cook.h"

#include <stdio.h>

static const cli_command *const commands[] = {&cli_new,    &cli_edit,  &cli_run,    &cli_replay,
                                              &cli_verify, &cli_diff,  &cli_check,  &cli_fmt,
                                              &cli_test,   &cli_batch, &cli_tools,  &cli_annotate,
                                              &cli_cook,   &cli_cells, &cli_export, &cli_mcp};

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

static cli_exit dispatch(const char **arguments, size_t count, cli_call *call) {
    if (count == 0) {
        print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("reprise " RP_VERSION);
        return CLI_FINE;
    }
    bool helps = cli_asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (helps && count == 1) {
        print_overview(stdout);
        return CLI_FINE;
    }
    const cli_command *command = find_command(arguments[helps], call);
    if (!command) {
        return CLI_BAD_INPUT;
    }
    if (helps) {
        cli_print_help(command);
        return CLI_FINE;
    }
    return cli_read_and_run(command, arguments + 1, count - 1, call);
}

int main(int count, char **arguments) {
    rp_services services = rp_services_default();
    services.cooker = &rp_default_cooker;
    return cli_main(count, arguments, services, dispatch);
}

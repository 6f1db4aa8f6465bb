// What the reprise program and an exported game share around their commands.
#pragma once

#include "cli/cli.h"

/// `arguments` are those after the program's name.
typedef cli_exit cli_dispatch(const char **arguments, size_t count, cli_call *call);

/// All of main: sets up signals and the console, dispatches, and gives the exit status.
int cli_main(int count, char **arguments, rp_services services, cli_dispatch *dispatch);

bool cli_asks_for_help(const char *argument);

/// Reads a command's arguments and runs it, or prints its help if they ask for that.
cli_exit cli_read_and_run(const cli_command *command, const char **arguments, size_t count,
                          cli_call *call);

// Reading a command's arguments, and printing its help.
#pragma once

#include "cli/cli.h"

/// Fills in `call`, whose operands go to the front of `arguments`.
cli_exit cli_read_arguments(const cli_command *command, const char **arguments, size_t count,
                            cli_call *call);

void cli_print_help(const cli_command *command);

const char *cli_flag_name(cli_flag flag);

/// The one argument that gives a flag this text. Null if memory ran out.
const char *cli_spell_flag(rp_arena *arena, cli_flag flag, const char *text);

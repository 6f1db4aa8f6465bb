// Standard error: diagnostics, and progress on long work.
#pragma once

#include "cli/cli.h"

#include <pthread.h>

enum {
    CLI_REMEMBERED_MESSAGES = 256
};

struct cli_console {
    pthread_mutex_t lock;
    bool is_terminal, shows_progress, hides_warnings;
    double next_progress;
    uint64_t error_count;                     ///< Repeats included.
    uint64_t recent[CLI_REMEMBERED_MESSAGES]; ///< Hashes, so that no tick repeats a message.
};

void cli_console_init(cli_console *console);
rp_reporter cli_console_reporter(cli_console *console);

/// Takes the line of progress off a terminal.
void cli_console_clear(cli_console *console);

// The results of playtests, and the forms that programs read them in.
#pragma once

#include "cli/cli.h"

typedef struct cli_test_result {
    const char *name, *path;
    cli_exit status;     ///< CLI_BAD_INPUT if the test could not run.
    const char *log;     ///< All that it printed.
    const char *message; ///< The first error in that. Empty if it passed.
    uint64_t milliseconds;
    bool has_ended; ///< It got to its last tick, and so has the two below.
    uint64_t tick, hash;
} cli_test_result;

typedef struct cli_test_results {
    const char *suite;
    cli_test_result *items;
    size_t count;
} cli_test_results;

size_t cli_test_count(cli_test_results results, cli_exit status);

void cli_test_put_junit(rp_buffer *xml, cli_test_results results);

/// On one line.
void cli_test_put_json(rp_buffer *json, cli_test_results results);

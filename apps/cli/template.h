// The files of apps/cli/template, built into the program.
#pragma once

typedef struct cli_template_file {
    const char *part; // "shared", or the one language whose games have it
    const char *path;
    const unsigned char *text;
} cli_template_file;

/// Ends in one with a null path.
extern const cli_template_file cli_template_files[];

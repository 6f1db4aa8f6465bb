// Running other programs. Arguments go to them as they are, never through a shell.
#pragma once

#include "reprise/services.h"

typedef struct rp_process {
    int id;
} rp_process;

/// Starts `arguments[0]`, found on the PATH, with its standard output sent to standard error.
/// `arguments` ends in null. Returns 0 or an errno value.
int rp_process_start(const char *const *arguments, rp_process *process);

/// Waits for the end, and returns the exit status, or 128 plus the number of a fatal signal.
int rp_process_wait(rp_process process);

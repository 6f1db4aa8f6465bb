// Running other programs. Arguments go to them as they are, never through a shell.
#pragma once

#include "base/buffer.h"

typedef struct rp_process {
    int id;
    int output; ///< The descriptor of what it writes, if that is kept.
} rp_process;

/// Starts `arguments[0]`, found on the PATH, with its standard output sent to standard error.
/// `arguments` ends in null. Returns 0 or an errno value.
int rp_process_start(const char *const *arguments, rp_process *process);

/// Waits for the end, and returns the exit status, or 128 plus the number of a fatal signal.
int rp_process_wait(rp_process process);

/// The same pair, for a process whose standard output and error are wanted as text. The wait
/// appends them to `output`, and passes them on to standard error.
int rp_process_start_kept(const char *const *arguments, rp_process *process);
int rp_process_wait_kept(rp_process process, rp_buffer *output);

/// Puts the program at the path `arguments[0]` in the place of this process. Returns only on
/// failure, with an errno value.
int rp_process_replace(const char *const *arguments);

// Signals, so that the program always ends with an exit status.
#pragma once

#include <stdbool.h>

void cli_handle_signals(void);

/// False once the user has asked to stop, with Ctrl+C for instance. It fits rp_host_desc.goes_on.
bool cli_goes_on(void *unused);

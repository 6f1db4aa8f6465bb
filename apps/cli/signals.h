// Signals, so that the program always ends with an exit status.
#pragma once

#include "reprise/base.h"

void cli_handle_signals(void);

/// Ends the process as a fault once this many seconds have passed, even in an endless loop.
void cli_set_deadline(uint32_t seconds);

/// Call last in main. Until then, a call of exit is reported as a fault.
void cli_allow_exit(void);

/// False once the user has asked to stop, with Ctrl+C for instance. It fits rp_host_desc.goes_on,
/// and remembers the tick for the report of a crash.
bool cli_goes_on(void *unused, uint64_t tick);

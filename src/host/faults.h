// What a host does about game code that faults.
#pragma once

#include "host/host.h"

/// Call for each simulation that the host is given, before it runs any game code and while the one
/// before it still exists.
rp_status rp_host_watch_faults(rp_host *host);

/// Call while the simulation still exists.
void rp_host_free_faults(rp_host *host);

/// Runs the tick whose journal has been applied. Afterwards `journal` is what a recording needs
/// to repeat that tick, with entries for faults put in or taken out, until the next is applied.
rp_status rp_host_run_tick(rp_host *host, rp_journal *journal);

/// A line about each fault whose code is still disabled, to show the player. Null past the last.
const char *rp_host_fault_notice(const rp_host *host, size_t index);

/// How many faults the run has had, whether or not their code is still disabled.
size_t rp_host_fault_count(const rp_host *host);

/// Appends them as a JSON array.
void rp_host_put_faults(const rp_host *host, rp_buffer *json);

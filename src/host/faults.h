// What a host does about game code that faults.
#pragma once

#include "host/fault_list.h"
#include "host/host.h"

/// Call for each simulation that the host is given, before it runs any game code and while the one
/// before it still exists.
rp_status rp_host_watch_faults(rp_host *host);

/// Call after changing the world between ticks by no journal entry.
void rp_host_note_jump(rp_host *host);

/// Launches the simulation of a reload. A fault is reported, and fails it, but is not the run's.
rp_status rp_host_launch_new_code(rp_host *host);

/// These carry the run's faults through a restart, in a file.
rp_status rp_host_save_faults(const rp_host *host, const char *path);
void rp_host_load_faults(rp_host *host, const char *path);

/// Call while the simulation still exists.
void rp_host_free_faults(rp_host *host);

/// Runs the tick whose journal has been applied. Afterwards `journal` is what a recording needs
/// to repeat that tick, with entries for faults put in or taken out, until the next is applied.
rp_status rp_host_run_tick(rp_host *host, rp_journal *journal);

/// Between these, faults disable their code and are not told of, and a restore is taken to lead to
/// where the last real tick did. The second gives false if some code had to be stopped for its
/// time.
void rp_host_begin_predicting(rp_host *host);
bool rp_host_end_predicting(rp_host *host);

/// A line about each fault whose code is still disabled, to show the player. Null past the last.
const char *rp_host_fault_notice(const rp_host *host, size_t index);

/// How many faults the run has had, whether or not their code is still disabled.
size_t rp_host_fault_count(const rp_host *host);

/// Null past the last.
const rp_listed_fault *rp_host_fault_at(const rp_host *host, size_t index);

/// Drops those from a tick on, of a future that has been cut off.
void rp_host_forget_faults(rp_host *host, uint64_t from);

/// Appends them as a JSON array.
void rp_host_put_faults(const rp_host *host, rp_buffer *json);

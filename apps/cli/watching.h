// A run that reloads: what it says, its pace when there is no window, and its restart.
#pragma once

#include "cli/cli.h"

/// Fits rp_host_desc.on_reload, with the cli_call for a listener.
void cli_tell_of_reload(void *call, const rp_host *host, rp_reload_event event);

/// Plays in real time, with no window.
void cli_play_paced(rp_host *host, double speed, bool is_match);

/// Replaces this process with one that goes on from a save. Returns only on failure.
cli_exit cli_restart(const cli_call *call, rp_host *host);

/// If this process restarted itself, gives the host the faults from before, and removes the files
/// that it left for itself. Call once the save is loaded.
void cli_end_restart(const cli_call *call, rp_host *host);

/// Says where the game is saved, if this process restarted itself and never got that far.
void cli_tell_of_failed_restart(const cli_call *call);

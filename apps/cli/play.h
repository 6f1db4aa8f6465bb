// What `run` and `replay` share: playing a host to its end, and writing what the flags ask for.
#pragma once

#include "cli/cli.h"

/// Whether to play with no window: when asked to, or when there is no display and the run ends by
/// itself.
bool cli_is_headless(const cli_call *call, bool ends);

/// Fills in what the flags say of `desc`, and plays it. `work` names the work in its progress.
cli_exit cli_play(const cli_call *call, rp_host_desc desc, const char *work);

/// Runs the game object's last hooks, so that whatever they print comes before the closing line.
void cli_end_game(const rp_host *host);

/// The line that --json asks for.
void cli_print_json(const rp_host *host);

/// The project to replay a recording with: the one that --project names, or else the one that it
/// was recorded with, if that is still there and unchanged. False, with nothing reported, if there
/// is neither. Otherwise `*project` is null only on failure.
bool cli_open_project_of(const cli_call *call, const rp_recording *recording, rp_project **project);

bool cli_has_display(void);

/// Appends the members of the line that --json ends with.
void cli_put_result(const rp_host *host, rp_buffer *json);

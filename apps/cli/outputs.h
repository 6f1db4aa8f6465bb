// The files that --record, --save, --dump, --screenshot, --profile and --junit name.
#pragma once

#include "cli/cli.h"

bool cli_is_standard_output(const char *path);

/// Call before the run: a mistake in a path should cost neither the run nor another file.
cli_exit cli_check_outputs(const cli_call *call, const rp_host_desc *desc);

/// Writes those that act when the run ends. One that fails does not stop the others.
bool cli_write_outputs(const cli_call *call, rp_host *host);

// The flags of `reprise run` for a match.
#pragma once

#include "cli/cli.h"
#include "net/match.h"

static inline bool cli_is_match(const cli_call *call) {
    return call->text[FLAG_HOST] || call->text[FLAG_JOIN];
}

/// Reports those that do not go together.
cli_exit cli_check_match(const cli_call *call);

/// Makes a run's description that of a match's. Its recording's path goes to `arena`.
void cli_describe_match(rp_arena *arena, rp_host_desc *desc);

/// Null on failure.
rp_match *cli_open_match(const cli_call *call, rp_host *host, const rp_host_desc *desc);

// Calling tools with arguments in JSON. They go by name, so a call that a script or a recording
// holds still means the same after the tool's arguments were added to, reordered or renamed.
#pragma once

#include "base/buffer.h"
#include "reprise/tool.h"

typedef struct rp_tool_call {
    const char *name;
    const char *arguments; ///< A JSON object.
    rp_place place;        ///< Where its problems are reported.
} rp_tool_call;

/// Adds the engine's own tools, unless the simulation has them.
rp_status rp_built_in_tools_install(rp_sim *sim);

/// Checks a call against the tool's declaration. Whether its actors exist is left for the run.
rp_status rp_tool_call_check(rp_sim *sim, rp_tool_call call);

/// Checks a call and runs it. If either fails, that is reported and the world is as it was.
rp_status rp_tool_call_run(rp_sim *sim, rp_tool_call call);

/// Appends a JSON array of the tools, each with its name, its doc and its arguments.
void rp_tools_describe(rp_sim *sim, rp_buffer *json);

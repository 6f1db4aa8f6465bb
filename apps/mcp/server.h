// An MCP server over an editor. docs/mcp.md describes it.
#pragma once

#include "edit/editor.h"

/// The process's standard input and output, taken for the protocol alone.
typedef struct mcp_channel {
    int input, output;
} mcp_channel;

/// Call before any game code runs. From then on the process reads nothing, and what it prints goes
/// to standard error.
mcp_channel mcp_take_channel(void);

/// Answers requests until the input ends, or `goes_on` gives false.
void mcp_serve(rp_editor *editor, mcp_channel channel,
               bool (*goes_on)(void *unused, uint64_t tick));

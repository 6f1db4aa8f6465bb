// reprise mcp
#include "cli/cli.h"
#include "cli/signals.h"
#include "mcp/server.h"

static cli_exit run(const cli_call *call) {
    mcp_channel channel = mcp_take_channel();
    rp_editor *editor = rp_editor_open(call->services, call->operands[0], call->text[FLAG_SCENE]);
    if (!editor) {
        return CLI_BAD_INPUT;
    }
    mcp_serve(editor, channel, cli_goes_on);
    rp_editor_close(editor, false);
    return CLI_FINE;
}

const cli_command cli_mcp = {
    .name = "mcp",
    .operands = "PROJECT",
    .summary = "Serves the editor's operations to tools and agents",
    .details =
        "It speaks the Model Context Protocol on standard input and output, and needs no display.\n"
        "A client starts it, and can then edit, save, play, rewind, look and run the tests.\n\n"
        "  {\"command\": \"reprise\", \"args\": [\"mcp\", \"my_game\"]}",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_SCENE, "open this file of the project instead of the start-up scene"}},
    .run = run,
};

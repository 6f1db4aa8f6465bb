// reprise cook
#include "cli/cli.h"

static cli_exit cook(const cli_call *call) {
    return cli_usage_error(call, "nothing can be cooked yet");
}

const cli_command cli_cook = {
    .name = "cook",
    .operands = "PROJECT",
    .summary = "Turns a project's assets into packs",
    .details = "",
    .least_operands = 1,
    .most_operands = 1,
    .run = cook,
};

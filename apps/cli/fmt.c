// reprise fmt
#include "cli/cli.h"

#include <stdio.h>

static cli_exit fmt(const cli_call *call) {
    bool only_checks = call->text[FLAG_CHECK] != NULL;
    cli_exit result = CLI_FINE;
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        bool differed = false;
        if (rp_scene_format(call->services, path, only_checks ? RP_FORMAT_CHECK : RP_FORMAT_REWRITE,
                            &differed) != RP_OK) {
            result = CLI_BAD_INPUT;
        } else if (differed && only_checks) {
            rp_report_error(call->services, RP_CODE_NOT_CANONICAL, rp_place_of_file(path),
                            "the file is not in canonical form; `reprise fmt` rewrites it");
            result = RP_MAX(result, CLI_CHECK_FAILED);
        } else if (differed) {
            printf("Rewrote %s\n", path);
        }
    }
    return result;
}

const cli_command cli_fmt = {
    .name = "fmt",
    .operands = "FILE...",
    .summary = "Rewrites scenes and prefabs in canonical form",
    .details =
        "Every value, unknown key and comment is kept, and a second run changes no byte. A file\n"
        "with errors is left as it is.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .flags = {{FLAG_CHECK, "rewrite nothing, and end with status 1 if a file would change"}},
    .run = fmt,
};

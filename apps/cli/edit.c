// reprise edit
#include "cli/cli.h"
#include "cli/play.h"
#include "cli/signals.h"
#include "editor/window.h"

static cli_exit run(const cli_call *call) {
    if (!cli_has_display()) {
        rp_report_error(
            call->services, RP_CODE_NO_DISPLAY, RP_NOWHERE,
            "there is no display to open the editor on; `reprise mcp` edits without one");
        return CLI_BAD_INPUT;
    }
    ed_window_desc desc = {
        .services = call->services,
        .project = call->operands[0],
        .scene = call->text[FLAG_SCENE],
        .recording = call->text[FLAG_RECORDING],
        .trace = call->text[FLAG_TRACE],
        .zoom = (float)call->number[FLAG_ZOOM] / 100,
        .goes_on = cli_goes_on,
    };
    return ed_window_run(&desc) == RP_OK ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_command cli_edit = {
    .name = "edit",
    .operands = "PROJECT",
    .summary = "Opens the editor",
    .details =
        "Build a scene, press Play, and drag the timeline back to any tick. F1 lists the keys.\n\n"
        "  reprise edit my_game\n"
        "  reprise edit my_game --recording bug.rec",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {{FLAG_SCENE, "open this file of the project instead of the start-up scene"},
              {FLAG_RECORDING, "open this recording in the timeline"},
              {FLAG_ZOOM, "the size of the text and the widgets, 50 to 400"},
              {FLAG_TRACE,
               "keep the editor's state and its widgets' places in this file, for tests"}},
    .profiles = true,
    .run = run,
};

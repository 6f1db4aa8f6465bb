// reprise replay
#include "cli/play.h"

#include <inttypes.h>

static cli_exit replay_recording(const cli_call *call, const rp_recording *recording) {
    uint64_t first = recording->about.first_tick;
    uint64_t last = rp_recording_last_tick(recording);
    uint64_t from = call->text[FLAG_SEEK] ? call->number[FLAG_SEEK] : first;
    if (from < first || from > last) {
        return cli_usage_error(
            call, "cannot seek to tick %" PRIu64 ": %s goes from tick %" PRIu64 " to %" PRIu64,
            from, recording->path, first, last);
    }
    rp_project *project;
    if (!cli_open_project_of(call, recording, &project)) {
        return cli_usage_error(call,
                               "add --project PROJECT: %s, where this was recorded, is gone "
                               "or has changed",
                               recording->about.project_folder);
    }
    if (!project) {
        return CLI_BAD_INPUT;
    }
    bool is_headless = cli_is_headless(call, true);
    bool stops_there = is_headless && call->text[FLAG_SEEK];
    rp_host_desc desc = {
        .project = project,
        .replay = recording,
        .replay_from = from,
        .ticks = call->text[FLAG_TICKS] || stops_there ? call->number[FLAG_TICKS] : RP_ENDLESS,
        .has_player = !is_headless,
    };
    cli_exit result = cli_play(call, desc, "replaying tick");
    rp_project_close(project);
    return result;
}

static cli_exit replay(const cli_call *call) {
    rp_recording recording;
    cli_exit result = rp_recording_open(call->services, call->operands[0], &recording) == RP_OK
                          ? replay_recording(call, &recording)
                          : CLI_BAD_INPUT;
    rp_recording_close(&recording);
    return result;
}

const cli_command cli_replay = {
    .name = "replay",
    .operands = "FILE",
    .summary = "Plays a recording, and checks the hash of every tick",
    .details = "It stops with status 1 at the first tick whose hash is not the recorded one. A\n"
               "recording that was cut short plays as far as it is whole.\n\n"
               "  reprise replay last.rec --project my_game\n"
               "  reprise replay last.rec --project my_game --headless --seek 900 --dump -",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_PROJECT, "by default the one that it was recorded with, if unchanged"},
            {FLAG_HEADLESS, "no window, and as fast as possible"},
            {FLAG_SEEK, "go to this tick; a window plays on, and a headless run ends there"},
            {FLAG_TICKS, "end after N more ticks"},
            {FLAG_THREADS, "one for each core by default"},
            {FLAG_SPEED, "play the window faster or slower than real time"},
            {FLAG_SAVE, "write a save at the end"},
            {FLAG_DUMP, "write the world as JSON at the end; - is standard output"},
            {FLAG_SCREENSHOT, "write the last picture"},
            {FLAG_PROFILE, "write the times of the run's zones, as a trace that Perfetto opens"},
            {FLAG_PROFILE_DETAIL, "with --profile, also time each behaviour and type of message"},
            {FLAG_JSON, "end with a line of JSON: tick, hash, actors, faults"},
        },
    .profiles = true,
    .run = replay,
};

// reprise replay
#include "base/files.h"
#include "cli/differences.h"
#include "cli/outputs.h"
#include "cli/play.h"
#include "host/fairness.h"
#include "host/replaying.h"

#include <inttypes.h>

static void show_fields(void *user, const rp_world *recorded, const rp_world *present) {
    (void)user;
    cli_print_shared_differences(stderr, recorded, present, (const char *[]){"recorded", "now"});
}

static void print_verdict(FILE *stream, const rp_replay_review *review) {
    if (review->outcome_differs) {
        fprintf(stream, "the outcome differs since tick %" PRIu64 "\n", review->differs_at);
        return;
    }
    if (review->code_differs) {
        fprintf(stream, "the code differs, but the outcome from tick %" PRIu64 " on does not",
                review->first_tick);
    } else {
        fprintf(stream, "every hash from tick %" PRIu64 " on is as recorded", review->first_tick);
    }
    if (review->unchecked_ticks > 0) {
        fprintf(stream, ", apart from %" PRIu64 " %s that could not be checked",
                review->unchecked_ticks, review->unchecked_ticks == 1 ? "tick" : "ticks");
    }
    if (review->ticks_on_kept_code > 0) {
        fprintf(stream, "; kept versions of the code ran %" PRIu64 " of the ticks",
                review->ticks_on_kept_code);
    }
    fputc('\n', stream);
}

static void print_result(const cli_call *call, const rp_replay_review *review) {
    const char *dump = call->text[FLAG_DUMP];
    if (review->outcome_differs && !review->plays_on) {
        return;
    }
    if (!call->text[FLAG_JSON] && !(dump && cli_is_standard_output(dump))) {
        printf("tick %" PRIu64 ", hash %016" PRIx64 ", actors %zu; ", review->tick, review->hash,
               review->actors);
        print_verdict(stdout, review);
    } else if (review->code_differs && !review->outcome_differs) {
        print_verdict(stderr, review);
    }
}

static cli_exit play_and_judge(const cli_call *call, rp_host_desc desc) {
    rp_replay_review review = {.plays_on = desc.has_player || call->text[FLAG_PLAY_ON],
                               .show_fields = show_fields};
    desc.review = &review;
    cli_call quiet = *call; // The closing line is written here.
    quiet.text[FLAG_QUIET] = "";
    cli_exit result = cli_play(&quiet, desc, "replaying tick");
    if (result == CLI_BAD_INPUT || review.has_failed) {
        return CLI_BAD_INPUT;
    }
    print_result(call, &review);
    return review.outcome_differs ? CLI_CHECK_FAILED : result;
}

// The folder that the recording names, if what is there now made any of it.
static const char *folder_after_reloads(const rp_recording *recording) {
    const char *folder = recording->about.project_folder;
    uint64_t hash;
    if (folder[0] != '/' || !rp_folder_exists(recording->services, folder) ||
        rp_project_hash_rules(recording->services, folder, &hash) != RP_OK) {
        return NULL;
    }
    for (size_t i = 0; i < recording->stretches.count; i++) {
        if (recording->stretches.items[i].rules_hash == hash) {
            return folder;
        }
    }
    return NULL;
}

static bool open_project(const cli_call *call, const rp_recording *recording,
                         rp_project **project) {
    cli_call named = *call;
    if (!named.text[FLAG_PROJECT]) {
        named.text[FLAG_PROJECT] = folder_after_reloads(recording);
    }
    return cli_open_project_of(&named, recording, project);
}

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
    if (!open_project(call, recording, &project)) {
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
    rp_status fairness =
        call->text[FLAG_FAIR] ? rp_recording_check_fair(recording, project) : RP_OK;
    cli_exit result = fairness == RP_OK        ? play_and_judge(call, desc)
                      : fairness == RP_REFUSED ? CLI_CHECK_FAILED
                                               : CLI_BAD_INPUT;
    rp_project_close(project);
    return result;
}

static cli_exit replay(const cli_call *call) {
    if (call->text[FLAG_FAIR] &&
        (!call->text[FLAG_PROJECT] || call->text[FLAG_SEEK] || call->text[FLAG_TICKS])) {
        return cli_usage_error(call, "--fair needs --project, and takes no --seek or --ticks");
    }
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
    .details =
        "With changed code, it shows the first tick and the fields where the outcome is not\n"
        "the recorded one, and the status is 1. A headless run stops there, and a window\n"
        "plays on. A recording that was cut short plays as far as it is whole.\n\n"
        "  reprise replay last.rec --project my_game\n"
        "  reprise replay last.rec --project my_game --headless --seek 900 --dump -",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_PROJECT, "by default the one that it was recorded with, if unchanged"},
            {FLAG_HEADLESS, "no window, and as fast as possible"},
            {FLAG_SEEK, "go to this tick; a window plays on, and a headless run ends there"},
            {FLAG_PLAY_ON, "go on after the outcome has differed, as a window does"},
            {FLAG_FAIR, "require a new game that only a player acts on, to trust its score"},
            {FLAG_TICKS, "end after N more ticks"},
            {FLAG_THREADS, "one for each core by default"},
            {FLAG_SPEED, "play the window faster or slower than real time"},
            {FLAG_READ_DELAY, "as for `reprise run`; never changes a replay's result"},
            {FLAG_SAVE, "write a save at the end"},
            {FLAG_DUMP, "write the world as JSON at the end; - is standard output"},
            {FLAG_OBSERVE, "write --fields for every tick, as CSV or to a .npy file"},
            {FLAG_FIELDS, "such as cart:transform.position,result.score"},
            {FLAG_EVERY, "with --observe: only every so many ticks"},
            {FLAG_SCREENSHOT, "write the last picture"},
            {FLAG_PROFILE, "write the times of the run's zones, as a trace that Perfetto opens"},
            {FLAG_PROFILE_DETAIL, "with --profile, also time each behaviour and type of message"},
            {FLAG_JSON, "end with a line of JSON: tick, hash, actors, faults"},
        },
    .profiles = true,
    .run = replay,
};

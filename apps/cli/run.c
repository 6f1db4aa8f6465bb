// reprise run
#include "base/hash.h"
#include "cli/netplay.h"
#include "cli/play.h"
#include "cli/watching.h"
#include "settings/store.h"

#include <time.h>

// A person gets another game each time. Anything scripted, or of a set length, gets the same one.
static uint64_t choose_seed(const cli_call *call, bool is_headless) {
    if (call->text[FLAG_SEED] || is_headless || call->text[FLAG_INPUT] || call->text[FLAG_TICKS]) {
        return call->number[FLAG_SEED];
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return rp_hash_pair((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec) >> 32;
}

static const char *find_player_folder(const rp_project *project, rp_arena *arena) {
    const char *name = project->config.data_folder;
    return rp_settings_data_folder(&project->services, arena, name ? name : project->title);
}

static cli_exit run(const cli_call *call) {
    const char *const *text = call->text;
    bool ends = text[FLAG_TICKS] || text[FLAG_INPUT];
    if (text[FLAG_WATCH] && text[FLAG_NO_WATCH]) {
        return cli_usage_error(call, "give --watch or --no-watch, not both");
    }
    if (text[FLAG_INPUT] && text[FLAG_RANDOM_INPUT]) {
        return cli_usage_error(call, "give --input or --random-input, not both");
    }
    if (cli_check_match(call) != CLI_FINE) {
        return CLI_BAD_INPUT;
    }
    if (text[FLAG_HEADLESS] && !ends && !text[FLAG_WATCH] && !cli_is_match(call)) {
        return cli_usage_error(call, "a headless run needs an end: add --ticks N");
    }
    if (text[FLAG_LOAD] && (text[FLAG_SCENE] || text[FLAG_SEED] || text[FLAG_DOMAIN])) {
        rp_report_warning(
            call->services, RP_CODE_USAGE, RP_NOWHERE,
            "--scene, --seed and --domain do nothing with --load: a save has its own");
    }
    bool is_headless = cli_is_headless(call, ends);
    rp_project *project =
        rp_project_open_with(call->services, call->operands[0], call->exported_code);
    if (!project) {
        cli_tell_of_failed_restart(call);
        return CLI_BAD_INPUT;
    }
    rp_arena arena = {.allocator = &call->services->allocator};
    rp_host_desc desc = {
        .project = project,
        .save = text[FLAG_RESTARTED] ? text[FLAG_RESTARTED] : text[FLAG_LOAD],
        .scene = text[FLAG_SCENE],
        .seed = choose_seed(call, is_headless),
        .domain = call->domain,
        .input_script = text[FLAG_INPUT],
        .has_random_input = text[FLAG_RANDOM_INPUT] != NULL,
        .is_physics_only = text[FLAG_PHYSICS_ONLY] != NULL,
        .record_to = text[FLAG_RECORD],
        .ticks = text[FLAG_TICKS]      ? call->number[FLAG_TICKS]
                 : is_headless && ends ? RP_UNTIL_SCRIPT_ENDS
                                       : RP_ENDLESS,
        .watched = text[FLAG_WATCH] || (!is_headless && !text[FLAG_NO_WATCH]) ? project : NULL,
        .on_reload = cli_tell_of_reload,
        .listener = (void *)call,
        .has_restarted = text[FLAG_RESTARTED] != NULL,
        .has_player = !is_headless,
        .is_exported = call->exported_code != NULL,
        .player_folder = is_headless ? NULL : find_player_folder(project, &arena),
    };
    if (cli_is_match(call)) {
        cli_describe_match(&arena, &desc);
    }
    cli_exit result = cli_play(call, desc, "running tick");
    cli_tell_of_failed_restart(call);
    rp_project_close(project);
    rp_arena_free(&arena);
    return result;
}

const cli_command cli_run = {
    .name = "run",
    .operands = "PROJECT",
    .summary = "Plays a game, in a window or with none",
    .details =
        "Game code is compiled first if it changed. In the window, saving a file reloads it.\n"
        "Escape quits, F4 shows the profiler, F5 pauses, F6 and F7 step back and on, F8 replays\n"
        "what was rewound, F9 restarts the process, and F11 fills the screen. --save, --dump,\n"
        "--screenshot and --profile act when the run ends, also on Ctrl+C.\n\n"
        "  reprise run my_game --record last.rec\n"
        "  reprise run my_game --headless --ticks 600 --input play.jsonl --json",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_SCENE, "start from this scene instead of the start-up scene"},
            {FLAG_LOAD, "start from a save"},
            {FLAG_HEADLESS, "no window, and as fast as possible"},
            {FLAG_TICKS, "end after N more ticks; 0 only loads"},
            {FLAG_SEED, "0 by default, but random when a person plays with no end set"},
            {FLAG_DOMAIN,
             "client or server: switch off the other side's actors; shared: both, as a match"},
            {FLAG_THREADS, "one for each core by default; never changes a result"},
            {FLAG_INPUT,
             "lines of {\"tick\": 10, \"action\": \"jump\", \"value\": 1}, in place of devices"},
            {FLAG_RANDOM_INPUT, "press and release actions at random, by the seed"},
            {FLAG_PHYSICS_ONLY, "run physics and robots, and none of the game's code"},
            {FLAG_SPEED, "play the window faster or slower than real time"},
            {FLAG_NO_PACING, "play it as fast as the ticks can run"},
            {FLAG_READ_DELAY, "try a slow disk: each read of a layer takes up to so much longer"},
            {FLAG_POSTPONE, "keep real time and postpone late layers, as a player's window does"},
            {FLAG_WATCH, "with --headless: reload files as they are saved, in real time"},
            {FLAG_NO_WATCH, "in a window: do not reload files"},
            {FLAG_HOST, "host a match, listening on this address alone"},
            {FLAG_JOIN, "join a match; REPRISE_SECRET must be as the host has it"},
            {FLAG_PLAYERS, "with --host: how many the match is for; 2, or as in game.json"},
            {FLAG_PLAYER, "be this player; by default the first that is free"},
            {FLAG_LOCAL_PLAYERS, "how many play here: 1, or 0 for a spectator or a dedicated host"},
            {FLAG_INPUT_DELAY, "with --host: input acts so much later, and is less often late; 2"},
            {FLAG_ROLLBACK, "with --host: the most that is predicted; 16, or 0 for lockstep"},
            {FLAG_PATIENCE, "with --host: a player who is silent for so long has left; 5000"},
            {FLAG_NET_DELAY, "try a bad network: add so much to the round trip"},
            {FLAG_NET_JITTER, "and up to so much more on each way"},
            {FLAG_NET_LOSS, "and lose so many of the packets on each way"},
            {FLAG_RECORD, "write a recording, for replay and diff"},
            {FLAG_SAVE, "write a save"},
            {FLAG_DUMP, "write the world as JSON; - is standard output"},
            {FLAG_OBSERVE, "write --fields for every tick, as CSV or to a .npy file"},
            {FLAG_FIELDS, "such as cart:transform.position,result.score"},
            {FLAG_EVERY, "with --observe: only every so many ticks"},
            {FLAG_SCREENSHOT, "write the last picture; needs no display"},
            {FLAG_PROFILE, "write the times of the run's zones, as a trace that Perfetto opens"},
            {FLAG_PROFILE_DETAIL, "with --profile, also time each behaviour and type of message"},
            {FLAG_QUIET, "print no warnings and no closing line"},
            {FLAG_JSON, "end with a line of JSON: tick, hash, actors, faults"},
            {FLAG_RESTARTED, ""},
        },
    .profiles = true,
    .run = run,
};

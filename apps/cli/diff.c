// reprise diff
#include "world/diff.h"
#include "base/files.h"
#include "cli/console.h"
#include "cli/differences.h"
#include "cli/signals.h"
#include "host/witness.h"

#include <inttypes.h>

static cli_exit print_worlds(const cli_call *call, rp_world *const worlds[2]) {
    size_t count = 0;
    bool printed =
        worlds[0] && worlds[1] &&
        cli_print_differences(stdout, worlds[0], worlds[1], call->operands, &count) == RP_OK;
    rp_world_destroy(worlds[0]);
    rp_world_destroy(worlds[1]);
    return printed ? CLI_CHECK_FAILED : CLI_BAD_INPUT;
}

static cli_exit diff_saves(const cli_call *call) {
    rp_world *worlds[2];
    for (int side = 0; side < 2; side++) {
        worlds[side] = cli_world_of_save(call->services, call->operands[side]);
    }
    if (!worlds[0] || !worlds[1]) {
        return print_worlds(call, worlds);
    }
    uint64_t ticks[2] = {cli_tick_of(worlds[0]), cli_tick_of(worlds[1])};
    if (rp_world_hash(worlds[0]) == rp_world_hash(worlds[1])) {
        printf("The saves are of the same world, at tick %" PRIu64 ".\n", ticks[0]);
        rp_world_destroy(worlds[0]);
        rp_world_destroy(worlds[1]);
        return CLI_FINE;
    }
    if (ticks[0] == ticks[1]) {
        printf("The saves differ, at tick %" PRIu64 ":\n", ticks[0]);
    } else {
        printf("The saves differ, and are of tick %" PRIu64 " and tick %" PRIu64 ":\n", ticks[0],
               ticks[1]);
    }
    return print_worlds(call, worlds);
}

// One of the two recordings.
typedef struct timeline {
    const rp_recording *recording;
    rp_witness witness;
    rp_world *stored; // The keyframe that was last asked for.
} timeline;

typedef struct comparison {
    const cli_call *call;
    timeline sides[2];
    rp_world *worlds[2];
    uint64_t first, last;
    bool layouts_differ; // So that hashes do too, whatever the outcome.
    uint64_t unknown_ticks;
} comparison;

static bool has_keyframe(const timeline *one, uint64_t tick) {
    return rp_recording_keyframe_before(one->recording, tick)->tick == tick;
}

// A recording holds states only at its keyframes. Any other takes a replay on its own code.
static rp_world *world_at(timeline *one, uint64_t tick) {
    if (!has_keyframe(one, tick)) {
        return rp_witness_world(&one->witness, tick);
    }
    rp_world_destroy(one->stored);
    one->stored = rp_recording_keyframe_world(one->recording,
                                              rp_recording_keyframe_before(one->recording, tick));
    return one->stored;
}

static bool find_worlds(comparison *state, uint64_t tick) {
    state->worlds[0] = world_at(&state->sides[0], tick);
    state->worlds[1] = state->worlds[0] ? world_at(&state->sides[1], tick) : NULL;
    return state->worlds[1] != NULL;
}

static bool hashes_differ(const comparison *state, uint64_t tick) {
    return rp_recording_hash_at(state->sides[0].recording, tick) !=
           rp_recording_hash_at(state->sides[1].recording, tick);
}

static bool rules_differ(const comparison *state, uint64_t tick) {
    return rp_recording_stretch_at(state->sides[0].recording, tick)->rules_hash !=
           rp_recording_stretch_at(state->sides[1].recording, tick)->rules_hash;
}

static cli_exit print_fields(const comparison *state, uint64_t tick) {
    rp_world *const *worlds = state->worlds;
    const char **names = state->call->operands;
    size_t count;
    rp_status status = rules_differ(state, tick)
                           ? cli_print_shared_differences(stdout, worlds[0], worlds[1], names)
                           : cli_print_differences(stdout, worlds[0], worlds[1], names, &count);
    return status == RP_OK ? CLI_CHECK_FAILED : CLI_BAD_INPUT;
}

static void print_tick(const comparison *state, uint64_t tick) {
    cli_console_clear(state->call->console);
    bool is_reload = false;
    for (int i = 0; i < 2; i++) {
        is_reload |= rp_recording_stretch_at(state->sides[i].recording, tick)->first_tick == tick;
    }
    if (state->unknown_ticks > 0) {
        printf("The recordings differ at tick %" PRIu64 ". %" PRIu64
               " ticks before it are not known: their layouts\ndiffer, and the code that made one "
               "of them is not at hand to replay it.\n",
               tick, state->unknown_ticks);
    } else if (tick == state->first || is_reload) {
        printf("The recordings first differ at tick %" PRIu64 "%s.\n", tick,
               tick == state->first ? "" : ", where one has a reload");
    } else {
        printf("The recordings first differ at tick %" PRIu64
               ", the result of running tick %" PRIu64 ".\n",
               tick, tick - 1);
    }
}

// Finds the worlds at the first later keyframe that both have, with different hashes. Else 0.
static uint64_t find_next_keyframes(comparison *state, uint64_t tick) {
    const rp_recording *recording = state->sides[0].recording;
    for (size_t i = 0; i < recording->keyframes.count; i++) {
        uint64_t at = recording->keyframes.items[i].tick;
        if (at > tick && at <= state->last && has_keyframe(&state->sides[1], at) &&
            hashes_differ(state, at)) {
            return find_worlds(state, at) ? at : 0;
        }
    }
    return 0;
}

// For a tick whose hashes differ, and whose worlds cannot be had.
static cli_exit judge_by_hashes(comparison *state, uint64_t tick) {
    uint64_t later = state->layouts_differ ? 0 : find_next_keyframes(state, tick);
    // A changed layout shows in the hashes only once something has that component.
    state->layouts_differ |= later && rules_differ(state, tick) &&
                             !rp_world_keeps_layouts(state->worlds[0], state->worlds[1]);
    if (state->layouts_differ) {
        state->unknown_ticks++;
        return CLI_FINE;
    }
    print_tick(state, tick);
    puts("Its fields are not known: the code that made one of them is not at hand to replay it.");
    if (later == 0) {
        return CLI_CHECK_FAILED;
    }
    printf("At tick %" PRIu64 ", the next that both have stored:\n", later);
    return print_fields(state, later);
}

static cli_exit compare_tick(comparison *state, uint64_t tick) {
    if (!hashes_differ(state, tick)) {
        return CLI_FINE;
    }
    if (!find_worlds(state, tick)) {
        return judge_by_hashes(state, tick);
    }
    if (rules_differ(state, tick) &&
        !rp_world_shared_fields_differ(state->worlds[0], state->worlds[1])) {
        state->layouts_differ = true;
        return CLI_FINE;
    }
    print_tick(state, tick);
    return print_fields(state, tick);
}

static cli_exit compare_recordings(comparison *state, const rp_recording recordings[2]) {
    uint64_t firsts[2] = {recordings[0].about.first_tick, recordings[1].about.first_tick};
    uint64_t lasts[2] = {rp_recording_last_tick(&recordings[0]),
                         rp_recording_last_tick(&recordings[1])};
    uint64_t first = state->first = RP_MAX(firsts[0], firsts[1]);
    uint64_t last = state->last = RP_MIN(lasts[0], lasts[1]);
    for (uint64_t tick = first; tick <= last; tick++) {
        cli_exit result = cli_goes_on(NULL, tick) ? compare_tick(state, tick) : CLI_CHECK_FAILED;
        if (result != CLI_FINE) {
            return result;
        }
        rp_report_progress(state->call->services, "comparing tick", tick, last);
    }
    cli_console_clear(state->call->console);
    if (first <= last) {
        printf("The recordings agree from tick %" PRIu64 " to tick %" PRIu64 "%s.\n", first, last,
               state->layouts_differ ? ", in the fields that both have" : "");
    }
    if (state->unknown_ticks > 0) {
        printf("%" PRIu64 " of those ticks are not known: the code that made one of them is not at "
               "hand.\n",
               state->unknown_ticks);
    }
    if (firsts[0] == firsts[1] && lasts[0] == lasts[1]) {
        return CLI_FINE;
    }
    for (int side = 0; side < 2; side++) {
        printf("%s goes from tick %" PRIu64 " to tick %" PRIu64 ".\n", recordings[side].path,
               firsts[side], lasts[side]);
    }
    return CLI_CHECK_FAILED;
}

static cli_exit compare_with_code(const cli_call *call, const rp_recording recordings[2]) {
    const char *named = call->text[FLAG_PROJECT];
    comparison state = {.call = call};
    for (int i = 0; i < 2; i++) {
        const char *recorded = recordings[i].about.project_folder;
        const char *folder = named ? named : recorded[0] == '/' ? recorded : NULL;
        state.sides[i] = (timeline){.recording = &recordings[i],
                                    .witness = {.recording = &recordings[i],
                                                .folder = folder,
                                                .tries_other_code = named != NULL}};
    }
    cli_exit result = compare_recordings(&state, recordings);
    for (int i = 0; i < 2; i++) {
        rp_witness_free(&state.sides[i].witness);
        rp_world_destroy(state.sides[i].stored);
    }
    return result;
}

static cli_exit diff_recordings(const cli_call *call) {
    rp_recording recordings[2];
    bool opened = true;
    for (int side = 0; side < 2; side++) {
        opened &=
            rp_recording_open(call->services, call->operands[side], &recordings[side]) == RP_OK;
    }
    cli_exit result = opened ? compare_with_code(call, recordings) : CLI_BAD_INPUT;
    rp_recording_close(&recordings[0]);
    rp_recording_close(&recordings[1]);
    return result;
}

static cli_exit diff(const cli_call *call) {
    bool has_save = false;
    bool has_recording = false;
    for (int side = 0; side < 2; side++) {
        const rp_files *files = &call->services->files;
        has_save |= rp_format_is_of_file(&rp_save_format, files, call->operands[side]);
        has_recording |= rp_format_is_of_file(&rp_recording_format, files, call->operands[side]);
    }
    if (has_save && has_recording) {
        return cli_usage_error(call,
                               "one is a save and one a recording; to make a save of a "
                               "recording, use `reprise replay --headless --seek TICK --save`");
    }
    return has_recording ? diff_recordings(call) : diff_saves(call);
}

const cli_command cli_diff = {
    .name = "diff",
    .operands = "A B",
    .summary = "Finds where two saves, or two recordings, first differ",
    .details =
        "It names the tick, and then each actor, component and field with both values. The\n"
        "status is 0 if they are the same and 1 if not. Saves need no project. Recordings are\n"
        "replayed to the tick at which they part; where that cannot be done, it shows the next\n"
        "state that both have stored.",
    .least_operands = 2,
    .most_operands = 2,
    .flags = {{FLAG_PROJECT,
               "where their code is or was kept; by default where each was recorded"}},
    .run = diff,
};

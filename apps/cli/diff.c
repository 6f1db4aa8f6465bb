// reprise diff
#include "base/files.h"
#include "cli/console.h"
#include "cli/differences.h"
#include "cli/play.h"
#include "cli/signals.h"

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

static rp_world *world_of_keyframe(const rp_recording *recording, const rp_keyframe *keyframe) {
    const rp_services *services = recording->services;
    rp_buffer state = {.allocator = &services->allocator};
    rp_world *world = rp_block_expand(services, recording->path, &keyframe->block, &state) == RP_OK
                          ? cli_world_of_state(services, recording->path, &state)
                          : NULL;
    rp_buffer_free(&state);
    return world;
}

// A recording holds states only at its keyframes. Any other takes a replay, and is null unless
// that gives the recorded hashes.
static rp_world *world_at(const cli_call *call, const rp_recording *recording, uint64_t tick) {
    const rp_keyframe *keyframe = rp_recording_keyframe_before(recording, tick);
    if (keyframe->tick == tick) {
        return world_of_keyframe(recording, keyframe);
    }
    rp_project *project;
    cli_open_project_of(call, recording, &project);
    rp_host_desc desc = {
        .project = project, .replay = recording, .replay_from = tick, .goes_on = cli_goes_on};
    rp_host *host = project ? rp_host_create(&desc) : NULL;
    bool arrived = host && !rp_host_has_diverged(host) && rp_host_tick(host) == tick;
    rp_world *world = arrived ? cli_copy_world(rp_host_world(host)) : NULL;
    rp_host_destroy(host);
    rp_project_close(project);
    cli_console_clear(call->console);
    return world;
}

static bool find_worlds(const cli_call *call, const rp_recording recordings[2], uint64_t tick,
                        rp_world *worlds[2]) {
    worlds[0] = world_at(call, &recordings[0], tick);
    worlds[1] = worlds[0] ? world_at(call, &recordings[1], tick) : NULL;
    if (!worlds[1]) {
        rp_world_destroy(worlds[0]);
    }
    return worlds[1] != NULL;
}

// The first tick after `tick` at which both have a keyframe and they differ. 0 if there is none.
static uint64_t next_shared_keyframe(const rp_recording recordings[2], uint64_t tick) {
    for (size_t i = 0; i < recordings[0].keyframes.count; i++) {
        uint64_t at = recordings[0].keyframes.items[i].tick;
        if (at > tick && rp_recording_keyframe_before(&recordings[1], at)->tick == at &&
            rp_recording_hash_at(&recordings[0], at) != rp_recording_hash_at(&recordings[1], at)) {
            return at;
        }
    }
    return 0;
}

static cli_exit explain(const cli_call *call, const rp_recording recordings[2], uint64_t tick,
                        bool has_common_start) {
    printf("The recordings first differ at tick %" PRIu64, tick);
    if (has_common_start) {
        printf(", the result of running tick %" PRIu64, tick - 1);
    }
    puts(".");
    fflush(stdout);
    rp_world *worlds[2];
    if (find_worlds(call, recordings, tick, worlds)) {
        return print_worlds(call, worlds);
    }
    puts("Its fields are not known: the code that made one of them is not at hand to replay it.");
    uint64_t later = next_shared_keyframe(recordings, tick);
    if (later == 0 || !find_worlds(call, recordings, later, worlds)) {
        return CLI_CHECK_FAILED;
    }
    printf("At tick %" PRIu64 ", the next that both have stored:\n", later);
    return print_worlds(call, worlds);
}

static cli_exit compare_recordings(const cli_call *call, const rp_recording recordings[2]) {
    uint64_t firsts[2] = {recordings[0].about.first_tick, recordings[1].about.first_tick};
    uint64_t lasts[2] = {rp_recording_last_tick(&recordings[0]),
                         rp_recording_last_tick(&recordings[1])};
    uint64_t first = RP_MAX(firsts[0], firsts[1]);
    uint64_t last = RP_MIN(lasts[0], lasts[1]);
    for (uint64_t tick = first; tick <= last; tick++) {
        if (rp_recording_hash_at(&recordings[0], tick) !=
            rp_recording_hash_at(&recordings[1], tick)) {
            return explain(call, recordings, tick, tick > first);
        }
    }
    if (first <= last) {
        printf("The recordings agree from tick %" PRIu64 " to tick %" PRIu64 ".\n", first, last);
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

static cli_exit diff_recordings(const cli_call *call) {
    rp_recording recordings[2];
    bool opened = true;
    for (int side = 0; side < 2; side++) {
        opened &=
            rp_recording_open(call->services, call->operands[side], &recordings[side]) == RP_OK;
    }
    cli_exit result = opened ? compare_recordings(call, recordings) : CLI_BAD_INPUT;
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
    .flags = {{FLAG_PROJECT, "by default the one that each was recorded with, if unchanged"}},
    .run = diff,
};

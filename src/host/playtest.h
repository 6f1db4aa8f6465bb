// Playtests: a scene, a seed, an input script, and what is expected of the world as they play.
// docs/playtests.md describes the file.
#pragma once

#include "base/files.h"
#include "host/expectation.h"
#include "host/host.h"

typedef struct rp_playtest {
    const char *path;
    const char *scene; ///< Null is the project's start-up scene.
    uint64_t seed, ticks;
    rp_domain domain;
    rp_input_script script;
    rp_expectation *expectations; ///< By tick, and then by place.
    size_t expectation_count;
    uint64_t failed_calls; ///< How many of the script's tool calls are meant to fail.
    bool twice;            ///< A second process must get the same hashes.
    uint32_t timeout;      ///< In real seconds.
    rp_arena arena;
} rp_playtest;

/// The playtests in and below tests/, sorted: the .json files but for scenes and input scripts.
rp_status rp_playtests_find(const rp_project *project, rp_arena *arena, rp_paths *found);

/// Validates all of a project's playtests, with their scenes and input, and runs none. It reports
/// every problem before it fails. `count` is how many there are.
rp_status rp_playtests_check(const rp_project *project, size_t *count);

/// Reads one, and checks its names against `sim`. Free it whether or not this succeeds. `path` must
/// outlive it.
rp_status rp_playtest_load(const rp_project *project, rp_sim *sim, const char *path,
                           rp_playtest *playtest);
void rp_playtest_free(rp_playtest *playtest);

/// A host that will play it. The playtest must outlive the host.
rp_host_desc rp_playtest_describe_host(const rp_project *project, const rp_playtest *playtest);

/// Plays such a host to its end, reporting each expectation that does not hold. `hashes` gets the
/// hash of the last tick as a u64, and with `twice` those of all the ticks before it, from tick 0.
rp_status rp_playtest_play(const rp_playtest *playtest, rp_host *host, rp_buffer *hashes,
                           bool *passed);

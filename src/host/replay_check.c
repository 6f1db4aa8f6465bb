// Checking a replayed tick against the recording, and saying where the outcome first differs.
#include "base/report.h"
#include "host/replay_state.h"
#include "world/diff.h"

#include <inttypes.h>
#include <stdio.h>

#define NOT_KEPT "the project has no working copy of the code that made the recording"

// Reports the difference. `recorded` is null if its fields are not known.
static void RP_PRINTF(4, 5) differ(rp_host *host, const rp_world *recorded, const rp_world *present,
                                   const char *format, ...) {
    rp_replaying *state = host->replaying;
    rp_replay_review *review = state->review;
    review->outcome_differs = true;
    review->differs_at = rp_host_tick(host);
    host->has_diverged = !review->plays_on;
    snprintf(state->notice, sizeof state->notice, "Differs from the recording since tick %" PRIu64,
             review->differs_at);
    if (review->manner != RP_REPLAY_WHOLE) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(host->services, RP_SEVERITY_ERROR, RP_CODE_DIVERGED,
                   rp_place_of_file(state->recording->path), format, arguments);
    va_end(arguments);
    if (recorded && review->show_fields) {
        review->show_fields(review->user, recorded, present);
    }
}

static void expect_hash(rp_host *host, uint64_t expected) {
    uint64_t hash = rp_world_hash(host->world);
    if (hash != expected) {
        differ(host, NULL, NULL,
               "the replay diverged at tick %" PRIu64 ", with hash %016" PRIx64
               " for the recorded %016" PRIx64 "; %s",
               rp_host_tick(host), hash, expected,
               host->arrivals.differs
                   ? "a layer is not the one that was recorded, as reported above"
               : strcmp(host->desc.replay->about.engine_version, RP_RECORDED_VERSION) != 0
                   ? "it was recorded with another version of Reprise"
                   : "the code is the same, so run `reprise verify` to find state outside the "
                     "world");
    }
}

// The stretch's first keyframe at or after `tick`. Null if there is none.
static const rp_keyframe *keyframe_from(const rp_replaying *state, uint64_t tick) {
    const rp_recording *recording = state->recording;
    const rp_keyframe *keyframe = rp_recording_keyframe_before(recording, tick);
    keyframe += keyframe->tick < tick;
    bool exists = keyframe < recording->keyframes.items + recording->keyframes.count &&
                  rp_recording_stretch_at(recording, keyframe->tick) == state->stretch;
    return exists ? keyframe : NULL;
}

// A second host, which has run the project's code on from here to `tick`. Null on failure.
static rp_host *scout_ahead(const rp_host *host, uint64_t tick, rp_replay_review *review) {
    *review = (rp_replay_review){.manner = RP_REPLAY_UNCHECKED};
    rp_host *scout = rp_host_create(&(rp_host_desc){.project = host->desc.project,
                                                    .threads = host->desc.threads,
                                                    .replay = host->desc.replay,
                                                    .replay_from = tick - 1,
                                                    .review = review,
                                                    .ticks = 1});
    if (scout && rp_host_step(scout) != RP_OK) {
        rp_host_destroy(scout);
        return NULL;
    }
    return scout;
}

// The hash gives the tick, and the next keyframe the fields. That may instead show a changed
// layout, of something that did not exist before this tick.
static void explain_hash(rp_host *host) {
    rp_replaying *state = host->replaying;
    uint64_t tick = rp_host_tick(host);
    const rp_keyframe *keyframe = keyframe_from(state, tick);
    rp_world *recorded = keyframe ? rp_recording_keyframe_world(state->recording, keyframe) : NULL;
    if (recorded && !rp_world_keeps_layouts(recorded, host->world)) {
        state->hashes_tell = false;
        rp_world_destroy(recorded);
        return;
    }
    rp_replay_review review;
    rp_host *scout = recorded ? scout_ahead(host, keyframe->tick, &review) : NULL;
    if (scout && rp_world_shared_fields_differ(recorded, scout->world)) {
        differ(host, recorded, scout->world,
               "the outcome first differs at tick %" PRIu64 ", by its hash; " NOT_KEPT
               ", so these are the fields at the next keyframe, tick %" PRIu64,
               tick, keyframe->tick);
    } else {
        differ(host, NULL, NULL,
               "the outcome first differs at tick %" PRIu64 ", by its hash; " NOT_KEPT
               ", and %s, so the fields are not known",
               tick, scout ? "the next keyframe shows no difference" : "no keyframe follows");
    }
    rp_host_destroy(scout);
    rp_world_destroy(recorded);
}

static bool compare_with_keyframe(rp_host *host) {
    rp_replaying *state = host->replaying;
    uint64_t tick = rp_host_tick(host);
    if (!state->has_warned_of_layouts) {
        state->has_warned_of_layouts = true;
        rp_report_warning(host->services, RP_CODE_CODE_DIFFERS,
                          rp_place_of_file(state->recording->path),
                          "a layout has changed and " NOT_KEPT ", so only keyframes are compared");
    }
    const rp_keyframe *keyframe = keyframe_from(state, tick);
    rp_world *recorded = keyframe && keyframe->tick == tick
                             ? rp_recording_keyframe_world(state->recording, keyframe)
                             : NULL;
    if (!recorded) {
        return false;
    }
    if (rp_world_shared_fields_differ(recorded, host->world)) {
        differ(host, recorded, host->world,
               "with the changed code, the outcome differs at the keyframe of tick %" PRIu64
               ", and was last found to be as recorded at tick %" PRIu64,
               tick, state->agreed_tick);
    }
    state->agreed_tick = tick;
    rp_world_destroy(recorded);
    return true;
}

// The old code is not even built while the hashes agree.
static bool compare_changed_code(rp_host *host) {
    rp_replaying *state = host->replaying;
    uint64_t tick = rp_host_tick(host);
    if (rp_world_hash(host->world) == rp_recording_hash_reached(state->recording, tick)) {
        state->agreed_tick = tick;
        return true;
    }
    const rp_world *recorded = rp_witness_world(&state->witness, tick);
    if (recorded) {
        if (rp_world_shared_fields_differ(recorded, host->world)) {
            differ(host, recorded, host->world,
                   "the outcome first differs at tick %" PRIu64 ", with the changed code", tick);
        }
        state->agreed_tick = tick;
        state->hashes_tell = false;
        return true;
    }
    if (state->hashes_tell) {
        explain_hash(host);
    }
    return state->hashes_tell || compare_with_keyframe(host);
}

static bool is_checking(const rp_replaying *state) {
    return !state->review->outcome_differs && state->review->manner != RP_REPLAY_UNCHECKED &&
           state->fidelity != RP_ON_OTHER_CODE;
}

bool rp_host_replay_is_checked(const rp_host *host) {
    return host->replaying && is_checking(host->replaying) &&
           host->replaying->review->manner == RP_REPLAY_WHOLE;
}

void rp_replay_check_keyframe(rp_host *host) {
    rp_replaying *state = host->replaying;
    uint64_t expected = rp_recording_hash_at(state->recording, rp_host_tick(host));
    state->agreed_tick = rp_host_tick(host);
    state->hashes_tell = rp_world_hash(host->world) == expected;
    if (is_checking(state) && state->fidelity == RP_ON_ITS_OWN_CODE) {
        expect_hash(host, expected);
    }
}

bool rp_replay_check_tick(rp_host *host) {
    rp_replaying *state = host->replaying;
    if (!is_checking(state)) {
        return false;
    }
    if (state->fidelity == RP_ON_CHANGED_CODE) {
        return compare_changed_code(host);
    }
    expect_hash(host, rp_recording_hash_reached(state->recording, rp_host_tick(host)));
    return true;
}

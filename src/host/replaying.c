// A host that plays a recording: where it starts, and checking each tick against it.
#include "base/report.h"
#include "host/state.h"
#include "sim/engine.h"

#include <inttypes.h>

static const char *likely_cause(const rp_host *host) {
    const rp_recording_about *about = &host->desc.replay->about;
    if (about->rules_hash != host->desc.project->rules_hash) {
        return "the project's code, archetypes or prefabs are not those that it was recorded with";
    }
    return strcmp(about->engine_version, RP_VERSION) != 0
               ? "it was recorded with another version of Reprise"
               : "the code is the same, so run `reprise verify` to find state outside the world";
}

void rp_host_check_replay(rp_host *host) {
    uint64_t expected = rp_recording_hash_at(host->desc.replay, rp_host_tick(host));
    uint64_t hash = rp_world_hash(host->world);
    if (hash != expected) {
        host->has_diverged = true;
        rp_report_error(host->services, RP_CODE_DIVERGED, rp_place_of_file(host->desc.replay->path),
                        "the replay diverged at tick %" PRIu64 ", with hash %016" PRIx64
                        " for the recorded %016" PRIx64 "; %s",
                        rp_host_tick(host), hash, expected, likely_cause(host));
    }
}

rp_status rp_host_start_replay(rp_host *host) {
    const rp_recording *replay = host->desc.replay;
    const rp_keyframe *keyframe = rp_recording_keyframe_before(replay, host->desc.replay_from);
    RP_TRY(rp_recording_load_keyframe(replay, keyframe, host->world, RP_UNKNOWN_TYPES_DROP));
    if (rp_host_tick(host) != keyframe->tick) {
        return rp_report_damaged(host->services, replay->path, "a keyframe is of another tick");
    }
    if (keyframe->tick > replay->about.first_tick &&
        replay->about.rules_hash != host->desc.project->rules_hash) {
        rp_report_warning(host->services, RP_CODE_DIVERGED, rp_place_of_file(replay->path),
                          "%s, and the ticks before %" PRIu64 " are skipped unchecked",
                          likely_cause(host), keyframe->tick);
    }
    RP_TRY(rp_world_update_transforms(host->world));
    rp_sim_attach(host->sim);
    rp_host_check_replay(host);
    host->last_tick = host->desc.replay_from;
    while (!rp_host_is_over(host)) {
        RP_TRY(rp_host_step(host));
        rp_report_progress(host->services, "seeking tick", rp_host_tick(host), host->last_tick);
    }
    return RP_OK;
}

rp_status rp_host_prepare_replayed_tick(rp_host *host) {
    (void)host;
    return RP_OK;
}

void rp_host_free_replaying(rp_host *host) {
    (void)host;
}

// Getting to a tick: from a checkpoint or a keyframe, and through the journals from there.
#include "base/hush.h"
#include "base/real_time.h"
#include "base/report.h"
#include "host/state.h"
#include "host/timeline_state.h"

enum {
    KEYFRAME_COST = 60, ///< About so many ticks.
    TOO_FAR = 1200,     ///< With so many ticks to run, it is worth looking for a newer keyframe.
    DENSE_RUNGS = 32,   ///< So many ticks before a target each get a checkpoint.
    TICKS_BETWEEN_RUNGS = 32,
};

// Null if none can be used.
static const rp_keyframe *find_keyframe(const rp_timeline *timeline, uint64_t tick) {
    tick = RP_MIN(tick, timeline->last_anchor);
    const rp_keyframe *keyframe = timeline->has_file && tick >= timeline->file.about.first_tick
                                      ? rp_recording_keyframe_before(&timeline->file, tick)
                                      : NULL;
    return keyframe && keyframe->tick >= timeline->first ? keyframe : NULL;
}

static rp_status load_keyframe(rp_host *host, const rp_keyframe *keyframe) {
    const rp_recording *file = &host->timeline->file;
    RP_TRY(rp_recording_load_keyframe(file, keyframe, host->world, RP_UNKNOWN_TYPES_DROP));
    if (rp_host_tick(host) != keyframe->tick) {
        return rp_report_damaged(host->services, file->path, "a keyframe is of another tick");
    }
    return rp_world_update_transforms(host->world);
}

rp_status rp_timeline_heed_keyframe(rp_host *host, bool only_jumps) {
    const rp_timeline *timeline = host->timeline;
    uint64_t tick = rp_host_tick(host);
    const rp_keyframe *keyframe = find_keyframe(timeline, tick);
    bool is_heeded =
        keyframe && keyframe->tick == tick &&
        (!only_jumps || rp_recording_stretch_at(&timeline->file, tick)->first_tick == tick);
    return is_heeded && rp_world_hash(host->world) != rp_timeline_hash_at(timeline, tick)
               ? load_keyframe(host, keyframe)
               : RP_OK;
}

rp_status rp_timeline_repeat(rp_host *host) {
    rp_journal journal;
    uint64_t failed_calls = 0;
    RP_TRY(rp_timeline_read_journal(host, rp_host_tick(host), &journal));
    host->timeline->is_repeating = true;
    rp_status status = rp_journal_apply(journal, host->sim, &failed_calls);
    if (status == RP_OK) {
        rp_host_await_recorded_layers(host, journal);
        status = rp_host_run_tick(host, &journal);
    }
    host->timeline->is_repeating = false;
    return status;
}

rp_status rp_timeline_approach(rp_host *host, uint64_t tick, const rp_rung *other, bool may_stay) {
    rp_timeline *timeline = host->timeline;
    const rp_rung *rung = rp_ladder_find(&timeline->ladder, tick);
    if (other && other->checkpoint && other->tick <= tick && (!rung || other->tick > rung->tick)) {
        rung = other;
    }
    uint64_t now = rp_host_tick(host);
    bool stays = may_stay && now <= tick && (!rung || now >= rung->tick);
    uint64_t start = stays ? now : rung ? rung->tick : timeline->first;
    if (tick - start > TOO_FAR && (!timeline->has_file || timeline->last_anchor < tick)) {
        rp_timeline_read_file(host);
    }
    const rp_keyframe *keyframe = find_keyframe(timeline, tick);
    if (keyframe && (!(stays || rung) || keyframe->tick > start + KEYFRAME_COST)) {
        return load_keyframe(host, keyframe);
    }
    if (!stays && !rung) {
        return rp_report_damaged(host->services, host->recording_path, "it has lost its start");
    }
    return stays ? RP_OK : rp_world_restore(host->world, rung->checkpoint);
}

static rp_status run_known(rp_host *host, uint64_t target, double deadline) {
    rp_timeline *timeline = host->timeline;
    RP_TRY(rp_timeline_approach(host, target, NULL, host->applied_entries == 0));
    rp_host_forget_calls(host);
    rp_timeline_sample(host, false);
    while (rp_host_tick(host) < target) {
        RP_TRY(rp_timeline_repeat(host));
        RP_TRY(rp_timeline_heed_keyframe(host, false));
        rp_timeline_sample(host, true);
        uint64_t tick = rp_host_tick(host);
        if (target - tick < DENSE_RUNGS || tick % TICKS_BETWEEN_RUNGS == 0) {
            RP_TRY(rp_ladder_keep(&timeline->ladder, tick, target));
        }
        if (rp_seconds_now() > deadline) {
            break;
        }
    }
    timeline->differs =
        rp_world_hash(host->world) != rp_timeline_hash_at(timeline, rp_host_tick(host));
    return RP_OK;
}

// They were meant for another tick.
static void drop_waiting_actions(rp_host *host) {
    size_t kept = 0;
    for (size_t i = 0; i < host->journal.count; i++) {
        if (host->journal.items[i].kind != RP_JOURNAL_ACTION) {
            host->journal.items[kept++] = host->journal.items[i];
        }
    }
    host->journal.count = kept;
}

static rp_status seek(rp_host *host, uint64_t target, double deadline) {
    rp_timeline *timeline = host->timeline;
    uint64_t known = RP_MIN(target, timeline->last_known);
    if (rp_host_tick(host) != known || host->applied_entries > 0) {
        RP_TRY(run_known(host, known, deadline));
    }
    drop_waiting_actions(host);
    host->must_catch_up = true;
    timeline->follows = rp_host_tick(host) < rp_timeline_last(timeline);
    // What is only input runs for the first time.
    while (rp_host_tick(host) >= known && rp_host_tick(host) < target) {
        RP_TRY(rp_host_step(host));
        if (rp_seconds_now() > deadline) {
            break;
        }
    }
    if (host->audience.hearing) {
        rp_hearing_cut(host->audience.hearing);
    }
    return host->presenter ? rp_presenter_step(host->presenter) : RP_OK;
}

bool rp_timeline_seek(rp_host *host, uint64_t tick, double seconds) {
    const rp_timeline *timeline = host->timeline;
    if (!timeline || host->failure != RP_OK) {
        return true;
    }
    RP_ZONE(host->services->profiler, "seek");
    uint64_t target = RP_MAX(timeline->first, RP_MIN(tick, rp_timeline_last(timeline)));
    rp_hush hush = rp_hush_begin();
    host->failure = seek(host, target, rp_seconds_now() + seconds);
    rp_hush_end(hush);
    rp_lifecycle_observe(host);
    return host->failure != RP_OK || rp_host_tick(host) == target;
}

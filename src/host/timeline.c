// What a timeline holds, and how new ticks, reloads and recordings change that.
#include "base/files.h"
#include "base/report.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "world/engine.h"

// Less would leave a large world too few checkpoints to scrub with.
#define LEAST_MEGABYTES 256u

static const rp_allocator *allocator_of(const rp_host *host) {
    return &host->services->allocator;
}

static void close_file(rp_timeline *timeline) {
    if (timeline->has_file) {
        rp_recording_close(&timeline->file);
    }
    timeline->has_file = false;
}

static void use_world(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    rp_timeline_forget_resumption(timeline);
    rp_ladder_free(&timeline->ladder);
    size_t megabytes = RP_MAX(host->desc.project->config.rewind_megabytes, LEAST_MEGABYTES);
    timeline->ladder = (rp_ladder){.world = host->world, .byte_limit = megabytes << 20};
    rp_timeline_forget_samples(timeline);
}

static rp_status make_empty(rp_host *host) {
    host->timeline = host->timeline ? host->timeline : RP_NEW(allocator_of(host), rp_timeline);
    rp_timeline *timeline = host->timeline;
    if (!timeline) {
        return rp_report_out_of_memory(host->services);
    }
    close_file(timeline);
    timeline->quiet = rp_services_quiet(host->services);
    timeline->journals.allocator = timeline->spelt.allocator = allocator_of(host);
    rp_buffer_clear(&timeline->journals);
    timeline->ticks.count = 0;
    timeline->follows = timeline->differs = false;
    use_world(host);
    return RP_OK;
}

static rp_status keep_present(rp_host *host, bool has_run) {
    RP_TRY(rp_timeline_fit_samples(host));
    rp_timeline_sample(host, has_run);
    return rp_ladder_keep(&host->timeline->ladder, rp_host_tick(host), rp_host_tick(host));
}

rp_status rp_timeline_begin(rp_host *host) {
    RP_TRY(make_empty(host));
    rp_timeline *timeline = host->timeline;
    timeline->first = timeline->last_known = rp_host_tick(host);
    timeline->first_hash = rp_world_hash(host->world);
    rp_host_forget_faults(host, timeline->first + 1);
    return keep_present(host, false);
}

// The journal may point into the timeline's own bytes, so it is spelt elsewhere first.
static rp_status store_tick(rp_host *host, uint64_t tick, rp_journal journal, uint64_t hash) {
    rp_timeline *timeline = host->timeline;
    size_t index = (size_t)(tick - timeline->first);
    rp_buffer_clear(&timeline->spelt);
    if (journal.count > 0) {
        rp_journal_write(journal, &timeline->spelt);
    }
    rp_timeline_tick stored = {timeline->journals.size, timeline->spelt.size, hash};
    rp_buffer_append(&timeline->journals, timeline->spelt.bytes, timeline->spelt.size);
    if (timeline->spelt.failed || timeline->journals.failed ||
        !RP_ARRAY_RESERVE(allocator_of(host), &timeline->ticks, index + 1)) {
        return rp_report_out_of_memory(host->services);
    }
    timeline->ticks.items[index] = stored;
    timeline->ticks.count = RP_MAX(timeline->ticks.count, index + 1);
    return RP_OK;
}

rp_status rp_timeline_open(rp_host *host, const char *path) {
    RP_TRY(make_empty(host));
    rp_timeline *timeline = host->timeline;
    rp_recording *file = &timeline->file;
    timeline->has_file = true;
    RP_TRY(rp_recording_open(host->services, path, file));
    timeline->first = file->about.first_tick;
    timeline->first_hash = rp_recording_hash_at(file, timeline->first);
    timeline->last_known = timeline->last_anchor = rp_recording_last_tick(file);
    for (uint64_t tick = timeline->first; tick < timeline->last_known; tick++) {
        RP_TRY(store_tick(host, tick, rp_recording_journal(file, tick),
                          rp_recording_hash_at(file, tick + 1)));
    }
    RP_TRY(rp_timeline_approach(host, timeline->first, NULL, false));
    timeline->follows = timeline->ticks.count > 0;
    timeline->differs = rp_world_hash(host->world) != timeline->first_hash;
    return keep_present(host, false);
}

void rp_timeline_free(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    if (!timeline) {
        return;
    }
    while (timeline->watch_count > 0) {
        rp_timeline_unwatch(host, 0);
    }
    rp_timeline_forget_resumption(timeline);
    rp_ladder_free(&timeline->ladder);
    close_file(timeline);
    rp_buffer_free(&timeline->journals);
    rp_buffer_free(&timeline->spelt);
    RP_ARRAY_FREE(allocator_of(host), &timeline->ticks);
    RP_ARRAY_FREE(allocator_of(host), &timeline->entries);
    RP_ARRAY_FREE(allocator_of(host), &timeline->scanned);
    rp_free(allocator_of(host), timeline);
    host->timeline = NULL;
}

void rp_timeline_read_file(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    if (host->recorder && rp_recorder_flush(host->recorder) == RP_OK) {
        close_file(timeline);
        // It has no end yet, which is nothing to warn of.
        timeline->has_file = true;
        if (rp_recording_open(&timeline->quiet, host->recording_path, &timeline->file) != RP_OK) {
            close_file(timeline);
        }
        timeline->last_anchor = timeline->last_known;
    }
}

rp_status rp_timeline_read_journal(rp_host *host, uint64_t tick, rp_journal *journal) {
    rp_timeline *timeline = host->timeline;
    rp_timeline_tick stored = timeline->ticks.items[tick - timeline->first];
    rp_reader reader = {.next = stored.size ? timeline->journals.bytes + stored.offset : NULL,
                        .left = stored.size};
    size_t count = stored.size ? rp_reader_u32(&reader) : 0;
    if (!RP_ARRAY_RESERVE(allocator_of(host), &timeline->entries, count)) {
        return rp_report_out_of_memory(host->services);
    }
    for (size_t i = 0; i < count; i++) {
        timeline->entries.items[i] = rp_journal_read_entry(&reader);
    }
    *journal = (rp_journal){timeline->entries.items, count};
    return RP_OK;
}

// Someone else's recording is never written to: the run goes on in a copy of it.
static void record_on_a_copy(rp_host *host) {
    const rp_buffer *bytes = &host->timeline->file.file;
    if (rp_file_write(host->services, host->recording_path, bytes->bytes, bytes->size) == RP_OK) {
        host->recorder =
            rp_recorder_resume(host->world, host->recording_path, rp_host_recording_about(host));
    }
    host->recording_path = host->recorder ? host->recording_path : NULL;
}

// For a present that the ticks before it do not lead to. Its state goes into the recording whole.
static rp_status record_jump(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    const rp_project *project = host->desc.project;
    uint64_t tick = rp_host_tick(host);
    if (host->recorder) {
        rp_recorder_reloaded(host->recorder, host->world, project->rules_hash,
                             &project->code.sources);
    } else if (host->recording_path && timeline->has_file) {
        record_on_a_copy(host);
    }
    rp_host_forget_calls(host); // They have acted, on the state that was stored.
    *(tick == timeline->first ? &timeline->first_hash
                              : &timeline->ticks.items[tick - timeline->first - 1].hash) =
        rp_world_hash(host->world);
    timeline->differs = false;
    timeline->last_anchor = RP_MIN(timeline->last_anchor, tick - (tick > 0));
    rp_timeline_read_file(host);
    rp_ladder_cut(&timeline->ladder, tick);
    return keep_present(host, false);
}

// What was known of the ticks after the present no longer holds. Their input stays.
static rp_status forget_future(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    uint64_t tick = rp_host_tick(host);
    if (tick < timeline->last_known) {
        timeline->last_known = tick;
        timeline->last_anchor = RP_MIN(timeline->last_anchor, tick);
        rp_ladder_cut(&timeline->ladder, tick + 1);
        rp_timeline_forget_resumption(timeline);
        rp_host_forget_faults(host, tick);
    }
    return rp_timeline_fit_samples(host);
}

rp_status rp_timeline_reloaded(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    use_world(host);
    RP_TRY(forget_future(host));
    RP_TRY(record_jump(host));
    if (!timeline->has_file) {
        // With neither checkpoints nor keyframes, nothing leads into the past any more.
        size_t gone = (size_t)(timeline->last_known - timeline->first);
        timeline->first_hash = rp_timeline_hash_at(timeline, timeline->last_known);
        timeline->first = timeline->last_known;
        timeline->ticks.count -= gone;
        if (gone > 0) {
            memmove(timeline->ticks.items, timeline->ticks.items + gone,
                    timeline->ticks.count * sizeof(rp_timeline_tick));
        }
        rp_timeline_forget_samples(timeline);
        return keep_present(host, false);
    }
    return RP_OK;
}

rp_status rp_timeline_prepare(rp_host *host, bool *is_known) {
    rp_timeline *timeline = host->timeline;
    uint64_t tick = rp_host_tick(host);
    if (host->applied_entries > 0 || tick >= rp_timeline_last(timeline)) {
        rp_timeline_take_over(host);
    }
    *is_known = timeline->follows && !timeline->differs && tick < timeline->last_known;
    if (*is_known) {
        return RP_OK;
    }
    RP_TRY(forget_future(host));
    timeline->ticks.count = timeline->follows ? timeline->ticks.count : tick - timeline->first;
    bool lacks_recorder = !host->recorder && host->recording_path && timeline->has_file;
    return timeline->differs || lacks_recorder ? record_jump(host) : RP_OK;
}

rp_status rp_timeline_gather(rp_host *host) {
    rp_journal journal;
    RP_TRY(rp_timeline_read_journal(host, rp_host_tick(host), &journal));
    for (size_t i = 0; i < journal.count; i++) {
        // The rest tell what the code and the disk did then, and not what the player did.
        rp_journal_kind kind = journal.entries[i].kind;
        if (kind == RP_JOURNAL_ACTION || kind == RP_JOURNAL_TOOL || kind == RP_JOURNAL_FOCUS) {
            RP_TRY(rp_host_add_entry(host, journal.entries[i]));
        }
    }
    return RP_OK;
}

static void pause_at_end(rp_host *host) {
    if (host->timeline->follows && rp_host_tick(host) >= rp_timeline_last(host->timeline)) {
        rp_timeline_take_over(host);
        rp_frontend_set_paused(host, true);
    }
}

rp_status rp_timeline_add(rp_host *host, rp_journal journal) {
    uint64_t tick = rp_host_tick(host);
    RP_TRY(store_tick(host, tick - 1, journal, rp_world_hash(host->world)));
    host->timeline->last_known = tick;
    pause_at_end(host);
    return keep_present(host, true);
}

rp_status rp_timeline_play_known(rp_host *host) {
    RP_TRY(rp_timeline_repeat(host));
    RP_TRY(rp_timeline_heed_keyframe(host, true));
    uint64_t tick = rp_host_tick(host);
    pause_at_end(host);
    if (rp_world_hash(host->world) == rp_timeline_hash_at(host->timeline, tick)) {
        return keep_present(host, true);
    }
    RP_TRY(forget_future(host));
    return record_jump(host);
}

rp_timeline_info rp_timeline_describe(const rp_host *host) {
    const rp_timeline *timeline = host->timeline;
    if (!timeline) {
        return (rp_timeline_info){0};
    }
    size_t known = timeline->scanned.count;
    return (rp_timeline_info){
        .first = timeline->first,
        .last = rp_timeline_last(timeline),
        .last_known = timeline->last_known,
        .follows = timeline->follows,
        .differs = timeline->differs,
        .differs_from = timeline->differs_from,
        .scanned = timeline->scanned_count == known
                       ? 1
                       : 0.999f * (float)timeline->scanned_count / (float)known,
    };
}

void rp_timeline_take_over(rp_host *host) {
    if (host->timeline && host->timeline->follows) {
        host->timeline->follows = false;
        host->must_catch_up = true;
    }
}

bool rp_timeline_follow(rp_host *host) {
    rp_timeline *timeline = host->timeline;
    if (!timeline || rp_host_tick(host) >= rp_timeline_last(timeline)) {
        return false;
    }
    timeline->follows = true;
    return true;
}

rp_status rp_timeline_save(rp_host *host, const char *path) {
    const rp_timeline *timeline = host->timeline;
    if (timeline) {
        rp_timeline_read_file(host);
    }
    bool is_whole = timeline && timeline->has_file &&
                    rp_recording_last_tick(&timeline->file) >= timeline->last_known &&
                    timeline->last_anchor == timeline->last_known;
    if (!is_whole) {
        rp_report_error(
            host->services, RP_CODE_CANNOT_WRITE, rp_place_of_file(path),
            "this run has no recording to save, since none could be written as it went");
        return RP_IO_FAILED;
    }
    rp_buffer bytes = {.allocator = allocator_of(host)};
    rp_buffer_append(&bytes, timeline->file.file.bytes, timeline->file.open_size);
    rp_block_put(&bytes, RP_BLOCK_END, "", 0);
    rp_status status = bytes.failed ? rp_report_out_of_memory(host->services)
                                    : rp_file_write(host->services, path, bytes.bytes, bytes.size);
    rp_buffer_free(&bytes);
    return status;
}

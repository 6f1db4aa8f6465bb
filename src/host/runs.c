// One run after another in the same host: going back to a new game, and recording each run.
#include "base/files.h"
#include "base/hush.h"
#include "base/report.h"
#include "host/state.h"
#include "host/supply.h"
#include "host/timeline_state.h"
#include "world/engine.h"
#include "world/save.h"

rp_status rp_host_keep_first_state(rp_host *host) {
    return rp_state_write(host->world, &host->lifecycle.first_state);
}

const rp_buffer *rp_host_first_state(const rp_host *host) {
    const rp_buffer *kept = &host->lifecycle.first_state;
    // A reloader knows what the files give to a new game as they are now.
    return host->reloader && host->reloader->scene ? &host->reloader->authored
           : kept->size > 0                        ? kept
                                                   : NULL;
}

const char *rp_host_recording_path(const rp_host *host) {
    return host->recording_path;
}

rp_recording_about rp_host_recording_about(const rp_host *host) {
    const rp_project *project = host->desc.project;
    return (rp_recording_about){
        .engine_version = RP_RECORDED_VERSION,
        .project_folder = project->absolute_folder ? project->absolute_folder : "",
        .rules_hash = project->rules_hash,
        .sources = &project->code.sources,
        .is_sparse = host->desc.records_sparsely,
    };
}

rp_status rp_host_start_recording(rp_host *host) {
    RP_TRY(host->desc.keeps_timeline ? rp_timeline_begin(host) : RP_OK);
    if (!host->recording_path) {
        return RP_OK;
    }
    rp_recording_about about = rp_host_recording_about(host);
    host->recorder = host->desc.has_restarted && host->lifecycle.runs == 0
                         ? rp_recorder_resume(host->world, host->recording_path, about)
                         : rp_recorder_start(host->world, host->recording_path, about);
    return host->recorder ? RP_OK : RP_IO_FAILED;
}

void rp_host_end_recording(rp_host *host) {
    if (host->recorder) {
        // Looking at an earlier tick of a timeline takes nothing back.
        bool is_in_past = rp_host_tick(host) < rp_timeline_describe(host).last_known;
        rp_status status = is_in_past
                               ? rp_recorder_close(host->recorder)
                               : rp_recorder_finish(host->recorder, host->applied_entries == 0);
        host->recording_failure = rp_first_failure(host->recording_failure, status);
        rp_recorder_destroy(host->recorder);
        host->recorder = NULL;
    }
}

rp_status rp_host_copy_recording(rp_host *host, rp_buffer *bytes) {
    return host->recorder ? rp_recorder_copy(host->recorder, bytes) : RP_REFUSED;
}

// The second run of last.rec goes to last-2.rec. A pipe takes only the first.
static rp_status name_next_recording(rp_host *host) {
    const char *first = host->desc.record_to;
    if (!first || rp_file_is_stream(host->services, first)) {
        host->recording_path = NULL;
        return RP_OK;
    }
    const char *name = rp_path_name(first), *dot = strrchr(name, '.');
    const char *ending = dot && dot != name ? dot : name + strlen(name);
    rp_arena_reset(&host->lifecycle.paths);
    host->recording_path =
        rp_arena_format(&host->lifecycle.paths, "%.*s-%u%s", (int)(ending - first), first,
                        host->lifecycle.runs + 1, ending);
    return host->recording_path ? RP_OK : rp_report_out_of_memory(host->services);
}

// A full disk need not end the game. Finishing fails for it.
static void record_anew(rp_host *host) {
    host->recording_failure =
        rp_first_failure(host->recording_failure, rp_host_start_recording(host));
}

static void set_seed(rp_host *host, uint64_t seed) {
    ((rp_clock *)rp_managed_edit_resource(host->world, &rp_clock_type))->seed = seed;
    rp_host_note_jump(host);
}

void rp_host_begin_as_it_is(rp_host *host, uint64_t seed) {
    rp_host_end_recording(host);
    rp_host_forget_calls(host); // They have acted, on the state that the recording starts from.
    set_seed(host, seed);
    record_anew(host);
}

rp_status rp_host_start_over(rp_host *host, const rp_checkpoint *start, uint64_t seed,
                             const char *record_to) {
    rp_host_end_recording(host);
    RP_TRY(rp_world_restore(host->world, start));
    rp_host_forget_faults(host, 0);
    host->failure = host->recording_failure = RP_OK;
    host->journal.count = host->applied_entries = 0;
    host->recording_path = record_to;
    set_seed(host, seed);
    return rp_host_start_recording(host);
}

rp_status rp_host_preview(rp_host *host) {
    rp_journal nothing = {0};
    host->lifecycle.shows_preview = true;
    rp_hush hush = rp_hush_begin(); // The real first tick prints it all again.
    rp_status status = rp_host_run_tick(host, &nothing);
    rp_hush_end(hush);
    return status;
}

// What menus did to a preview, or as they asked for this run, they do to the run as it starts.
static void keep_calls_for_run(rp_host *host) {
    rp_lifecycle *life = &host->lifecycle;
    if (!life->shows_preview) {
        host->journal.count = host->applied_entries;
        host->applied_entries -= RP_MIN(life->fresh_calls, host->applied_entries);
        rp_host_forget_calls(host);
    }
    if (host->journal.count == 0) {
        rp_arena_reset(&host->call_texts);
    }
    host->applied_entries = life->fresh_calls = 0;
    life->shows_preview = false;
}

static rp_status forget_the_past(rp_host *host) {
    keep_calls_for_run(host);
    rp_rewind_free(&host->rewind);
    rp_host_free_retrace(host);
    RP_TRY(rp_host_limit_rewind(host));
    return rp_host_reset_audience(host);
}

rp_status rp_host_reset_run(rp_host *host, uint64_t seed) {
    const rp_buffer *first = rp_host_first_state(host);
    rp_host_end_recording(host);
    // The run is about to ask for the very layers that its preview has read.
    rp_supply_keep_all(rp_supply_of(host->world), host->lifecycle.shows_preview);
    host->lifecycle.first_ring = (rp_first_ring){0};
    rp_sim_detach(host->sim);
    RP_TRY(rp_state_read(host->world, host->desc.project->title, first->bytes, first->size,
                         RP_UNKNOWN_TYPES_DROP));
    set_seed(host, seed);
    RP_TRY(rp_world_update_transforms(host->world));
    rp_sim_attach(host->sim);
    RP_TRY(forget_the_past(host));
    RP_TRY(rp_world_reclaim(host->world));
    RP_TRY(host->lifecycle.runs > 0 ? name_next_recording(host) : RP_OK);
    record_anew(host);
    return RP_OK;
}

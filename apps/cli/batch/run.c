// One run of a batch, from its seed to its line.
#include "base/files.h"
#include "base/json/write.h"
#include "cli/batch/batch.h"
#include "cli/play.h"
#include "host/faults.h"
#include "sim/observer.h"

#include <inttypes.h>

/// A run's own view of the project, through which its errors come here.
typedef struct listener {
    rp_project project;
    const rp_reporter *console;
    pthread_mutex_t lock; ///< Layers are read on other threads.
    rp_buffer *reason;
} listener;

static void hear(void *user, const rp_diagnostic *diagnostic) {
    listener *self = user;
    rp_place place = diagnostic->place;
    if (diagnostic->severity == RP_SEVERITY_WARNING) {
        self->console->report(self->console->user, diagnostic);
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (self->reason->size == 0 && place.file) {
        rp_buffer_format(self->reason, "%s:%u: ", rp_path_name(place.file), place.line);
        rp_buffer_append_text(self->reason, diagnostic->message);
    } else if (self->reason->size == 0) {
        rp_buffer_append_text(self->reason, diagnostic->message);
    }
    pthread_mutex_unlock(&self->lock);
}

// Null if it does not load.
static rp_host *play(const cli_batch_plan *plan, const listener *self, uint64_t run,
                     rp_observer *observer, const char *recording) {
    rp_host_desc desc = plan->desc;
    desc.project = &self->project;
    desc.seed = plan->first_seed + run;
    desc.record_to = recording;
    rp_host *host = rp_host_create(&desc);
    while (host && !rp_host_has_ended(host)) {
        rp_host_step(host);
    }
    if (host && observer && !rp_host_has_failed(host)) {
        rp_observer_sample(observer, rp_host_world(host));
    }
    return host;
}

const char *cli_batch_recording_path(const cli_batch_plan *plan, rp_arena *arena, uint64_t run) {
    return rp_arena_format(arena, "%s/seed-%" PRIu64 "-%08" PRIx32 ".rec", plan->kept,
                           plan->first_seed + run, (uint32_t)plan->id);
}

// Nearly all runs pass, so none pays for a recording until it is known to fail.
static bool record(const cli_batch_plan *plan, const listener *self, uint64_t run,
                   const char *path) {
    rp_arena arena = {.allocator = &self->project.services.allocator};
    const char *folder = path ? rp_path_folder(&arena, path) : NULL;
    bool has_folder = folder && rp_folder_make(plan->call->services, folder) == RP_OK;
    rp_host *host = has_folder ? play(plan, self, run, NULL, path) : NULL;
    bool is_kept = host && rp_host_finish(host) == RP_OK;
    rp_host_destroy(host);
    rp_arena_free(&arena);
    return is_kept;
}

static void put_failure(const cli_batch_plan *plan, const listener *self,
                        cli_batch_outcome *outcome, const char *recording) {
    rp_arena arena = {.allocator = outcome->line.allocator};
    const char *kept = cli_batch_recording_path(plan, &arena, outcome->run);
    rp_buffer_append_text(&outcome->line, ", \"error\": ");
    rp_json_put_string(&outcome->line, rp_buffer_text(&outcome->reason));
    if (kept && record(plan, self, outcome->run, recording)) {
        rp_buffer_append_text(&outcome->line, ", \"recording\": ");
        rp_json_put_string(&outcome->line, kept);
        rp_buffer_format(&outcome->reason, "; its recording is %s", kept);
    }
    rp_arena_free(&arena);
}

static void put_line(const cli_batch_plan *plan, cli_batch_outcome *outcome, const rp_host *host,
                     const rp_observer *observer) {
    rp_buffer *line = &outcome->line;
    rp_buffer_format(line, "{\"seed\": %" PRIu64 ", \"failed\": %s, \"batch\": \"%016" PRIx64 "\"",
                     plan->first_seed + outcome->run, outcome->reason.size ? "true" : "false",
                     plan->id);
    if (host && !rp_host_has_failed(host)) {
        rp_buffer_append_text(line, ", ");
        cli_put_result(host, line);
    }
    if (observer) {
        rp_buffer_append_text(line, ", \"fields\": ");
        rp_observer_put_last(observer, line);
    }
}

cli_batch_outcome cli_batch_play(const cli_batch_plan *plan, uint64_t run, const char *recording) {
    const rp_services *services = plan->call->services;
    cli_batch_outcome outcome = {
        run, {.allocator = &services->allocator}, {.allocator = &services->allocator}};
    listener self = {*plan->project, &services->reporter, PTHREAD_MUTEX_INITIALIZER,
                     &outcome.reason};
    self.project.services.reporter = (rp_reporter){.report = hear, .user = &self};
    self.project.config.fault_recordings = 0; // Their names would depend on the order of the runs.
    const char *fields = plan->call->text[FLAG_FIELDS];
    rp_observer *observer = fields ? rp_observer_create(&self.project.services, fields, 1) : NULL;
    rp_host *host = play(plan, &self, run, observer, NULL);
    put_line(plan, &outcome, host, observer);
    bool has_failed = outcome.reason.size > 0;
    rp_host_destroy(host);
    rp_observer_destroy(observer);
    if (has_failed) {
        put_failure(plan, &self, &outcome, recording);
    } else {
        rp_buffer_clear(&outcome.reason);
    }
    rp_buffer_append_text(&outcome.line, "}\n");
    if (outcome.line.failed || !plan->desc.goes_on(NULL, 0)) {
        rp_buffer_clear(&outcome.line);
    }
    return outcome;
}

void cli_batch_outcome_free(cli_batch_outcome *outcome) {
    rp_buffer_free(&outcome->line);
    rp_buffer_free(&outcome->reason);
}

// What a host does about game code that faults: it lists and reports each fault, and records it.
//
// Most faults repeat exactly, so a replay only has to run the code. After an endless loop or a
// stack overflow the world is in a state that nothing could repeat. Then the host goes back, and
// runs the tick again with a journal entry that disables the unit first.
#include "base/report.h"
#include "base/traps.h"
#include "host/black_box.h"
#include "host/fault_entry.h"
#include "host/fault_list.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "reprise/profiler.h"
#include "world/engine.h"

#include <stdio.h>

enum {
    // A checkpoint costs about as much as a tick, and a fault as much as all the ticks since.
    TICKS_BETWEEN_CHECKPOINTS = 128,
    // Code that has returned once should get to return again, however close it came to the limit.
    PATIENCE_WHEN_REPEATING = 4,
};

// For a call in a predicted tick. The others of the match must not give this machine up meanwhile.
#define PREDICTING_SECONDS 0.25f

typedef enum activity {
    AT_REST,
    RELOADING,
    LAUNCHING, ///< Code that is about to replace the running code.
    APPLYING,  ///< A journal entry.
    TICKING,
    REPEATING, ///< What is in the black box, whose faults have all been seen.
    PREDICTING,
} activity;

typedef struct rp_host_faults {
    rp_journal_gate gate; ///< First, since it leads back here.
    rp_host *host;
    uint64_t rules_hash; ///< Of the simulation's code, which in a replay may not be the project's.
    const void *library;
    bool has_code;
    rp_fault_list list;
    activity activity;
    bool has_hung;     ///< While predicting.
    rp_status failure; ///< Of something that could not return it.

    rp_black_box box;
    bool box_is_stale; ///< The world has changed in a way that its journal does not tell.
    char recording[RP_FAULT_PATH_SIZE]; ///< Named in a report, and still to be written.

    // Of the coming tick:
    size_t entries_offered;
    RP_ARRAY(rp_journal_entry)
    applied;                  ///< With faults put in, and those that do not hold left out.
    bool box_has_calls;       ///< Its checkpoint is from after the direct tool calls.
    rp_journal_entry imposed; ///< A fault that will not repeat. It has no name if none.
    rp_arena texts;
} rp_host_faults;

static void watch(rp_host_faults *faults);

static void set_activity(rp_host_faults *faults, activity next) {
    bool changes_watch =
        faults->activity != next && (faults->activity >= REPEATING || next >= REPEATING);
    faults->activity = next;
    if (changes_watch) {
        watch(faults);
    }
}

// A project with no code of its own has nothing to record.
static bool has_box(const rp_host_faults *faults) {
    return faults->has_code;
}

static rp_status start_box(rp_host_faults *faults) {
    rp_status status = rp_black_box_start(&faults->box, faults->host->sim);
    faults->box_is_stale = status != RP_OK;
    faults->box_has_calls = true;
    return status;
}

static rp_status freshen_box(rp_host_faults *faults) {
    const rp_black_box *box = &faults->box;
    return faults->box_is_stale || box->first_tick + box->ends.count != rp_host_tick(faults->host)
               ? start_box(faults)
               : RP_OK;
}

// A full disk is reported, and need not end the game.
static void write_recording(rp_host_faults *faults) {
    rp_recording_about about = rp_host_recording_about(faults->host);
    about.rules_hash = faults->rules_hash;
    set_activity(faults, REPEATING);
    rp_black_box_record(&faults->box, faults->recording, about);
    set_activity(faults, AT_REST);
    faults->recording[0] = '\0';
}

// Outside a tick, the state alone is enough: a replay runs the same hooks on it.
static void after_outside_hooks(void *user) {
    rp_host_faults *faults = user;
    if (faults->activity > RELOADING) {
        return;
    }
    bool has_reload = faults->activity == RELOADING && !faults->box_is_stale;
    faults->box_is_stale |= faults->activity == RELOADING || faults->recording[0];
    faults->activity = AT_REST;
    if (faults->recording[0]) {
        rp_status status = has_reload && !faults->imposed.name ? RP_OK : start_box(faults);
        if (status == RP_OK && faults->imposed.name) {
            status = rp_black_box_add(&faults->box, faults->imposed);
        }
        if (status == RP_OK) {
            write_recording(faults);
        }
        faults->recording[0] = '\0';
        faults->box_is_stale = true;
    }
    faults->imposed.name = NULL;
}

static void before_reload(void *user) {
    rp_host_faults *faults = user;
    if (faults->activity == AT_REST && has_box(faults)) {
        faults->activity = RELOADING;
        rp_journal_entry entry = {.kind = RP_JOURNAL_RELOAD, .name = ""};
        faults->box_is_stale =
            start_box(faults) != RP_OK || rp_black_box_add(&faults->box, entry) != RP_OK;
    }
}

static const char *choose_recording(rp_host_faults *faults, const rp_fault *fault) {
    const rp_host_desc *desc = &faults->host->desc;
    if (desc->replay) {
        uint64_t tick = RP_MAX(fault->tick, desc->replay->about.first_tick);
        if (tick < rp_recording_last_tick(desc->replay) + (faults->activity == AT_REST) &&
            rp_recording_stretch_at(desc->replay, tick)->rules_hash == faults->rules_hash) {
            return desc->replay->path;
        }
    }
    bool is_recorded = faults->host->timeline && faults->host->timeline->is_repeating;
    if (!faults->recording[0] && has_box(faults) && !is_recorded) {
        const char *home = desc->is_exported ? desc->player_folder : desc->project->folder;
        rp_fault_recording_path(desc->project, home, fault->tick, faults->recording);
    }
    return faults->recording;
}

static void list_and_report(rp_host_faults *faults, const rp_fault *fault) {
    const rp_services *services = faults->host->services;
    rp_listed_fault *listed =
        rp_fault_list_add(&faults->list, &services->allocator, fault, faults->rules_hash);
    if (!listed) {
        return;
    }
    snprintf(listed->recording, sizeof listed->recording, "%s", choose_recording(faults, fault));
    rp_buffer advice = {.allocator = &services->allocator};
    rp_fault_put_advice(listed, &advice);
    rp_fault_report(services, fault, rp_buffer_text(&advice));
    rp_buffer_free(&advice);
}

// A direct call that fails is left out of the journal, but a fault has also disabled the tool.
static void journal_direct_call(rp_host_faults *faults, const rp_fault *fault) {
    rp_host *host = faults->host;
    rp_journal_entry entry;
    if (rp_fault_entry_make(&host->call_texts, fault, faults->rules_hash, false, &entry) &&
        RP_ARRAY_RESERVE(&host->services->allocator, &host->journal, host->journal.count + 1)) {
        RP_ARRAY_INSERT(&host->journal, host->applied_entries, entry);
        host->applied_entries++;
        faults->imposed = entry;
    } else {
        faults->failure = rp_report_out_of_memory(host->services);
    }
    after_outside_hooks(faults);
}

// Nothing is disabled, since this code never takes over.
static void refuse_launch(rp_host_faults *faults, const rp_fault *fault) {
    const rp_fault_cause *cause = &fault->cause;
    rp_place place = {.file = cause->file[0] ? cause->file : NULL,
                      .line = cause->line,
                      .column = cause->line ? 1 : 0};
    rp_report_error(rp_world_services(faults->host->world),
                    fault->is_of_script ? RP_CODE_SCRIPT_FAILED : RP_CODE_CRASHED, place,
                    "%s; in launch of the game object", cause->message);
    faults->failure = RP_BAD_INPUT;
}

// No confirmed tick will repeat the fault of a side's actor, so it counts when it is predicted.
static void report_of_side(rp_host_faults *faults, const rp_fault *fault) {
    rp_host *host = faults->host;
    if (rp_fault_list_add(&faults->list, &host->services->allocator, fault, faults->rules_hash)) {
        rp_fault_report(host->services, fault, ", for that actor on this machine");
    }
}

static void on_fault(void *user, const rp_fault *fault) {
    rp_host_faults *faults = user;
    if (faults->activity == LAUNCHING) {
        refuse_launch(faults, fault);
        return;
    }
    if (faults->activity == PREDICTING && rp_side_give_up(faults->host->world, fault->entity)) {
        report_of_side(faults, fault);
    }
    // The rest of a tick that will be run again does not count.
    faults->has_hung |= faults->activity == PREDICTING && fault->cause.is_unrepeatable;
    if (faults->activity >= REPEATING || (faults->activity == TICKING && faults->imposed.name)) {
        return;
    }
    list_and_report(faults, fault);
    if (faults->activity == AT_REST && fault->unit->kind == RP_UNIT_TOOL) {
        journal_direct_call(faults, fault);
    } else if (fault->cause.is_unrepeatable && faults->activity != AT_REST &&
               !rp_fault_entry_make(&faults->texts, fault, faults->rules_hash,
                                    faults->activity != RELOADING, &faults->imposed)) {
        faults->imposed.name = NULL;
        faults->failure = rp_report_out_of_memory(faults->host->services);
    }
}

static void watch(rp_host_faults *faults) {
    bool repeats = faults->activity >= REPEATING;
    float seconds = faults->host->desc.project->config.watchdog_seconds *
                    (repeats ? PATIENCE_WHEN_REPEATING : 1.0f);
    seconds = faults->activity == PREDICTING ? PREDICTING_SECONDS : seconds;
    rp_sim_watch_faults(faults->host->sim,
                        (rp_fault_watch){
                            .on_fault = on_fault,
                            .after_outside_hooks = after_outside_hooks,
                            .before_reload = before_reload,
                            .user = faults,
                            .library = faults->library,
                            .watchdog_milliseconds = (uint32_t)(seconds * 1000 + 0.999f),
                            .skips_places = repeats,
                        });
}

static rp_status note_applied(rp_host_faults *faults, rp_journal_entry entry) {
    const rp_services *services = faults->host->services;
    return RP_ARRAY_PUSH(&services->allocator, &faults->applied, entry)
               ? RP_OK
               : rp_report_out_of_memory(services);
}

// Other code may not have the fault, and someone with a debugger wants to see it happen. If it
// does happen, the entry is made afresh.
static bool lets_code_run(const rp_host_faults *faults, const rp_journal_entry *entry) {
    return entry->kind == RP_JOURNAL_FAULT && (rp_fault_entry_rules(entry) != faults->rules_hash ||
                                               (entry->value != 0 && rp_debugger_is_attached()));
}

static rp_status apply_entry(rp_journal_gate *gate, const rp_journal_entry *entry, rp_sim *sim,
                             uint64_t *failed_calls) {
    rp_host_faults *faults = (rp_host_faults *)gate;
    if (!has_box(faults) || sim != faults->host->sim) {
        return rp_journal_apply_entry(entry, sim, failed_calls);
    }
    RP_TRY(freshen_box(faults));
    faults->entries_offered++;
    if (lets_code_run(faults, entry)) {
        return RP_OK;
    }
    faults->activity = APPLYING;
    rp_status status = rp_journal_apply_entry(entry, sim, failed_calls);
    faults->activity = AT_REST;
    // A tool has been rolled back already, so it is enough to have disabled it before its call.
    RP_TRY(faults->imposed.name ? note_applied(faults, faults->imposed) : RP_OK);
    faults->imposed.name = NULL;
    RP_TRY(status);
    return note_applied(faults, *entry);
}

// The journal starts with the tool calls that were made directly, which the gate has not seen.
static rp_status begin_tick(rp_host_faults *faults, rp_journal journal) {
    RP_TRY(freshen_box(faults));
    size_t calls = journal.count - RP_MIN(faults->entries_offered, journal.count);
    if (!RP_ARRAY_RESERVE(&faults->host->services->allocator, &faults->applied,
                          faults->applied.count + calls)) {
        return rp_report_out_of_memory(faults->host->services);
    }
    if (calls > 0) {
        rp_journal_entry *items = faults->applied.items;
        memmove(items + calls, items, faults->applied.count * sizeof *items);
        memcpy(items, journal.entries, calls * sizeof *items);
        faults->applied.count += calls;
    }
    for (size_t i = faults->box_has_calls ? calls : 0; i < faults->applied.count; i++) {
        RP_TRY(rp_black_box_add(&faults->box, faults->applied.items[i]));
    }
    return RP_OK;
}

static rp_status tick(const rp_host *host) {
    RP_ZONE(host->services->profiler, "tick");
    return rp_sim_tick(host->sim);
}

// Each round disables another unit, so this ends.
static rp_status tick_until_repeatable(rp_host_faults *faults) {
    for (;;) {
        set_activity(faults, TICKING);
        RP_TRY(tick(faults->host));
        RP_TRY(faults->failure);
        rp_journal_entry entry = faults->imposed;
        if (!entry.name) {
            return rp_black_box_end_tick(&faults->box);
        }
        faults->imposed.name = NULL;
        RP_TRY(note_applied(faults, entry));
        RP_TRY(rp_black_box_add(&faults->box, entry));
        set_activity(faults, REPEATING);
        RP_TRY(rp_black_box_go_back(&faults->box));
    }
}

rp_status rp_host_run_tick(rp_host *host, rp_journal *journal) {
    rp_host_faults *faults = host->faults;
    if (!has_box(faults)) {
        return tick(host);
    }
    rp_status status = begin_tick(faults, *journal);
    status = status == RP_OK ? tick_until_repeatable(faults) : status;
    set_activity(faults, AT_REST);
    *journal = (rp_journal){faults->applied.items, faults->applied.count};
    faults->applied.count = faults->entries_offered = 0;
    faults->imposed.name = NULL;
    faults->box_is_stale = status != RP_OK;
    if (status == RP_OK && faults->recording[0]) {
        write_recording(faults);
    }
    if (status == RP_OK && faults->box.ends.count >= TICKS_BETWEEN_CHECKPOINTS) {
        RP_ZONE(host->services->profiler, "black box");
        status = start_box(faults);
    }
    faults->box_has_calls = false;
    return status;
}

// A tool that is rolled back while the journal is applied would be rolled back again.
static void on_restored(void *user) {
    rp_host_faults *faults = user;
    faults->box_is_stale |= faults->activity == AT_REST;
}

rp_status rp_host_watch_faults(rp_host *host) {
    const rp_project *project = host->desc.project;
    rp_host_faults *faults = host->faults;
    if (!faults) {
        faults = host->faults = RP_NEW(&host->services->allocator, rp_host_faults);
        if (!faults) {
            return rp_report_out_of_memory(host->services);
        }
        *faults = (rp_host_faults){
            .gate = {apply_entry}, .host = host, .texts.allocator = &host->services->allocator};
    }
    rp_black_box_free(&faults->box);
    rp_arena_reset(&faults->texts);
    faults->box_is_stale = true;
    faults->rules_hash = project->rules_hash;
    faults->library = project->code.module;
    faults->has_code = project->rules_hash != 0 && (project->code.module || project->has_scripts);
    watch(faults);
    if (rp_journal_has_gate(host->sim)) {
        return RP_OK;
    }
    RP_TRY(rp_journal_set_gate(host->sim, &faults->gate));
    return rp_world_add_outside_state(rp_sim_world(host->sim),
                                      (rp_outside_state){NULL, on_restored, faults});
}

void rp_host_begin_predicting(rp_host *host) {
    host->faults->has_hung = false;
    set_activity(host->faults, PREDICTING);
}

bool rp_host_end_predicting(rp_host *host) {
    set_activity(host->faults, AT_REST);
    return !host->faults->has_hung;
}

void rp_host_note_jump(rp_host *host) {
    host->faults->box_is_stale = true;
}

rp_status rp_host_launch_new_code(rp_host *host) {
    rp_host_faults *faults = host->faults;
    rp_status earlier = faults->failure;
    faults->failure = RP_OK;
    faults->activity = LAUNCHING;
    rp_status status = rp_sim_launch(host->sim);
    status = status == RP_OK ? faults->failure : status;
    faults->activity = AT_REST;
    faults->failure = earlier;
    return status;
}

rp_status rp_host_save_faults(const rp_host *host, const char *path) {
    return rp_fault_list_save(&host->faults->list, host->services, path);
}

void rp_host_load_faults(rp_host *host, const char *path) {
    rp_fault_list_load(&host->faults->list, host->services, path);
}

void rp_host_free_faults(rp_host *host) {
    rp_host_faults *faults = host->faults;
    if (faults) {
        const rp_allocator *allocator = &host->services->allocator;
        rp_black_box_free(&faults->box);
        rp_arena_free(&faults->texts);
        RP_ARRAY_FREE(allocator, &faults->applied);
        RP_ARRAY_FREE(allocator, &faults->list);
        rp_free(allocator, faults);
        host->faults = NULL;
    }
}

const char *rp_host_fault_notice(const rp_host *host, size_t index) {
    return rp_fault_list_notice(&host->faults->list, host->sim, index);
}

size_t rp_host_fault_count(const rp_host *host) {
    return host->faults ? host->faults->list.count : 0;
}

const rp_listed_fault *rp_host_fault_at(const rp_host *host, size_t index) {
    return index < rp_host_fault_count(host) ? &host->faults->list.items[index] : NULL;
}

void rp_host_forget_faults(rp_host *host, uint64_t from) {
    rp_fault_list *list = &host->faults->list;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].tick < from) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

void rp_host_put_faults(const rp_host *host, rp_buffer *json) {
    rp_fault_list_put_json(&host->faults->list, json);
}

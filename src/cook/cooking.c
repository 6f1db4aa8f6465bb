// The steps of a cook: plan, recall, run, report, catalogue, remember and sweep.
#include "cook/cooking.h"

#include "assets/pack.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/map.h"
#include "cook/layout.h"
#include "cook/plan.h"
#include "cook/scratch.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct cooking {
    const rp_services *services;
    rp_services planning; ///< The same, but for warnings that a running game has had.
    const rp_cook_request *request;
    bool is_whole;
    rp_cook_outcome *outcome;
    rp_catalog *catalog;
    rp_layout layout;
    rp_cook_plan plan;
    rp_cook_cache cache;
    const char *records_path;
    rp_records others; ///< Those that no task has taken, of kinds that this cook leaves alone.
    RP_ARRAY(rp_cook_task *) due;
    bool has_news;
    atomic_uint finished;
} cooking;

// Whether this cook would have a task for a record's source, if that were still there.
static bool is_concerned(const cooking *state, const rp_record *record) {
    return state->request->is_for_hash
               ? rp_asset_kind_is_rule(record->kind)
               : state->is_whole || rp_asset_kind_has_address(record->kind) || record->inputs_hash;
}

static uint64_t key_of(const char *source) {
    return rp_hash_text(source) | 1;
}

static void report_if_new(void *user, const rp_diagnostic *diagnostic) {
    cooking *state = user;
    const rp_catalog *running = state->request->running;
    if (diagnostic->severity == RP_SEVERITY_WARNING && diagnostic->place.file) {
        uint64_t key =
            rp_hash_pair(key_of(diagnostic->place.file), key_of(diagnostic->message)) | 1;
        // If there is no room for this, it is only told again.
        rp_map_put(&state->catalog->allocator, &state->catalog->warnings, key, state->catalog);
        const rp_catalog *previous = state->request->previous;
        if ((running && rp_map_get(&running->warnings, key)) ||
            (previous && rp_map_get(&previous->warnings, key))) {
            return;
        }
    }
    state->services->reporter.report(state->services->reporter.user, diagnostic);
}

// Gives each task its record.
static rp_status recall(cooking *state) {
    const rp_allocator *allocator = &state->services->allocator;
    rp_map tasks = {0};
    if (!rp_map_reserve(allocator, &tasks, state->plan.tasks.count)) {
        return rp_report_out_of_memory(state->services);
    }
    for (size_t i = 0; i < state->plan.tasks.count; i++) {
        rp_cook_task *task = &state->plan.tasks.items[i];
        rp_map_put(allocator, &tasks, key_of(task->source), task);
    }
    rp_records_read(state->services, state->records_path, &state->others);
    size_t kept = 0;
    for (size_t i = 0; i < state->others.count; i++) {
        rp_record *record = &state->others.items[i];
        rp_cook_task *task = rp_map_get(&tasks, key_of(record->source));
        if (task && !task->record.source && task->kind == record->kind &&
            strcmp(task->source, record->source) == 0) {
            task->record = *record;
        } else if (is_concerned(state, record)) {
            state->has_news = true;
            state->outcome->summary.removed++;
            state->outcome->summary.cells_removed += record->cell_count;
            rp_record_free(record);
        } else {
            state->others.items[kept++] = *record;
        }
    }
    state->others.count = kept;
    rp_map_free(allocator, &tasks);
    return RP_OK;
}

static void run_task(void *context, uint32_t index, uint32_t thread) {
    cooking *state = context;
    rp_cook_task *task = state->due.items[index];
    rp_cook_task_run(&state->cache, task);
    unsigned finished = atomic_fetch_add(&state->finished, 1) + 1;
    if (thread == 0 && task->has_cooked) {
        rp_report_progress(state->services, "cooking file", finished, state->due.count);
    }
}

static rp_status run_tasks(cooking *state, bool of_scenes) {
    state->due.count = 0;
    atomic_store(&state->finished, 0);
    for (size_t i = 0; i < state->plan.tasks.count; i++) {
        rp_cook_task *task = &state->plan.tasks.items[i];
        bool is_wanted = (task->kind == RP_ASSET_SCENE) == of_scenes &&
                         (!state->request->is_for_hash || rp_asset_kind_is_rule(task->kind));
        if (is_wanted && !rp_cook_task_is_done(&state->cache, task) &&
            !RP_ARRAY_PUSH(&state->services->allocator, &state->due, task)) {
            return rp_report_out_of_memory(state->services);
        }
    }
    state->has_news |= state->due.count > 0;
    // With no pool to be had, this thread does it all.
    rp_jobs *jobs =
        state->due.count > 1 ? rp_jobs_create(&state->cache.quiet, state->request->threads) : NULL;
    rp_jobs_for(jobs, (uint32_t)state->due.count, run_task, state);
    rp_jobs_destroy(jobs);
    for (size_t i = 0; i < state->due.count; i++) {
        RP_TRY(state->due.items[i]->status ? rp_report_out_of_memory(state->services) : RP_OK);
    }
    return RP_OK;
}

// In the order of the files, whichever thread met them and whenever.
static void report_problems(cooking *state, const rp_cook_task *task) {
    const rp_reporter *reporter = &state->services->reporter;
    for (size_t i = 0; i < task->record.problems.count; i++) {
        rp_diagnostic problem = task->record.problems.items[i];
        // A broken scene has no entry, so its text is loaded, which finds the same errors.
        if (task->kind == RP_ASSET_SCENE && !state->is_whole && !state->request->running &&
            problem.severity == RP_SEVERITY_ERROR && problem.code != RP_CODE_LIMIT_EXCEEDED) {
            continue;
        }
        const char *file =
            rp_path_join(&state->plan.arena, state->plan.project, problem.place.file);
        problem.place.file = file ? file : problem.place.file;
        reporter->report(reporter->user, &problem);
    }
}

static void report(cooking *state) {
    rp_cook_summary *summary = &state->outcome->summary;
    bool is_unwritten = false;
    summary->broken = state->plan.left_out;
    for (size_t i = 0; i < state->plan.tasks.count; i++) {
        const rp_cook_task *task = &state->plan.tasks.items[i];
        if (task->has_cooked || !state->request->running) {
            report_problems(state, task);
        }
        (*(!task->record.id   ? &summary->broken
           : task->has_cooked ? &summary->cooked
                              : &summary->unchanged))++;
        if (!task->record.id && !rp_asset_kind_has_address(task->kind) &&
            state->outcome->content != RP_IO_FAILED) {
            state->outcome->content = task->is_forgotten ? RP_IO_FAILED : RP_BAD_INPUT;
        }
        summary->cells += task->record.cell_count;
        summary->cells_removed += task->cells_removed;
        is_unwritten |= task->resident.size > 0;
    }
    if (is_unwritten) {
        rp_report_warning(state->services, RP_CODE_CANNOT_WRITE,
                          rp_place_of_file(state->cache.folder),
                          "cannot write here, so what was cooked is kept in memory, and is cooked "
                          "again next time");
    }
}

static rp_catalog_entry make_entry(cooking *state, const rp_cook_task *task) {
    rp_catalog_entry entry = {
        .path = task->path,
        .source = task->source,
        .kind = task->kind,
        .id = task->record.id,
        .rules_id = task->record.rules_id,
        .offset = RP_PACK_HEADER_SIZE,
        .stored_size = task->record.stored_size,
        .annex = task->record.annex,
        .resident = task->resident.size ? task->resident.bytes + RP_PACK_HEADER_SIZE : NULL,
    };
    const rp_catalog *running = state->request->running;
    const rp_catalog_entry *old =
        running && !entry.id ? rp_catalog_find(running, task->path, task->kind) : NULL;
    entry = old ? *old : entry;
    entry.pack = rp_layout_assign(&state->layout, task->path, task->kind);
    return entry;
}

// A pack needs those of the assets that its own refer to.
static rp_status link_references(cooking *state, const rp_cook_task *task) {
    rp_catalog *catalog = state->catalog;
    for (size_t i = 0; i < task->record.addresses.count; i++) {
        rp_address address;
        bool is_fine =
            rp_address_read(task->record.addresses.items[i], &address) == RP_ADDRESS_FINE;
        const rp_catalog_entry *needed =
            is_fine ? rp_catalog_resolve(catalog, address, RP_ANY_ASSET, NULL) : NULL;
        uint32_t pack = rp_catalog_find(catalog, task->path, task->kind)->pack;
        for (; needed; needed = rp_catalog_resolve(catalog, address, RP_ANY_ASSET, needed)) {
            if (!rp_catalog_add_dependency(catalog, pack, needed->pack)) {
                return rp_report_out_of_memory(state->services);
            }
        }
    }
    return RP_OK;
}

// Outside packs, a scene that is not split is read from its text, which is never out of date.
static rp_status add_entries(cooking *state, bool of_scenes) {
    for (size_t i = 0; i < state->plan.tasks.count; i++) {
        const rp_cook_task *task = &state->plan.tasks.items[i];
        if ((task->kind == RP_ASSET_SCENE) != of_scenes) {
            continue;
        }
        rp_catalog_entry entry = make_entry(state, task);
        if ((!of_scenes || state->is_whole || (entry.id && entry.annex.size > 0)) &&
            !rp_catalog_add(state->catalog, entry)) {
            return rp_report_out_of_memory(state->services);
        }
    }
    rp_catalog_seal(state->catalog);
    return RP_OK;
}

static rp_status finish_catalog(cooking *state) {
    RP_TRY(add_entries(state, true));
    // Those of a scene only went into its stand-ins. Each cell holds the packs that it needs.
    for (size_t i = 0; i < state->plan.tasks.count; i++) {
        const rp_cook_task *task = &state->plan.tasks.items[i];
        RP_TRY(task->kind == RP_ASSET_SCENE ? RP_OK : link_references(state, task));
    }
    rp_layout_warn_of_unused(&state->planning, &state->layout);
    return RP_OK;
}

// Stand-ins are made from cooked assets, so scenes come last.
static rp_status run_scene_tasks(cooking *state) {
    size_t count = state->plan.tasks.count;
    if (count == 0 || state->plan.tasks.items[count - 1].kind != RP_ASSET_SCENE) {
        return RP_OK;
    }
    state->cache.assets = state->catalog;
    state->cache.templates_hash = rp_scratch_hash_files(state->services, state->cache.project);
    return run_tasks(state, true);
}

// A failure here only costs time later, or room.
static void remember_and_sweep(cooking *state) {
    const rp_allocator *allocator = &state->services->allocator;
    size_t task_count = state->plan.tasks.count;
    rp_buffer contents = {.allocator = allocator};
    rp_map live = {0};
    bool is_complete = true;
    rp_records_begin(&contents);
    for (size_t i = 0; i < task_count + state->others.count; i++) {
        const rp_cook_task *task = i < task_count ? &state->plan.tasks.items[i] : NULL;
        const rp_record *record = task ? &task->record : &state->others.items[i - task_count];
        if (state->has_news && !(task && task->is_forgotten)) {
            rp_records_put(&contents, record);
        }
        is_complete &= !record->id || rp_map_put(allocator, &live, record->id, state);
    }
    if (state->has_news) {
        rp_records_write(&state->cache.quiet, state->records_path, &contents);
    }
    rp_cook_cache_sweep(&state->cache, state->catalog, is_complete ? &live : NULL);
    rp_buffer_free(&contents);
    rp_map_free(allocator, &live);
}

static rp_status prepare(cooking *state) {
    const rp_services *services = state->services;
    const char *project = state->request->folder;
    rp_arena *arena = &state->plan.arena;
    char absolute[PATH_MAX];
    if (!realpath(project, absolute)) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(project), "cannot read: %s",
                        strerror(errno));
        return RP_IO_FAILED;
    }
    const char *layout = rp_path_join(arena, project, RP_LAYOUT_FILE);
    state->cache.project = rp_arena_text(arena, absolute, strlen(absolute));
    state->cache.folder = rp_arena_format(arena, "%s/" RP_COOKED_FOLDER, absolute);
    state->records_path = rp_arena_format(arena, "%s/" RP_COOKED_FOLDER "/records", absolute);
    if (!layout || !state->cache.project || !state->cache.folder || !state->records_path ||
        !(state->catalog = rp_catalog_create(&services->allocator, state->cache.folder))) {
        return rp_report_out_of_memory(services);
    }
    RP_TRY(rp_layout_load(&state->planning, layout, state->catalog, &state->layout));
    RP_TRY(rp_cook_plan_assets(&state->plan));
    return state->is_whole               ? rp_cook_plan_content(&state->plan)
           : state->request->is_for_hash ? RP_OK
                                         : rp_cook_plan_partitions(&state->plan);
}

static rp_status cook(cooking *state) {
    RP_TRY(prepare(state));
    if (state->plan.tasks.count == 0 && !rp_folder_exists(state->services, state->cache.folder)) {
        state->outcome->summary.broken = state->plan.left_out;
        return finish_catalog(state);
    }
    rp_cook_cache_open(&state->cache, state->catalog);
    RP_TRY(recall(state));
    RP_TRY(run_tasks(state, false));
    RP_TRY(add_entries(state, false));
    RP_TRY(run_scene_tasks(state));
    report(state);
    RP_TRY(finish_catalog(state));
    if (!state->request->is_for_hash) {
        remember_and_sweep(state);
    }
    return RP_OK;
}

rp_catalog *rp_cook_project(const rp_services *services, const rp_cook_request *request,
                            bool is_whole, rp_cook_outcome *outcome) {
    const rp_allocator *allocator = &services->allocator;
    *outcome = (rp_cook_outcome){0};
    cooking state = {
        .services = services,
        .planning = *services,
        .request = request,
        .is_whole = is_whole,
        .outcome = outcome,
        .layout = {.arena = {.allocator = allocator}},
        .plan = {.services = &state.planning,
                 .project = request->folder,
                 .arena = {.allocator = allocator}},
        .cache = {.quiet = rp_services_for_cache(services), .is_for_hash = request->is_for_hash},
    };
    state.planning.reporter = (rp_reporter){.report = report_if_new, .user = &state};
    rp_status status = cook(&state);
    for (size_t i = 0; i < state.others.count; i++) {
        rp_record_free(&state.others.items[i]);
    }
    RP_ARRAY_FREE(allocator, &state.others);
    RP_ARRAY_FREE(allocator, &state.due);
    rp_layout_free(&state.layout);
    rp_cook_plan_free(&state.plan);
    if (status != RP_OK) {
        rp_catalog_release(state.catalog);
        return NULL;
    }
    return state.catalog;
}

static rp_catalog *cook_assets(const rp_services *services, const rp_cook_request *request) {
    rp_cook_outcome outcome;
    return rp_cook_project(services, request, false, &outcome);
}

const rp_cooker rp_default_cooker = {cook_assets};

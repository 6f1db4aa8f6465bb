// Finding out whether a source has changed, and cooking it.
#include "cook/task.h"

#include "anim/graph.h"
#include "assets/pack.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/real_time.h"
#include "base/text.h"
#include "cook/import.h"
#include "cook/rules_id.h"
#include "cook/split.h"
#include "scene/source.h"

#include <limits.h>
#include <stdio.h>
#include <time.h>

#define SECOND 1000000000u

enum {
    MOST_TRIES = 3,
    CHUNK_SIZE = 64 << 10,
    UNREADABLE = 2, // In place of a hash, which is odd.
};

// Files get their times from a coarse clock, so one may change again and keep its time. Some file
// systems have only every other second.
static bool is_recent(uint64_t changed_at, uint64_t moment) {
    return changed_at + (changed_at % SECOND ? SECOND / 50 : 2 * SECOND) >= moment;
}

// `full` gets the path from the root. False if there is no ordinary file.
static bool inspect(const rp_cook_cache *cache, const char *path, char full[static PATH_MAX],
                    rp_file_info *info) {
    const rp_files *files = &cache->quiet.files;
    *info = (rp_file_info){0};
    return snprintf(full, PATH_MAX, "%s/%s", cache->project, path) < PATH_MAX &&
           files->inspect(files->user, full, info) == 0 && !info->is_folder && !info->is_stream;
}

static bool looks_the_same(const rp_cook_cache *cache, const rp_stamp *stamp) {
    char full[PATH_MAX];
    rp_file_info info;
    return inspect(cache, stamp->path, full, &info)
               ? stamp->changed_at && stamp->changed_at == info.changed_at &&
                     stamp->size == info.size
               : stamp->hash == 0;
}

static uint64_t hash_file(const rp_files *files, const char *path) {
    rp_file file;
    if (files->open(files->user, path, RP_FILE_READ, &file) != 0) {
        return UNREADABLE;
    }
    char chunk[CHUNK_SIZE];
    uint64_t hash = 0;
    size_t size = 1;
    int error = 0;
    while (size > 0 && !(error = files->read(files->user, file, chunk, sizeof chunk, &size))) {
        hash = rp_hash_pair(hash, rp_hash_bytes(chunk, size));
    }
    files->close(files->user, file);
    return error ? UNREADABLE : hash | 1;
}

// `since` is the moment after which a change must be noticed.
static rp_stamp take_stamp(const rp_cook_cache *cache, const char *path, uint64_t since) {
    rp_stamp stamp = {.path = path};
    char full[PATH_MAX];
    rp_file_info info;
    if (inspect(cache, path, full, &info)) {
        stamp.hash = hash_file(&cache->quiet.files, full);
        stamp.size = info.size;
        stamp.changed_at =
            stamp.hash != UNREADABLE && !is_recent(info.changed_at, since) ? info.changed_at : 0;
    }
    return stamp;
}

static uint64_t hash_inputs(const rp_cook_cache *cache, const rp_record *record) {
    return rp_split_hash_inputs(cache, record->addresses.items, record->addresses.count);
}

static bool has_same_inputs(const rp_cook_cache *cache, const rp_record *record) {
    return !record->inputs_hash || record->inputs_hash == hash_inputs(cache, record);
}

bool rp_cook_task_is_done(const rp_cook_cache *cache, const rp_cook_task *task) {
    bool is_done = task->record.source && has_same_inputs(cache, &task->record);
    for (size_t i = 0; is_done && i < task->record.stamps.count; i++) {
        is_done = looks_the_same(cache, &task->record.stamps.items[i]);
    }
    return is_done;
}

// Takes stamps anew where they do not look the same. Returns whether all contents are as they were.
static bool renew_stamps(const rp_cook_cache *cache, rp_record *record) {
    bool is_same = true;
    for (size_t i = 0; i < record->stamps.count; i++) {
        rp_stamp *stamp = &record->stamps.items[i];
        if (!looks_the_same(cache, stamp)) {
            uint64_t hash = stamp->hash;
            *stamp = take_stamp(cache, stamp->path, rp_nanoseconds_since_1970());
            is_same &= stamp->hash == hash && hash != UNREADABLE;
        }
    }
    return is_same;
}

typedef struct attempt {
    const rp_cook_cache *cache;
    rp_cook_task *task;
    rp_services services; ///< What is reported goes to the record.
    rp_record record;
    rp_import import;
    rp_split split;
    bool is_out_of_memory;
    bool is_doubtful; ///< A file that it read may have changed before it was stamped.
} attempt;

// Null for a path outside the project.
static const char *from_project(const rp_cook_cache *cache, const char *path) {
    size_t length = strlen(cache->project);
    return path && rp_text_starts_with(path, cache->project) && path[length] == '/'
               ? path + length + 1
               : NULL;
}

static void note_problem(void *user, const rp_diagnostic *diagnostic) {
    attempt *state = user;
    rp_diagnostic problem = *diagnostic;
    // Loading a scene gives its other warnings.
    if (state->task->kind == RP_ASSET_SCENE && problem.severity == RP_SEVERITY_WARNING &&
        problem.code != RP_CODE_MAY_POP_IN) {
        return;
    }
    problem.place.file = from_project(state->cache, problem.place.file);
    if (!problem.place.file) {
        problem.place = (rp_place){state->task->source, 0, 0};
    }
    if (rp_asset_kind_has_address(state->task->kind)) {
        problem.severity = RP_SEVERITY_WARNING;
    }
    state->is_out_of_memory |= !rp_record_add_problem(&state->record, problem);
}

static rp_status read_rules(attempt *state, const char *path, rp_bytes cooked) {
    const rp_asset_data *asset = rp_asset_decode(&state->services, state->task->kind, cooked, path);
    if (!asset) {
        return RP_REFUSED; // It may be for want of memory, so it is not remembered.
    }
    rp_status status =
        asset->kind == RP_ASSET_GRAPH ? rp_graph_check(&state->services, path, asset->file) : RP_OK;
    state->record.rules_id = status == RP_OK ? rp_rules_id_of(asset) : 0;
    rp_asset_release(asset);
    return status;
}

static rp_status convert(attempt *state) {
    const rp_services *services = &state->services;
    char path[PATH_MAX];
    rp_file_info info;
    if (!inspect(state->cache, state->task->source, path, &info)) {
        note_problem(state, &(rp_diagnostic){RP_SEVERITY_ERROR,
                                             RP_CODE_CANNOT_READ,
                                             {0},
                                             "cannot read: it is no ordinary file"});
        return RP_IO_FAILED;
    }
    if (state->task->kind == RP_ASSET_FILE) {
        return rp_file_read(services, path, RP_LARGEST_STORED_FILE, &state->import.cooked);
    }
    if (state->task->kind == RP_ASSET_SCENE) {
        return rp_cook_scene(services, state->cache, state->task->source, &state->import,
                             &state->split);
    }
    RP_TRY(rp_import_file(services, state->cache->project, path, &state->import));
    rp_bytes cooked = {state->import.cooked.bytes, state->import.cooked.size};
    return rp_asset_kind_is_rule(state->task->kind) ? read_rules(state, path, cooked) : RP_OK;
}

static const rp_stamp *find_stamp(const rp_record *record, const char *path) {
    for (size_t i = 0; i < record->stamps.count; i++) {
        if (strcmp(record->stamps.items[i].path, path) == 0) {
            return &record->stamps.items[i];
        }
    }
    return NULL;
}

// A stamp must be from before the file was read. Only those of the task's earlier record are.
static void stamp_input(attempt *state, const char *path, uint64_t start) {
    if (path && !find_stamp(&state->record, path)) {
        const rp_stamp *earlier = find_stamp(&state->task->record, path);
        rp_stamp stamp = earlier ? *earlier : take_stamp(state->cache, path, start);
        state->is_doubtful |= !earlier && stamp.hash && !stamp.changed_at;
        state->is_out_of_memory |= !rp_record_add_stamp(&state->record, stamp);
    }
}

static rp_status store(attempt *state, rp_bytes cooked) {
    const rp_cook_cache *cache = state->cache;
    rp_record *record = &state->record;
    rp_buffer *file = &state->task->resident;
    rp_format_put_header(file, &rp_pack_format);
    rp_block_put(file, record->kind, cooked.bytes, cooked.size);
    rp_buffer_append(file, state->split.annex.bytes.bytes, (size_t)record->annex.size);
    rp_buffer_free(&state->split.annex.bytes);
    const char *path = rp_pack_path(&state->import.arena, cache->folder, NULL, record->id);
    if (file->failed || !path) {
        return RP_OUT_OF_MEMORY;
    }
    record->stored_size = file->size - RP_PACK_HEADER_SIZE;
    if (rp_file_write(&cache->quiet, path, file->bytes, file->size) != RP_OK) {
        return RP_IO_FAILED;
    }
    rp_buffer_free(file);
    rp_stamp stamp = take_stamp(cache, from_project(cache, path), rp_nanoseconds_since_1970());
    return rp_record_add_stamp(record, stamp) ? RP_OK : RP_OUT_OF_MEMORY;
}

static uint32_t count_removed_cells(const attempt *state) {
    const rp_record *old = &state->task->record;
    rp_catalog_entry entry = {.source = old->source,
                              .id = old->id,
                              .offset = RP_PACK_HEADER_SIZE,
                              .stored_size = old->stored_size,
                              .annex = old->annex};
    return rp_annex_count_dropped(&state->cache->quiet, state->cache->assets, &entry,
                                  &state->split.annex, RP_CELL_IMAGE);
}

static rp_status finish_scene(attempt *state) {
    state->task->cells_removed = count_removed_cells(state);
    if (state->split.is_partitioned) {
        state->record.cell_count = state->split.cell_count;
        state->record.annex = rp_annex_finish(&state->split.annex);
    }
    return state->split.annex.bytes.failed ? RP_OUT_OF_MEMORY : RP_OK;
}

static rp_status cook(attempt *state, bool is_last_try) {
    const rp_import *import = &state->import;
    uint64_t start = rp_nanoseconds_since_1970();
    rp_status status = convert(state);
    stamp_input(state, state->task->source, start);
    for (size_t i = 0; i < import->files.count; i++) {
        stamp_input(state, from_project(state->cache, import->files.items[i]), start);
    }
    for (size_t i = 0; i < import->addresses.count; i++) {
        state->is_out_of_memory |=
            !rp_record_add_address(&state->record, import->addresses.items[i]);
    }
    state->record.inputs_hash =
        state->split.is_partitioned ? hash_inputs(state->cache, &state->record) : 0;
    if (status != RP_OK || (state->is_doubtful && !is_last_try)) {
        return status;
    }
    rp_bytes cooked = {import->cooked.bytes, import->cooked.size};
    RP_TRY(state->task->kind == RP_ASSET_SCENE ? finish_scene(state) : RP_OK);
    state->record.id = rp_cooked_id(state->task->kind, cooked) + state->record.annex.id;
    return state->cache->is_for_hash ? RP_OK : store(state, cooked);
}

// Returns whether that settled it.
static bool try_to_cook(const rp_cook_cache *cache, rp_cook_task *task, bool is_last_try) {
    const rp_allocator *allocator = task->record.arena.allocator;
    attempt state = {
        .cache = cache,
        .task = task,
        .services = cache->quiet,
        .record = {.source = task->source, .kind = task->kind, .arena = {.allocator = allocator}},
        .import = {.cooked = {.allocator = allocator}, .arena = {.allocator = allocator}},
        .split = {.annex = {.bytes = {.allocator = allocator}}},
    };
    state.services.reporter = (rp_reporter){.report = note_problem, .user = &state};
    rp_status status = cook(&state, is_last_try);
    rp_import_free(&state.import);
    rp_annex_writer_free(&state.split.annex);
    rp_record_free(&task->record);
    task->record = state.record;
    task->is_forgotten = state.is_doubtful || (status != RP_OK && status != RP_BAD_INPUT);
    task->status = status == RP_OUT_OF_MEMORY || state.is_out_of_memory ? RP_OUT_OF_MEMORY : RP_OK;
    return !state.is_doubtful || is_last_try || task->status != RP_OK;
}

void rp_cook_task_run(const rp_cook_cache *cache, rp_cook_task *task) {
    if (task->record.source && renew_stamps(cache, &task->record) &&
        has_same_inputs(cache, &task->record)) {
        return;
    }
    if (!task->record.source &&
        !rp_record_add_stamp(&task->record,
                             take_stamp(cache, task->source, rp_nanoseconds_since_1970()))) {
        task->status = RP_OUT_OF_MEMORY;
        return;
    }
    task->has_cooked = true;
    for (int tries = 1; !try_to_cook(cache, task, tries == MOST_TRIES); tries++) {
    }
}

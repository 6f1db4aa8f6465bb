// Giving the editor a new edit world when the project changes, by its own hand or by another's.
#include "base/files.h"
#include "base/report.h"
#include "edit/bounds.h"
#include "edit/editor.h"
#include "host/project_files.h"

#include <stdio.h>

static const rp_part parts[] = {RP_PART_CODE, RP_PART_CONTENT, RP_PART_ASSETS};

static rp_status fill(const rp_editor *editor, rp_stage *stage, const rp_game_code *code,
                      const rp_catalog *catalog) {
    RP_TRY(rp_stage_open(stage, editor->project, code, catalog));
    return rp_stage_load_document(stage, editor->document);
}

static void take_up(rp_editor *editor, rp_stage *stage) {
    rp_shadow_clear(&stage->shadow);
    rp_stage_destroy(editor->stage);
    editor->stage = stage;
    editor->stagings++;
    rp_editor_note_change(editor, NULL);
}

static rp_status build_and_cook(void *user) {
    rp_editor *editor = user;
    rp_refresher *refresher = &editor->refresher;
    rp_buffer messages = {.allocator = &editor->services->allocator};
    rp_status status = rp_game_code_rebuild(editor->services, editor->folder,
                                            refresher->running_code, &messages, &refresher->code);
    rp_logbook_add(editor->log, status == RP_OK ? RP_LOG_WARNING : RP_LOG_ERROR,
                   rp_buffer_text(&messages));
    rp_buffer_free(&messages);
    RP_TRY(status);
    rp_cook_request request = {.folder = editor->folder, .running = refresher->running_catalog};
    return rp_project_find_catalog(editor->services, &request, &refresher->catalog);
}

static void start(rp_editor *editor) {
    rp_refresher *refresher = &editor->refresher;
    const rp_project *project = editor->stage->project;
    for (size_t i = 0; i < RP_COUNT(parts); i++) {
        refresher->saving.has_changed[parts[i]] = false;
    }
    memcpy(refresher->running_code, project->code.path, sizeof refresher->running_code);
    refresher->running_catalog = rp_catalog_retain(project->catalog);
    refresher->is_working = true;
    rp_background_start(&refresher->task, editor->services, build_and_cook, editor);
}

static void drop_results(rp_refresher *refresher) {
    rp_game_code_unload(&refresher->code);
    rp_catalog_release(refresher->catalog);
    rp_catalog_release(refresher->running_catalog);
    refresher->catalog = refresher->running_catalog = NULL;
    refresher->is_working = false;
}

static void finish(rp_editor *editor) {
    rp_refresher *refresher = &editor->refresher;
    rp_stage *stage = refresher->task.status == RP_OK ? rp_stage_create(editor->services) : NULL;
    refresher->has_failed =
        !stage || fill(editor, stage, &refresher->code, refresher->catalog) != RP_OK;
    // If only the scene did not load, an edit of it may be the fix.
    refresher->failed_at = refresher->has_failed && stage && stage->empty ? editor->revision : 0;
    if (refresher->has_failed) {
        rp_stage_destroy(stage);
        rp_report_error(editor->services, RP_CODE_RELOAD_FAILED, RP_NOWHERE,
                        "the project has changed and does not load, so the editor keeps it as it "
                        "was; fix what is reported above");
    } else {
        take_up(editor, stage);
        rp_logbook_note(editor->log, "Took up the changes to the project.");
    }
    drop_results(refresher);
}

static bool is_due(const rp_editor *editor, bool waits) {
    const rp_refresher *refresher = &editor->refresher;
    bool has_changed = refresher->failed_at && refresher->failed_at != editor->revision;
    for (size_t i = 0; i < RP_COUNT(parts); i++) {
        has_changed |= refresher->saving.has_changed[parts[i]];
        if (!waits && !rp_saving_is_over(&refresher->saving, parts[i])) {
            return false;
        }
    }
    return has_changed;
}

void rp_editor_refresh(rp_editor *editor, bool waits) {
    rp_refresher *refresher = &editor->refresher;
    rp_saving_look(&refresher->saving);
    // A Play that is running builds for itself, and two builds must not share the cache.
    if (editor->is_in_gesture || editor->play.session) {
        return;
    }
    if (!refresher->is_working && is_due(editor, waits)) {
        start(editor);
    }
    if (refresher->is_working &&
        (waits ? rp_background_wait : rp_background_finish)(&refresher->task)) {
        finish(editor);
    }
}

void rp_refresher_free(rp_refresher *refresher) {
    rp_background_free(&refresher->task);
    drop_results(refresher);
    rp_saving_free(&refresher->saving);
}

typedef struct file_change {
    const char *path; ///< Absolute.
    const rp_excerpt *from, *to;
} file_change;

typedef struct file_changes {
    rp_arena arena;
    RP_ARRAY(file_change) list;
} file_changes;

// Nothing that the editor has not read may be lost.
static rp_status require_as_read(const rp_editor *editor, const rp_services *seen,
                                 file_change change, rp_severity severity) {
    rp_buffer text = {.allocator = &seen->allocator};
    bool exists = rp_file_exists(seen, change.path);
    rp_status status = exists ? rp_file_read(seen, change.path, RP_JSON_MAX_BYTES, &text) : RP_OK;
    bool is_same = change.from
                       ? exists && text.size == change.from->size &&
                             memcmp(rp_buffer_text(&text), change.from->text, text.size) == 0
                       : !exists;
    rp_buffer_free(&text);
    if (status == RP_OK && !is_same) {
        (severity == RP_SEVERITY_ERROR ? rp_report_error : rp_report_warning)(
            editor->services, RP_CODE_CHANGED_ON_DISK, rp_place_of_file(change.path),
            "another program has changed this file since that edit, so it is left alone");
        return RP_REFUSED;
    }
    return status;
}

static rp_status lay_over(const rp_editor *editor, rp_stage *stage, rp_sweep sweep, bool with_new,
                          file_changes *changes) {
    const rp_services *services = editor->services;
    for (size_t i = 0; i < sweep.count; i++) {
        const rp_delta *delta = rp_sweep_at(sweep, i);
        if (delta->kind != RP_DELTA_FILE && !(with_new && delta->kind == RP_DELTA_NEW_FILE)) {
            continue;
        }
        file_change change = {NULL, delta->sides[sweep.goes_back].excerpt,
                              delta->sides[!sweep.goes_back].excerpt};
        const char *name = (change.from ? change.from : change.to)->id;
        RP_TRY(rp_path_inside(services, &changes->arena, editor->folder, name, ".json")
                   ? RP_OK
                   : RP_BAD_INPUT);
        change.path = rp_path_join(&changes->arena, editor->folder, name);
        const char *folder = change.path ? rp_path_folder(&changes->arena, change.path) : NULL;
        if (!folder || !RP_ARRAY_PUSH(&services->allocator, &changes->list, change)) {
            return rp_report_out_of_memory(services);
        }
        rp_status as_read = require_as_read(editor, &stage->shadow.services, change,
                                            with_new ? RP_SEVERITY_ERROR : RP_SEVERITY_WARNING);
        if (as_read == RP_REFUSED && !with_new) {
            changes->list
                .count--; // Undoing goes on without it, or no earlier step could be reached.
            continue;
        }
        RP_TRY(as_read);
        RP_TRY(rp_folder_make(services, folder));
        RP_TRY(rp_shadow_add(&stage->shadow,
                             (rp_shadowed_file){change.path, change.to ? change.to->text : NULL,
                                                change.to ? change.to->size : 0}));
    }
    return RP_OK;
}

static rp_status put_file(const rp_services *services, const char *path,
                          const rp_excerpt *contents) {
    if (contents) {
        return rp_file_write(services, path, contents->text, contents->size);
    }
    int error = services->files.remove(services->files.user, path);
    return error ? rp_file_report_unwritten(services, path, error) : RP_OK;
}

static rp_status write_all(const rp_services *services, const file_changes *changes) {
    for (size_t i = 0; i < changes->list.count; i++) {
        rp_status status =
            put_file(services, changes->list.items[i].path, changes->list.items[i].to);
        while (status != RP_OK && i-- > 0) {
            put_file(services, changes->list.items[i].path, changes->list.items[i].from);
        }
        RP_TRY(status);
    }
    return RP_OK;
}

// What the editor has just written needs no second look.
static void overlook_own_writes(rp_saving *saving, const bool had_changed[static RP_PART_COUNT]) {
    rp_saving_look(saving);
    saving->has_changed[RP_PART_CONTENT] = had_changed[RP_PART_CONTENT];
}

rp_status rp_editor_change_files(rp_editor *editor, rp_sweep sweep, bool with_new) {
    const rp_services *services = editor->services;
    const rp_project *project = editor->stage->project;
    rp_saving *saving = &editor->refresher.saving;
    bool had_changed[RP_PART_COUNT];
    rp_saving_look(saving);
    memcpy(had_changed, saving->has_changed, sizeof had_changed);
    file_changes changes = {.arena.allocator = &services->allocator};
    rp_stage *stage = rp_stage_create(services);
    rp_status status =
        stage ? lay_over(editor, stage, sweep, with_new, &changes) : RP_OUT_OF_MEMORY;
    status = status == RP_OK ? fill(editor, stage, &project->code, project->catalog) : status;
    status = status == RP_OK ? write_all(services, &changes) : status;
    if (status == RP_OK) {
        take_up(editor, stage);
        overlook_own_writes(saving, had_changed);
    } else {
        rp_stage_destroy(stage);
    }
    RP_ARRAY_FREE(&services->allocator, &changes.list);
    rp_arena_free(&changes.arena);
    return status;
}

// The document and its file: opening, saving, noticing that another program has written it, and
// recovering.
#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"
#include "edit/bounds.h"
#include "edit/editor.h"
#include "edit/outline.h"

#include <stdio.h>

static const char new_scene[] =
    "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": ["
    "{\"id\": \"camera\", \"archetype\": \"camera\","
    " \"transform\": {\"position\": [0, 4, 10], \"rotation_euler\": [-18, 0, 0]}},"
    "{\"id\": \"sun\", \"archetype\": \"light\","
    " \"transform\": {\"position\": [0, 6, 0], \"rotation_euler\": [-50, 30, 0]}},"
    "{\"id\": \"floor\", \"transform\": {\"position\": [0, -0.5, 0], \"scale\": [20, 1, 20]},"
    " \"components\": {\"render\": {\"mesh\": \"asset://./models/cube\"}, \"physics\": {}}}]}";

bool rp_editor_is_modified(const rp_editor *editor) {
    return rp_history_version(&editor->history) != editor->saved_version;
}

static bool inspect(const rp_editor *editor, const char *path, rp_file_info *info) {
    const rp_files *files = &editor->services->files;
    *info = (rp_file_info){0};
    return files->inspect(files->user, path, info) == 0;
}

// The stamp comes first, so that a write in between is noticed.
static rp_status read_file(const rp_services *services, const rp_editor *editor, const char *path,
                           rp_buffer *text, rp_disk_state *disk) {
    *disk = (rp_disk_state){0};
    inspect(editor, path, &disk->info);
    disk->exists = rp_file_exists(services, path);
    RP_TRY(disk->exists ? rp_file_read(services, path, RP_JSON_MAX_BYTES, text) : RP_OK);
    disk->hash = disk->exists ? rp_hash_bytes(rp_buffer_text(text), text->size) : 0;
    return RP_OK;
}

static void set_path(rp_editor *editor, const char *path) {
    snprintf(editor->path, sizeof editor->path, "%s", path);
    editor->scene = editor->path + strlen(editor->folder) + 1;
}

static void find_abandoned(rp_editor *editor) {
    rp_arena arena = {.allocator = &editor->services->allocator};
    const char *found =
        rp_recovery_find(editor->services, &arena, editor->unsaved_folder, editor->scene);
    snprintf(editor->abandoned, sizeof editor->abandoned, "%s", found ? found : "");
    rp_arena_free(&arena);
}

static void take_up(rp_editor *editor, rp_document *document) {
    editor->is_in_gesture = false;
    rp_history_clear(&editor->history);
    rp_document_destroy(editor->document);
    editor->document = document;
    editor->stagings++;
    rp_editor_note_change(editor, NULL);
}

static rp_status open_text(rp_editor *editor, const char *path, const rp_buffer *text) {
    // The loader comes first, since it tells best what is wrong and where.
    RP_TRY(rp_stage_load(editor->stage, path, text->bytes, text->size));
    rp_document *document = rp_document_create(editor->services, path, text->bytes, text->size);
    if (!document) {
        editor->needs_load = editor->document != NULL;
        return RP_BAD_INPUT;
    }
    take_up(editor, document);
    return RP_OK;
}

static rp_status open_path(rp_editor *editor, const char *path, rp_buffer *text) {
    rp_disk_state disk;
    RP_TRY(read_file(editor->services, editor, path, text, &disk));
    if (!disk.exists) {
        rp_buffer loose = {.bytes = (char *)new_scene, .size = sizeof new_scene - 1};
        RP_TRY(rp_text_put_canonical(editor->services, &loose, text));
    }
    RP_TRY(open_text(editor, path, text));
    set_path(editor, path);
    editor->disk = disk;
    editor->saved_version = rp_history_version(&editor->history);
    rp_recovery_stop(&editor->recovery, false);
    find_abandoned(editor);
    if (editor->abandoned[0]) {
        rp_report_warning(editor->services, RP_CODE_UNSAVED_WORK, rp_place_of_file(editor->path),
                          "an earlier editor ended with changes to this scene that were not saved; "
                          "they can be recovered");
    }
    rp_recovery_start(&editor->recovery, editor->unsaved_folder, editor->scene, text, true,
                      editor->disk.hash);
    return RP_OK;
}

rp_status rp_editor_open_scene(rp_editor *editor, const char *path) {
    RP_TRY(rp_editor_require_stopped(editor));
    rp_editor_end_gesture(editor);
    rp_editor_refresh(editor, true); // The scene may need a prefab that has only just been saved.
    rp_arena arena = {.allocator = &editor->services->allocator};
    rp_buffer text = {.allocator = arena.allocator};
    const char *absolute = rp_path_inside(editor->services, &arena, editor->folder, path, ".json");
    rp_status status = absolute ? open_path(editor, absolute, &text) : RP_BAD_INPUT;
    rp_buffer_free(&text);
    rp_arena_free(&arena);
    return status;
}

// Its time alone says little: git rewrites files that it leaves the same.
void rp_editor_look_at_disk(rp_editor *editor) {
    rp_disk_state *disk = &editor->disk, now;
    rp_file_info info;
    inspect(editor, editor->path, &info);
    if (info.changed_at == disk->info.changed_at && info.size == disk->info.size) {
        return;
    }
    rp_services quiet = rp_services_quiet(editor->services);
    rp_buffer text = {.allocator = &quiet.allocator};
    if (read_file(&quiet, editor, editor->path, &text, &now) == RP_OK) {
        bool is_news =
            now.hash != disk->hash && (!disk->has_changed || now.hash != disk->changed_hash);
        disk->info = now.info;
        disk->has_changed = now.hash != disk->hash;
        disk->changed_hash = now.hash;
        disk->is_excused &= !is_news;
        if (is_news) {
            rp_report_warning(editor->services, RP_CODE_CHANGED_ON_DISK,
                              rp_place_of_file(editor->path),
                              "another program has %s this file since it was opened",
                              now.exists ? "changed" : "removed");
        }
    }
    rp_buffer_free(&text);
}

static rp_status allow_replacing(rp_editor *editor, const char *path) {
    bool is_own = strcmp(path, editor->path) == 0;
    editor->disk.info = (rp_file_info){.changed_at = 1}; // Two writes may have had one time.
    rp_editor_look_at_disk(editor);
    bool is_known =
        editor->disk.info.changed_at != 1 && (!editor->disk.has_changed || editor->disk.is_excused);
    if (!rp_file_exists(editor->services, path) || (is_own && is_known)) {
        return RP_OK;
    }
    rp_report_error(
        editor->services, RP_CODE_CHANGED_ON_DISK, rp_place_of_file(path), "not saved: %s",
        is_own ? "the file has changed on disk; open it again, save under another name, "
                 "or choose to overwrite it"
               : "there is such a file already; choose another name, or to overwrite it");
    return RP_REFUSED;
}

static rp_status save_to(rp_editor *editor, rp_arena *arena, const char *path, bool overwrites,
                         rp_buffer *text) {
    const rp_services *services = editor->services;
    RP_TRY(overwrites ? RP_OK : allow_replacing(editor, path));
    RP_TRY(rp_document_write(editor->document, text));
    const char *folder = rp_path_folder(arena, path);
    RP_TRY(folder ? rp_folder_make(services, folder) : rp_report_out_of_memory(services));
    RP_TRY(rp_editor_check_save(editor, path, text));
    RP_TRY(rp_file_write(services, path, text->bytes, text->size));
    set_path(editor, path);
    editor->disk = (rp_disk_state){.exists = true, .hash = rp_hash_bytes(text->bytes, text->size)};
    inspect(editor, path, &editor->disk.info);
    editor->saved_version = rp_history_version(&editor->history);
    rp_recovery_start(&editor->recovery, editor->unsaved_folder, editor->scene, text, true,
                      editor->disk.hash);
    return RP_OK;
}

rp_status rp_editor_save(rp_editor *editor, const char *path, bool overwrites) {
    rp_editor_end_gesture(editor);
    rp_arena arena = {.allocator = &editor->services->allocator};
    rp_buffer text = {.allocator = arena.allocator};
    const char *absolute = rp_path_inside(editor->services, &arena, editor->folder,
                                          path ? path : editor->path, ".json");
    rp_status status =
        absolute ? save_to(editor, &arena, absolute, overwrites, &text) : RP_BAD_INPUT;
    rp_buffer_free(&text);
    rp_arena_free(&arena);
    return status;
}

void rp_editor_discard_abandoned(rp_editor *editor) {
    if (editor->abandoned[0]) {
        editor->services->files.remove(editor->services->files.user, editor->abandoned);
        editor->abandoned[0] = '\0';
    }
}

rp_status rp_editor_recover(rp_editor *editor) {
    RP_TRY(rp_editor_require_stopped(editor));
    if (!editor->abandoned[0]) {
        rp_report_error(editor->services, RP_CODE_EDIT_REFUSED, RP_NOWHERE,
                        "there is no unsaved work on this scene to recover");
        return RP_REFUSED;
    }
    uint64_t base = 0;
    rp_document *document = rp_recovery_read(editor->services, editor->abandoned, &base);
    rp_status status = document ? rp_stage_load_document(editor->stage, document) : RP_BAD_INPUT;
    if (status != RP_OK) {
        rp_document_destroy(document);
        return status;
    }
    rp_buffer_free(&document->opened); // That text is not known to be the file's.
    take_up(editor, document);
    // The file counts as changed if it is not the one that the work was done on.
    editor->disk =
        (rp_disk_state){.exists = editor->disk.exists, .hash = base, .info.changed_at = 1};
    rp_editor_look_at_disk(editor);
    rp_buffer text = {.allocator = &editor->services->allocator};
    rp_document_compose(document, NULL, 0, &text);
    rp_recovery_start(&editor->recovery, editor->unsaved_folder, editor->scene, &text, false,
                      editor->disk.hash);
    rp_buffer_free(&text);
    if (editor->recovery.path) {
        rp_editor_discard_abandoned(editor);
    }
    editor->abandoned[0] = '\0';
    return RP_OK;
}

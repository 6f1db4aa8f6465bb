// What a save must not do to the rest of its project.
#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "edit/editor.h"
#include "host/project_files.h"

// With a null text the project is as it is. Null on failure.
static rp_stage *open_trial(const rp_editor *editor, const rp_services *services, const char *path,
                            const rp_buffer *text) {
    const rp_project *project = editor->stage->project;
    rp_stage *trial = rp_stage_create(services);
    if (trial &&
        (!text || rp_shadow_add(&trial->shadow,
                                (rp_shadowed_file){path, text->bytes, text->size}) == RP_OK) &&
        rp_stage_open(trial, editor->project, &project->code, project->catalog) == RP_OK) {
        return trial;
    }
    rp_stage_destroy(trial);
    return NULL;
}

// A scene that is broken already has no say.
static rp_status check_scene(const rp_editor *editor, rp_stage *before, rp_stage *after,
                             const char *path) {
    const rp_services *quiet = &before->shadow.base;
    rp_buffer text = {.allocator = &quiet->allocator};
    bool loads = rp_file_read(quiet, path, RP_JSON_MAX_BYTES, &text) == RP_OK &&
                 strstr(rp_buffer_text(&text), "\"prefab\"") &&
                 rp_stage_load(before, path, text.bytes, text.size) == RP_OK;
    rp_status status = loads ? rp_stage_load(after, path, text.bytes, text.size) : RP_OK;
    rp_buffer_free(&text);
    if (status != RP_OK) {
        rp_report_error(
            editor->services, RP_CODE_EDIT_REFUSED, rp_place_of_file(path),
            "the prefab is not saved, since this scene would no longer load with it; undo "
            "that change, and first take out what the scene says of that part");
    }
    return status;
}

static rp_status check_prefab(const rp_editor *editor, const char *path, const rp_buffer *text) {
    rp_services quiet = rp_services_quiet(editor->services);
    rp_arena arena = {.allocator = &quiet.allocator};
    rp_stage *after = open_trial(editor, editor->services, path, text);
    rp_stage *before = after ? open_trial(editor, &quiet, NULL, NULL) : NULL;
    const char *folder = before ? rp_path_join(&arena, editor->folder, "scenes") : NULL;
    rp_paths scenes = {0};
    if (folder) {
        rp_folder_find(&quiet, &arena, folder, ".json", &scenes);
    }
    rp_status status = after ? RP_OK : RP_BAD_INPUT;
    for (size_t i = 0; i < scenes.count && before && status == RP_OK; i++) {
        status = check_scene(editor, before, after, scenes.items[i]);
    }
    rp_stage_destroy(before);
    rp_stage_destroy(after);
    rp_arena_free(&arena);
    return status;
}

rp_status rp_editor_check_save(const rp_editor *editor, const char *path, const rp_buffer *text) {
    static const char *const taken[] = {"configs/", "tests/", ".reprise/"};
    const char *inside = path + strlen(editor->folder) + 1;
    for (size_t i = 0; i < RP_COUNT(taken) && !editor->is_lone; i++) {
        if (rp_text_starts_with(inside, taken[i]) &&
            !(editor->disk.exists && strcmp(path, editor->path) == 0)) {
            rp_report_error(editor->services, RP_CODE_NOT_EDITABLE, rp_place_of_file(path),
                            "not saved: %s is for other files; scenes go in scenes/", taken[i]);
            return RP_REFUSED;
        }
    }
    return !editor->is_lone && rp_text_starts_with(inside, RP_PREFABS_FOLDER "/")
               ? check_prefab(editor, path, text)
               : RP_OK;
}

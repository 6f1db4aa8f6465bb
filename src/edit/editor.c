// Opening and closing an editor, and what it keeps up to date.
#include "edit/editor.h"

#include "base/files.h"
#include "base/report.h"
#include "edit/bounds.h"
#include "edit/outline.h"
#include "host/fault_files.h"
#include "world/prefabs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static rp_status locate(rp_editor *editor, const char *project) {
    char absolute[PATH_MAX];
    if (!realpath(project, absolute)) {
        rp_report_error(editor->services, RP_CODE_CANNOT_READ, rp_place_of_file(project),
                        "cannot read: %s; `reprise new` makes a project", strerror(errno));
        return RP_IO_FAILED;
    }
    RP_TRY(rp_require_source_project(editor->services, absolute));
    editor->is_lone = !rp_folder_exists(editor->services, absolute);
    editor->project = rp_arena_text(&editor->arena, absolute, strlen(absolute));
    editor->folder = editor->is_lone && editor->project
                         ? rp_path_folder(&editor->arena, editor->project)
                         : editor->project;
    editor->log->folder = editor->folder;
    return editor->folder ? RP_OK : rp_report_out_of_memory(editor->services);
}

static rp_status start(rp_editor *editor, const char *project, const char *scene) {
    RP_TRY(locate(editor, project));
    // Watching comes first, so that nothing that is saved during a long first build is missed.
    rp_saving_start(&editor->refresher.saving, editor->services,
                    editor->is_lone ? NULL : editor->folder, NULL);
    editor->stage = rp_stage_create(editor->services);
    RP_TRY(editor->stage ? rp_stage_open(editor->stage, editor->project, NULL, NULL)
                         : RP_OUT_OF_MEMORY);
    rp_services quiet = rp_services_quiet(editor->services);
    editor->unsaved_folder =
        rp_private_folder_make(&quiet, &editor->arena, editor->folder, "unsaved");
    return rp_editor_open_scene(editor, scene ? scene : editor->stage->project->scene);
}

rp_editor *rp_editor_open(const rp_services *services, const char *project, const char *scene) {
    rp_logbook *log = rp_logbook_create(services);
    rp_editor *editor = log ? RP_NEW(&services->allocator, rp_editor) : NULL;
    if (!editor) {
        if (log) {
            rp_report_out_of_memory(services);
        }
        rp_logbook_destroy(log);
        return NULL;
    }
    editor->log = log;
    editor->services = editor->recovery.services = editor->play.services = &log->services;
    editor->history.allocator = editor->arena.allocator = &log->services.allocator;
    if (start(editor, project, scene) != RP_OK) {
        rp_editor_close(editor, true);
        return NULL;
    }
    return editor;
}

void rp_editor_close(rp_editor *editor, bool abandons) {
    if (!editor) {
        return;
    }
    rp_logbook *log = editor->log;
    rp_editor_end_gesture(editor);
    bool keeps = !abandons && rp_editor_is_modified(editor);
    if (keeps && editor->recovery.path) {
        rp_report_warning(editor->services, RP_CODE_UNSAVED_WORK, rp_place_of_file(editor->path),
                          "changes were not saved; open the scene again to recover them");
    }
    rp_recovery_stop(&editor->recovery, keeps);
    rp_play_free(&editor->play);
    rp_refresher_free(&editor->refresher);
    rp_history_clear(&editor->history);
    rp_document_destroy(editor->document);
    rp_stage_destroy(editor->stage);
    RP_ARRAY_FREE(&log->services.allocator, &editor->made);
    log->folder = NULL;
    rp_arena_free(&editor->arena);
    rp_free(&log->services.allocator, editor);
    rp_logbook_destroy(log);
}

void rp_editor_poll(rp_editor *editor, bool waits) {
    if (editor->needs_load && rp_stage_load_document(editor->stage, editor->document) == RP_OK) {
        rp_editor_note_change(editor, NULL);
    }
    rp_editor_look_at_disk(editor);
    rp_editor_refresh(editor, waits);
    rp_editor_advance_play(editor, waits);
    rp_logbook_drain(editor->log);
}

rp_world *rp_editor_world(const rp_editor *editor) {
    return editor->play.host ? rp_host_world(editor->play.host) : editor->stage->world;
}

static void describe_node(const rp_editor *editor, rp_node *node) {
    const rp_world *world = editor->stage->world;
    const rp_prefab *prefab =
        node->excerpt->prefab ? rp_prefab_find(world, node->excerpt->prefab) : NULL;
    node->inner_count = prefab ? prefab->part_count - 1 : 0;
    node->is_match =
        editor->document->is_filtered &&
        rp_filter_matches(editor->filter, world, rp_actor_find(world, node->excerpt->id), node);
}

static void describe_all(rp_editor *editor) {
    editor->document->is_filtered = editor->filter[strspn(editor->filter, " ")] != '\0';
    for (rp_node *node = editor->document->first; node; node = node->next) {
        describe_node(editor, node);
    }
    rp_outline_recount(editor->document);
}

void rp_editor_set_filter(rp_editor *editor, const char *filter) {
    snprintf(editor->filter, sizeof editor->filter, "%s", filter);
    describe_all(editor);
}

static bool has_same_cells(const rp_partition *a, const rp_partition *b) {
    bool is_same = a->is_enabled == b->is_enabled && a->level_count == b->level_count;
    for (uint32_t i = 0; is_same && i < a->level_count; i++) {
        is_same = rp_vec3_distance(a->levels[i].cell_size, b->levels[i].cell_size) == 0 &&
                  a->levels[i].load_radius == b->levels[i].load_radius &&
                  strcmp(a->names[i], b->names[i]) == 0;
    }
    return is_same;
}

static void read_partition(rp_editor *editor) {
    rp_services quiet = rp_services_quiet(editor->services);
    const rp_excerpt *root = editor->document->root;
    rp_json_document document;
    rp_json_open_text(&document, &quiet, NULL, root->text, root->size, RP_JSON_SINGLE);
    rp_partition before = editor->partition, *after = &editor->partition;
    rp_partition_read(&document, rp_json_find(document.root, "partition"), after);
    editor->touches += has_same_cells(&before, after) ? 0 : RP_KEPT_TOUCHES + 1;
    editor->needs_load |= rp_json_close(&document) == RP_OUT_OF_MEMORY;
}

void rp_editor_note_change(rp_editor *editor, const rp_sweep *sweep) {
    editor->revision++;
    if (!sweep) {
        editor->needs_load = false;
        editor->touches += RP_KEPT_TOUCHES + 1;
        describe_all(editor);
        read_partition(editor);
        return;
    }
    for (size_t i = 0; i < sweep->count; i++) {
        const rp_delta *delta = &sweep->deltas[i];
        rp_node *node =
            delta->kind == RP_DELTA_ACTOR ? rp_map_get(&editor->document->nodes, delta->key) : NULL;
        if (delta->kind == RP_DELTA_ACTOR) {
            editor->touched[editor->touches++ % RP_KEPT_TOUCHES] = delta->key;
        }
        if (node) {
            describe_node(editor, node);
            rp_outline_refresh(editor->document, node);
        } else if (delta->kind == RP_DELTA_ROOT) {
            read_partition(editor);
        }
    }
}

// The tools that read, change and save the document.
#include "base/json/number.h"
#include "base/report.h"
#include "edit/outline.h"
#include "edit/surveyor.h"
#include "host/json_values.h"
#include "mcp/tools.h"

#include <inttypes.h>

enum {
    USUAL_ACTORS = 200,
    REPORTED = 20, ///< Of cells, and of actors that reach out of theirs.
};

static rp_status put_state(mcp_call *call) {
    const rp_editor *editor = call->editor;
    mcp_put_text(call, "scene", editor->scene);
    mcp_put_bool(call, "modified", rp_editor_is_modified(editor));
    mcp_put_text(call, "undo", rp_editor_undo_label(editor));
    mcp_put_text(call, "redo", rp_editor_redo_label(editor));
    if (editor->disk.has_changed) {
        mcp_put_bool(call, "changed_on_disk", true);
    }
    if (editor->abandoned[0]) {
        mcp_put_bool(call, "recoverable", true);
    }
    return RP_OK;
}

static void put_cell(rp_buffer *json, const rp_partition *partition, rp_home home) {
    rp_buffer_format(json, "\"grid\": \"%s\", \"cell\": [%d, %d, %d]", partition->names[home.level],
                     home.cell.x, home.cell.y, home.cell.z);
}

static rp_status put_actor(mcp_call *call, const rp_node *node) {
    rp_buffer *json = &call->result;
    rp_arena_reset(&call->arena);
    const rp_json *actor = rp_excerpt_read(call->services, &call->arena, node->excerpt);
    RP_TRY(actor ? RP_OK : RP_OUT_OF_MEMORY);
    rp_json_put_value(json, actor);
    json->size -= !json->failed; // Its closing brace.
    if (!rp_json_find(actor, "pinned") && !rp_json_find(actor, "grid")) {
        rp_buffer_format(
            json, ", \"pinned\": %s, \"grid\": ", node->excerpt->is_pinned ? "true" : "false");
        rp_json_put_string(json, node->excerpt->grid ? node->excerpt->grid : "");
    }
    rp_buffer_append_text(json, "}");
    return RP_OK;
}

static rp_status put_actors(mcp_call *call) {
    const rp_document *document = call->editor->document;
    const rp_world *world = call->editor->stage->world;
    const char *filter = rp_argument_text(call->arguments, "filter", ""), *id;
    mcp_page page = mcp_page_of(call, USUAL_ACTORS);
    rp_buffer_append_text(mcp_member(call, "actors"), "[");
    for (size_t i = 0; (id = rp_argument_id_at(call->arguments, "id", i)); i++) {
        const rp_node *node = rp_document_owner(document, id);
        if (!node || rp_entity_is_null(rp_actor_find(world, id))) {
            return mcp_refuse(call, RP_CODE_MISSING_ACTOR, "no actor has the id \"%.200s\"", id);
        }
        RP_TRY(mcp_page_takes(&page, &call->result) ? put_actor(call, node) : RP_OK);
    }
    for (const rp_node *node = rp_json_find(call->arguments, "id") ? NULL : document->first; node;
         node = node->next) {
        bool matches =
            !filter[0] ||
            rp_filter_matches(filter, world, rp_actor_find(world, node->excerpt->id), node);
        RP_TRY(matches && mcp_page_takes(&page, &call->result) ? put_actor(call, node) : RP_OK);
    }
    rp_buffer_append_text(&call->result, "]");
    mcp_put_whole(call, "total", page.total);
    return RP_OK;
}

static void put_grid(rp_buffer *json, const rp_partition *partition, uint32_t level) {
    const rp_grid *grid = &partition->levels[level];
    const float size[] = {grid->cell_size.x, grid->cell_size.y, grid->cell_size.z};
    rp_buffer_append_text(json, "\"cell_size\": ");
    rp_json_put_floats(json, size, 3);
    rp_buffer_format(json, ", \"load_radius\": %d, \"unload_padding\": %d, \"far_radius\": %d",
                     grid->load_radius, grid->unload_padding, partition->far_radii[level]);
}

// With its defaults filled in, which the file may leave out.
static void put_partition(mcp_call *call) {
    const rp_partition *partition = &call->editor->partition;
    rp_buffer *json = mcp_member(call, "partition");
    rp_buffer_format(json, "{\"enabled\": %s, ", partition->is_enabled ? "true" : "false");
    put_grid(json, partition, 0);
    rp_buffer_append_text(json, ", \"grids\": [");
    for (uint32_t level = 1; level < partition->level_count; level++) {
        rp_buffer_format(json, "%s{\"name\": \"%s\", ", level > 1 ? ", " : "",
                         partition->names[level]);
        put_grid(json, partition, level);
        rp_buffer_append_text(json, "}");
    }
    rp_buffer_append_text(json, "]}");
}

static void put_survey(rp_buffer *json, const rp_survey *survey) {
    rp_buffer_format(json, "{\"pinned\": %u, \"cells\": %zu, \"fullest\": [", survey->pinned,
                     survey->cells.count);
    for (size_t i = 0; i < RP_MIN(survey->cells.count, (size_t)REPORTED); i++) {
        rp_buffer_format(json, "%s{\"actors\": %u, ", i ? ", " : "", survey->cells.items[i].actors);
        put_cell(json, &survey->partition, survey->cells.items[i].home);
        rp_buffer_append_text(json, "}");
    }
    rp_buffer_append_text(json, "], \"spanning\": [");
    for (size_t i = 0; i < RP_MIN(survey->spanning.count, (size_t)REPORTED); i++) {
        const rp_spanning_actor *actor = &survey->spanning.items[i];
        rp_buffer_format(json, "%s{\"rings\": %d, \"may_pop_in\": %s, \"id\": ", i ? ", " : "",
                         actor->rings, actor->may_pop_in ? "true" : "false");
        rp_json_put_string(json, actor->id);
        rp_buffer_append_text(json, "}");
    }
    rp_buffer_append_text(json, "]}");
}

static rp_status put_report(mcp_call *call) {
    rp_surveyor surveyor = {0};
    bool is_done = rp_surveyor_step(&surveyor, call->editor, SIZE_MAX);
    put_survey(mcp_member(call, "report"), rp_surveyor_report(&surveyor, call->editor));
    rp_surveyor_free(&call->services->allocator, &surveyor);
    return is_done ? RP_OK : rp_report_out_of_memory(call->services);
}

rp_status mcp_scene_get(mcp_call *call) {
    const rp_json *root =
        rp_excerpt_read(call->services, &call->arena, call->editor->document->root);
    RP_TRY(root ? put_state(call) : RP_OUT_OF_MEMORY);
    static const char *const keys[] = {"kind", "id", "name", "environment", "resources"};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        const rp_json *value = rp_json_find(root, keys[i]);
        if (value) {
            rp_json_put_value(mcp_member(call, keys[i]), value);
        }
    }
    put_partition(call);
    RP_TRY(rp_argument_bool(call->arguments, "report", false) ? put_report(call) : RP_OK);
    return put_actors(call);
}

rp_status mcp_scene_edit(mcp_call *call) {
    rp_editor *editor = call->editor;
    const rp_json *edits = rp_json_find(call->arguments, "edits");
    if (!call->arguments ||
        (edits && (edits->type != RP_JSON_ARRAY || call->arguments->count > 1))) {
        return mcp_refuse(
            call, RP_CODE_WRONG_TYPE,
            "give either \"op\" and its arguments, or an array of such objects as \"edits\"");
    }
    RP_TRY(rp_editor_require_stopped(editor));
    if (rp_editor_apply(editor, edits ? edits : call->arguments) != RP_OK) {
        return edits ? mcp_refuse(call, RP_CODE_EDIT_REFUSED,
                                  "edits[%zu] was refused, so nothing has changed",
                                  editor->refused_edit)
                     : RP_BAD_INPUT;
    }
    rp_buffer *json = mcp_member(call, "added");
    const char *separator = "";
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; i < editor->made.count; i++) {
        const rp_node *node = rp_map_get(&editor->document->nodes, editor->made.items[i]);
        if (node) {
            rp_buffer_append_text(json, separator);
            rp_json_put_string(json, node->excerpt->id);
            separator = ", ";
        }
    }
    rp_buffer_append_text(json, "]");
    return put_state(call);
}

rp_status mcp_undo(mcp_call *call) {
    RP_TRY(rp_editor_undo(call->editor));
    return put_state(call);
}

rp_status mcp_redo(mcp_call *call) {
    RP_TRY(rp_editor_redo(call->editor));
    return put_state(call);
}

rp_status mcp_save(mcp_call *call) {
    RP_TRY(rp_editor_save(call->editor, rp_argument_text(call->arguments, "path", NULL),
                          rp_argument_bool(call->arguments, "overwrite", false)));
    return put_state(call);
}

rp_status mcp_open(mcp_call *call) {
    if (rp_editor_is_modified(call->editor) &&
        !rp_argument_bool(call->arguments, "discard", false)) {
        return mcp_refuse(call, RP_CODE_UNSAVED_WORK,
                          "the scene has changes; save first, or give \"discard\": true");
    }
    RP_TRY(rp_editor_open_scene(call->editor, rp_argument_text(call->arguments, "path", "")));
    mcp_put_bool(call, "exists", call->editor->disk.exists);
    return put_state(call);
}

rp_status mcp_recover(mcp_call *call) {
    if (rp_argument_bool(call->arguments, "discard", false)) {
        rp_editor_discard_abandoned(call->editor);
    } else if (call->editor->abandoned[0] && rp_editor_is_modified(call->editor)) {
        return mcp_refuse(call, RP_CODE_UNSAVED_WORK,
                          "recovering would replace the present changes; save or undo those first");
    } else {
        RP_TRY(rp_editor_recover(call->editor));
    }
    return put_state(call);
}

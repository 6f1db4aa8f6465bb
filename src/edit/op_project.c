// Operations on the project's configs. Each changes one value of a file, and keeps all else in it.
#include "base/files.h"
#include "base/report.h"
#include "edit/bounds.h"
#include "edit/operating.h"
#include "host/project_files.h"

rp_status rp_op_require_project(const rp_operating *op) {
    return op->editor->is_lone
               ? rp_op_refuse(op, RP_CODE_EDIT_REFUSED,
                              "a scene by itself has no project's files; open its project's folder")
               : RP_OK;
}

rp_status rp_op_write_file(rp_operating *op, rp_delta_kind kind, const char *name,
                           const rp_buffer *before, const rp_buffer *after) {
    rp_excerpt *old =
        before ? rp_excerpt_of_file(op->services, name, before->bytes, before->size) : NULL;
    rp_excerpt *excerpt =
        old || !before ? rp_excerpt_of_file(op->services, name, after->bytes, after->size) : NULL;
    rp_status status =
        excerpt ? rp_op_record(op, (rp_delta){kind, excerpt->key, {{old, 0}, {excerpt, 0}}})
                : RP_OUT_OF_MEMORY;
    rp_excerpt_release(&op->services->allocator, old);
    return status;
}

typedef struct config {
    const char *name;
    bool exists;
    rp_buffer before, after;
    const rp_json *root;
} config;

static rp_status open_config(rp_operating *op, const char *name, config *file) {
    rp_buffer empty = {.allocator = op->arena.allocator};
    *file = (config){.name = name, .before = empty, .after = empty};
    RP_TRY(rp_op_require_project(op));
    const char *path = rp_path_inside(op->services, &op->arena, op->editor->folder, name, ".json");
    RP_TRY(path ? RP_OK : RP_BAD_INPUT);
    file->exists = rp_file_exists(op->services, path);
    RP_TRY(file->exists ? rp_file_read(op->services, path, RP_JSON_MAX_BYTES, &file->before)
                        : RP_OK);
    rp_buffer_append(&file->after, file->before.bytes, file->before.size);
    rp_buffer_append_text(&file->after, file->exists ? "" : "{}");
    RP_TRY(file->after.failed ? rp_report_out_of_memory(op->services) : RP_OK);
    file->root = rp_op_read(op, &(rp_excerpt){.text = file->after.bytes, .size = file->after.size});
    return file->root ? RP_OK : RP_BAD_INPUT;
}

static rp_status change(const rp_operating *op, config *file, rp_json_route route,
                        const char *value, size_t kept) {
    return rp_json_apply(op->services, &file->after, (rp_json_change){route, value, kept, NULL});
}

static rp_status close_config(rp_operating *op, config *file, rp_status status) {
    bool is_same = strcmp(file->exists ? rp_buffer_text(&file->before) : "{}",
                          rp_buffer_text(&file->after)) == 0;
    if (status == RP_OK && !is_same) {
        status = rp_op_write_file(op, RP_DELTA_FILE, file->name,
                                  file->exists ? &file->before : NULL, &file->after);
    }
    rp_buffer_free(&file->before);
    rp_buffer_free(&file->after);
    return status;
}

// Null if the file has none with the id. `*index` is then for adding one.
static const rp_json *find_tag(rp_operating *op, const config *file, const char *id,
                               const char **index) {
    const rp_json *tags = rp_json_find(file->root, "tags");
    for (uint32_t i = 0; tags && tags->type == RP_JSON_ARRAY && i < tags->count; i++) {
        const rp_json *tag = &tags->items[i];
        if (strcmp(tag->type == RP_JSON_STRING ? tag->text : rp_argument_text(tag, "id", ""), id) ==
            0) {
            *index = rp_op_format(op, "%u", i);
            return tag;
        }
    }
    *index = "end";
    return NULL;
}

// A tag that is only its id becomes an object first.
static rp_status set_tag_key(rp_operating *op, config *file, const char *id, const char *key,
                             const char *value) {
    const char *index;
    const rp_json *tag = find_tag(op, file, id, &index);
    if (tag && tag->type == RP_JSON_OBJECT) {
        return change(op, file, RP_ROUTE("tags", index, key), value, 2);
    }
    const char *spelt = rp_op_spell_text(op, id);
    RP_TRY(rp_json_find(file->root, "tags") ? RP_OK : change(op, file, RP_ROUTE("tags"), "[]", 0));
    return change(op, file, RP_ROUTE("tags", index),
                  value ? rp_op_format(op, "{\"id\": %s, \"%s\": %s}", spelt, key, value) : spelt,
                  0);
}

static rp_status define_tag(rp_operating *op, config *file) {
    const char *id = rp_argument_text(op->arguments, "tag", ""), *index;
    const char *label = rp_argument_text(op->arguments, "label", NULL);
    const rp_json *tag = find_tag(op, file, id, &index);
    if (rp_argument_bool(tag, "retired", false)) {
        return rp_op_refuse(op, RP_CODE_EDIT_REFUSED,
                            "the tag \"%.200s\" is retired, so its id cannot be used again", id);
    }
    bool is_plain = !label || !label[0] || strcmp(label, id) == 0;
    return tag && !label
               ? RP_OK
               : set_tag_key(op, file, id, "label", is_plain ? NULL : rp_op_spell_text(op, label));
}

rp_status rp_op_define_tag(rp_operating *op) {
    config file;
    rp_status status = open_config(op, RP_TAGS_FILE, &file);
    return close_config(op, &file, status == RP_OK ? define_tag(op, &file) : status);
}

static rp_status delete_tag(rp_operating *op, config *file) {
    const char *id = rp_argument_text(op->arguments, "tag", ""), *index;
    if (!find_tag(op, file, id, &index)) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_TAG, "the catalogue has no tag \"%.200s\"", id);
    }
    return rp_argument_bool(op->arguments, "retire", false)
               ? set_tag_key(op, file, id, "retired", "true")
               : change(op, file, RP_ROUTE("tags", index), NULL, 1);
}

rp_status rp_op_delete_tag(rp_operating *op) {
    config file;
    rp_status status = open_config(op, RP_TAGS_FILE, &file);
    return close_config(op, &file, status == RP_OK ? delete_tag(op, &file) : status);
}

rp_status rp_op_set_setting(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "file", "");
    const rp_json *value = rp_json_find(op->arguments, "value");
    rp_json_route route;
    if (!rp_names_contain("game input render audio", name)) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_CHOICE,
                            "\"file\" is game, input, render or audio, not \"%.200s\"", name);
    }
    if (!rp_json_route_of(&op->arena, rp_argument_text(op->arguments, "path", ""), &route)) {
        return rp_op_refuse(op, RP_CODE_BAD_ARGUMENT, "no setting has so long a path");
    }
    config file;
    rp_status status = open_config(op, rp_op_format(op, "configs/%s.json", name), &file);
    bool is_due = status == RP_OK && (value || rp_json_follow(file.root, route));
    return close_config(op, &file,
                        is_due ? change(op, &file, route, value ? rp_op_spell(op, value) : NULL, 0)
                               : status);
}

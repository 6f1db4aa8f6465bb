// Operations that copy hierarchies: to the clipboard, from it, and into a prefab.
#include "base/files.h"
#include "base/report.h"
#include "edit/operating.h"
#include "edit/outline.h"
#include "host/project_files.h"
#include "scene/plan.h"

#include <stdlib.h>

typedef struct copying {
    rp_operating *op;
    RP_ARRAY(const rp_node *) nodes; ///< Each after its parent.
    rp_map members;                  ///< The same, by key.
    rp_renaming renaming;
    rp_map taken; ///< The new ids.
    rp_buffer text;
} copying;

static copying start_copying(rp_operating *op) {
    return (copying){.op = op, .text.allocator = op->arena.allocator};
}

static rp_status end_copying(copying *state, rp_status status) {
    const rp_allocator *allocator = state->op->arena.allocator;
    RP_ARRAY_FREE(allocator, &state->nodes);
    rp_map_free(allocator, &state->members);
    rp_map_free(allocator, &state->renaming.ids);
    rp_map_free(allocator, &state->taken);
    rp_buffer_free(&state->text);
    return status;
}

static rp_status gather_tree(copying *state, const rp_node *root) {
    const rp_allocator *allocator = state->op->arena.allocator;
    for (const rp_node *at = root; at; at = rp_node_walk(root, at)) {
        if (at->excerpt && !(RP_ARRAY_PUSH(allocator, &state->nodes, at) &&
                             rp_map_put(allocator, &state->members, at->excerpt->key, state))) {
            return rp_report_out_of_memory(state->op->services);
        }
    }
    return RP_OK;
}

static bool has_ancestor_in(const rp_map *keys, const rp_node *node) {
    do {
        node = node->parent;
    } while (node->excerpt && !rp_map_get(keys, node->excerpt->key));
    return node->excerpt != NULL;
}

static rp_status gather(copying *state, const char *const *ids, size_t count) {
    rp_operating *op = state->op;
    rp_map chosen = {0};
    rp_status status = RP_OK;
    for (size_t i = 0; status == RP_OK && i < count; i++) {
        status = rp_op_aim(op, ids[i], false);
        if (status == RP_OK &&
            !rp_map_put(op->arena.allocator, &chosen, op->node->excerpt->key, state)) {
            status = rp_report_out_of_memory(op->services);
        }
    }
    for (size_t i = 0; status == RP_OK && i < count; i++) {
        const rp_node *node = rp_document_find(op->document, ids[i]);
        bool is_covered =
            has_ancestor_in(&chosen, node) || rp_map_get(&state->members, node->excerpt->key);
        status = is_covered ? RP_OK : gather_tree(state, node);
    }
    rp_map_free(op->arena.allocator, &chosen);
    return status;
}

static void put_head(rp_buffer *text, const char *kind) {
    rp_buffer_format(text, "{\"kind\": \"%s\", \"version\": 1, \"actors\": [\n", kind);
}

static void put_item(rp_buffer *text, const char *actor) {
    rp_buffer_append_text(text, actor);
    rp_buffer_append_text(text, ",\n");
}

rp_status rp_editor_copy(rp_editor *editor, const char *const *ids, size_t count, rp_buffer *text) {
    rp_operating op = rp_operating_make(editor);
    copying state = start_copying(&op);
    rp_status status = gather(&state, ids, count);
    put_head(&state.text, "reprise.scene");
    for (size_t i = 0; i < state.nodes.count; i++) {
        put_item(&state.text, state.nodes.items[i]->excerpt->text);
    }
    rp_buffer_append_text(&state.text, "]}");
    return end_copying(
        &state, status == RP_OK ? rp_text_put_canonical(op.services, &state.text, text) : status);
}

static rp_status clear_if_missing(rp_operating *op, const char *id, const char *field,
                                  bool *clears) {
    (void)field;
    *clears = rp_entity_is_null(rp_actor_find(op->world, id));
    return RP_OK;
}

static rp_status choose_ids(copying *state) {
    rp_operating *op = state->op;
    for (size_t i = 0; i < state->nodes.count; i++) {
        const rp_excerpt *old = state->nodes.items[i]->excerpt;
        const char *id = rp_op_free_id(op, old->id, &state->taken);
        RP_TRY(rp_map_put(op->arena.allocator, &state->taken, rp_scene_hash_id(id), state)
                   ? rp_renaming_add(op, &state->renaming, old->id, id, old->prefab)
                   : rp_report_out_of_memory(op->services));
    }
    return RP_OK;
}

static void start_text(copying *state, const rp_excerpt *excerpt) {
    rp_buffer_clear(&state->text);
    rp_buffer_append(&state->text, excerpt->text, excerpt->size);
}

static rp_status drop_parent(rp_operating *op, rp_buffer *text) {
    RP_TRY(rp_op_set_key(op, text, RP_ROUTE("parent_id"), NULL));
    return rp_op_set_key(op, text, RP_ROUTE("parent_joint"), NULL);
}

// An actor that was cut comes back as itself.
static bool keeps_uid(rp_operating *op, const rp_excerpt *old, const char *id) {
    const rp_json *uid = strcmp(old->id, id) == 0 ? rp_json_find(rp_op_read(op, old), "uid") : NULL;
    const char *digits = !uid || uid->type < RP_JSON_NUMBER || uid->type > RP_JSON_STRING ? NULL
                         : uid->type == RP_JSON_STRING ? uid->text
                                                       : rp_op_spell(op, uid);
    return digits && rp_entity_is_null(rp_actor_find_uid(op->world, strtoull(digits, NULL, 10)));
}

// Whatever a copy from another scene names and this one lacks is left out.
static rp_status add_copy(copying *state, const rp_node *node, const rp_node **after) {
    rp_operating *op = state->op;
    const rp_excerpt *old = node->excerpt;
    const char *id = rp_map_get(&state->renaming.ids, old->key);
    bool is_top = rp_node_is_root(node) || !rp_map_get(&state->members, node->parent->excerpt->key);
    uint32_t level;
    start_text(state, old);
    RP_TRY(rp_op_set_key(op, &state->text, RP_ROUTE("id"), rp_op_spell_text(op, id)));
    RP_TRY(keeps_uid(op, old, id) ? RP_OK : rp_op_set_key(op, &state->text, RP_ROUTE("uid"), NULL));
    if (is_top && old->parent_id && rp_entity_is_null(rp_actor_find(op->world, old->parent_id))) {
        RP_TRY(drop_parent(op, &state->text));
    }
    if (old->grid && !rp_partition_find_level(&op->editor->partition, old->grid, &level)) {
        RP_TRY(rp_op_set_key(op, &state->text, RP_ROUTE("partition", "grid"), NULL));
    }
    RP_TRY(rp_renaming_rewrite(op, &state->renaming, &state->text));
    RP_TRY(rp_op_add_text(op, &state->text, *after));
    *after = rp_document_find(op->document, id);
    return is_top ? rp_op_note_made(op, id) : RP_OK;
}

static rp_status add_copies(copying *state, const rp_node *after) {
    state->renaming.other = clear_if_missing;
    RP_TRY(choose_ids(state));
    for (size_t i = 0; i < state->nodes.count; i++) {
        RP_TRY(add_copy(state, state->nodes.items[i], &after));
    }
    return RP_OK;
}

rp_status rp_op_duplicate(rp_operating *op) {
    size_t count = 0;
    while (rp_argument_id_at(op->arguments, "id", count)) {
        count++;
    }
    const char **ids = rp_arena_zeroed(&op->arena, count, sizeof *ids);
    RP_TRY(ids ? RP_OK : rp_report_out_of_memory(op->services));
    for (size_t i = 0; i < count; i++) {
        ids[i] = rp_argument_id_at(op->arguments, "id", i);
    }
    copying state = start_copying(op);
    rp_status status = gather(&state, ids, count);
    const rp_node *last = NULL;
    for (size_t i = 0; i < state.nodes.count; i++) {
        last = !last || state.nodes.items[i]->place > last->place ? state.nodes.items[i] : last;
    }
    return end_copying(&state, status == RP_OK ? add_copies(&state, last) : status);
}

rp_status rp_op_paste(rp_operating *op) {
    const char *text = rp_argument_text(op->arguments, "text", "");
    rp_document *pasted = rp_document_create(op->services, "the pasted text", text, strlen(text));
    RP_TRY(pasted ? RP_OK : RP_BAD_INPUT);
    copying state = start_copying(op);
    rp_status status = gather_tree(&state, &pasted->top);
    status = end_copying(&state, status == RP_OK ? add_copies(&state, op->document->last) : status);
    rp_document_destroy(pasted);
    return status;
}

static rp_status refuse_outsider(rp_operating *op, const char *id, const char *field,
                                 bool *clears) {
    *clears = false;
    return rp_op_refuse(
        op, RP_CODE_EDIT_REFUSED,
        "a prefab can name only its own actors, and a field \"%s\" names \"%.200s\"; "
        "clear it, and set it on the instance afterwards",
        field, id);
}

static rp_status check_prefab_name(rp_operating *op, const char *name, const char *file) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-/";
    size_t length = strlen(name);
    if (length == 0 || length > 200 || strspn(name, allowed) < length || name[0] == '/' ||
        name[length - 1] == '/' || strstr(name, "//")) {
        return rp_op_refuse(
            op, RP_CODE_BAD_ARGUMENT,
            "a prefab's name has letters, digits, _ and -, with / after each folder");
    }
    return rp_prefab_find(op->world, name) ||
                   rp_file_exists(op->services, rp_op_format(op, "%s/%s", op->editor->folder, file))
               ? rp_op_refuse(op, RP_CODE_EDIT_REFUSED, "there is a prefab \"%s\" already", name)
               : RP_OK;
}

// Where it stands, and which actor of the scene it is, stays with the instance.
static const char *const instance_keys[] = {"uid", "parent_id", "parent_joint", "partition"};

static rp_status put_prefab(copying *state, rp_buffer *loose) {
    rp_operating *op = state->op;
    for (size_t i = 0; i < state->nodes.count; i++) {
        const rp_excerpt *old = state->nodes.items[i]->excerpt;
        RP_TRY(rp_renaming_add(op, &state->renaming, old->id, old->id, old->prefab));
    }
    state->renaming.other = refuse_outsider;
    put_head(loose, "reprise.prefab");
    for (size_t i = 0; i < state->nodes.count; i++) {
        start_text(state, state->nodes.items[i]->excerpt);
        RP_TRY(i == 0 ? drop_parent(op, &state->text) : RP_OK);
        RP_TRY(i == 0 ? rp_op_set_key(op, &state->text, RP_ROUTE("transform", "position"), NULL)
                      : RP_OK);
        RP_TRY(rp_op_set_key(op, &state->text, RP_ROUTE("uid"), NULL));
        RP_TRY(rp_op_set_key(op, &state->text, RP_ROUTE("partition"), NULL));
        RP_TRY(rp_renaming_rewrite(op, &state->renaming, &state->text));
        put_item(loose, rp_buffer_text(&state->text));
    }
    rp_buffer_append_text(loose, "]}");
    loose->failed |= state->text.failed;
    state->renaming.other = NULL;
    return RP_OK;
}

static rp_status write_prefab(copying *state, const char *file) {
    rp_buffer loose = {.allocator = state->text.allocator}, text = loose;
    rp_status status = put_prefab(state, &loose);
    status = status == RP_OK ? rp_text_put_canonical(state->op->services, &loose, &text) : status;
    status = status == RP_OK ? rp_op_write_file(state->op, RP_DELTA_NEW_FILE, file, NULL, &text)
                             : status;
    rp_buffer_free(&loose);
    rp_buffer_free(&text);
    return status;
}

static rp_status put_instance(copying *state, const char *name) {
    rp_operating *op = state->op;
    const rp_json *old = rp_op_read(op, op->node->excerpt);
    RP_TRY(old ? RP_OK : RP_OUT_OF_MEMORY);
    rp_buffer *text = &state->text;
    rp_buffer_clear(text);
    rp_buffer_format(text, "{\"id\": %s, \"prefab\": %s}", rp_op_spell_text(op, op->id),
                     rp_op_spell_text(op, name));
    for (size_t i = 0; i < RP_COUNT(instance_keys); i++) {
        const rp_json *value = rp_json_find(old, instance_keys[i]);
        RP_TRY(rp_op_set_key(op, text, RP_ROUTE(instance_keys[i]),
                             value ? rp_op_spell(op, value) : NULL));
    }
    const rp_json *position = rp_json_follow(old, RP_ROUTE("transform", "position"));
    RP_TRY(position ? rp_op_set_key(op, text, RP_ROUTE("transform", "position"),
                                    rp_op_spell(op, position))
                    : RP_OK);
    return op->node->pins > 0 ? rp_op_set_key(op, text, RP_ROUTE("partition", "pinned"), "true")
                              : RP_OK;
}

static rp_status make_prefab(copying *state, const char *name, const char *file) {
    rp_operating *op = state->op;
    RP_TRY(gather_tree(state, op->node));
    RP_TRY(write_prefab(state, file));
    // From outside, its descendants are inner actors from now on.
    size_t length = strlen(op->id);
    for (size_t i = 1; i < state->nodes.count; i++) {
        const rp_excerpt *old = state->nodes.items[i]->excerpt;
        bool is_inner = strncmp(old->id, op->id, length) == 0 && old->id[length] == '/';
        RP_TRY(rp_renaming_add(op, &state->renaming, old->id,
                               is_inner ? old->id : rp_op_format(op, "%s/%s", op->id, old->id),
                               old->prefab));
    }
    RP_TRY(rp_renaming_apply(op, &state->renaming));
    RP_TRY(put_instance(state, name));
    RP_TRY(rp_op_remove_tree(op, op->node, false));
    return rp_op_replace(op, op->node, &state->text);
}

rp_status rp_op_make_prefab(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "name", "");
    const char *file = rp_op_format(op, RP_PREFABS_FOLDER "/%s.json", name);
    RP_TRY(rp_op_require_project(op));
    RP_TRY(check_prefab_name(op, name, file));
    copying state = start_copying(op);
    return end_copying(&state, make_prefab(&state, name, file));
}

// Operations that add and remove actors, and change who they are and where they hang.
#include "base/files.h"
#include "base/report.h"
#include "edit/operating.h"
#include "edit/outline.h"
#include "host/json_values.h"
#include "host/project_files.h"
#include "scene/format.h"
#include "scene/plan.h"
#include "scene/schema.h"
#include "world/sockets.h"

#include <math.h>
#include <stdlib.h>

static bool is_taken(const rp_operating *op, const char *id, const rp_map *taken) {
    uint64_t key = rp_scene_hash_id(id);
    return rp_map_get(&op->document->nodes, key) || (taken && rp_map_get(taken, key)) ||
           !rp_entity_is_null(rp_actor_find(op->world, id)) ||
           !rp_entity_is_null(rp_actor_find_uid(op->world, key));
}

const char *rp_op_free_id(rp_operating *op, const char *wish, const rp_map *taken) {
    if (!is_taken(op, wish, taken)) {
        return wish;
    }
    const char *mark = strrchr(wish, '_');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    bool is_numbered = digits > 0 && digits < 10 && !mark[1 + digits];
    int stem = (int)(is_numbered ? (size_t)(mark - wish) : strlen(wish));
    // Doubling and then halving finds the end of a run of numbers, however long, in a few tries.
    uint64_t low = is_numbered ? strtoull(mark + 1, NULL, 10) : 1, high = 0;
    for (uint64_t step = 1; high != low + 1 && !op->is_out_of_memory; step *= 2) {
        uint64_t number = high ? (low + high) / 2 : low + step;
        *(is_taken(op, rp_op_format(op, "%.*s_%llu", stem, wish, (unsigned long long)number), taken)
              ? &low
              : &high) = number;
    }
    return rp_op_format(op, "%.*s_%llu", stem, wish, (unsigned long long)high);
}

// "Stone Wall" gives stone_wall.
static const char *id_from(rp_operating *op, const char *name) {
    rp_buffer id = {.allocator = op->arena.allocator};
    bool has_gap = false;
    for (; *name; name++) {
        char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        bool is_kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                       (uint8_t)letter >= 0x80;
        if (is_kept) {
            rp_buffer_append_text(&id, has_gap && id.size > 0 ? "_" : "");
            rp_buffer_append(&id, &letter, 1);
        }
        has_gap = !is_kept;
    }
    rp_buffer_append_text(&id, id.size > 0 ? "" : "actor");
    return rp_op_keep(op, &id);
}

static rp_status require_free(const rp_operating *op, const char *id) {
    return rp_document_find(op->document, id) || !rp_entity_is_null(rp_actor_find(op->world, id))
               ? rp_op_refuse(op, RP_CODE_DUPLICATE_ID, "an actor has the id \"%.200s\" already",
                              id)
               : RP_OK;
}

rp_status rp_op_add_text(rp_operating *op, const rp_buffer *text, const rp_node *after) {
    rp_excerpt *excerpt = rp_excerpt_parse_actor(op->services, text->bytes, text->size);
    return excerpt ? rp_op_place(op, excerpt->key,
                                 (rp_placing){excerpt, after ? after->excerpt->key : 0})
                   : RP_BAD_INPUT;
}

rp_status rp_op_note_made(rp_operating *op, const char *id) {
    return RP_ARRAY_PUSH(op->arena.allocator, &op->editor->made, rp_scene_hash_id(id))
               ? RP_OK
               : rp_report_out_of_memory(op->services);
}

static rp_status check_archetype(const rp_operating *op, const char *name) {
    rp_suggestion suggestion = {.word = name};
    const rp_archetype *known;
    for (size_t i = 0; (known = rp_archetype_at(op->world, i)); i++) {
        if (rp_text_equals_folded(known->name, name)) {
            return RP_OK;
        }
        rp_suggestion_offer(&suggestion, known->name);
    }
    return rp_op_refuse(op, RP_CODE_UNKNOWN_ARCHETYPE, "there is no archetype \"%.200s\"%s", name,
                        rp_suggestion_hint(&suggestion));
}

static rp_status check_keys(const rp_operating *op, const char *owner, const char *const *keys) {
    const rp_json *object = rp_json_find(op->arguments, owner);
    for (uint32_t i = 0; object && i < object->count; i++) {
        rp_suggestion suggestion = {.word = object->items[i].key};
        size_t at = 0;
        for (; keys[at] && !rp_json_key_is(&object->items[i], keys[at]); at++) {
            rp_suggestion_offer(&suggestion, keys[at]);
        }
        if (!keys[at]) {
            return rp_op_refuse(op, RP_CODE_UNKNOWN_KEY, "a %s has no \"%.200s\"%s", owner,
                                suggestion.word, rp_suggestion_hint(&suggestion));
        }
    }
    return RP_OK;
}

// A robot's links are in the edit world, but a scene is loaded before there are any.
static rp_status check_parent(rp_operating *op) {
    const char *id = rp_argument_text(op->arguments, "parent_id", NULL);
    const rp_type *part = rp_world_find_type(op->world, "robot_part");
    return id && part && rp_component_get(op->world, rp_actor_find(op->world, id), part)
               ? rp_op_refuse(op, RP_CODE_MISSING_PARENT,
                              "\"%.200s\" is a robot's link; make the robot the parent, and name "
                              "the body as the joint",
                              id)
               : RP_OK;
}

// A load only warns of what it does not know, and an edit should not bring more of that.
static rp_status check_new_actor(rp_operating *op) {
    const char *prefab = rp_argument_text(op->arguments, "prefab", NULL), *tag;
    rp_suggestion suggestion = {.word = prefab};
    if (prefab && !rp_prefab_find(op->world, prefab)) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_PREFAB, "there is no prefab \"%.200s\"%s", prefab,
                            rp_prefab_hint(op->world, &suggestion));
    }
    const rp_type *type;
    for (size_t i = 0; (tag = rp_argument_id_at(op->arguments, "tags", i)); i++) {
        RP_TRY(rp_op_find_tag(op, tag, &type));
    }
    RP_TRY(check_archetype(op, rp_argument_text(op->arguments, "archetype", "empty")));
    RP_TRY(check_keys(op, "transform", rp_transform_keys));
    RP_TRY(check_keys(op, "partition", (const char *const[]){"pinned", "grid", "persist", NULL}));
    return rp_op_check_components(op, rp_json_find(op->arguments, "components"));
}

rp_status rp_op_add(rp_operating *op) {
    const rp_json *arguments = op->arguments;
    const char *id = rp_argument_text(arguments, "id", NULL);
    const char *prefab = rp_argument_text(arguments, "prefab", NULL);
    const char *kind = prefab ? rp_path_name(prefab) : rp_argument_text(arguments, "archetype", "");
    RP_TRY(check_parent(op));
    RP_TRY(check_new_actor(op));
    RP_TRY(id ? require_free(op, id) : RP_OK);
    id = id ? id : rp_op_free_id(op, id_from(op, rp_argument_text(arguments, "name", kind)), NULL);
    rp_buffer text = {.allocator = op->arena.allocator};
    rp_json_put_value(&text, arguments);
    rp_status status = rp_op_set_key(op, &text, RP_ROUTE("id"), rp_op_spell_text(op, id));
    status = status == RP_OK ? rp_op_set_key(op, &text, RP_ROUTE("op"), NULL) : status;
    if (status == RP_OK && !rp_argument_text(arguments, "parent_id", NULL)) {
        // A prefab has only one root.
        const rp_node *root = rp_text_starts_with(op->editor->scene, RP_PREFABS_FOLDER "/")
                                  ? rp_node_first_child(&op->document->top)
                                  : NULL;
        status = rp_op_set_key(op, &text, RP_ROUTE("parent_id"),
                               root ? rp_op_spell_text(op, root->excerpt->id) : NULL);
    }
    status = status == RP_OK ? rp_op_add_text(op, &text, op->document->last) : status;
    rp_buffer_free(&text);
    return status == RP_OK ? rp_op_note_made(op, id) : status;
}

rp_status rp_op_remove_tree(rp_operating *op, rp_node *root, bool with_root) {
    for (rp_node *at = root;;) {
        while (at->children) {
            at = at->children;
        }
        rp_node *parent = at->parent;
        RP_TRY(at != root || with_root ? rp_op_place(op, at->excerpt->key, (rp_placing){0})
                                       : RP_OK);
        if (at == root) {
            return RP_OK;
        }
        at = parent;
    }
}

static rp_status remove_all(rp_operating *op, rp_renaming *gone) {
    const char *id;
    for (size_t i = 0; (id = rp_argument_id_at(op->arguments, "id", i)); i++) {
        RP_TRY(rp_op_aim(op, id, false));
        bool is_listed = rp_map_get(&gone->ids, op->node->excerpt->key);
        for (const rp_node *at = is_listed ? NULL : op->node; at; at = rp_node_walk(op->node, at)) {
            RP_TRY(rp_renaming_add(op, gone, at->excerpt->id, "", at->excerpt->prefab));
        }
    }
    RP_TRY(rp_renaming_apply(op, gone));
    for (size_t i = 0; (id = rp_argument_id_at(op->arguments, "id", i)); i++) {
        rp_node *node = rp_document_find(op->document, id);
        RP_TRY(node ? rp_op_remove_tree(op, node, true) : RP_OK);
    }
    return RP_OK;
}

rp_status rp_op_remove(rp_operating *op) {
    rp_renaming gone = {0};
    size_t first = op->editor->history.open.deltas.count, cleared = 0;
    rp_status status = remove_all(op, &gone);
    rp_sweep done = rp_history_since(&op->editor->history, first);
    for (size_t i = 0; i < done.count; i++) {
        cleared += done.deltas[i].sides[1].excerpt != NULL;
    }
    if (status == RP_OK && cleared > 0) {
        rp_report_warning(op->services, RP_CODE_REFERENCES_CLEARED, RP_NOWHERE,
                          "fields that named what was removed are now empty, in %zu place%s; undo "
                          "brings them back",
                          cleared, cleared == 1 ? "" : "s");
    }
    rp_map_free(op->arena.allocator, &gone.ids);
    return status;
}

// The new actor comes first and the old one goes last, so that no child is ever without its parent.
static rp_status change_id(rp_operating *op, const char *id, rp_renaming *renaming,
                           rp_buffer *text) {
    rp_node *old = op->node;
    RP_TRY(rp_renaming_add(op, renaming, op->id, id, old->excerpt->prefab));
    RP_TRY(rp_op_set_key(op, text, RP_ROUTE("id"), rp_op_spell_text(op, id)));
    RP_TRY(rp_renaming_rewrite(op, renaming, text));
    RP_TRY(rp_op_add_text(op, text, old));
    rp_document_find(op->document, id)->is_open = old->is_open;
    for (rp_node *child; (child = old->children);) {
        RP_TRY(rp_renaming_rewrite_node(op, renaming, child));
        RP_TRY(child->parent != old
                   ? RP_OK
                   : rp_op_refuse(op, RP_CODE_EDIT_REFUSED,
                                  "a child of \"%.200s\" cannot follow it", op->id));
    }
    RP_TRY(rp_renaming_apply(op, renaming));
    RP_TRY(rp_op_place(op, old->excerpt->key, (rp_placing){0}));
    return rp_op_note_made(op, id);
}

rp_status rp_op_set_id(rp_operating *op) {
    const char *id = rp_argument_text(op->arguments, "new_id", "");
    if (strcmp(id, op->id) == 0) {
        return RP_OK;
    }
    RP_TRY(require_free(op, id));
    rp_renaming renaming = {0};
    rp_buffer text = rp_op_text_of(op, op->node->excerpt);
    rp_status status = change_id(op, id, &renaming, &text);
    rp_buffer_free(&text);
    rp_map_free(op->arena.allocator, &renaming.ids);
    return status;
}

static bool are_near(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_distance(a, b) <= 1e-5f;
}

static rp_status keep_in_place(rp_operating *op, rp_entity parent) {
    rp_transform local, old = *RP_GET(op->world, op->actor, rp_transform);
    if (!rp_transform_relative(rp_actor_world_transform(op->world, parent),
                               rp_actor_world_transform(op->world, op->actor), &local)) {
        return rp_op_refuse(
            op, RP_CODE_SINGULAR_TRANSFORM,
            "\"%.200s\" cannot stay in place: an axis of its new parent's scale is 0", op->id);
    }
    rp_quat turn = rp_quat_multiply(local.rotation, rp_quat_inverse(old.rotation));
    return rp_op_write_transform(
        op, local,
        (rp_transform_parts){
            .position = !are_near(local.position, old.position),
            .rotation = !are_near(rp_vec3_make(turn.x, turn.y, turn.z), (rp_vec3){0}),
            .scale = !are_near(local.scale, old.scale),
        });
}

static rp_status reorder(rp_operating *op) {
    const char *before = rp_argument_text(op->arguments, "before", NULL);
    const char *after = rp_argument_text(op->arguments, "after", NULL);
    if (!before && !after) {
        return RP_OK;
    }
    const rp_node *other = rp_document_find(op->document, before ? before : after);
    if (!other || (before && after)) {
        return rp_op_refuse(op, RP_CODE_MISSING_ACTOR,
                            "give either \"before\" or \"after\", with the id of an actor");
    }
    // Several keep their order: each goes after the one that went before it.
    const rp_node *previous = before ? other->previous : op->last_moved ? op->last_moved : other;
    op->last_moved = op->node;
    if (other == op->node || previous == op->node || previous == op->node->previous) {
        return RP_OK;
    }
    rp_placing placing = {rp_excerpt_retain(op->node->excerpt),
                          previous ? previous->excerpt->key : 0};
    return rp_op_place(op, op->node->excerpt->key, placing);
}

rp_status rp_op_set_parent(rp_operating *op) {
    const char *parent_id = rp_argument_text(op->arguments, "parent_id", NULL);
    const char *keep = rp_argument_text(op->arguments, "keep", "world");
    rp_entity parent = parent_id ? rp_actor_find(op->world, parent_id) : (rp_entity){0};
    if (!rp_names_contain("world local", keep)) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_CHOICE,
                            "\"keep\" is world or local, not \"%.200s\"", keep);
    }
    if (parent_id && rp_entity_is_null(parent)) {
        return rp_op_refuse(op, RP_CODE_MISSING_PARENT,
                            "no actor has the id \"%.200s\", to be the parent", parent_id);
    }
    RP_TRY(check_parent(op));
    const char *old = op->node->excerpt->parent_id;
    if (old && parent_id ? strcmp(old, parent_id) != 0 : old != parent_id) {
        RP_TRY(rp_op_set(op, RP_ROUTE("parent_joint"), NULL, 0));
        RP_TRY(rp_op_set(op, RP_ROUTE("parent_id"),
                         parent_id ? rp_op_spell_text(op, parent_id) : NULL, 0));
        RP_TRY(strcmp(keep, "world") == 0 ? keep_in_place(op, parent) : RP_OK);
    }
    return reorder(op);
}

// With `is_usual`, the key goes, since that is what the actor has without it.
static rp_status set_text(rp_operating *op, const char *key, const char *text, bool is_usual) {
    return rp_op_set(op, RP_ROUTE(key), is_usual ? NULL : rp_op_spell_text(op, text), 0);
}

rp_status rp_op_set_joint(rp_operating *op) {
    const char *joint = rp_argument_text(op->arguments, "joint", "");
    return joint[0] && !op->node->excerpt->parent_id
               ? rp_op_refuse(op, RP_CODE_MISSING_PARENT,
                              "\"%.200s\" has no parent with a joint to hang from", op->id)
               : set_text(op, "parent_joint", joint, !joint[0]);
}

rp_status rp_op_set_name(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "name", "");
    const rp_prefab_part *part = rp_op_part(op);
    return set_text(op, "name", name, strcmp(name, part && part->name ? part->name : "") == 0);
}

rp_status rp_op_set_active(rp_operating *op) {
    bool active = rp_argument_bool(op->arguments, "active", true);
    const rp_prefab_part *part = rp_op_part(op);
    bool is_usual = active == (!part || part->active);
    return rp_op_set(op, RP_ROUTE("active"), is_usual ? NULL : active ? "true" : "false", 0);
}

rp_status rp_op_set_domain(rp_operating *op) {
    const char *domain = rp_argument_text(op->arguments, "domain", "");
    const rp_prefab_part *part = rp_op_part(op);
    return set_text(op, "domain", domain,
                    rp_text_equals_folded(domain, rp_domain_names[part ? part->domain : 0]));
}

rp_status rp_op_set_archetype(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "archetype", "");
    RP_TRY(check_archetype(op, name));
    return rp_op_part(op)
               ? rp_op_refuse(op, RP_CODE_EDIT_REFUSED,
                              "\"%.200s\" is an instance, whose prefab has the archetype", op->id)
               : set_text(op, "archetype", name, strcmp(name, "empty") == 0);
}

static rp_status set_in_world(rp_operating *op) {
    rp_transform wanted = rp_actor_world_transform(op->world, op->actor), local;
    float v[4];
    rp_transform_parts parts = {0};
    if ((parts.position = rp_argument_floats(op->arguments, "position", v))) {
        wanted.position = rp_vec3_make(v[0], v[1], v[2]);
    }
    if ((parts.scale = rp_argument_floats(op->arguments, "scale", v))) {
        wanted.scale = rp_vec3_make(v[0], v[1], v[2]);
    }
    if ((parts.rotation = rp_argument_floats(op->arguments, "rotation_euler", v))) {
        wanted.rotation = rp_quat_from_euler(rp_vec3_make(v[0], v[1], v[2]));
    } else if ((parts.rotation = rp_argument_floats(op->arguments, "rotation", v))) {
        wanted.rotation = rp_quat_normalize((rp_quat){v[0], v[1], v[2], v[3]});
    }
    rp_transform parent =
        rp_actor_world_transform(op->world, rp_actor_parent(op->world, op->actor));
    return rp_transform_relative(rp_actor_anchor(op->world, op->actor, parent), wanted, &local)
               ? rp_op_write_transform(op, local, parts)
               : rp_op_refuse(
                     op, RP_CODE_SINGULAR_TRANSFORM,
                     "cannot place \"%.200s\" in the world: an axis of its parent's scale is 0",
                     op->id);
}

rp_status rp_op_set_transform_part(rp_operating *op, const char *key, const char *value) {
    bool is_euler = strcmp(key, "rotation_euler") == 0;
    if (is_euler || strcmp(key, "rotation") == 0) {
        RP_TRY(rp_op_set(op, RP_ROUTE("transform", is_euler ? "rotation" : "rotation_euler"), NULL,
                         value ? 1 : 0));
    }
    return rp_op_set(op, RP_ROUTE("transform", key), value, 0);
}

rp_status rp_op_set_transform(rp_operating *op) {
    const char *space = rp_argument_text(op->arguments, "space", "local");
    if (rp_json_find(op->arguments, "rotation") && rp_json_find(op->arguments, "rotation_euler")) {
        return rp_op_refuse(op, RP_CODE_CONFLICTING_KEYS,
                            "give \"rotation_euler\" or \"rotation\", not both");
    }
    if (strcmp(space, "local") != 0) {
        return strcmp(space, "world") == 0
                   ? set_in_world(op)
                   : rp_op_refuse(op, RP_CODE_UNKNOWN_CHOICE,
                                  "\"space\" is local or world, not \"%.200s\"", space);
    }
    for (const char *const *key = rp_transform_keys; *key; key++) {
        const rp_json *value = rp_json_find(op->arguments, *key);
        RP_TRY(value ? rp_op_set_transform_part(op, *key, rp_op_spell(op, value)) : RP_OK);
    }
    return RP_OK;
}

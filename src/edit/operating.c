// Finding an operation's target, and changing its text.
#include "edit/operating.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "host/json_values.h"
#include "scene/format.h"
#include "world/prefabs.h"

#include <math.h>

enum {
    MOST_SUGGESTED = 20000 ///< Of the actors, for a misspelt id.
};

rp_operating rp_operating_make(rp_editor *editor) {
    return (rp_operating){.editor = editor,
                          .services = editor->services,
                          .document = editor->document,
                          .world = editor->stage->world,
                          .arena.allocator = &editor->services->allocator};
}

rp_status rp_op_refuse(const rp_operating *op, rp_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(op->services, RP_SEVERITY_ERROR, code, RP_NOWHERE, format, arguments);
    va_end(arguments);
    return RP_BAD_INPUT;
}

rp_status rp_op_aim(rp_operating *op, const char *id, bool may_be_inner) {
    op->id = id;
    op->node = rp_document_owner(op->document, id);
    op->actor = rp_actor_find(op->world, id);
    if (!op->node || rp_entity_is_null(op->actor)) {
        rp_suggestion suggestion = {.word = id};
        const rp_node *node = op->document->first;
        for (size_t i = 0; node && i < MOST_SUGGESTED; i++, node = node->next) {
            rp_suggestion_offer(&suggestion, node->excerpt->id);
        }
        return rp_op_refuse(op, RP_CODE_MISSING_ACTOR, "no actor has the id \"%.200s\"%s", id,
                            rp_suggestion_hint(&suggestion));
    }
    size_t length = strlen(op->node->excerpt->id);
    op->inner = id[length] ? id + length + 1 : NULL;
    return op->inner && !may_be_inner
               ? rp_op_refuse(
                     op, RP_CODE_EDIT_REFUSED,
                     "\"%.200s\" is inside an instance of \"%.200s\"; do that in the prefab", id,
                     op->node->excerpt->prefab)
               : RP_OK;
}

const char *rp_op_keep(rp_operating *op, rp_buffer *text) {
    const char *kept = text->failed ? NULL : rp_arena_text(&op->arena, text->bytes, text->size);
    rp_buffer_free(text);
    op->is_out_of_memory |= !kept;
    return kept ? kept : "null";
}

const char *rp_op_spell(rp_operating *op, const rp_json *value) {
    rp_buffer text = {.allocator = op->arena.allocator};
    rp_json_put_value(&text, value);
    return rp_op_keep(op, &text);
}

const char *rp_op_spell_text(rp_operating *op, const char *text) {
    return rp_op_spell(op, &(rp_json){.type = RP_JSON_STRING, .text = text});
}

const char *rp_op_format(rp_operating *op, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = rp_arena_format_list(&op->arena, format, arguments);
    va_end(arguments);
    op->is_out_of_memory |= !text;
    return text ? text : "null";
}

rp_status rp_op_record(rp_operating *op, rp_delta delta) {
    rp_edit_history *history = &op->editor->history;
    rp_status status = op->is_out_of_memory || !rp_history_reserve(history)
                           ? rp_report_out_of_memory(op->services)
                       : delta.kind == RP_DELTA_ACTOR
                           ? rp_document_prepare(op->document, delta.key, delta.sides[1])
                           : RP_OK;
    if (status == RP_OK) {
        rp_history_add(history, delta);
        rp_sweep_apply((rp_sweep){&delta, 1, false}, op->document);
    }
    rp_excerpt_release(&op->services->allocator, delta.sides[1].excerpt);
    return status;
}

rp_status rp_op_place(rp_operating *op, uint64_t key, rp_placing placing) {
    rp_placing before = rp_placing_of(rp_map_get(&op->document->nodes, key));
    return rp_op_record(op, (rp_delta){RP_DELTA_ACTOR, key, {before, placing}});
}

rp_status rp_op_replace(rp_operating *op, rp_node *node, const rp_buffer *text) {
    rp_excerpt *old = node ? node->excerpt : op->document->root;
    rp_excerpt *excerpt = (node ? rp_excerpt_parse_actor
                                : rp_excerpt_parse_root)(op->services, text->bytes, text->size);
    if (!excerpt || rp_excerpts_agree(old, excerpt)) {
        rp_excerpt_release(&op->services->allocator, excerpt);
        return excerpt ? RP_OK : RP_BAD_INPUT;
    }
    return node ? rp_op_place(op, old->key, (rp_placing){excerpt, rp_placing_of(node).follows})
                : rp_op_record(op, (rp_delta){RP_DELTA_ROOT, old->key, {{old, 0}, {excerpt, 0}}});
}

rp_buffer rp_op_text_of(const rp_operating *op, const rp_excerpt *excerpt) {
    rp_buffer text = {.allocator = op->arena.allocator};
    rp_buffer_append(&text, excerpt->text, excerpt->size);
    return text;
}

rp_status rp_op_change(rp_operating *op, rp_node *node, rp_json_change change) {
    rp_buffer text = rp_op_text_of(op, node ? node->excerpt : op->document->root);
    change.order = node ? &rp_actor_order : &rp_root_order;
    rp_status status = rp_json_apply(op->services, &text, change);
    status = status == RP_OK ? rp_op_replace(op, node, &text) : status;
    rp_buffer_free(&text);
    return status;
}

rp_status rp_op_set_key(rp_operating *op, rp_buffer *text, rp_json_route route, const char *value) {
    return rp_json_apply(op->services, text, (rp_json_change){route, value, 0, &rp_actor_order});
}

const rp_json *rp_op_read(rp_operating *op, const rp_excerpt *excerpt) {
    return rp_excerpt_read(op->services, &op->arena, excerpt);
}

rp_status rp_op_read_target(rp_operating *op, const rp_json **stated) {
    const rp_json *actor = rp_op_read(op, op->node->excerpt);
    *stated = actor && op->inner ? rp_json_follow(actor, RP_ROUTE("overrides", op->inner)) : actor;
    return actor ? RP_OK : RP_OUT_OF_MEMORY;
}

rp_status rp_op_set(rp_operating *op, rp_json_route route, const char *value, size_t kept) {
    rp_json_change change = {route, value, kept, NULL};
    if (op->inner) {
        change =
            (rp_json_change){RP_ROUTE("overrides", op->inner), value, kept ? kept + 2 : 0, NULL};
        memcpy((void *)(change.route.steps + 2), (const void *)route.steps,
               sizeof route - 2 * sizeof(char *));
    }
    return rp_op_change(op, op->node, change);
}

const rp_prefab_part *rp_op_part(const rp_operating *op) {
    const char *name = op->node->excerpt->prefab;
    const rp_prefab *prefab = name ? rp_prefab_find(op->world, name) : NULL;
    return !prefab     ? NULL
           : op->inner ? rp_prefab_find_part(prefab, op->inner, strlen(op->inner))
                       : prefab->parts;
}

bool rp_op_inherits(const rp_operating *op, const rp_type *type) {
    const rp_prefab_part *part = rp_op_part(op);
    const char *name = rp_string_text(op->world, RP_GET(op->world, op->actor, rp_actor)->archetype);
    const rp_archetype *archetype = part ? part->archetype : rp_archetype_find(op->world, name);
    for (size_t i = 0; archetype && i < archetype->component_count; i++) {
        if (archetype->components[i].type == type) {
            return true;
        }
    }
    return false;
}

static float rounded(float value, double scale) {
    float result = (float)(round((double)value * scale) / scale);
    return result == 0 ? 0 : result;
}

static const char *spell_rounded(rp_operating *op, const float *parts, size_t count, double scale) {
    rp_buffer text = {.allocator = op->arena.allocator};
    for (size_t i = 0; i < count; i++) {
        rp_buffer_append_text(&text, i ? ", " : "[");
        rp_json_put_f32(&text, rounded(parts[i], scale));
    }
    rp_buffer_append_text(&text, "]");
    return rp_op_keep(op, &text);
}

static const char *spell_vec3(rp_operating *op, rp_vec3 value, double scale) {
    return spell_rounded(op, (const float[]){value.x, value.y, value.z}, 3, scale);
}

rp_status rp_op_write_transform(rp_operating *op, rp_transform wanted, rp_transform_parts parts) {
    const rp_json *stated;
    RP_TRY(rp_op_read_target(op, &stated));
    if (parts.position) {
        RP_TRY(rp_op_set(op, RP_ROUTE("transform", "position"),
                         spell_vec3(op, wanted.position, 1e4), 0));
    }
    if (parts.scale) {
        RP_TRY(rp_op_set(op, RP_ROUTE("transform", "scale"), spell_vec3(op, wanted.scale, 1e5), 0));
    }
    if (!parts.rotation) {
        return RP_OK;
    }
    rp_quat q = wanted.rotation;
    return stated && rp_json_follow(stated, RP_ROUTE("transform", "rotation"))
               ? rp_op_set(op, RP_ROUTE("transform", "rotation"),
                           spell_rounded(op, (const float[]){q.x, q.y, q.z, q.w}, 4, 1e6), 0)
               : rp_op_set(op, RP_ROUTE("transform", "rotation_euler"),
                           spell_vec3(op, rp_quat_to_euler(q), 1e3), 0);
}

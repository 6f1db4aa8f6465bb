// Keeping the fields that name actors right as those are renamed, copied and removed.
#include "base/report.h"
#include "edit/operating.h"
#include "scene/format.h"
#include "scene/plan.h"
#include "world/field.h"

static rp_status add_one(rp_operating *op, rp_renaming *renaming, const char *from,
                         const char *to) {
    const char *kept = rp_op_format(op, "%s", to);
    return rp_map_put(op->arena.allocator, &renaming->ids, rp_scene_hash_id(from), (void *)kept)
               ? RP_OK
               : rp_report_out_of_memory(op->services);
}

rp_status rp_renaming_add(rp_operating *op, rp_renaming *renaming, const char *from, const char *to,
                          const char *prefab_name) {
    const rp_prefab *prefab = prefab_name ? rp_prefab_find(op->world, prefab_name) : NULL;
    for (uint32_t i = 1; prefab && i < prefab->part_count; i++) {
        const char *inner = prefab->parts[i].id;
        RP_TRY(add_one(op, renaming, rp_op_format(op, "%s/%s", from, inner),
                       to[0] ? rp_op_format(op, "%s/%s", to, inner) : ""));
    }
    return add_one(op, renaming, from, to);
}

// A walk over the values of a text, which changes the text as it goes. No change moves a value.
typedef struct rewriting {
    rp_operating *op;
    const rp_renaming *renaming;
    rp_buffer *text;
    const rp_json_order *order;
    rp_json_route route;
    size_t depth;
} rewriting;

static rewriting deeper(rewriting state, const char *step) {
    state.route.steps[state.depth++] = step;
    return state;
}

static rp_status rewrite_id(rewriting state, const rp_json *value, const rp_field *field) {
    if (value->type != RP_JSON_STRING || !value->text[0]) {
        return RP_OK;
    }
    const char *id = rp_map_get(&state.renaming->ids, rp_scene_hash_id(value->text));
    bool is_text = field->kind == RP_KIND_STRING, clears = false;
    if (!id && state.renaming->other && !is_text) {
        RP_TRY(state.renaming->other(state.op, value->text, field->name, &clears));
    }
    if (!id && !clears) {
        return RP_OK;
    }
    const char *spelt = id && id[0] ? rp_op_spell_text(state.op, id) : is_text ? "\"\"" : "null";
    return rp_json_apply(state.op->services, state.text,
                         (rp_json_change){state.route, spelt, 0, state.order});
}

static rp_status rewrite_field(rewriting state, const rp_json *value, const rp_field *field) {
    if (value->type != RP_JSON_ARRAY) {
        return rewrite_id(state, value, field);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        RP_TRY(rewrite_id(deeper(state, rp_op_format(state.op, "%u", i)), &value->items[i], field));
    }
    return RP_OK;
}

// An object of components or of resources.
static rp_status rewrite_values(rewriting state, const rp_json *owner, const char *key) {
    const rp_json *values = rp_json_find(owner, key);
    for (uint32_t i = 0; values && values->type == RP_JSON_OBJECT && i < values->count; i++) {
        const rp_json *fields = &values->items[i];
        const rp_type *type = rp_world_find_type(state.op->world, fields->key);
        for (uint32_t j = 0; type && fields->type == RP_JSON_OBJECT && j < fields->count; j++) {
            const rp_json *value = &fields->items[j];
            const rp_field *field = rp_type_find_field(type, value->key);
            if (field &&
                (rp_kind_names_entity(field->kind) || field->widget == RP_WIDGET_ACTOR_ID)) {
                RP_TRY(rewrite_field(deeper(deeper(deeper(state, key), fields->key), value->key),
                                     value, field));
            }
        }
    }
    return RP_OK;
}

static rp_status rewrite_all(rewriting state, const rp_json *owner) {
    static const rp_field parent = {.name = "parent_id", .kind = RP_KIND_STRING};
    if (state.order == &rp_root_order) {
        RP_TRY(rewrite_values(state, owner, "resources"));
        return rewrite_values(state, owner, "environment");
    }
    const rp_json *parent_id = rp_json_find(owner, "parent_id");
    const rp_json *overrides = rp_json_find(owner, "overrides");
    RP_TRY(parent_id ? rewrite_id(deeper(state, "parent_id"), parent_id, &parent) : RP_OK);
    for (uint32_t i = 0; overrides && overrides->type == RP_JSON_OBJECT && i < overrides->count;
         i++) {
        const rp_json *inner = &overrides->items[i];
        RP_TRY(rewrite_values(deeper(deeper(state, "overrides"), inner->key), inner, "components"));
    }
    return rewrite_values(state, owner, "components");
}

static rp_status rewrite(rp_operating *op, const rp_renaming *renaming, rp_buffer *text,
                         const rp_json_order *order) {
    RP_TRY(text->failed ? rp_report_out_of_memory(op->services) : RP_OK);
    rp_arena arena = {.allocator = op->arena.allocator};
    const rp_json *owner = rp_excerpt_read(op->services, &arena,
                                           &(rp_excerpt){.text = text->bytes, .size = text->size});
    rp_status status = owner
                           ? rewrite_all((rewriting){op, renaming, text, order, .depth = 0}, owner)
                           : RP_OUT_OF_MEMORY;
    rp_arena_free(&arena);
    return status;
}

rp_status rp_renaming_rewrite(rp_operating *op, const rp_renaming *renaming, rp_buffer *text) {
    return rewrite(op, renaming, text, &rp_actor_order);
}

rp_status rp_renaming_rewrite_node(rp_operating *op, const rp_renaming *renaming, rp_node *node) {
    rp_buffer text = rp_op_text_of(op, node ? node->excerpt : op->document->root);
    rp_status status = rewrite(op, renaming, &text, node ? &rp_actor_order : &rp_root_order);
    status = status == RP_OK ? rp_op_replace(op, node, &text) : status;
    rp_buffer_free(&text);
    return status;
}

static int compare_places(const void *a, const void *b) {
    return RP_COMPARE((*(rp_node *const *)a)->place, (*(rp_node *const *)b)->place);
}

rp_status rp_renaming_apply(rp_operating *op, const rp_renaming *renaming) {
    const rp_map *ids = &renaming->ids;
    RP_ARRAY(rp_node *) referrers = {0};
    bool is_whole = true;
    for (size_t i = 0; i < ids->capacity; i++) {
        const rp_mention *mention =
            ids->entries[i].key ? rp_map_get(&op->document->mentions, ids->entries[i].key) : NULL;
        for (; mention; mention = mention->next) {
            is_whole &= rp_map_get(ids, mention->node->excerpt->key) ||
                        RP_ARRAY_PUSH(op->arena.allocator, &referrers, mention->node);
        }
    }
    RP_ARRAY_SORT(&referrers, compare_places);
    rp_status status = is_whole ? rp_renaming_rewrite_node(op, renaming, NULL)
                                : rp_report_out_of_memory(op->services);
    for (size_t i = 0; status == RP_OK && i < referrers.count; i++) {
        if (i == 0 || referrers.items[i] != referrers.items[i - 1]) {
            status = rp_renaming_rewrite_node(op, renaming, referrers.items[i]);
        }
    }
    RP_ARRAY_FREE(op->arena.allocator, &referrers);
    return status;
}

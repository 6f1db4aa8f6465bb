// Describing a project's types and things, and the operations.
#include "base/json/number.h"
#include "edit/catalogue.h"
#include "edit/operations.h"
#include "host/tool_calls.h"
#include "mcp/tools.h"
#include "reprise/tag.h"
#include "scene/encode.h"
#include "world/field.h"

static void put_texts(rp_buffer *json, const char *const *texts, size_t count) {
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; i < count && texts[i]; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        rp_json_put_string(json, texts[i]);
    }
    rp_buffer_append_text(json, "]");
}

static void put_option(rp_buffer *json, const char *key, const char *text) {
    if (text) {
        rp_buffer_format(json, ", \"%s\": ", key);
        rp_json_put_string(json, text);
    }
}

static void put_editor_options(rp_buffer *json, const rp_field *field) {
    static const char *const widgets[] = {NULL, "slider", "bits", "multiline", "actor_id"};
    put_option(json, "label", field->label);
    put_option(json, "category", field->category);
    put_option(json, "widget", field->widget < RP_COUNT(widgets) ? widgets[field->widget] : NULL);
    if (field->kind == RP_KIND_ASSET && rp_field_asset_kind(field) != RP_ANY_ASSET) {
        put_option(json, "asset", rp_item_kind_name((int)rp_field_asset_kind(field)));
    }
    if (field->step > 0) {
        rp_buffer_append_text(json, ", \"step\": ");
        rp_json_put_f32(json, field->step);
    }
    if (field->order != 0) {
        rp_buffer_format(json, ", \"order\": %d", field->order);
    }
    rp_buffer_format(json, "%s%s%s", field->hidden ? ", \"hidden\": true" : "",
                     field->read_only ? ", \"read_only\": true" : "",
                     field->transient ? ", \"transient\": true" : "");
}

static void put_field(rp_buffer *json, const rp_world *world, const rp_type *type,
                      const rp_field *field) {
    rp_buffer_append_text(json, "{\"name\": ");
    rp_json_put_string(json, field->name);
    put_option(json, "kind", rp_kind_describe(field->kind)->name);
    put_option(json, "shape",
               field->shape == RP_SHAPE_LIST    ? "list"
               : field->shape == RP_SHAPE_ARRAY ? "array"
                                                : NULL);
    rp_buffer_append_text(json, ", \"default\": ");
    rp_encode_field(json, world, field, type->defaults);
    if (field->range.min != 0 || field->range.max != 0) {
        rp_buffer_append_text(json, ", \"min\": ");
        rp_json_put_f64(json, field->range.min);
        rp_buffer_append_text(json, ", \"max\": ");
        rp_json_put_f64(json, field->range.max);
    }
    if (field->choices) {
        rp_buffer_append_text(json, ", \"choices\": ");
        put_texts(json, field->choices, SIZE_MAX);
    }
    put_option(json, "unit", field->unit);
    put_option(json, "doc", field->doc);
    put_editor_options(json, field);
    rp_buffer_append_text(json, "}");
}

static void put_type(rp_buffer *json, const rp_world *world, const rp_type *type) {
    rp_buffer_append_text(json, "{\"name\": ");
    rp_json_put_string(json, type->name);
    put_option(json, "doc", type->doc);
    rp_buffer_append_text(json, ", \"fields\": [");
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        put_field(json, world, type, &type->fields[i]);
    }
    rp_buffer_append_text(json, "]}");
}

static bool is_wanted(const char *wanted, const char *name) {
    return !wanted || strcmp(wanted, "*") == 0 || strcmp(wanted, name) == 0;
}

// With no `wanted`, each is only its name. Returns how many there are.
static uint64_t put_types(mcp_call *call, const char *wanted, bool are_resources) {
    const rp_world *world = call->editor->stage->world;
    rp_buffer *json = mcp_member(call, are_resources ? "resources" : "components");
    mcp_page all = {.limit = UINT64_MAX};
    const rp_type *type;
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (!rp_type_is_authorable(type) ||
            (type->storage == RP_STORAGE_RESOURCE) != are_resources ||
            !is_wanted(wanted, type->name) || !mcp_page_takes(&all, json)) {
            continue;
        }
        if (wanted) {
            put_type(json, world, type);
        } else {
            rp_json_put_string(json, type->name);
        }
    }
    rp_buffer_append_text(json, "]");
    return all.total;
}

static void put_operation_schema(rp_buffer *json, const rp_operation *operation) {
    rp_buffer_append_text(json, "{\"type\": \"object\", \"description\": ");
    rp_json_put_string(json, operation->doc);
    rp_buffer_format(json, ", \"properties\": {\"op\": {\"const\": \"%s\"}, ", operation->name);
    rp_parameters_put_properties(json, operation->parameters);
    rp_buffer_append_text(json, "}, \"required\": [\"op\"");
    rp_parameters_put_required(json, operation->parameters, false);
    rp_buffer_append_text(json, "], \"additionalProperties\": false}");
}

// Some clients take no "anyOf" at the top of a schema, so a lone operation is only named there.
void mcp_put_edit_schema(rp_buffer *json) {
    const rp_operation *operation;
    rp_buffer_append_text(
        json, "{\"type\": \"object\", \"properties\": {\"edits\": {\"type\": \"array\", "
              "\"description\": \"Operations to do in order\", \"items\": {\"anyOf\": [");
    for (size_t i = 0; (operation = rp_operation_at(i)); i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        put_operation_schema(json, operation);
    }
    rp_buffer_append_text(
        json, "]}}, \"op\": {\"type\": \"string\", \"description\": \"Or one operation, with "
              "its arguments beside this\", \"enum\": [");
    for (size_t i = 0; (operation = rp_operation_at(i)); i++) {
        rp_buffer_format(json, "%s\"%s\"", i ? ", " : "", operation->name);
    }
    rp_buffer_append_text(json, "]}}, \"additionalProperties\": true}");
}

static uint64_t put_operations(mcp_call *call, const char *wanted) {
    rp_buffer *json = mcp_member(call, "operations");
    mcp_page all = {.limit = UINT64_MAX};
    const rp_operation *operation;
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; (operation = rp_operation_at(i)); i++) {
        if (!is_wanted(wanted, operation->name) || !mcp_page_takes(&all, json)) {
            continue;
        }
        if (wanted) {
            put_operation_schema(json, operation);
        } else {
            rp_json_put_string(json, operation->name);
        }
    }
    rp_buffer_append_text(json, "]");
    return all.total;
}

static const char *archetype_at(const rp_world *world, size_t index) {
    const rp_archetype *archetype = rp_archetype_at(world, index);
    return archetype ? archetype->name : NULL;
}

static const char *tag_at(const rp_world *world, size_t index) {
    const rp_tag *tag = rp_tag_at(world, index);
    return tag ? tag->id : NULL;
}

static void put_names(mcp_call *call, const char *key,
                      const char *(*name_at)(const rp_world *, size_t)) {
    rp_buffer *json = mcp_member(call, key);
    const char *name;
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; (name = name_at(call->editor->stage->world, i)); i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        rp_json_put_string(json, name);
    }
    rp_buffer_append_text(json, "]");
}

static rp_status put_items(mcp_call *call) {
    rp_items items = {0};
    rp_status status = rp_editor_list_items(call->editor, &items);
    for (int kind = 0; kind < RP_ITEM_KIND_COUNT; kind++) {
        if (kind == RP_ASSET_FILE) {
            continue;
        }
        mcp_page all = {.limit = UINT64_MAX};
        rp_buffer_format(&call->result, ", \"%ss\": [", rp_item_kind_name(kind));
        for (size_t i = 0; i < items.list.count; i++) {
            if (items.list.items[i].kind == kind && mcp_page_takes(&all, &call->result)) {
                rp_json_put_string(&call->result, items.list.items[i].name);
            }
        }
        rp_buffer_append_text(&call->result, "]");
    }
    rp_items_free(&items);
    return status;
}

rp_status mcp_schemas(mcp_call *call) {
    const char *wanted = rp_argument_text(call->arguments, "name", NULL);
    uint64_t count = put_types(call, wanted, false);
    count += put_types(call, wanted, true);
    count += put_operations(call, wanted);
    if (wanted && strcmp(wanted, "*") != 0) {
        return count > 0
                   ? RP_OK
                   : mcp_refuse(call, RP_CODE_UNKNOWN_COMPONENT,
                                "no component, resource or operation is named \"%.200s\"", wanted);
    }
    const rp_bindings *bindings = &call->editor->stage->project->bindings;
    put_names(call, "archetypes", archetype_at);
    put_names(call, "tags", tag_at);
    put_texts(mcp_member(call, "actions"), bindings->action_names, bindings->action_count);
    rp_tools_describe(call->editor->stage->sim, mcp_member(call, "tools"));
    return put_items(call);
}

// Operations on components, their fields, resources and tags.
#include "base/report.h"
#include "edit/operating.h"
#include "host/json_values.h"
#include "scene/encode.h"
#include "scene/schema.h"
#include "world/field.h"
#include "world/lifecycle.h"
#include "world/tags.h"

static bool is_authored(const rp_type *type) {
    return !type->managed && type->storage != RP_STORAGE_ROWS && !rp_type_is_tag(type);
}

static rp_status find_type(const rp_operating *op, const char *name, bool is_resource,
                           const rp_type **type) {
    *type = rp_world_find_type(op->world, name);
    if (*type && is_authored(*type) && ((*type)->storage == RP_STORAGE_RESOURCE) != is_resource) {
        return rp_op_refuse(op, RP_CODE_WRONG_TYPE, "\"%s\" is a %s", name,
                            is_resource ? "component, so give the \"id\" of an actor"
                                        : "resource, which no actor has");
    }
    if (*type && is_authored(*type)) {
        return RP_OK;
    }
    rp_suggestion suggestion = {.word = name};
    for (size_t i = 0; (*type = rp_world_type_at(op->world, i)); i++) {
        if (is_authored(*type) && ((*type)->storage == RP_STORAGE_RESOURCE) == is_resource) {
            rp_suggestion_offer(&suggestion, (*type)->name);
        }
    }
    rp_op_refuse(op, RP_CODE_UNKNOWN_COMPONENT, "there is no %s \"%.200s\" that a scene can set%s",
                 is_resource ? "resource" : "component", name, rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

static rp_status allow_authoring(const rp_operating *op, const rp_type *type,
                                 const rp_field *field) {
    const char *reason = type->runtime_only          ? "only for run time"
                         : field && field->transient ? "transient, so no scene holds it"
                         : field && field->read_only ? "read-only"
                                                     : NULL;
    return reason ? rp_op_refuse(op, RP_CODE_ACCESS_DENIED, "%s%s%s is %s", type->name,
                                 field ? "." : "", field ? field->name : "", reason)
                  : RP_OK;
}

static rp_status find_field(const rp_operating *op, const rp_type *type, const char *name,
                            const rp_field **field) {
    *field = rp_type_find_field(type, name);
    if (*field) {
        return allow_authoring(op, type, *field);
    }
    rp_suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_suggestion_offer(&suggestion, type->fields[i].name);
    }
    rp_op_refuse(op, RP_CODE_UNKNOWN_FIELD, "\"%s\" has no field \"%.200s\"%s", type->name, name,
                 rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

static rp_status check_fields(const rp_operating *op, const rp_type *type, const rp_json *fields) {
    const rp_field *field;
    for (uint32_t i = 0; fields && fields->type == RP_JSON_OBJECT && i < fields->count; i++) {
        RP_TRY(find_field(op, type, fields->items[i].key, &field));
    }
    return allow_authoring(op, type, NULL);
}

rp_status rp_op_check_components(rp_operating *op, const rp_json *components) {
    for (uint32_t i = 0; components && i < components->count; i++) {
        const rp_type *type;
        RP_TRY(find_type(op, components->items[i].key, false, &type));
        RP_TRY(check_fields(op, type, &components->items[i]));
    }
    return RP_OK;
}

const rp_json *rp_stated_component(const rp_world *world, const rp_json *values,
                                   const rp_type *type) {
    for (uint32_t i = 0; values && values->type == RP_JSON_OBJECT && i < values->count; i++) {
        if (rp_world_find_type(world, values->items[i].key) == type) {
            return &values->items[i];
        }
    }
    return NULL;
}

const rp_json *rp_stated_field(const rp_json *fields, const rp_type *type, const rp_field *field) {
    for (uint32_t i = 0; fields && fields->type == RP_JSON_OBJECT && i < fields->count; i++) {
        if (rp_type_find_field(type, fields->items[i].key) == field) {
            return &fields->items[i];
        }
    }
    return NULL;
}

// The route to a field, by the names that the file already has for it, which may be former ones.
static rp_json_route route_to(const rp_operating *op, const rp_json *owner, const char *key,
                              const rp_type *type, const rp_field *field) {
    const rp_json *fields = rp_stated_component(op->world, rp_json_find(owner, key), type);
    const rp_json *value = field ? rp_stated_field(fields, type, field) : NULL;
    return RP_ROUTE(key, fields ? fields->key : type->name,
                    value   ? value->key
                    : field ? field->name
                            : NULL);
}

// Takes out of the target's list `key` whatever stands for `type`, or is spelt `name`.
static rp_status unlist(rp_operating *op, const char *key, const rp_type *type, const char *name,
                        bool *was_listed) {
    const rp_json *stated;
    RP_TRY(rp_op_read_target(op, &stated));
    const rp_json *list = rp_json_find(stated, key);
    for (uint32_t i = list && list->type == RP_JSON_ARRAY ? list->count : 0; i-- > 0;) {
        const char *item = list->items[i].type == RP_JSON_STRING ? list->items[i].text : "";
        const rp_tag *tag = rp_tag_find(op->world, item);
        const rp_type *meant =
            strstr(key, "tags") ? (tag ? tag->type : NULL) : rp_world_find_type(op->world, item);
        if ((type && meant == type) || strcmp(item, name) == 0) {
            *was_listed = true;
            RP_TRY(rp_op_set(op, RP_ROUTE(key, rp_op_format(op, "%u", i)), NULL, 0));
        }
    }
    return RP_OK;
}

static rp_status enlist(rp_operating *op, const char *key, const char *name) {
    const rp_json *stated;
    RP_TRY(rp_op_read_target(op, &stated));
    const char *item = rp_op_spell_text(op, name);
    return rp_json_find(stated, key)
               ? rp_op_set(op, RP_ROUTE(key, "end"), item, 0)
               : rp_op_set(op, RP_ROUTE(key), rp_op_format(op, "[%s]", item), 0);
}

// A field, and the JSON of all of it after the edit.
typedef struct assignment {
    const rp_type *type;
    const rp_field *field;
    const char *value;
} assignment;

// A scene states whole fields, so a part is laid over the present value.
static rp_status assign_part(rp_operating *op, const char *path, assignment *result) {
    const rp_type *type = result->type;
    const void *present =
        op->node ? rp_stored_get(op->world, op->actor, type) : rp_resource_get(op->world, type);
    void *copy = rp_arena_copy(&op->arena, present ? present : type->defaults, type->size);
    rp_path resolved;
    rp_variant variant;
    RP_TRY(copy ? rp_path_resolve(op->world, path, &resolved, NULL)
                : rp_report_out_of_memory(op->services));
    rp_json_document document;
    rp_json_open_text(&document, op->services, NULL, result->value, strlen(result->value),
                      RP_JSON_SINGLE);
    bool is_read =
        document.root && rp_json_read_variant(&document, document.root, op->world, &variant);
    rp_status status =
        is_read ? rp_path_write_to(op->world, copy, &resolved, variant, NULL) : RP_BAD_INPUT;
    RP_TRY(rp_first_failure(rp_json_close(&document), status));
    rp_buffer text = {.allocator = op->arena.allocator};
    rp_encode_field(&text, op->world, result->field, copy);
    result->value = rp_op_keep(op, &text);
    return RP_OK;
}

// A null value is a reset.
static rp_status plan_assignment(rp_operating *op, const char *path, const rp_json *value,
                                 assignment *result) {
    size_t type_end = strcspn(path, ".");
    const char *rest = path + type_end + (path[type_end] == '.');
    size_t field_end = strcspn(rest, ".[");
    *result = (assignment){.value = value ? rp_op_spell(op, value) : NULL};
    RP_TRY(find_type(op, rp_op_format(op, "%.*s", (int)type_end, path), !op->node, &result->type));
    RP_TRY(find_field(op, result->type, rp_op_format(op, "%.*s", (int)field_end, rest),
                      &result->field));
    if (!rest[field_end]) {
        return RP_OK;
    }
    return value ? assign_part(op, path, result)
                 : rp_op_refuse(op, RP_CODE_BAD_ARGUMENT,
                                "only a whole field can be reset, such as %s.%s",
                                result->type->name, result->field->name);
}

// An actor draws one shape, so setting either key takes the other away.
static const rp_field *rival_of(const assignment *change) {
    const char *name = change->field->name;
    bool is_shape =
        strcmp(change->type->name, "render") == 0 && rp_names_contain("mesh model", name);
    return is_shape && change->value && change->value[0] == '"' && change->value[1] != '"'
               ? rp_type_find_field(change->type, strcmp(name, "mesh") == 0 ? "model" : "mesh")
               : NULL;
}

static rp_status set_component_field(rp_operating *op, const char *path, const rp_json *value) {
    if (strcmp(path, "transform.rotation_euler") == 0) {
        return rp_op_set_transform_part(op, "rotation_euler",
                                        value ? rp_op_spell(op, value) : NULL);
    }
    assignment change;
    RP_TRY(plan_assignment(op, path, value, &change));
    if (change.type == rp_world_describe(op->world, &rp_transform_type)) {
        return rp_op_set_transform_part(op, change.field->name, change.value);
    }
    bool was_removed = false;
    RP_TRY(value ? unlist(op, "removed_components", change.type, change.type->name, &was_removed)
                 : RP_OK);
    const rp_json *stated;
    RP_TRY(rp_op_read_target(op, &stated));
    const rp_field *rival = rival_of(&change);
    RP_TRY(rival ? rp_op_set(op, route_to(op, stated, "components", change.type, rival), NULL, 2)
                 : RP_OK);
    // Without its object, a component that is not inherited would be gone.
    return rp_op_set(op, route_to(op, stated, "components", change.type, change.field),
                     change.value, rp_op_inherits(op, change.type) ? 0 : 2);
}

static rp_status set_resource(rp_operating *op, const char *path, const rp_json *value) {
    assignment change;
    RP_TRY(plan_assignment(op, path, value, &change));
    const rp_json *root = rp_op_read(op, op->document->root);
    RP_TRY(root ? RP_OK : RP_OUT_OF_MEMORY);
    rp_json_route route = route_to(op, root, "resources", change.type, change.field);
    if (rp_names_contain("environment skybox atmosphere", change.type->name)) {
        RP_TRY(rp_op_change(op, NULL, (rp_json_change){.route = route}));
        route = strcmp(change.type->name, "environment") == 0
                    ? RP_ROUTE("environment", change.field->name)
                    : route_to(op, root, "environment", change.type, change.field);
    }
    return rp_op_change(op, NULL, (rp_json_change){.route = route, .value = change.value});
}

// It also serves "reset_field", which has no value.
rp_status rp_op_set_field(rp_operating *op) {
    const char *path = rp_argument_text(op->arguments, "path", "");
    const rp_json *value = rp_json_find(op->arguments, "value");
    return (op->node ? set_component_field : set_resource)(op, path, value);
}

rp_status rp_op_set_environment(rp_operating *op) {
    const char *path = rp_argument_text(op->arguments, "path", "");
    if (strcmp(path, "source") != 0 && !rp_text_starts_with(path, "skybox.") &&
        !rp_text_starts_with(path, "atmosphere.") && !rp_text_starts_with(path, "sky.")) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_FIELD,
                            "\"%.200s\" is not source, nor a field of sky, skybox or atmosphere",
                            path);
    }
    return set_resource(op, strcmp(path, "source") == 0 ? "environment.source" : path,
                        rp_json_find(op->arguments, "value"));
}

rp_status rp_op_add_component(rp_operating *op) {
    const rp_json *fields = rp_json_find(op->arguments, "fields"), *stated;
    const rp_type *type;
    bool was_removed = false;
    RP_TRY(find_type(op, rp_argument_text(op->arguments, "component", ""), false, &type));
    RP_TRY(check_fields(op, type, fields));
    if (rp_stored_has(op->world, op->actor, type)) {
        return rp_op_refuse(op, RP_CODE_EDIT_REFUSED, "\"%.200s\" has a %s already", op->id,
                            type->name);
    }
    RP_TRY(unlist(op, "removed_components", type, type->name, &was_removed));
    RP_TRY(rp_op_read_target(op, &stated));
    return fields || !rp_op_inherits(op, type)
               ? rp_op_set(op, route_to(op, stated, "components", type, NULL),
                           fields ? rp_op_spell(op, fields) : "{}", 0)
               : RP_OK;
}

rp_status rp_op_remove_component(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "component", "");
    const rp_json *stated;
    const rp_type *type;
    RP_TRY(rp_op_read_target(op, &stated));
    if (!rp_world_find_type(op->world, name) &&
        rp_json_find(rp_json_find(stated, "components"), name)) {
        return rp_op_set(op, RP_ROUTE("components", name), NULL,
                         0); // No code declares it any more.
    }
    RP_TRY(find_type(op, name, false, &type));
    if (type == rp_world_describe(op->world, &rp_transform_type) ||
        !rp_stored_has(op->world, op->actor, type)) {
        return rp_op_refuse(op, RP_CODE_EDIT_REFUSED, "\"%.200s\" has no %s that could be removed",
                            op->id, type->name);
    }
    RP_TRY(rp_op_set(op, route_to(op, stated, "components", type, NULL), NULL, 0));
    return rp_op_inherits(op, type) ? enlist(op, "removed_components", type->name) : RP_OK;
}

rp_status rp_op_find_tag(rp_operating *op, const char *id, const rp_type **type) {
    const rp_tag *tag = rp_tag_find(op->world, id);
    rp_suggestion suggestion = {.word = id};
    *type = tag ? tag->type : NULL;
    return tag ? RP_OK
               : rp_op_refuse(op, RP_CODE_UNKNOWN_TAG, "the catalogue has no tag \"%.200s\"%s", id,
                              rp_tag_hint(op->world, &suggestion));
}

rp_status rp_op_add_tag(rp_operating *op) {
    const char *id = rp_argument_text(op->arguments, "tag", "");
    const rp_type *type;
    bool was_removed = false;
    RP_TRY(rp_op_find_tag(op, id, &type));
    if (rp_stored_has(op->world, op->actor, type)) {
        return RP_OK;
    }
    RP_TRY(unlist(op, "removed_tags", type, id, &was_removed));
    return rp_op_inherits(op, type) ? RP_OK : enlist(op, "tags", id);
}

rp_status rp_op_remove_tag(rp_operating *op) {
    const char *id = rp_argument_text(op->arguments, "tag", "");
    const rp_tag *tag = rp_tag_find(op->world, id);
    const rp_type *type = tag ? tag->type : NULL;
    bool was_listed = false;
    RP_TRY(unlist(op, "tags", type, id, &was_listed));
    if (!type) {
        return was_listed ? RP_OK : rp_op_find_tag(op, id, &type);
    }
    return rp_op_inherits(op, type) && rp_stored_has(op->world, op->actor, type)
               ? enlist(op, "removed_tags", id)
               : RP_OK;
}

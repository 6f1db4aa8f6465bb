// The tool that reads the world.
#include "base/json/number.h"
#include "mcp/tools.h"
#include "scene/dump.h"
#include "scene/encode.h"
#include "world/field.h"
#include "world/lifecycle.h"

#include <inttypes.h>

enum {
    USUAL_ACTORS = 20,
    USUAL_VALUES = 200,
};

static void put_name(rp_buffer *json, const rp_world *world, rp_entity actor) {
    const rp_actor *identity = RP_GET(world, actor, rp_actor);
    if (!identity) {
        rp_buffer_append_text(json, "null");
    } else if (identity->id.key) {
        rp_json_put_string(json, rp_string_text(world, identity->id));
    } else {
        rp_buffer_format(json, "\"uid:%" PRIu64 "\"", identity->uid);
    }
}

static void put_variant(rp_buffer *json, const rp_world *world, const rp_field *field,
                        rp_variant value) {
    switch (value.kind) {
    case RP_VARIANT_BOOL:
        rp_buffer_append_text(json, value.as_bool ? "true" : "false");
        break;
    case RP_VARIANT_INTEGER:
        rp_buffer_format(json, "%" PRId64, value.as_integer);
        break;
    case RP_VARIANT_UNSIGNED:
        rp_buffer_format(json, "\"%" PRIu64 "\"", value.as_unsigned);
        break;
    case RP_VARIANT_NUMBER:
        if (field && field->kind == RP_KIND_F64) {
            rp_json_put_f64(json, value.as_number);
        } else {
            rp_json_put_f32(json, (float)value.as_number);
        }
        break;
    case RP_VARIANT_TEXT:
        rp_json_put_string(json, value.as_text);
        break;
    case RP_VARIANT_VECTOR:
        rp_json_put_floats(json, value.as_parts, value.length);
        break;
    default:
        put_name(json, world, value.as_entity);
    }
}

// A path reaches only one item of a list, so a whole field is looked up here.
static rp_status put_value(mcp_call *call, rp_entity actor, const char *path, bool may_lack) {
    const rp_world *world = rp_editor_world(call->editor);
    const char *dot = strchr(path, '.');
    const char *name = dot ? rp_arena_text(&call->arena, path, (size_t)(dot - path)) : NULL;
    const rp_type *type = name ? rp_world_find_type(world, name) : NULL;
    const rp_field *field =
        type && type->storage != RP_STORAGE_ROWS ? rp_type_find_field(type, dot + 1) : NULL;
    const void *component = !field || type->presentation ? NULL
                            : type->storage == RP_STORAGE_RESOURCE
                                ? rp_resource_get(world, type)
                                : rp_component_get(world, actor, type);
    if (component) {
        rp_encode_field(&call->result, world, field, component);
        return RP_OK;
    }
    rp_path resolved;
    rp_path_problem problem;
    rp_variant value;
    RP_TRY(field && may_lack ? RP_OK : rp_path_resolve(world, path, &resolved, NULL));
    if (!(field && may_lack) && rp_path_read(world, actor, &resolved, &value, &problem) == RP_OK) {
        put_variant(&call->result, world, resolved.field, value);
    } else if (may_lack) {
        rp_buffer_append_text(&call->result, "null");
    } else {
        return rp_entity_is_null(actor) && resolved.type->storage != RP_STORAGE_RESOURCE
                   ? mcp_refuse(call, RP_CODE_MISSING_KEY,
                                "\"%s\" is a component, so give an \"id\" or a \"filter\"",
                                resolved.type->name)
                   : mcp_refuse(call, problem.code, "%s", problem.message);
    }
    return RP_OK;
}

static rp_status put_match(mcp_call *call, rp_entity actor, const char *path) {
    const rp_world *world = rp_editor_world(call->editor);
    if (!path) {
        rp_scene_dump_actor(&call->result, world, actor);
        return RP_OK;
    }
    rp_buffer_append_text(&call->result, "{\"id\": ");
    put_name(&call->result, world, actor);
    rp_buffer_append_text(&call->result, ", \"value\": ");
    RP_TRY(put_value(call, actor, path, true));
    rp_buffer_append_text(&call->result, "}");
    return RP_OK;
}

static rp_status put_matches(mcp_call *call, const char *filter, const char *path) {
    rp_world *world = rp_editor_world(call->editor);
    rp_entities actors = {0};
    rp_status status = rp_world_list_actors(world, &actors);
    mcp_page page = mcp_page_of(call, path ? USUAL_VALUES : USUAL_ACTORS);
    rp_buffer_append_text(mcp_member(call, "actors"), "[");
    for (size_t i = 0; status == RP_OK && i < actors.count; i++) {
        const char *id = rp_string_text(world, RP_GET(world, actors.items[i], rp_actor)->id);
        if (rp_filter_matches(filter, world, actors.items[i],
                              rp_document_find(call->editor->document, id)) &&
            mcp_page_takes(&page, &call->result)) {
            status = put_match(call, actors.items[i], path);
        }
    }
    rp_buffer_append_text(&call->result, "]");
    mcp_put_whole(call, "total", page.total);
    RP_ARRAY_FREE(&call->services->allocator, &actors);
    return status;
}

rp_status mcp_query(mcp_call *call) {
    rp_world *world = rp_editor_world(call->editor);
    const char *path = rp_argument_text(call->arguments, "path", NULL);
    const char *filter = rp_argument_text(call->arguments, "filter", NULL);
    rp_entity actor;
    RP_TRY(mcp_find_actor(call, "id", &actor));
    RP_TRY(rp_world_update_transforms(world));
    if (call->editor->play.host) {
        mcp_put_whole(call, "tick", rp_host_tick(call->editor->play.host));
    }
    if (path && (!filter || !rp_entity_is_null(actor))) {
        mcp_member(call, "value");
        return put_value(call, actor, path, false);
    }
    if (!rp_entity_is_null(actor)) {
        rp_scene_dump_actor(mcp_member(call, "actor"), world, actor);
        return RP_OK;
    }
    if (!filter) {
        rp_scene_dump_resources(mcp_member(call, "resources"), world);
    }
    return put_matches(call, filter ? filter : "", path);
}

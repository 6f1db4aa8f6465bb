// The tools that every game has.
#include "host/json_values.h"
#include "host/tool_calls.h"
#include "world/engine.h"

// clang-format off
#define set_field_FIELDS(F) \
    F(entity, actor, {0}, .doc = "Leave it out for a resource") \
    F(string, path, "", .doc = "Such as health.hp, transform.position.y or bag.items[2]") \
    F(string, value, "")
// clang-format on
RP_STRUCT_(set_field);

static void give_as_reason(void *user, const rp_diagnostic *diagnostic) {
    rp_tool_fail(user, "%s", diagnostic->message);
}

static rp_status write_value(rp_context *cx, const set_field *arguments, rp_variant value) {
    const char *text = rp_string_text(cx->world, arguments->path);
    rp_path path;
    rp_path_problem problem;
    if (rp_path_resolve(cx->world, text, &path, &problem) != RP_OK) {
        return rp_tool_fail(cx, "%s", problem.message);
    }
    if (rp_entity_is_null(arguments->actor) && path.type->storage != RP_STORAGE_RESOURCE) {
        return rp_tool_fail(cx, "\"%s\" is a component, so say whose with \"actor\"",
                            path.type->name);
    }
    return rp_path_write(cx->world, arguments->actor, &path, value, &problem) == RP_OK
               ? RP_OK
               : rp_tool_fail(cx, "%s", problem.message);
}

static rp_status run_set_field(rp_context *cx, const void *untyped, void *user) {
    (void)user;
    const set_field *arguments = untyped;
    rp_services services = *rp_world_services(cx->world);
    services.reporter = (rp_reporter){.report = give_as_reason, .user = cx};
    const char *json = rp_string_text(cx->world, arguments->value);
    rp_json_document document;
    rp_json_open_text(&document, &services, "value", json, strlen(json), RP_JSON_SINGLE);
    rp_variant value;
    rp_status status = rp_json_read_variant(&document, document.root, cx->world, &value)
                           ? write_value(cx, arguments, value)
                           : RP_OK;
    RP_TRY(rp_json_close(&document));
    return status;
}

// Not RP_TOOL, which would add it to the module of any program that links the engine.
static const rp_tool set_field_tool = {
    .name = "set_field",
    .arguments = (const rp_field[]){set_field_FIELDS(RP_FIELD_)},
    .argument_count = 0 set_field_FIELDS(RP_PLUS_ONE_),
    .run = run_set_field,
    .doc = "Sets a field of an actor's component or of a resource",
    .required = "path, value",
    .json = "value",
};

rp_status rp_built_in_tools_install(rp_sim *sim) {
    const rp_tool *found = rp_sim_find_tool(sim, set_field_tool.name);
    return found && found->run == run_set_field ? RP_OK : rp_sim_add_tool(sim, &set_field_tool);
}

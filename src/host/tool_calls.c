// From a tool call's JSON to the struct of its arguments.
#include "host/tool_calls.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "base/text.h"
#include "host/json_values.h"
#include "reprise/sim.h"
#include "scene/decode.h"
#include "scene/encode.h"
#include "world/field.h"

typedef struct decoding {
    rp_sim *sim;
    const rp_tool *tool;
    rp_tool_call call;
    const rp_world *actors; ///< Null if they are not to be looked up.
    rp_json_document document;
    rp_decoder decoder;
} decoding;

// The arguments' text is no file, so its problems go to the place of the call.
static void report_at_call(void *user, const rp_diagnostic *diagnostic) {
    const decoding *state = user;
    rp_report_error(rp_world_services(rp_sim_world(state->sim)), diagnostic->code,
                    state->call.place, "tool \"%s\": %s", state->tool->name, diagnostic->message);
}

static void decode_actor(decoding *state, const rp_field *field, const rp_json *value, void *item) {
    if (field->kind == RP_KIND_ENTITY) {
        rp_json_read_actor(&state->document, value, state->actors, item);
    } else if (value->type == RP_JSON_OBJECT) { // By uid, which needs no actor to be loaded.
        rp_decode_field(&state->decoder, &(rp_field){.kind = RP_KIND_REFERENCE}, value, item);
    } else {
        rp_entity actor = {0};
        rp_json_read_actor(&state->document, value, state->actors, &actor);
        *(rp_reference *)item =
            state->actors ? rp_reference_make(state->actors, actor) : (rp_reference){0};
    }
}

static void decode_actors(decoding *state, const rp_field *field, const rp_json *value,
                          void *place) {
    rp_json_document *document = &state->document;
    if (field->shape == RP_SHAPE_SINGLE) {
        decode_actor(state, field, value, place);
        return;
    }
    if (!rp_json_expect(document, value, RP_JSON_ARRAY)) {
        return;
    }
    bool is_list = field->shape == RP_SHAPE_LIST;
    if (!is_list && value->count != field->length) {
        rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "an array of %u", field->length);
        return;
    }
    rp_entity *items =
        is_list ? rp_arena_zeroed(&document->arena, value->count, sizeof *items) : place;
    if (!items) {
        rp_json_out_of_memory(document);
        return;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        decode_actor(state, field, &value->items[i], &items[i]);
    }
    if (is_list) {
        rp_json_check(document, rp_value_store(state->decoder.world, items,
                                               value->count * sizeof *items, place));
    }
}

static void decode_as_text(decoding *state, const rp_json *value, uint64_t *key) {
    rp_buffer text = {.allocator = &state->document.services->allocator};
    rp_json_put_value(&text, value);
    if (text.failed) {
        rp_json_out_of_memory(&state->document);
    } else {
        rp_json_check(&state->document,
                      rp_value_store(state->decoder.world, text.bytes, text.size, key));
    }
    rp_buffer_free(&text);
}

static bool names(const rp_json *member, const rp_field *field) {
    return rp_json_key_is(member, field->name) || rp_names_contain(field->was, member->key);
}

static void decode_argument(decoding *state, const rp_field *field, char *arguments) {
    rp_json_document *document = &state->document;
    const rp_json *value = NULL;
    bool is_given = false;
    RP_JSON_EACH(member, document->root) {
        if (!names(member, field)) {
            continue;
        }
        if (is_given) {
            rp_json_error(document, member->offset, RP_CODE_CONFLICTING_KEYS,
                          "\"%s\" is given twice, counting its former names", field->name);
        }
        value = member;
        is_given = true;
    }
    void *place = arguments + field->offset;
    if (!value && rp_names_contain(state->tool->required, field->name)) {
        rp_json_error(document, 0, RP_CODE_MISSING_KEY, "the argument \"%s\" is required",
                      field->name);
    } else if (value && rp_names_contain(state->tool->json, field->name)) {
        decode_as_text(state, value, place);
    } else if (value && rp_kind_names_entity(field->kind)) {
        decode_actors(state, field, value, place);
    } else if (value) {
        rp_decode_field(&state->decoder, field, value, arguments);
    }
}

// In a scene this is a warning. Here the call would do something else than was asked.
static void check_is_known(decoding *state, const rp_json *member) {
    rp_suggestion suggestion = {.word = member->key};
    for (uint32_t i = 0; i < state->tool->argument_count; i++) {
        if (names(member, &state->tool->arguments[i])) {
            return;
        }
        rp_suggestion_offer(&suggestion, state->tool->arguments[i].name);
    }
    if (!rp_json_is_remark(member->key)) {
        rp_json_error(&state->document, member->offset, RP_CODE_UNKNOWN_KEY,
                      "there is no argument \"%.200s\"%s", member->key,
                      suggestion.best ? rp_suggestion_hint(&suggestion)
                                      : "; `reprise tools PROJECT` lists them");
    }
}

static rp_status decode(decoding *state, void *arguments) {
    RP_TRY(rp_sim_tool_defaults(state->sim, state->tool, arguments));
    rp_world *world = rp_sim_world(state->sim);
    rp_services services = *rp_world_services(world);
    services.reporter = (rp_reporter){.report = report_at_call, .user = state};
    rp_json_document *document = &state->document;
    rp_json_open_text(document, &services, "arguments", state->call.arguments,
                      strlen(state->call.arguments), RP_JSON_SINGLE);
    state->decoder = rp_decoder_make(document, world, NULL);
    if (rp_json_expect(document, document->root, RP_JSON_OBJECT)) {
        RP_JSON_EACH(member, document->root) {
            check_is_known(state, member);
        }
        for (uint32_t i = 0; i < state->tool->argument_count; i++) {
            decode_argument(state, &state->tool->arguments[i], arguments);
        }
    }
    rp_decoder_free(&state->decoder);
    return rp_json_close(document);
}

static rp_status take_call(rp_sim *sim, rp_tool_call call, bool runs) {
    const rp_tool *tool = rp_sim_find_tool(sim, call.name);
    if (!tool) {
        // This runs nothing, and reports the name with a suggestion.
        return rp_sim_call_tool(sim, call.name, NULL, call.place);
    }
    const rp_services *services = rp_world_services(rp_sim_world(sim));
    void *arguments = rp_allocate(&services->allocator, tool->size);
    if (!arguments) {
        return rp_report_out_of_memory(services);
    }
    decoding state = {
        .sim = sim, .tool = tool, .call = call, .actors = runs ? rp_sim_world(sim) : NULL};
    rp_status status = decode(&state, arguments);
    if (status == RP_OK && runs) {
        status = rp_sim_call_tool(sim, call.name, arguments, call.place);
    }
    rp_free(&services->allocator, arguments);
    return status;
}

rp_status rp_tool_call_check(rp_sim *sim, rp_tool_call call) {
    return take_call(sim, call, false);
}

rp_status rp_tool_call_run(rp_sim *sim, rp_tool_call call) {
    return take_call(sim, call, true);
}

static void put_text(rp_buffer *json, const char *key, const char *text) {
    if (text) {
        rp_buffer_format(json, ", \"%s\": ", key);
        rp_json_put_string(json, text);
    }
}

static void describe_argument(rp_buffer *json, const rp_world *world, const rp_tool *tool,
                              const rp_field *field, const void *defaults) {
    rp_buffer_append_text(json, "{\"name\": ");
    rp_json_put_string(json, field->name);
    const char *kind =
        rp_names_contain(tool->json, field->name) ? "json" : rp_kind_describe(field->kind)->name;
    if (field->shape == RP_SHAPE_ARRAY) {
        rp_buffer_format(json, ", \"kind\": \"array(%s, %u)\"", kind, field->length);
    } else {
        rp_buffer_format(
            json, field->shape == RP_SHAPE_LIST ? ", \"kind\": \"list(%s)\"" : ", \"kind\": \"%s\"",
            kind);
    }
    if (rp_names_contain(tool->required, field->name)) {
        rp_buffer_append_text(json, ", \"required\": true");
    } else {
        rp_buffer_append_text(json, ", \"default\": ");
        rp_encode_field(json, world, field, defaults);
    }
    if (field->range.min != 0 || field->range.max != 0) {
        rp_buffer_append_text(json, ", \"range\": [");
        rp_json_put_f64(json, field->range.min);
        rp_buffer_append_text(json, ", ");
        rp_json_put_f64(json, field->range.max);
        rp_buffer_append_text(json, "]");
    }
    for (uint32_t i = 0, count = rp_field_choice_count(field); i < count; i++) {
        rp_buffer_append_text(json, i ? ", " : ", \"choices\": [");
        rp_json_put_string(json, field->choices[i]);
        rp_buffer_append_text(json, i + 1 == count ? "]" : "");
    }
    put_text(json, "unit", field->unit);
    put_text(json, "doc", field->doc);
    rp_buffer_append_text(json, "}");
}

static void describe_tool(rp_buffer *json, rp_sim *sim, const rp_tool *tool) {
    void *defaults = rp_allocate(json->allocator, tool->size);
    json->failed |= !defaults || rp_sim_tool_defaults(sim, tool, defaults) != RP_OK;
    rp_buffer_append_text(json, "{\"name\": ");
    rp_json_put_string(json, tool->name);
    put_text(json, "doc", tool->doc);
    rp_buffer_append_text(json, ", \"arguments\": [");
    for (uint32_t i = 0; i < tool->argument_count && !json->failed; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        describe_argument(json, rp_sim_world(sim), tool, &tool->arguments[i], defaults);
    }
    rp_buffer_append_text(json, "]}");
    rp_free(json->allocator, defaults);
}

void rp_tools_describe(rp_sim *sim, rp_buffer *json) {
    rp_buffer_append_text(json, "[");
    const rp_tool *tool;
    for (size_t i = 0; (tool = rp_sim_tool_at(sim, i)); i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        describe_tool(json, sim, tool);
    }
    rp_buffer_append_text(json, "]");
}

// The tools that play, and move through time.
#include "base/files.h"
#include "base/json/number.h"
#include "base/report.h"
#include "base/text.h"
#include "edit/bounds.h"
#include "host/faults.h"
#include "host/json_values.h"
#include "host/timeline.h"
#include "mcp/tools.h"
#include "reprise/run.h"
#include "world/field.h"
#include "world/lifecycle.h"

#include <inttypes.h>

enum {
    MOST_TICKS = 1000000,
    USUAL_CHANGES = 200,
};

#define SLICE 0.25 // Seconds, after which a signal to stop is heeded.

static rp_status find_host(const mcp_call *call, rp_host **host) {
    *host = call->editor->play.host;
    return !*host ? mcp_refuse(call, RP_CODE_EDIT_REFUSED, "nothing is playing; call play first")
           : rp_host_has_failed(*host)
               ? mcp_refuse(call, RP_CODE_RUN_FAILED, "the game cannot go on; call stop")
               : RP_OK;
}

static bool goes_on(const mcp_call *call, const rp_host *host) {
    return call->server->goes_on(NULL, rp_host_tick(host));
}

static rp_status put_present(mcp_call *call, rp_host *host) {
    rp_world *world = rp_host_world(host);
    rp_timeline_info timeline = rp_timeline_describe(host);
    const rp_result *result = RP_GET_RESOURCE(world, rp_result);
    RP_TRY(rp_host_has_failed(host) ? RP_REFUSED : RP_OK);
    mcp_put_whole(call, "tick", rp_host_tick(host));
    rp_buffer_format(mcp_member(call, "hash"), "\"%016" PRIx64 "\"", rp_world_hash(world));
    mcp_put_whole(call, "actors", rp_actor_count(world));
    mcp_put_whole(call, "first_tick", timeline.first);
    mcp_put_whole(call, "last_tick", timeline.last);
    rp_host_put_faults(host, mcp_member(call, "faults"));
    if (timeline.differs) {
        mcp_put_bool(call, "differs_from_recording", true);
    }
    if (result->has_score) {
        rp_buffer_format(mcp_member(call, "score"), "%" PRId64, result->score);
    }
    if (result->is_over) {
        mcp_put_bool(call, "over", true);
    }
    return RP_OK;
}

rp_status mcp_play(mcp_call *call) {
    rp_editor *editor = call->editor;
    const char *recording = rp_argument_text(call->arguments, "recording", NULL);
    rp_play_desc desc = {.seed = rp_argument_whole(call->arguments, "seed", 0)};
    desc.recording =
        recording ? rp_path_inside(call->services, &call->arena, editor->folder, recording, ".rec")
                  : NULL;
    RP_TRY(recording && !desc.recording ? RP_BAD_INPUT : rp_editor_play(editor, desc));
    rp_editor_poll(editor, true);
    return editor->play.host ? put_present(call, editor->play.host) : RP_BAD_INPUT;
}

rp_status mcp_stop(mcp_call *call) {
    mcp_put_bool(call, "was_playing", call->editor->play.host != NULL);
    rp_editor_stop(call->editor);
    return RP_OK;
}

rp_status mcp_step(mcp_call *call) {
    rp_host *host;
    uint64_t ticks = rp_argument_whole(call->arguments, "ticks", 1);
    RP_TRY(find_host(call, &host));
    if (ticks > MOST_TICKS) {
        return mcp_refuse(call, RP_CODE_LIMIT_EXCEEDED, "one call runs at most %d ticks",
                          MOST_TICKS);
    }
    for (uint64_t i = 0; i < ticks && goes_on(call, host); i++) {
        RP_TRY(rp_host_step(host));
    }
    return put_present(call, host);
}

static rp_status check_action(const mcp_call *call, const char *action) {
    const rp_bindings *bindings = &call->editor->stage->project->bindings;
    rp_suggestion suggestion = {.word = action};
    if (rp_bindings_have_action(bindings, &suggestion)) {
        return RP_OK;
    }
    return mcp_refuse(call, RP_CODE_UNKNOWN_ACTION, "configs/input.json has no action \"%.200s\"%s",
                      action, rp_suggestion_hint(&suggestion));
}

rp_status mcp_input(mcp_call *call) {
    rp_host *host;
    const char *action = rp_argument_text(call->arguments, "action", "");
    const rp_json *given = rp_json_find(call->arguments, "value");
    float value = given->type == RP_JSON_TRUE ? 1.0f : 0.0f;
    RP_TRY(find_host(call, &host));
    RP_TRY(check_action(call, action));
    if (given->type != RP_JSON_TRUE && given->type != RP_JSON_FALSE &&
        (given->type != RP_JSON_NUMBER ||
         rp_json_parse_f32(given->text, given->count, &value) != RP_NUMBER_FINE)) {
        return mcp_refuse(call, RP_CODE_WRONG_TYPE, "an action's value is a number, true or false");
    }
    RP_TRY(rp_host_set_action(host, action, value));
    mcp_put_whole(call, "tick", rp_host_tick(host));
    return RP_OK;
}

rp_status mcp_run_tool(mcp_call *call) {
    rp_host *host;
    RP_TRY(find_host(call, &host));
    const rp_json *arguments = rp_json_find(call->arguments, "arguments");
    rp_buffer text = {.allocator = &call->services->allocator};
    if (arguments) {
        rp_json_put_value(&text, arguments);
    }
    rp_status status = text.failed
                           ? rp_report_out_of_memory(call->services)
                           : rp_host_call_tool(host, rp_argument_text(call->arguments, "name", ""),
                                               arguments ? rp_buffer_text(&text) : NULL);
    rp_buffer_free(&text);
    return status == RP_OK ? put_present(call, host) : status;
}

static rp_status watch(const mcp_call *call, rp_host *host, size_t *index) {
    const rp_world *world = rp_host_world(host);
    const char *id = rp_argument_text(call->arguments, "id", NULL);
    rp_entity actor = {0};
    // An actor of the scene may be gone by now, and still have a past.
    const rp_world *authored = call->editor->stage->world;
    uint64_t uid = id && rp_entity_is_null(rp_actor_find(world, id))
                       ? rp_entity_uid(authored, rp_actor_find(authored, id))
                       : 0;
    RP_TRY(uid ? RP_OK : mcp_find_actor(call, "id", &actor));
    const char *path = rp_argument_text(call->arguments, "path", "");
    rp_path resolved;
    RP_TRY(rp_path_resolve(world, path, &resolved, NULL));
    if (!id && resolved.type->storage != RP_STORAGE_RESOURCE) {
        return mcp_refuse(call, RP_CODE_MISSING_KEY,
                          "\"%s\" is a component, so give the \"id\" of an actor",
                          resolved.type->name);
    }
    return rp_timeline_watch(host, uid ? uid : rp_entity_uid(world, actor), path, index);
}

static void scan_all(const mcp_call *call, rp_host *host) {
    while (!rp_timeline_scan(host, SLICE) && goes_on(call, host)) {
    }
}

static rp_status find_change(const mcp_call *call, rp_host *host, uint64_t *tick) {
    size_t index = 0;
    RP_TRY(watch(call, host, &index));
    rp_change_search search;
    *tick -= *tick > 0; // So that asking again goes to the change before.
    while ((search = rp_timeline_find_change(host, index, true, tick)) == RP_CHANGE_UNSCANNED &&
           !rp_host_has_failed(host) && goes_on(call, host)) {
        rp_timeline_scan(host, SLICE);
    }
    return search == RP_CHANGE_FOUND
               ? RP_OK
               : mcp_refuse(call, RP_CODE_BAD_ARGUMENT,
                            "that field has not changed up to tick %" PRIu64, *tick);
}

static rp_status find_fault(const mcp_call *call, rp_host *host, uint64_t *tick) {
    uint64_t number = rp_argument_whole(call->arguments, "fault", 0);
    if (number >= rp_host_fault_count(host)) {
        scan_all(call, host); // A recording tells of none until it has been run.
    }
    const rp_listed_fault *fault = rp_host_fault_at(host, (size_t)number);
    *tick = fault ? fault->tick : 0;
    return fault ? RP_OK
                 : mcp_refuse(call, RP_CODE_BAD_ARGUMENT, "this run has %zu faults",
                              rp_host_fault_count(host));
}

static rp_status find_target(const mcp_call *call, rp_host *host, uint64_t *tick) {
    const rp_json *arguments = call->arguments;
    rp_timeline_info timeline = rp_timeline_describe(host);
    bool has_path = rp_json_find(arguments, "path"), has_fault = rp_json_find(arguments, "fault");
    if (has_path + has_fault + !!rp_json_find(arguments, "tick") +
            !!rp_json_find(arguments, "ticks") !=
        1) {
        return mcp_refuse(call, RP_CODE_CONFLICTING_KEYS,
                          "give one of \"tick\", \"ticks\", \"path\" and \"fault\"");
    }
    *tick = rp_host_tick(host);
    if (has_path || has_fault) {
        return (has_path ? find_change : find_fault)(call, host, tick);
    }
    *tick = rp_argument_whole(arguments, "tick", *tick - rp_argument_whole(arguments, "ticks", 0));
    return *tick >= timeline.first && *tick <= timeline.last
               ? RP_OK
               : mcp_refuse(call, RP_CODE_OUT_OF_RANGE,
                            "this run has the ticks from %" PRIu64 " to %" PRIu64, timeline.first,
                            timeline.last);
}

rp_status mcp_rewind(mcp_call *call) {
    rp_host *host;
    uint64_t tick = 0;
    RP_TRY(find_host(call, &host));
    RP_TRY(find_target(call, host, &tick));
    while (!rp_timeline_seek(host, tick, SLICE) && goes_on(call, host)) {
    }
    if (rp_argument_bool(call->arguments, "new_input", false)) {
        rp_timeline_take_over(host);
    }
    return put_present(call, host);
}

static void put_sample(rp_buffer *json, uint64_t tick, const rp_sample *sample,
                       const rp_field *field) {
    rp_buffer_format(json, "{\"tick\": %" PRIu64 "%s", tick,
                     sample->key ? "" : ", \"missing\": true");
    rp_buffer_append_text(json, sample->part_count ? ", \"value\": " : "");
    if (sample->part_count == 1 && field && field->kind == RP_KIND_ENUM && sample->parts[0] >= 0 &&
        sample->parts[0] < (float)rp_field_choice_count(field)) {
        rp_json_put_string(json, field->choices[(size_t)sample->parts[0]]);
    } else if (sample->part_count == 1) {
        rp_json_put_f32(json, sample->parts[0]);
    } else if (sample->part_count > 1) {
        rp_json_put_floats(json, sample->parts, sample->part_count);
    }
    rp_buffer_append_text(json, "}");
}

rp_status mcp_history(mcp_call *call) {
    rp_host *host;
    size_t index = 0;
    RP_TRY(find_host(call, &host));
    RP_TRY(watch(call, host, &index));
    scan_all(call, host);
    RP_TRY(find_host(call, &host));
    rp_timeline_info timeline = rp_timeline_describe(host);
    const rp_sample *samples = rp_timeline_samples(host, index);
    uint64_t from = RP_MAX(rp_argument_whole(call->arguments, "from", 0), timeline.first);
    mcp_page page = mcp_page_of(call, USUAL_CHANGES);
    rp_path path;
    RP_TRY(rp_path_resolve(rp_host_world(host), rp_argument_text(call->arguments, "path", ""),
                           &path, NULL));
    if (timeline.differs_from) {
        mcp_put_whole(call, "differs_from_tick", timeline.differs_from);
    }
    rp_buffer *json = mcp_member(call, "changes");
    rp_buffer_append_text(json, "[");
    for (uint64_t tick = from; tick <= timeline.last_known; tick++) {
        const rp_sample *sample = &samples[tick - timeline.first];
        if ((tick == from || sample->key != sample[-1].key) && mcp_page_takes(&page, json)) {
            put_sample(json, tick, sample, path.target == RP_PATH_ITEM ? path.field : NULL);
        }
    }
    rp_buffer_append_text(json, "]");
    mcp_put_whole(call, "total", page.total);
    return RP_OK;
}

rp_status mcp_save_recording(mcp_call *call) {
    rp_host *host;
    RP_TRY(find_host(call, &host));
    const char *given = rp_argument_text(call->arguments, "path", "");
    RP_TRY(rp_editor_save_recording(call->editor, given,
                                    rp_argument_bool(call->arguments, "overwrite", false)));
    mcp_put_text(call, "path", given);
    return put_present(call, host);
}

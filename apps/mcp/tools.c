// The table of tools, and what every call goes through.
#include "mcp/tools.h"

#include "base/report.h"
#include "base/text.h"
#include "reprise/actor.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_MESSAGES = 50
};

// clang-format off
#define NONE ((const rp_parameter[]){{0}})
#define FILTER {"filter", RP_TAKES_TEXT, RP_OPTIONAL, \
    "Words that must all hold: part of an id or a name, tag:ID, has:COMPONENT, archetype:NAME, " \
    "prefab:NAME, grid:NAME, is:pinned, is:inactive, is:prefab, is:root. A - before one negates it."}
#define PAGE {"offset", RP_TAKES_WHOLE, RP_OPTIONAL, "How many to skip"}, \
    {"limit", RP_TAKES_WHOLE, RP_OPTIONAL, "The most to give"}
#define WATCHED_ID {"id", RP_TAKES_TEXT, RP_OPTIONAL, "The actor's id, or uid:NUMBER. A resource takes none."}

static const mcp_tool tools[] = {
    {"schemas", "Describes what the project has: components and resources with their fields, archetypes, "
     "prefabs, tags, assets, scenes, recordings, input actions, tool commands, and the operations of scene_edit.",
     RP_PARAMETERS({"name", RP_TAKES_TEXT, RP_OPTIONAL,
        "A component, a resource or an operation to describe in full, or * for all. Otherwise only their names are given."}),
     true, mcp_schemas},
    {"scene_get", "Reads the scene as it is authored, saved or not: its root, with the partition and the "
     "environment, and its actors in file order.",
     RP_PARAMETERS({"id", RP_TAKES_IDS, RP_OPTIONAL, "Only these actors"}, FILTER, PAGE,
        {"report", RP_TAKES_BOOL, RP_OPTIONAL, "Also count the partition's cells, and list the actors that reach out of theirs"}),
     true, mcp_scene_get},
    {"scene_edit", "Changes the scene by one operation, or by several as \"edits\". They make one step to undo, "
     "and if any is refused nothing changes.",
     NULL, false, mcp_scene_edit},
    {"undo", "Takes back the latest scene_edit.", NONE, false, mcp_undo},
    {"redo", "Does again what was undone.", NONE, false, mcp_redo},
    {"save", "Writes the scene to its file, in one step.",
     RP_PARAMETERS({"path", RP_TAKES_TEXT, RP_OPTIONAL, "Another file in the project, which is the scene's from then on"},
        {"overwrite", RP_TAKES_BOOL, RP_OPTIONAL, "Replace a file that has changed on disk, or another that exists"}),
     false, mcp_save},
    {"open", "Opens another scene or a prefab of the project, or the same one again. One that does not exist starts "
     "with a camera, a sun and a floor.",
     RP_PARAMETERS({"path", RP_TAKES_TEXT, RP_REQUIRED, "Such as scenes/cave.json"},
        {"discard", RP_TAKES_BOOL, RP_OPTIONAL, "Give up the changes that are not saved"}),
     false, mcp_open},
    {"recover", "Brings back the unsaved changes that an earlier editor left when it ended.",
     RP_PARAMETERS({"discard", RP_TAKES_BOOL, RP_OPTIONAL, "Throw them away instead"}), false, mcp_recover},
    {"play", "Starts the game from the scene as it is, saved or not, at tick 0. Time passes only in step.",
     RP_PARAMETERS({"seed", RP_TAKES_WHOLE, RP_OPTIONAL, "0 by default"},
        {"recording", RP_TAKES_TEXT, RP_OPTIONAL, "A .rec file in the project, to go through in place of a new game"}),
     false, mcp_play},
    {"stop", "Ends Play, so that the scene can be edited again.", NONE, false, mcp_stop},
    {"step", "Runs ticks. After a rewind they take the recorded input, until there is new input or that runs out.",
     RP_PARAMETERS({"ticks", RP_TAKES_WHOLE, RP_OPTIONAL, "1 by default, and at most 1,000,000"}), false, mcp_step},
    {"input", "Sets an action from the next tick on. It holds until it is set again.",
     RP_PARAMETERS({"action", RP_TAKES_TEXT, RP_REQUIRED, "One from configs/input.json"},
        {"value", RP_TAKES_ANY, RP_REQUIRED, "A number, true or false"}),
     false, mcp_input},
    {"query", "Reads the world: that of Play at its present tick, or else the scene as it loads, with all defaults. "
     "It gives a field, whole actors, or with neither id nor filter the resources too.",
     RP_PARAMETERS({"id", RP_TAKES_TEXT, RP_OPTIONAL, "An actor's id, or uid:NUMBER"}, FILTER,
        {"path", RP_TAKES_TEXT, RP_OPTIONAL, "Such as world_transform.position.y, health.hp or a resource's score.points"}, PAGE),
     true, mcp_query},
    {"tool", "Runs one of the game's tool commands in Play, at once. set_field is in every game.",
     RP_PARAMETERS({"name", RP_TAKES_TEXT, RP_REQUIRED, "As schemas lists it"},
        {"arguments", RP_TAKES_OBJECT, RP_OPTIONAL, "By name"}),
     false, mcp_run_tool},
    {"rewind", "Makes another tick of Play the present, earlier or later. Nothing is lost until new input is given.",
     RP_PARAMETERS({"tick", RP_TAKES_WHOLE, RP_OPTIONAL, "To go to"},
        {"ticks", RP_TAKES_WHOLE, RP_OPTIONAL, "Or how many to go back"},
        {"path", RP_TAKES_TEXT, RP_OPTIONAL, "Or a field, to go to the tick at which it last changed"}, WATCHED_ID,
        {"fault", RP_TAKES_WHOLE, RP_OPTIONAL, "Or the number of a fault, from 0, to go to just before it"},
        {"new_input", RP_TAKES_BOOL, RP_OPTIONAL, "Leave the recorded input behind, even if none is given"}),
     false, mcp_rewind},
    {"history", "Gives a field over the ticks of Play: each tick at which it changed, with its numbers from then on.",
     RP_PARAMETERS({"path", RP_TAKES_TEXT, RP_REQUIRED, "Such as transform.position"}, WATCHED_ID,
        {"from", RP_TAKES_WHOLE, RP_OPTIONAL, "The first tick"}, PAGE),
     true, mcp_history},
    {"save_recording", "Writes Play so far as a recording, for the editor and for reprise replay.",
     RP_PARAMETERS({"path", RP_TAKES_TEXT, RP_REQUIRED, "In the project, ending in .rec"},
        {"overwrite", RP_TAKES_BOOL, RP_OPTIONAL, "Replace a file that is there"}),
     false, mcp_save_recording},
    {"screenshot", "Takes a picture of Play, or else of the scene, through the game's camera unless another view is given.",
     RP_PARAMETERS({"width", RP_TAKES_WHOLE, RP_OPTIONAL, "960 by default, and at most 4096"},
        {"height", RP_TAKES_WHOLE, RP_OPTIONAL, "540 by default"},
        {"focus", RP_TAKES_TEXT, RP_OPTIONAL, "An actor to fill the picture with"},
        {"position", RP_TAKES_VEC3, RP_OPTIONAL, "Where to look from"},
        {"look_at", RP_TAKES_VEC3, RP_OPTIONAL, "With that, where to look. By default the focus, or the origin."}),
     true, mcp_screenshot},
    {"test", "Runs the project's playtests, on its files as they are saved.",
     RP_PARAMETERS({"filter", RP_TAKES_TEXT, RP_OPTIONAL, "Only those with this in their names"}), true, mcp_test},
};
// clang-format on

const mcp_tool *mcp_find_tool(const char *name) {
    for (size_t i = 0; i < RP_COUNT(tools); i++) {
        if (strcmp(tools[i].name, name) == 0) {
            return &tools[i];
        }
    }
    return NULL;
}

static void put_schema(rp_buffer *json, const rp_parameter *parameters) {
    rp_buffer_append_text(json, "{\"type\": \"object\", \"properties\": {");
    rp_parameters_put_properties(json, parameters);
    rp_buffer_append_text(json, "}, \"required\": [");
    rp_parameters_put_required(json, parameters, true);
    rp_buffer_append_text(json, "], \"additionalProperties\": false}");
}

void mcp_put_tools(rp_buffer *json) {
    for (const mcp_tool *tool = tools; tool < tools + RP_COUNT(tools); tool++) {
        rp_buffer_format(json, "%s{\"name\": \"%s\", \"description\": ", tool == tools ? "[" : ", ",
                         tool->name);
        rp_json_put_string(json, tool->doc);
        rp_buffer_append_text(json, ", \"inputSchema\": ");
        if (tool->parameters) {
            put_schema(json, tool->parameters);
        } else {
            mcp_put_edit_schema(json);
        }
        rp_buffer_format(json,
                         ", \"annotations\": {\"readOnlyHint\": %s, \"openWorldHint\": false}}",
                         tool->only_reads ? "true" : "false");
    }
    rp_buffer_append_text(json, "]");
}

rp_buffer *mcp_member(mcp_call *call, const char *key) {
    rp_buffer_format(&call->result, ", \"%s\": ", key);
    return &call->result;
}

void mcp_put_text(mcp_call *call, const char *key, const char *text) {
    (text ? rp_json_put_string : rp_buffer_append_text)(mcp_member(call, key),
                                                        text ? text : "null");
}

void mcp_put_whole(mcp_call *call, const char *key, uint64_t number) {
    rp_buffer_format(mcp_member(call, key), "%" PRIu64, number);
}

void mcp_put_bool(mcp_call *call, const char *key, bool value) {
    rp_buffer_append_text(mcp_member(call, key), value ? "true" : "false");
}

rp_status mcp_refuse(const mcp_call *call, rp_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(call->services, RP_SEVERITY_ERROR, code, RP_NOWHERE, format, arguments);
    va_end(arguments);
    return RP_BAD_INPUT;
}

rp_status mcp_find_actor(const mcp_call *call, const char *key, rp_entity *actor) {
    const rp_world *world = rp_editor_world(call->editor);
    const char *id = rp_argument_text(call->arguments, key, NULL);
    *actor = id ? rp_actor_find(world, id) : (rp_entity){0};
    if (id && rp_entity_is_null(*actor) && rp_text_starts_with(id, "uid:")) {
        *actor = rp_actor_find_uid(world, strtoull(id + strlen("uid:"), NULL, 10));
    }
    return id && rp_entity_is_null(*actor)
               ? mcp_refuse(call, RP_CODE_MISSING_ACTOR, "no actor has the id \"%.200s\"%s", id,
                            call->editor->play.host ? " at this tick" : "")
               : RP_OK;
}

mcp_page mcp_page_of(const mcp_call *call, uint64_t usual_limit) {
    return (mcp_page){rp_argument_whole(call->arguments, "offset", 0),
                      rp_argument_whole(call->arguments, "limit", usual_limit), 0};
}

bool mcp_page_takes(mcp_page *page, rp_buffer *json) {
    uint64_t index = page->total++;
    bool takes = index >= page->offset && index - page->offset < page->limit;
    rp_buffer_append_text(json, takes && index > page->offset ? ", " : "");
    return takes;
}

// Errors come first, since only so many are given.
static void put_messages(rp_logbook *log, rp_buffer *json, bool is_array) {
    size_t given = 0;
    pthread_mutex_lock(&log->lock);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < log->count && given < MOST_MESSAGES; i++) {
            const rp_log_line *line = rp_logbook_at(log, i);
            if ((line->kind == RP_LOG_ERROR) == (pass == 0)) {
                rp_buffer_append_text(json, given++ == 0 ? "" : is_array ? ", " : "\n");
                (is_array ? rp_json_put_string : rp_buffer_append_text)(json, line->text);
            }
        }
    }
    if (log->count > given) {
        rp_buffer_format(json, is_array ? ", \"and %zu more\"" : "\nand %zu more",
                         log->count - given);
    }
    pthread_mutex_unlock(&log->lock);
}

// The members as an object on one line. A line break in JSON is never inside a string.
static void close_result(rp_buffer *result) {
    size_t kept = 0;
    for (size_t i = 2; i < result->size; i++) {
        if (result->bytes[i] != '\n') {
            result->bytes[++kept] = result->bytes[i];
            continue;
        }
        while (i + 2 < result->size && result->bytes[i + 1] == ' ' && result->bytes[i + 2] == ' ') {
            i++;
        }
    }
    result->size = result->size ? kept + 1 : 0;
    if (result->size) {
        result->bytes[0] = '{';
    }
    rp_buffer_append_text(result, result->size ? "}" : "{}");
}

static void put_base64(rp_buffer *json, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = RP_MIN(size - at, (size_t)3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; i++) {
            rp_buffer_append(json, i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
}

static void put_outcome(mcp_call *call, rp_status status, rp_buffer *json) {
    rp_logbook *log = call->editor->log;
    if (status != RP_OK) {
        rp_buffer_clear(&call->result);
        put_messages(log, &call->result, false);
    } else {
        if (log->count > 0) {
            rp_buffer_append_text(mcp_member(call, "messages"), "[");
            put_messages(log, &call->result, true);
            rp_buffer_append_text(&call->result, "]");
        }
        close_result(&call->result);
        rp_buffer_append_text(json, "\"structuredContent\": ");
        rp_buffer_append(json, call->result.bytes, call->result.size);
        rp_buffer_append_text(json, ", ");
    }
    rp_buffer_format(json, "\"isError\": %s, \"content\": [{\"type\": \"text\", \"text\": ",
                     status ? "true" : "false");
    rp_json_put_string(json, rp_buffer_text(&call->result));
    if (status == RP_OK && call->picture.size > 0) {
        rp_buffer_append_text(json,
                              "}, {\"type\": \"image\", \"mimeType\": \"image/png\", \"data\": \"");
        put_base64(json, (const uint8_t *)call->picture.bytes, call->picture.size);
        rp_buffer_append_text(json, "\"");
    }
    rp_buffer_append_text(json, "}]");
    json->failed |= call->result.failed;
}

void mcp_call_tool(mcp_server *server, const mcp_tool *tool, const rp_json *arguments,
                   rp_buffer *json) {
    rp_editor *editor = server->editor;
    const rp_allocator *allocator = &editor->services->allocator;
    mcp_call call = {server,
                     editor,
                     editor->services,
                     arguments,
                     {.allocator = allocator},
                     {.allocator = allocator},
                     {.allocator = allocator}};
    rp_editor_poll(editor,
                   true); // The caller may have written scripts or assets since the last call.
    rp_status status = tool->parameters ? rp_parameters_check(call.services, tool->name,
                                                              tool->parameters, arguments, NULL)
                                        : RP_OK;
    status = status == RP_OK ? tool->run(&call) : status;
    rp_logbook_drain(editor->log);
    put_outcome(&call, status, json);
    rp_logbook_clear(editor->log);
    rp_arena_free(&call.arena);
    rp_buffer_free(&call.result);
    rp_buffer_free(&call.picture);
}

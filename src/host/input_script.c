// Reading scripted input.
#include "host/input_script.h"

#include "host/json_values.h"

static void read_value(rp_json_document *document, const rp_json *value, float *result) {
    if (value && (value->type == RP_JSON_TRUE || value->type == RP_JSON_FALSE)) {
        *result = value->type == RP_JSON_TRUE ? 1.0f : 0.0f;
    } else if (value && value->type != RP_JSON_NUMBER) {
        rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "a number, true or false");
    } else if (rp_json_read_f32(document, value, RP_JSON_ANY, result) && *result == 0) {
        // -0 would give another hash.
        *result = 0;
    }
}

static void read_entry(rp_json_document *document, const rp_json *object, const char *file,
                       rp_input_script *script) {
    static const char *const keys[] = {"tick", "action", "value", NULL};
    const rp_json *found[RP_COUNT(keys)];
    if (!rp_json_read_object(document, object, keys, found)) {
        return;
    }
    for (size_t i = 0; keys[i]; i++) {
        rp_json_require(document, object, found[i], keys[i]);
    }
    rp_input_entry *entry = &script->entries[script->count++];
    rp_json_read_u64(document, found[0], (rp_json_range){0, __builtin_inf()}, &entry->tick);
    read_value(document, found[2], &entry->value);
    const char *action;
    if (!rp_json_read_string(document, found[1], &action)) {
        return;
    }
    if (action[0] == '\0') {
        rp_json_refuse(document, found[1], RP_CODE_OUT_OF_RANGE, "an action's name");
    }
    entry->place = rp_json_place(document, found[1]->offset);
    entry->place.file = file;
    entry->action = rp_arena_text(&script->arena, action, strlen(action));
    if (!entry->action) {
        rp_json_out_of_memory(document);
    }
}

static void read_call(rp_json_document *document, const rp_json *object, const char *file,
                      rp_input_script *script) {
    static const char *const keys[] = {"tick", "tool", "arguments", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, object, keys, found);
    rp_json_require(document, object, found[0], keys[0]);
    rp_scripted_call *entry = &script->calls[script->call_count++];
    rp_json_read_u64(document, found[0], (rp_json_range){0, __builtin_inf()}, &entry->tick);
    const char *name = "";
    rp_json_read_string(document, found[1], &name);
    rp_buffer arguments = {.allocator = script->arena.allocator};
    if (rp_json_expect(document, found[2], RP_JSON_OBJECT)) {
        rp_json_put_value(&arguments, found[2]);
    } else {
        rp_buffer_append_text(&arguments, "{}");
    }
    entry->call = (rp_tool_call){rp_arena_text(&script->arena, name, strlen(name)),
                                 rp_arena_text(&script->arena, arguments.bytes, arguments.size),
                                 rp_json_place(document, found[1]->offset)};
    entry->call.place.file = file;
    if (arguments.failed || !entry->call.name || !entry->call.arguments) {
        rp_json_out_of_memory(document);
    }
    rp_buffer_free(&arguments);
}

static int compare_places(rp_place a, rp_place b) {
    return a.line != b.line ? RP_COMPARE(a.line, b.line) : RP_COMPARE(a.column, b.column);
}

static int compare_calls(const void *first, const void *second) {
    const rp_scripted_call *a = first;
    const rp_scripted_call *b = second;
    return a->tick != b->tick ? RP_COMPARE(a->tick, b->tick)
                              : compare_places(a->call.place, b->call.place);
}

static int compare_entries(const void *first, const void *second) {
    const rp_input_entry *a = first;
    const rp_input_entry *b = second;
    return a->tick != b->tick ? RP_COMPARE(a->tick, b->tick) : compare_places(a->place, b->place);
}

void rp_input_script_read(rp_json_document *document, const rp_json *array,
                          rp_input_script *script) {
    *script = (rp_input_script){.arena = {.allocator = &document->services->allocator}};
    size_t calls = 0;
    RP_JSON_EACH(line, array) {
        calls += rp_json_find(line, "tool") != NULL;
    }
    const char *file = rp_arena_text(&script->arena, document->file, strlen(document->file));
    script->entries = rp_arena_zeroed(&script->arena, array->count - calls, sizeof(rp_input_entry));
    script->calls = rp_arena_zeroed(&script->arena, calls, sizeof(rp_scripted_call));
    if (!file || !script->entries || !script->calls) {
        rp_json_out_of_memory(document);
        return;
    }
    RP_JSON_EACH(line, array) {
        (rp_json_find(line, "tool") ? read_call : read_entry)(document, line, file, script);
    }
    rp_sort(script->entries, script->count, sizeof(rp_input_entry), compare_entries);
    rp_sort(script->calls, script->call_count, sizeof(rp_scripted_call), compare_calls);
}

rp_status rp_input_script_load(const rp_services *services, const char *path,
                               rp_input_script *script) {
    *script = (rp_input_script){0};
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_LINES);
    const rp_json *lines = document.root;
    if (lines) {
        bool is_one_array = lines->count == 1 && lines->items->type == RP_JSON_ARRAY;
        rp_input_script_read(&document, is_one_array ? lines->items : lines, script);
    }
    rp_status status = rp_json_close(&document);
    if (status != RP_OK) {
        rp_input_script_free(script);
    }
    return status;
}

rp_status rp_input_script_check(const rp_input_script *script, rp_sim *sim) {
    RP_TRY(rp_built_in_tools_install(sim));
    rp_status status = RP_OK;
    for (size_t i = 0; i < script->call_count; i++) {
        rp_status checked = rp_tool_call_check(sim, script->calls[i].call);
        status = status == RP_OK ? checked : status;
    }
    return status;
}

uint64_t rp_input_script_end(const rp_input_script *script) {
    uint64_t actions = script->count ? script->entries[script->count - 1].tick + 1 : 0;
    uint64_t calls = script->call_count ? script->calls[script->call_count - 1].tick + 1 : 0;
    return RP_MAX(actions, calls);
}

void rp_input_script_free(rp_input_script *script) {
    rp_arena_free(&script->arena);
    *script = (rp_input_script){0};
}

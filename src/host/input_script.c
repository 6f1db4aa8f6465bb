// Reading scripted input.
#include "host/input_script.h"

#include "base/json/read.h"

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

static int compare_entries(const void *first, const void *second) {
    const rp_input_entry *a = first;
    const rp_input_entry *b = second;
    if (a->tick != b->tick) {
        return RP_COMPARE(a->tick, b->tick);
    }
    return a->place.line != b->place.line ? RP_COMPARE(a->place.line, b->place.line)
                                          : RP_COMPARE(a->place.column, b->place.column);
}

static void read_entries(rp_json_document *document, rp_input_script *script) {
    const rp_json *lines = document->root;
    if (lines->count == 1 && lines->items->type == RP_JSON_ARRAY) {
        lines = lines->items;
    }
    const char *file = rp_arena_text(&script->arena, document->file, strlen(document->file));
    script->entries = rp_arena_zeroed(&script->arena, lines->count, sizeof(rp_input_entry));
    if (!file || !script->entries) {
        rp_json_out_of_memory(document);
        return;
    }
    RP_JSON_EACH(line, lines) {
        read_entry(document, line, file, script);
    }
}

rp_status rp_input_script_load(const rp_services *services, const char *path,
                               rp_input_script *script) {
    *script = (rp_input_script){.arena = {.allocator = &services->allocator}};
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_LINES);
    if (document.root) {
        read_entries(&document, script);
    }
    rp_status status = rp_json_close(&document);
    if (status == RP_OK) {
        rp_sort(script->entries, script->count, sizeof(rp_input_entry), compare_entries);
    } else {
        rp_input_script_free(script);
    }
    return status;
}

void rp_input_script_free(rp_input_script *script) {
    rp_arena_free(&script->arena);
    *script = (rp_input_script){0};
}

// Editing a document by splicing its source.
#include "base/json/edit.h"

#include "base/json/parse.h"
#include "base/json/write.h"
#include "base/report.h"

#include <stdlib.h>

static size_t json_route_length(const rp_json_route *route) {
    size_t length = 0;
    while (length < RP_JSON_MOST_STEPS && route->steps[length]) {
        length++;
    }
    return length;
}

bool rp_json_route_of(rp_arena *arena, const char *path, rp_json_route *route) {
    *route = (rp_json_route){0};
    for (size_t i = 0; i < RP_JSON_MOST_STEPS; i++) {
        size_t length = strcspn(path, ".");
        route->steps[i] = rp_arena_text(arena, path, length);
        if (!route->steps[i] || path[length] == '\0') {
            return route->steps[i] != NULL;
        }
        path += length + 1;
    }
    return false;
}

static const rp_json *take_step(const rp_json *container, const char *step) {
    if (container->type != RP_JSON_ARRAY) {
        return rp_json_find(container, step);
    }
    char *end;
    unsigned long index = strtoul(step, &end, 10);
    return end != step && !*end && index < container->count ? &container->items[index] : NULL;
}

const rp_json *rp_json_follow(const rp_json *root, rp_json_route route) {
    for (size_t i = 0, length = json_route_length(&route); root && i < length; i++) {
        root = take_step(root, route.steps[i]);
    }
    return root;
}

static const rp_json *find_member(const rp_json *object, const char *key, size_t length) {
    if (object->type != RP_JSON_OBJECT) {
        return NULL;
    }
    RP_JSON_EACH(member, object) {
        if (strncmp(member->key, key, length) == 0 && member->key[length] == '\0') {
            return member;
        }
    }
    return NULL;
}

const rp_json *rp_json_find_path(const rp_json *root, const char *path) {
    while (root && path) {
        size_t length = strcspn(path, ".");
        root = find_member(root, path, length);
        path = path[length] ? path + length + 1 : NULL;
    }
    return root;
}

size_t rp_json_value_end(const rp_json_document *document, const rp_json *value) {
    size_t at = value->offset;
    size_t depth = 0;
    do {
        char byte = document->source[at];
        depth += byte == '{' || byte == '[';
        depth -= byte == '}' || byte == ']';
        at = rp_json_token_end(document, at);
    } while (depth > 0 && at < document->size);
    return at;
}

static void put_source(rp_buffer *text, const rp_json_document *document, size_t from, size_t to) {
    rp_buffer_append(text, document->source + from, to - from);
}

// `{"a": {"b": value}}` for the steps from `first` on.
static void put_nested(rp_buffer *text, const rp_json_change *change, size_t first) {
    size_t length = json_route_length(&change->route);
    for (size_t i = first; i < length; i++) {
        rp_buffer_append_text(text, "{");
        rp_json_put_string(text, change->route.steps[i]);
        rp_buffer_append_text(text, ": ");
    }
    rp_buffer_append_text(text, change->value);
    for (size_t i = first; i < length; i++) {
        rp_buffer_append_text(text, "}");
    }
}

// The offset of the comma or the bracket that follows the item which ends at `at`.
static size_t find_separator(const rp_json_document *document, size_t at) {
    while (!strchr(",]}", document->source[at])) {
        at = rp_json_token_end(document, at);
    }
    return at;
}

// A new item goes last, on a line of its own, so that each comment stays with its value.
static void splice_item(const rp_json_document *document, const rp_json *container,
                        const rp_json_change *change, size_t step, rp_buffer *text) {
    size_t bracket = rp_json_value_end(document, container) - 1;
    size_t end = container->count
                     ? rp_json_value_end(document, &container->items[container->count - 1])
                     : bracket;
    bool needs_comma = container->count && document->source[find_separator(document, end)] != ',';
    put_source(text, document, 0, end);
    rp_buffer_append_text(text, needs_comma ? "," : "");
    put_source(text, document, end, bracket);
    rp_buffer_append_text(text, "\n");
    if (container->type == RP_JSON_OBJECT) {
        rp_json_put_string(text, change->route.steps[step]);
        rp_buffer_append_text(text, ": ");
    }
    put_nested(text, change, step + 1);
    put_source(text, document, bracket, document->size);
}

static void splice_in(const rp_json_document *document, const rp_json_change *change,
                      rp_buffer *text) {
    size_t length = json_route_length(&change->route), step = 0;
    const rp_json *deepest = document->root;
    for (const rp_json *next;
         step < length && (next = take_step(deepest, change->route.steps[step])); step++) {
        deepest = next;
    }
    if (step < length && deepest->type >= RP_JSON_ARRAY) {
        splice_item(document, deepest, change, step, text);
        return;
    }
    put_source(text, document, 0, deepest->offset);
    put_nested(text, change, step);
    put_source(text, document, rp_json_value_end(document, deepest), document->size);
}

static void splice_out(const rp_json_document *document, const rp_json_change *change,
                       rp_buffer *text) {
    const rp_json *removed = NULL;
    const rp_json *value = document->root;
    for (size_t i = 0, length = json_route_length(&change->route); value && i < length; i++) {
        const rp_json *item = take_step(value, change->route.steps[i]);
        removed = item && removed && value->count == 1 && i > change->kept_steps ? removed : item;
        value = item;
    }
    if (!removed) {
        put_source(text, document, 0, document->size);
        return;
    }
    size_t end = rp_json_value_end(document, removed);
    size_t next = find_separator(document, end);
    put_source(text, document, 0,
               removed->key ? rp_json_key_offset(document, removed) : removed->offset);
    put_source(text, document, end, next);
    put_source(text, document, next + (document->source[next] == ','), document->size);
}

static rp_status lay_out(const rp_services *services, const rp_buffer *spliced,
                         const rp_json_order *order, rp_buffer *text) {
    static const char *const keys[] = {"kind", "version", NULL};
    static const rp_json_order usual = {.keys = keys};
    if (spliced->failed) {
        return rp_report_out_of_memory(services);
    }
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, spliced->bytes, spliced->size, RP_JSON_SINGLE);
    if (document.root) {
        rp_json_lay_out(&document, order ? order : &usual, text);
    }
    return rp_json_close(&document);
}

rp_status rp_json_apply(const rp_services *services, rp_buffer *text, rp_json_change change) {
    if (text->failed) {
        return rp_report_out_of_memory(services);
    }
    rp_buffer spliced = {.allocator = text->allocator};
    rp_buffer result = {.allocator = text->allocator};
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, text->bytes, text->size, RP_JSON_SINGLE);
    if (document.root) {
        (change.value ? splice_in : splice_out)(&document, &change, &spliced);
    }
    rp_status status = rp_json_close(&document);
    status = status == RP_OK ? lay_out(services, &spliced, change.order, &result) : status;
    rp_buffer_free(&spliced);
    rp_buffer_free(status == RP_OK ? text : &result);
    if (status == RP_OK) {
        *text = result;
    }
    return status;
}

rp_status rp_json_edit(const rp_services *services, rp_buffer *text, const char *path,
                       const char *value) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_json_change change = {.value = value};
    rp_status status = rp_json_route_of(&arena, path, &change.route)
                           ? rp_json_apply(services, text, change)
                           : rp_report_out_of_memory(services);
    rp_arena_free(&arena);
    return status;
}

// Editing a document by splicing its source.
#include "base/json/edit.h"

#include "base/json/layout.h"
#include "base/json/parse.h"
#include "base/json/write.h"
#include "base/report.h"

// The member that the first key of `*path` names. If there is one, the path moves on to its next
// key, or becomes null.
static const rp_json *step(const rp_json *object, const char **path) {
    size_t length = strcspn(*path, ".");
    if (object->type != RP_JSON_OBJECT) {
        return NULL;
    }
    RP_JSON_EACH(member, object) {
        if (strncmp(member->key, *path, length) == 0 && member->key[length] == '\0') {
            *path = (*path)[length] ? *path + length + 1 : NULL;
            return member;
        }
    }
    return NULL;
}

const rp_json *rp_json_find_path(const rp_json *root, const char *path) {
    while (root && path) {
        root = step(root, &path);
    }
    return root;
}

static size_t end_of(const rp_json_document *document, const rp_json *value) {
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

// `"a": {"b": value}` for the path "a.b".
static void put_members(rp_buffer *text, const char *path, const char *value) {
    rp_buffer key = {.allocator = text->allocator};
    size_t depth = 0;
    for (;; depth++) {
        size_t length = strcspn(path, ".");
        rp_buffer_clear(&key);
        rp_buffer_append(&key, path, length);
        rp_json_put_string(text, rp_buffer_text(&key));
        text->failed |= key.failed;
        if (path[length] == '\0') {
            break;
        }
        rp_buffer_append_text(text, ": {");
        path += length + 1;
    }
    rp_buffer_format(text, ": %s", value);
    while (depth-- > 0) {
        rp_buffer_append_text(text, "}");
    }
    rp_buffer_free(&key);
}

static void put_source(rp_buffer *text, const rp_json_document *document, size_t from, size_t to) {
    rp_buffer_append(text, document->source + from, to - from);
}

// Commas may trail, so a new member goes first with one after it.
static void splice_in(const rp_json_document *document, const char *path, const char *value,
                      rp_buffer *text) {
    const rp_json *deepest = document->root;
    for (const rp_json *next; path && (next = step(deepest, &path));) {
        deepest = next;
    }
    bool inserts = path && deepest->type == RP_JSON_OBJECT;
    put_source(text, document, 0, deepest->offset);
    if (path) {
        rp_buffer_append_text(text, "{");
        put_members(text, path, value);
        rp_buffer_append_text(text, inserts ? "," : "}");
    } else {
        rp_buffer_append_text(text, value);
    }
    put_source(text, document, inserts ? deepest->offset + 1 : end_of(document, deepest),
               document->size);
}

static void splice_out(const rp_json_document *document, const char *path, rp_buffer *text) {
    const rp_json *removed = NULL;
    const rp_json *value = document->root;
    do {
        const rp_json *member = step(value, &path);
        if (!member) {
            put_source(text, document, 0, document->size);
            return;
        }
        removed = removed && value->count == 1 ? removed : member;
        value = member;
    } while (path);
    size_t end = end_of(document, removed);
    size_t next = end;
    while (document->source[next] != ',' && document->source[next] != '}') {
        next = rp_json_token_end(document, next);
    }
    put_source(text, document, 0, rp_json_key_offset(document, removed));
    put_source(text, document, end, next);
    put_source(text, document, next + (document->source[next] == ','), document->size);
}

static rp_status lay_out(const rp_services *services, const rp_buffer *spliced, rp_buffer *text) {
    static const char *const keys[] = {"kind", "version", NULL};
    if (spliced->failed) {
        return rp_report_out_of_memory(services);
    }
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, spliced->bytes, spliced->size, RP_JSON_SINGLE);
    if (document.root) {
        rp_json_lay_out(&document, &(rp_json_order){.keys = keys}, text);
    }
    return rp_json_close(&document);
}

rp_status rp_json_edit(const rp_services *services, rp_buffer *text, const char *path,
                       const char *value) {
    if (text->failed) {
        return rp_report_out_of_memory(services);
    }
    rp_buffer spliced = {.allocator = text->allocator};
    rp_buffer result = {.allocator = text->allocator};
    rp_json_document document;
    rp_json_open_text(&document, services, NULL, text->bytes, text->size, RP_JSON_SINGLE);
    if (document.root && value) {
        splice_in(&document, path, value, &spliced);
    } else if (document.root) {
        splice_out(&document, path, &spliced);
    }
    rp_status status = rp_json_close(&document);
    status = status == RP_OK ? lay_out(services, &spliced, &result) : status;
    rp_buffer_free(&spliced);
    rp_buffer_free(status == RP_OK ? text : &result);
    if (status == RP_OK) {
        *text = result;
    }
    return status;
}

// From a scene's text to a document, and back.
#include "base/hash.h"
#include "base/json/edit.h"
#include "base/report.h"
#include "edit/document.h"
#include "scene/format.h"
#include "scene/schema.h"

static rp_status put_canonical(const rp_services *services, const char *name, const char *loose,
                               size_t size, rp_buffer *text, rp_scene_shape *shape) {
    rp_json_document document;
    rp_json_open_text(&document, services, name, loose, size, RP_JSON_SINGLE);
    document.drops_warnings = true; // Loading gives those.
    rp_scene_put_canonical(&document, text);
    *shape = rp_json_is_valid(&document) ? rp_scene_read_shape(&document) : RP_SCENE_INVALID;
    return rp_json_close(&document);
}

rp_status rp_text_put_canonical(const rp_services *services, const rp_buffer *loose,
                                rp_buffer *text) {
    rp_scene_shape shape;
    return loose->failed ? rp_report_out_of_memory(services)
                         : put_canonical(services, NULL, loose->bytes, loose->size, text, &shape);
}

// A piece of a scene gets a root around it.
static rp_status make_whole(const rp_services *services, rp_scene_shape shape, rp_buffer *text) {
    rp_buffer loose = {.allocator = text->allocator};
    bool is_one = shape == RP_SCENE_ONE_ACTOR;
    rp_buffer_append_text(&loose, "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\":\n");
    rp_buffer_append_text(&loose, is_one ? "[\n" : "");
    rp_buffer_append(&loose, text->bytes, text->size);
    rp_buffer_append_text(&loose, is_one ? "]}" : "}");
    rp_buffer_clear(text);
    rp_status status = rp_text_put_canonical(services, &loose, text);
    rp_buffer_free(&loose);
    return status;
}

// Takes the actor's lines from `*at`, less the comma that follows it.
static rp_status split_actor(rp_document *document, const rp_json_document *parsed,
                             const rp_json *actor, size_t *at, rp_buffer *scratch) {
    size_t end = rp_json_value_end(parsed, actor);
    size_t rest = end + (parsed->source[end] == ',');
    size_t next = rp_json_line_end(parsed, end) + 1;
    rp_buffer_clear(scratch);
    rp_buffer_append(scratch, parsed->source + *at, end - *at);
    rp_buffer_append(scratch, parsed->source + rest, next - rest);
    *at = next;
    if (scratch->failed) {
        return rp_report_out_of_memory(document->services);
    }
    rp_excerpt *excerpt =
        rp_excerpt_of_actor(document->services, actor, scratch->bytes, scratch->size);
    rp_status status = excerpt ? rp_document_append(document, excerpt) : RP_BAD_INPUT;
    rp_excerpt_release(&document->services->allocator, excerpt);
    return status;
}

// In canonical form, each actor has whole lines to itself, with its comments among them.
static rp_status split(rp_document *document, rp_json_document *parsed, rp_buffer *scratch) {
    const rp_json *actors = rp_json_find(parsed->root, "actors");
    size_t start = 0, at = 0;
    if (actors && actors->type == RP_JSON_ARRAY && actors->count > 0) {
        start = at = rp_json_line_end(parsed, actors->offset + 1) + 1;
        RP_JSON_EACH(actor, actors) {
            RP_TRY(rp_json_expect(parsed, actor, RP_JSON_OBJECT) ? RP_OK : RP_BAD_INPUT);
        }
        RP_JSON_EACH(actor, actors) {
            RP_TRY(split_actor(document, parsed, actor, &at, scratch));
        }
    }
    rp_buffer_clear(scratch);
    rp_buffer_append(scratch, parsed->source, start);
    rp_buffer_append(scratch, parsed->source + at, parsed->size - at);
    if (!actors) {
        rp_json_change change = {RP_ROUTE("actors"), "[]", .order = &rp_root_order};
        RP_TRY(rp_json_apply(document->services, scratch, change));
    }
    RP_TRY(scratch->failed ? rp_report_out_of_memory(document->services) : RP_OK);
    document->root = rp_excerpt_parse_root(document->services, scratch->bytes, scratch->size);
    return document->root ? rp_document_link(document) : RP_BAD_INPUT;
}

static rp_status write_canonical(const rp_document *document, rp_buffer *text) {
    rp_buffer loose = {.allocator = &document->services->allocator};
    rp_document_compose(document, NULL, 0, &loose);
    rp_status status = rp_text_put_canonical(document->services, &loose, text);
    rp_buffer_free(&loose);
    return status;
}

static rp_status fill(rp_document *document, const char *name, const char *text, size_t size,
                      rp_buffer *canonical) {
    const rp_services *services = document->services;
    rp_scene_shape shape;
    RP_TRY(put_canonical(services, name, text, size, canonical, &shape));
    RP_TRY(shape == RP_SCENE_WHOLE ? RP_OK : make_whole(services, shape, canonical));
    rp_buffer scratch = {.allocator = &services->allocator};
    rp_json_document parsed;
    rp_json_open_text(&parsed, services, NULL, canonical->bytes, canonical->size, RP_JSON_SINGLE);
    rp_status status = parsed.root ? split(document, &parsed, &scratch) : RP_OK;
    rp_buffer_free(&scratch);
    RP_TRY(rp_first_failure(rp_json_close(&parsed), status));
    if (document->count == 0) {
        rp_buffer_clear(canonical); // It may have been given its "actors".
        RP_TRY(write_canonical(document, canonical));
    }
    document->opened_hash = rp_hash_bytes(canonical->bytes, canonical->size);
    if (canonical->size != size || memcmp(canonical->bytes, text, size) != 0) {
        rp_buffer_append(&document->opened, text, size);
    }
    return document->opened.failed ? rp_report_out_of_memory(services) : RP_OK;
}

rp_document *rp_document_create(const rp_services *services, const char *name, const char *text,
                                size_t size) {
    rp_document *document = RP_NEW(&services->allocator, rp_document);
    if (!document) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    document->services = services;
    document->arena.allocator = document->opened.allocator = &services->allocator;
    rp_buffer canonical = {.allocator = &services->allocator};
    rp_status status = fill(document, name, text, size, &canonical);
    rp_buffer_free(&canonical);
    if (status != RP_OK) {
        rp_document_destroy(document);
        return NULL;
    }
    return document;
}

static void put_actor(const rp_node *node, bool is_first, rp_buffer *text) {
    rp_buffer_append_text(text, is_first ? "\n" : ",\n");
    rp_buffer_append(text, node->excerpt->text, node->excerpt->size);
}

void rp_document_compose(const rp_document *document, rp_node *const *nodes, size_t count,
                         rp_buffer *text) {
    const rp_excerpt *root = document->root;
    rp_buffer_append(text, root->text, root->actors_at);
    for (const rp_node *node = nodes ? NULL : document->first; node; node = node->next) {
        put_actor(node, !node->previous, text);
    }
    for (size_t i = 0; nodes && i < count; i++) {
        put_actor(nodes[i], i == 0, text);
    }
    rp_buffer_append(text, root->text + root->actors_at, root->size - root->actors_at);
}

rp_status rp_document_write(const rp_document *document, rp_buffer *text) {
    size_t start = text->size;
    RP_TRY(write_canonical(document, text));
    if (document->opened.size > 0 &&
        rp_hash_bytes(text->bytes + start, text->size - start) == document->opened_hash) {
        text->size = start;
        rp_buffer_append(text, document->opened.bytes, document->opened.size);
    }
    return text->failed ? rp_report_out_of_memory(document->services) : RP_OK;
}

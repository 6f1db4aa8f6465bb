// A project's tag catalogue, from a "reprise.gameplay_tags" document.
#include "scene/decode.h"
#include "world/tags.h"

typedef struct catalogue {
    rp_decoder decoder;
    RP_ARRAY(rp_tag) tags;
} catalogue;

static const char *read_id(catalogue *read, const rp_json *value) {
    rp_json_document *document = read->decoder.document;
    if (!value || !rp_json_expect(document, value, RP_JSON_STRING)) {
        return NULL;
    }
    const char *problem = rp_tag_id_problem(read->decoder.world, value->text);
    if (problem) {
        rp_json_error(document, value->offset, RP_CODE_OUT_OF_RANGE, "\"%.200s\" %s", value->text,
                      problem);
    } else if (!rp_decoder_first_time(&read->decoder, RP_CODE_DUPLICATE_ID, value->text)) {
        rp_json_error(document, value->offset, RP_CODE_DUPLICATE_ID,
                      "\"%s\" is in the catalogue twice, counting former and retired ids; old "
                      "scenes and saves need an id to keep one meaning",
                      value->text);
    }
    return value->text;
}

static const char *read_former_ids(catalogue *read, const rp_json *value) {
    rp_json_document *document = read->decoder.document;
    if (!value || value->type != RP_JSON_ARRAY) {
        return read_id(read, value);
    }
    rp_buffer ids = {.allocator = &document->services->allocator};
    RP_JSON_EACH(item, value) {
        const char *id = read_id(read, item);
        rp_buffer_format(&ids, "%s%s", ids.size ? "," : "", id ? id : "");
    }
    const char *text = rp_buffer_text(&ids);
    const char *kept = ids.failed ? NULL : rp_arena_text(&document->arena, text, ids.size);
    if (!kept) {
        rp_json_out_of_memory(document);
    }
    rp_buffer_free(&ids);
    return kept;
}

static void read_tag(catalogue *read, const rp_json *value) {
    static const char *const keys[] = {"id", "label", "was", "retired", NULL};
    rp_json_document *document = read->decoder.document;
    const rp_json *found[RP_COUNT(keys)] = {value};
    if (value->type == RP_JSON_OBJECT) {
        rp_json_read_object(document, value, keys, found);
        rp_json_require(document, value, found[0], keys[0]);
    }
    rp_tag tag = {.id = read_id(read, found[0])};
    rp_json_read_string(document, found[1], &tag.label);
    tag.was = read_former_ids(read, found[2]);
    rp_json_read_bool(document, found[3], &tag.retired);
    if (!RP_ARRAY_PUSH(&document->services->allocator, &read->tags, tag)) {
        rp_json_out_of_memory(document);
    }
}

static int compare_tags(const void *a, const void *b) {
    return strcmp(((const rp_tag *)a)->id, ((const rp_tag *)b)->id);
}

static void define_all(rp_world *world, rp_json_document *document, const rp_json *tags) {
    catalogue read = {.decoder = rp_decoder_make(document, world, NULL)};
    RP_JSON_EACH(item, tags) {
        read_tag(&read, item);
    }
    if (rp_json_is_valid(document)) {
        RP_ARRAY_SORT(&read.tags, compare_tags);
    }
    for (size_t i = 0; i < read.tags.count && rp_json_is_valid(document); i++) {
        rp_json_check(document, rp_tag_define(world, &read.tags.items[i]));
    }
    RP_ARRAY_FREE(&document->services->allocator, &read.tags);
    rp_decoder_free(&read.decoder);
}

rp_status rp_scene_load_tags(rp_world *world, const char *path) {
    static const char *const keys[] = {"tags", "kind", "version", NULL};
    rp_json_kind kind = {"reprise.gameplay_tags", "com.hikari.gameplay_tags", 1};
    rp_json_document document;
    rp_json_open_file(&document, rp_world_services(world), path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&document, kind)) {
        const rp_json *found[RP_COUNT(keys)];
        rp_json_read_object(&document, document.root, keys, found);
        const rp_json *tags = found[0];
        rp_json_require(&document, document.root, tags, keys[0]);
        if (rp_json_expect(&document, tags, RP_JSON_ARRAY) && tags->count > RP_MAX_TAGS) {
            rp_json_error(&document, tags->offset, RP_CODE_LIMIT_EXCEEDED,
                          "a catalogue has at most %d tags", RP_MAX_TAGS);
        } else if (tags && tags->type == RP_JSON_ARRAY) {
            define_all(world, &document, tags);
        }
    }
    return rp_json_close(&document);
}

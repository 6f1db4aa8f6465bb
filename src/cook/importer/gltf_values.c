// The values of a glTF document, each checked as it is read.
#include "cook/importer/gltf.h"

#include <stdlib.h>

static const rp_json *member(rp_gltf *g, const rp_json *object, const char *key,
                             rp_json_type type) {
    const rp_json *value = rp_json_find(object, key);
    rp_json_expect(&g->document, value, type);
    rp_source_check(&g->document);
    return value;
}

const rp_json *rp_gltf_object(rp_gltf *g, const rp_json *object, const char *key) {
    return member(g, object, key, RP_JSON_OBJECT);
}

const rp_json *rp_gltf_extension(rp_gltf *g, const rp_json *object, const char *name) {
    return rp_gltf_object(g, rp_gltf_object(g, object, "extensions"), name);
}

const rp_json *rp_gltf_array(rp_gltf *g, const rp_json *object, const char *key) {
    static const rp_json empty = {.items = &empty, .type = RP_JSON_ARRAY};
    const rp_json *array = member(g, object, key, RP_JSON_ARRAY);
    return array && array->count ? array : &empty;
}

const char *rp_gltf_text(rp_gltf *g, const rp_json *object, const char *key) {
    const rp_json *value = member(g, object, key, RP_JSON_STRING);
    return value ? value->text : "";
}

uint32_t rp_gltf_whole(rp_gltf *g, const rp_json *object, const char *key, uint32_t usual) {
    rp_json_read_u32(&g->document, rp_json_find(object, key), RP_JSON_ANY, &usual);
    rp_source_check(&g->document);
    return usual;
}

float rp_gltf_number(rp_gltf *g, const rp_json *object, const char *key, float usual) {
    rp_json_read_f32(&g->document, rp_json_find(object, key), RP_JSON_ANY, &usual);
    rp_source_check(&g->document);
    return usual;
}

bool rp_gltf_flag(rp_gltf *g, const rp_json *object, const char *key) {
    bool flag = false;
    rp_json_read_bool(&g->document, rp_json_find(object, key), &flag);
    rp_source_check(&g->document);
    return flag;
}

bool rp_gltf_numbers(rp_gltf *g, const rp_json *object, const char *key, void *result,
                     size_t size) {
    bool is_there = rp_json_read_floats(&g->document, rp_json_find(object, key), RP_JSON_ANY,
                                        (uint32_t)(size / sizeof(float)), result);
    rp_source_check(&g->document);
    return is_there;
}

const rp_json *rp_gltf_required(rp_gltf *g, const rp_json *object, const char *key) {
    rp_json_expect(&g->document, object, RP_JSON_OBJECT);
    rp_source_check(&g->document);
    const rp_json *value = rp_json_find(object, key);
    if (!value) {
        rp_gltf_fail(g, object, "\"%s\" is missing", key);
    }
    return value;
}

const rp_json *rp_gltf_item(rp_gltf *g, const char *list, const rp_json *index) {
    if (!index) {
        return NULL;
    }
    const rp_json *items = rp_gltf_array(g, g->document.root, list);
    uint32_t position = 0;
    rp_json_read_u32(&g->document, index, RP_JSON_ANY, &position);
    rp_source_check(&g->document);
    if (position >= items->count) {
        rp_gltf_fail(g, index, "there is no item %u in \"%s\"", position, list);
    }
    rp_json_expect(&g->document, &items->items[position], RP_JSON_OBJECT);
    rp_source_check(&g->document);
    return &items->items[position];
}

uint32_t rp_gltf_position(rp_gltf *g, const char *list, const rp_json *item) {
    return (uint32_t)(item - rp_gltf_array(g, g->document.root, list)->items);
}

void rp_gltf_fail(rp_gltf *g, const rp_json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_json_note(&g->document, value ? value->offset : 0, RP_SEVERITY_ERROR, RP_CODE_BAD_ASSET,
                 format, arguments);
    va_end(arguments);
    rp_source_check(&g->document);
    abort();
}

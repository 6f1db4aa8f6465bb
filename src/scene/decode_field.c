// Decoding fields of every kind and shape.
#include "scene/decode.h"

#include "base/json/stream.h"
#include "base/text.h"
#include "world/field.h"
#include "world/references.h"

bool rp_decode_quat(rp_json_document *document, const rp_json *value, rp_quat *result) {
    float parts[4];
    if (!rp_json_read_floats(document, value, RP_JSON_ANY, 4, parts)) {
        return false;
    }
    if (!rp_quat_parts_normalize(parts)) {
        rp_json_error(document, value->offset, RP_CODE_OUT_OF_RANGE,
                      "a quaternion cannot be all zero; no rotation is [0, 0, 0, 1]");
        return false;
    }
    *result = (rp_quat){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

static rp_json_range range_of(const rp_field *field, rp_json_range otherwise) {
    bool is_limited = field->range.min != 0 || field->range.max != 0;
    return is_limited ? (rp_json_range){field->range.min, field->range.max} : otherwise;
}

static void decode_u8(rp_json_document *document, const rp_field *field, const rp_json *value,
                      uint8_t *result) {
    rp_json_range range = range_of(field, RP_JSON_ANY);
    range = (rp_json_range){RP_MAX(range.min, 0), RP_MIN(range.max, UINT8_MAX)};
    uint32_t wide;
    if (rp_json_read_u32(document, value, range, &wide)) {
        *result = (uint8_t)wide;
    }
}

static void decode_color(rp_json_document *document, const rp_field *field, const rp_json *value,
                         rp_color *result) {
    float parts[4] = {0, 0, 0, 1};
    if (value->type != RP_JSON_ARRAY || value->count < 3 || value->count > 4) {
        rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "[r, g, b] or [r, g, b, a]");
    } else if (rp_json_read_floats(document, value, range_of(field, (rp_json_range){0, 1}),
                                   value->count, parts)) {
        *result = (rp_color){parts[0], parts[1], parts[2], parts[3]};
    }
}

static void decode_string(rp_decoder *decoder, const rp_json *value, uint64_t *key) {
    if (rp_json_expect(decoder->document, value, RP_JSON_STRING)) {
        rp_json_check(decoder->document,
                      rp_value_store(decoder->world, value->text, strlen(value->text), key));
    }
}

static void decode_asset(rp_decoder *decoder, const rp_json *value, uint64_t *key) {
    if (value->type == RP_JSON_NULL) {
        *key = 0;
        return;
    }
    decode_string(decoder, value, key);
    bool is_address = value->type == RP_JSON_STRING && *key != 0;
    if (!is_address || !decoder->checks.asset || rp_map_get(&decoder->met_assets, *key)) {
        return;
    }
    rp_json_document *document = decoder->document;
    if (!rp_map_put(&document->services->allocator, &decoder->met_assets, *key, decoder)) {
        rp_json_out_of_memory(document);
        return;
    }
    rp_scene_site site = {.document = document, .value = value, .world = decoder->world};
    decoder->checks.asset(decoder->checks.user, &site, value->text);
}

static void decode_entity(rp_decoder *decoder, const rp_json *value, rp_entity *result) {
    *result = (rp_entity){0};
    if (value->type != RP_JSON_STRING && value->type != RP_JSON_NULL) {
        rp_json_refuse(decoder->document, value, RP_CODE_WRONG_TYPE, "an actor's id or null");
    } else if (value->type == RP_JSON_STRING && !decoder->defers) {
        *result = decoder->find_actor ? decoder->find_actor(decoder->finder, value->text)
                                      : rp_actor_find(decoder->world, value->text);
        if (rp_entity_is_null(*result)) {
            rp_json_error(decoder->document, value->offset, RP_CODE_MISSING_ACTOR,
                          "no actor has the id \"%.200s\"%s", value->text,
                          decoder->find_actor ? "" : " yet; set this field in a scene");
        }
    }
}

static void decode_reference(rp_decoder *decoder, const rp_json *value, rp_reference *result) {
    const rp_json *uid =
        value->type == RP_JSON_OBJECT && value->count == 1 ? rp_json_find(value, "uid") : NULL;
    if (uid) {
        rp_json_read_u64(decoder->document, uid, RP_JSON_ANY, &result->uid);
    } else if (value->type == RP_JSON_STRING || value->type == RP_JSON_NULL) {
        rp_entity actor;
        decode_entity(decoder, value, &actor);
        result->uid = rp_handle_uid(decoder->world, actor);
    } else {
        rp_json_refuse(decoder->document, value, RP_CODE_WRONG_TYPE,
                       "an actor's id, {\"uid\": \"42\"} or null");
    }
}

static void decode_item(rp_decoder *decoder, const rp_field *field, const rp_json *value,
                        void *item) {
    rp_json_document *document = decoder->document;
    rp_json_range range = range_of(field, RP_JSON_ANY);
    switch (field->kind) {
    case RP_KIND_BOOL:
        rp_json_read_bool(document, value, item);
        break;
    case RP_KIND_U8:
        decode_u8(document, field, value, item);
        break;
    case RP_KIND_I32:
        rp_json_read_i32(document, value, range, item);
        break;
    case RP_KIND_U32:
        rp_json_read_u32(document, value, range, item);
        break;
    case RP_KIND_I64:
        rp_json_read_i64(document, value, range, item);
        break;
    case RP_KIND_U64:
        rp_json_read_u64(document, value, range, item);
        break;
    case RP_KIND_F32:
        rp_json_read_f32(document, value, range, item);
        break;
    case RP_KIND_F64:
        rp_json_read_f64(document, value, range, item);
        break;
    case RP_KIND_ENUM:
        rp_json_read_choice(document, value, field->choices, item);
        break;
    case RP_KIND_VEC2:
    case RP_KIND_VEC3:
    case RP_KIND_VEC4:
        rp_json_read_floats(document, value, range, rp_kind_describe(field->kind)->part_count,
                            item);
        break;
    case RP_KIND_QUAT:
        rp_decode_quat(document, value, item);
        break;
    case RP_KIND_COLOR:
        decode_color(document, field, value, item);
        break;
    case RP_KIND_STRING:
        decode_string(decoder, value, &((rp_string *)item)->key);
        break;
    case RP_KIND_ASSET:
        decode_asset(decoder, value, &((rp_asset *)item)->key);
        break;
    case RP_KIND_ENTITY:
        decode_entity(decoder, value, item);
        break;
    case RP_KIND_REFERENCE:
        decode_reference(decoder, value, item);
        break;
    }
}

static void decode_items(rp_decoder *decoder, const rp_field *field, const rp_json *array,
                         char *items) {
    size_t item_size = rp_kind_describe(field->kind)->size;
    for (size_t i = 0; i < array->count; i++) {
        decode_item(decoder, field, &array->items[i], items + i * item_size);
    }
}

static void decode_list(rp_decoder *decoder, const rp_field *field, const rp_json *value,
                        rp_list *list) {
    rp_json_document *document = decoder->document;
    if (!rp_json_expect(document, value, RP_JSON_ARRAY)) {
        return;
    }
    size_t item_size = rp_kind_describe(field->kind)->size;
    char *items = rp_arena_zeroed(&decoder->values, value->count, item_size);
    if (!items) {
        rp_json_out_of_memory(document);
        return;
    }
    decode_items(decoder, field, value, items);
    rp_json_check(document,
                  rp_value_store(decoder->world, items, value->count * item_size, &list->key));
}

void rp_decode_field(rp_decoder *decoder, const rp_field *field, const rp_json *value,
                     void *component) {
    void *place = (char *)component + field->offset;
    if (field->shape == RP_SHAPE_SINGLE) {
        decode_item(decoder, field, value, place);
    } else if (field->shape == RP_SHAPE_LIST) {
        decode_list(decoder, field, value, place);
    } else if (value->type == RP_JSON_ARRAY && value->count == field->length) {
        decode_items(decoder, field, value, place);
    } else {
        rp_json_refuse(decoder->document, value, RP_CODE_WRONG_TYPE, "an array of %u",
                       field->length);
    }
}

static void warn_unknown(rp_json_document *document, const rp_type *type, const rp_json *member) {
    if (rp_json_is_remark(member->key)) {
        return;
    }
    rp_suggestion suggestion = {.word = member->key};
    for (uint32_t i = 0; i < type->field_count && document->warnings < RP_JSON_MAX_PROBLEMS; i++) {
        rp_suggestion_offer(&suggestion, type->fields[i].name);
    }
    rp_json_warn(document, rp_json_key_offset(document, member), RP_CODE_UNKNOWN_KEY,
                 "\"%s\" has no field \"%.200s\", so it is ignored%s", type->name, member->key,
                 rp_suggestion_hint(&suggestion));
}

RP_NOINLINE static const rp_field *find_renamed(rp_json_document *document, const rp_type *type,
                                                const rp_json *object, const rp_json *member) {
    const rp_field *field = rp_type_find_field(type, member->key);
    if (!field) {
        warn_unknown(document, type, member);
        return NULL;
    }
    RP_JSON_EACH(other, object) {
        if (rp_json_key_is(other, field->name) ||
            (other < member && rp_names_contain(field->was, other->key))) {
            rp_json_error(document, rp_json_key_offset(document, member), RP_CODE_CONFLICTING_KEYS,
                          "\"%s\" and \"%s\" are the same field; keep only \"%s\"", member->key,
                          other->key, field->name);
            return NULL;
        }
    }
    return field;
}

static const rp_field *find_field(rp_json_document *document, const rp_type *type,
                                  const rp_json *object, const rp_json *member) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (rp_json_key_is(member, type->fields[i].name)) {
            return &type->fields[i];
        }
    }
    return find_renamed(document, type, object, member);
}

void rp_decode_fields(rp_decoder *decoder, const rp_type *type, const rp_json *object,
                      void *component) {
    rp_json_document *document = decoder->document;
    if (!rp_json_expect(document, object, RP_JSON_OBJECT)) {
        return;
    }
    RP_JSON_EACH(member, object) {
        const rp_field *field = find_field(document, type, object, member);
        if (!field) {
            continue;
        }
        if (field->transient) {
            rp_json_warn(document, rp_json_key_offset(document, member), RP_CODE_IGNORED_KEY,
                         "\"%s\" of \"%s\" is transient, so a file cannot set it; it is ignored",
                         field->name, type->name);
            continue;
        }
        rp_decode_field(decoder, field, member, component);
        if (rp_kind_names_entity(field->kind) && decoder->defers &&
            !RP_ARRAY_PUSH(
                &document->services->allocator, &decoder->references,
                (rp_deferred_field){rp_json_keep(document, member), type, field, decoder->owner})) {
            rp_json_out_of_memory(document);
        }
    }
}

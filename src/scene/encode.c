// Encoding fields of every kind and shape.
#include "scene/encode.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "reprise/actor.h"
#include "world/field.h"

#include <inttypes.h>

static void put_integer(rp_buffer *json, bool negative, uint64_t magnitude) {
    const char *quote = magnitude > (uint64_t)1 << 53 ? "\"" : "";
    rp_buffer_format(json, "%s%s%" PRIu64 "%s", quote, negative ? "-" : "", magnitude, quote);
}

static void put_signed(rp_buffer *json, int64_t value) {
    put_integer(json, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

// Game code can store any number in an enum.
static void put_choice(rp_buffer *json, const rp_field *field, int32_t value) {
    if ((uint32_t)value < rp_field_choice_count(field)) {
        rp_json_put_string(json, field->choices[value]);
    } else {
        put_signed(json, value);
    }
}

static void put_entity(rp_buffer *json, const rp_world *world, rp_entity entity) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    if (!rp_entity_is_alive(world, entity)) {
        rp_buffer_append_text(json, "null");
    } else if (!actor) {
        rp_buffer_format(json, "{\"entity\": [%u, %u]}", entity.index, entity.generation);
    } else if (actor->id.key) {
        rp_json_put_string(json, rp_string_text(world, actor->id));
    } else {
        rp_buffer_format(json, "{\"uid\": \"%" PRIu64 "\"}", actor->uid);
    }
}

static void put_reference(rp_buffer *json, const rp_world *world, rp_reference reference) {
    rp_entity actor = rp_reference_resolve(world, reference);
    if (reference.uid && rp_entity_is_null(actor)) {
        rp_buffer_format(json, "{\"uid\": \"%" PRIu64 "\"}", reference.uid);
    } else {
        put_entity(json, world, actor);
    }
}

static void put_item(rp_buffer *json, const rp_world *world, const rp_field *field,
                     const void *item) {
    switch (field->kind) {
    case RP_KIND_BOOL:
        rp_buffer_append_text(json, *(const uint8_t *)item ? "true" : "false");
        break;
    case RP_KIND_U8:
        put_integer(json, false, *(const uint8_t *)item);
        break;
    case RP_KIND_I32:
        put_signed(json, *(const int32_t *)item);
        break;
    case RP_KIND_U32:
        put_integer(json, false, *(const uint32_t *)item);
        break;
    case RP_KIND_I64:
        put_signed(json, *(const int64_t *)item);
        break;
    case RP_KIND_U64:
        put_integer(json, false, *(const uint64_t *)item);
        break;
    case RP_KIND_F32:
        rp_json_put_f32(json, *(const float *)item);
        break;
    case RP_KIND_F64:
        rp_json_put_f64(json, *(const double *)item);
        break;
    case RP_KIND_ENUM:
        put_choice(json, field, *(const int32_t *)item);
        break;
    case RP_KIND_VEC2:
    case RP_KIND_VEC3:
    case RP_KIND_VEC4:
    case RP_KIND_QUAT:
    case RP_KIND_COLOR:
        rp_json_put_floats(json, item, rp_kind_describe(field->kind)->part_count);
        break;
    case RP_KIND_STRING:
        rp_json_put_string(json, rp_string_text(world, *(const rp_string *)item));
        break;
    case RP_KIND_ASSET:
        rp_json_put_string(json, rp_asset_address(world, *(const rp_asset *)item));
        break;
    case RP_KIND_ENTITY:
        put_entity(json, world, *(const rp_entity *)item);
        break;
    case RP_KIND_REFERENCE:
        put_reference(json, world, *(const rp_reference *)item);
        break;
    }
}

void rp_encode_field(rp_buffer *json, const rp_world *world, const rp_field *field,
                     const void *component) {
    size_t count;
    const char *items = rp_field_items(world, field, component, &count);
    if (field->shape == RP_SHAPE_SINGLE) {
        put_item(json, world, field, items);
        return;
    }
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; i < count; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        put_item(json, world, field, items + i * rp_kind_describe(field->kind)->size);
    }
    rp_buffer_append_text(json, "]");
}

void rp_encode_component(rp_buffer *json, const rp_world *world, const rp_type *type,
                         const void *component) {
    rp_buffer_append_text(json, "{");
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        rp_json_put_string(json, type->fields[i].name);
        rp_buffer_append_text(json, ": ");
        rp_encode_field(json, world, &type->fields[i], component);
    }
    rp_buffer_append_text(json, "}");
}

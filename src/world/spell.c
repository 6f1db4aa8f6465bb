// Spelling values.
#include "world/spell.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "reprise/path.h"
#include "world/engine.h"
#include "world/field.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_ITEMS = 8
};

static void spell_real(rp_buffer *text, double value, bool is_single) {
    if (!__builtin_isfinite(value)) {
        rp_buffer_append_text(text, __builtin_signbit(value) ? "-" : "");
        rp_buffer_append_text(text, __builtin_isnan(value) ? "NaN" : "Infinity");
    } else if (is_single) {
        rp_json_put_f32(text, (float)value);
    } else {
        rp_json_put_f64(text, value);
    }
}

static void spell_floats(rp_buffer *text, const float *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rp_buffer_append_text(text, count == 1 ? "" : i == 0 ? "[" : ", ");
        spell_real(text, parts[i], true);
    }
    rp_buffer_append_text(text, count == 1 ? "" : "]");
}

static void spell_choice(rp_buffer *text, const rp_field *field, int32_t value) {
    if ((uint32_t)value < rp_field_choice_count(field)) {
        rp_buffer_append_text(text, field->choices[value]);
    } else {
        rp_buffer_format(text, "%" PRId32, value);
    }
}

static void spell_entity(rp_buffer *text, const rp_world *world, rp_entity entity) {
    char label[160];
    rp_buffer_append_text(text, entity.index ? rp_entity_label(world, entity, label) : "null");
}

static void spell_reference(rp_buffer *text, const rp_world *world, rp_reference reference) {
    rp_entity actor = rp_reference_resolve(world, reference);
    if (reference.uid && rp_entity_is_null(actor)) {
        rp_buffer_format(text, "actor %" PRIu64, reference.uid);
    } else {
        spell_entity(text, world, actor);
    }
}

void rp_item_spell(rp_buffer *text, const rp_world *world, const rp_field *field,
                   const void *item) {
    switch (field->kind) {
    case RP_KIND_BOOL:
        rp_buffer_append_text(text, *(const uint8_t *)item ? "true" : "false");
        break;
    case RP_KIND_U8:
        rp_buffer_format(text, "%u", *(const uint8_t *)item);
        break;
    case RP_KIND_I32:
        rp_buffer_format(text, "%" PRId32, *(const int32_t *)item);
        break;
    case RP_KIND_U32:
        rp_buffer_format(text, "%" PRIu32, *(const uint32_t *)item);
        break;
    case RP_KIND_I64:
        rp_buffer_format(text, "%" PRId64, *(const int64_t *)item);
        break;
    case RP_KIND_U64:
        rp_buffer_format(text, "%" PRIu64, *(const uint64_t *)item);
        break;
    case RP_KIND_F64:
        spell_real(text, *(const double *)item, false);
        break;
    case RP_KIND_ENUM:
        spell_choice(text, field, *(const int32_t *)item);
        break;
    case RP_KIND_STRING:
    case RP_KIND_ASSET:
        rp_json_put_string(text, rp_string_text(world, *(const rp_string *)item));
        break;
    case RP_KIND_ENTITY:
        spell_entity(text, world, *(const rp_entity *)item);
        break;
    case RP_KIND_REFERENCE:
        spell_reference(text, world, *(const rp_reference *)item);
        break;
    default:
        spell_floats(text, item, rp_kind_describe(field->kind)->part_count);
    }
}

void rp_field_spell(rp_buffer *text, const rp_world *world, const rp_field *field,
                    const void *component) {
    size_t count;
    const char *items = rp_field_items(world, field, component, &count);
    bool is_single = field->shape == RP_SHAPE_SINGLE;
    rp_buffer_append_text(text, is_single ? "" : "[");
    for (size_t i = 0; i < RP_MIN(count, (size_t)MOST_ITEMS); i++) {
        rp_buffer_append_text(text, i ? ", " : "");
        rp_item_spell(text, world, field, items + i * rp_kind_describe(field->kind)->size);
    }
    if (count > MOST_ITEMS) {
        rp_buffer_format(text, ", ... %zu in all", count);
    }
    rp_buffer_append_text(text, is_single ? "" : "]");
}

static void spell_variant(rp_buffer *text, const rp_world *world, rp_variant value) {
    switch (value.kind) {
    case RP_VARIANT_BOOL:
        rp_buffer_append_text(text, value.as_bool ? "true" : "false");
        break;
    case RP_VARIANT_INTEGER:
        rp_buffer_format(text, "%" PRId64, value.as_integer);
        break;
    case RP_VARIANT_UNSIGNED:
        rp_buffer_format(text, "%" PRIu64, value.as_unsigned);
        break;
    case RP_VARIANT_NUMBER:
        // What came from an f32 reads as it was written: 0.1, and not 0.10000000149011612.
        spell_real(text, value.as_number, (double)(float)value.as_number == value.as_number);
        break;
    case RP_VARIANT_TEXT:
        rp_json_put_string(text, value.as_text ? value.as_text : "");
        break;
    case RP_VARIANT_VECTOR:
        spell_floats(text, value.as_parts, RP_MAX(RP_MIN(value.length, 4u), 1u));
        break;
    case RP_VARIANT_ENTITY:
        spell_entity(text, world, value.as_entity);
        break;
    default:
        rp_buffer_append_text(text, "nothing");
    }
}

const char *rp_variant_spell(const rp_world *world, rp_variant value, char *text, size_t size) {
    rp_buffer whole = {.allocator = &rp_world_services(world)->allocator};
    spell_variant(&whole, world, value);
    const char *bytes = rp_buffer_text(&whole);
    size_t length = RP_MIN(strlen(bytes), size - 1);
    while (length > 0 && (bytes[length] & 0xc0) == 0x80) {
        length--; // Not in the middle of a character.
    }
    snprintf(text, size, "%.*s", (int)length, bytes);
    rp_buffer_free(&whole);
    return text;
}

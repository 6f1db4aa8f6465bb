// Converting variants to and from the items of fields.
#include "world/variant.h"

#include "base/json/number.h"
#include "base/text.h"
#include "world/engine.h"
#include "world/field.h"

#include <float.h>
#include <stdio.h>

rp_variant rp_variant_of_item(const rp_world *world, const rp_path *path, const void *item) {
    const rp_field *field = path->field;
    if (path->target == RP_PATH_PART) {
        return RP_NUMBER(((const float *)item)[path->part]);
    }
    switch (field->kind) {
    case RP_KIND_BOOL:
        return RP_BOOL(*(const uint8_t *)item != 0);
    case RP_KIND_U8:
        return RP_INTEGER(*(const uint8_t *)item);
    case RP_KIND_I32:
        return RP_INTEGER(*(const int32_t *)item);
    case RP_KIND_U32:
        return RP_INTEGER(*(const uint32_t *)item);
    case RP_KIND_I64:
        return RP_INTEGER(*(const int64_t *)item);
    case RP_KIND_U64: {
        uint64_t number = *(const uint64_t *)item;
        return (rp_variant){.kind = number > INT64_MAX ? RP_VARIANT_UNSIGNED : RP_VARIANT_INTEGER,
                            .as_unsigned = number};
    }
    case RP_KIND_F32:
        return RP_NUMBER(*(const float *)item);
    case RP_KIND_F64:
        return RP_NUMBER(*(const double *)item);
    case RP_KIND_ENUM: {
        // Game code can store any number in an enum.
        int32_t choice = *(const int32_t *)item;
        return (uint32_t)choice < rp_field_choice_count(field) ? RP_TEXT(field->choices[choice])
                                                               : RP_INTEGER(choice);
    }
    case RP_KIND_STRING:
    case RP_KIND_ASSET:
        return RP_TEXT(rp_string_text(world, *(const rp_string *)item));
    case RP_KIND_ENTITY:
        return RP_ENTITY(*(const rp_entity *)item);
    case RP_KIND_REFERENCE:
        return RP_ENTITY(rp_reference_resolve(world, *(const rp_reference *)item));
    default: {
        const rp_kind_info *kind = rp_kind_describe(field->kind);
        rp_variant vector = {.kind = RP_VARIANT_VECTOR, .length = kind->part_count};
        memcpy(vector.as_parts, item, kind->size);
        return vector;
    }
    }
}

rp_status rp_variant_refuse(const rp_world *world, const rp_path *path, rp_variant value,
                            rp_path_problem *problem, rp_code code, const char *wanted) {
    char given[100];
    rp_path_complain(world, path, problem, code, "takes %s, not %s", wanted,
                     rp_variant_spell(world, value, given, sizeof given));
    return RP_BAD_INPUT;
}

bool rp_variant_is_whole(rp_variant value, bool *negative, uint64_t *magnitude) {
    if (value.kind == RP_VARIANT_NUMBER) {
        double size = __builtin_fabs(value.as_number);
        *negative = value.as_number < 0;
        *magnitude = size < 0x1p64 ? (uint64_t)size : 0;
        return (double)*magnitude == size;
    }
    if (value.kind != RP_VARIANT_INTEGER && value.kind != RP_VARIANT_UNSIGNED) {
        return false;
    }
    *negative = value.kind == RP_VARIANT_INTEGER && value.as_integer < 0;
    *magnitude = *negative ? 0 - value.as_unsigned : value.as_unsigned;
    return true;
}

/// One value on its way into an item.
typedef struct conversion {
    rp_world *world;
    const rp_path *path;
    rp_variant value;
    rp_path_problem *problem;
} conversion;

static rp_status refuse(const conversion *from, rp_code code, const char *wanted) {
    return rp_variant_refuse(from->world, from->path, from->value, from->problem, code, wanted);
}

static rp_status refuse_range(const conversion *from, double least, double most) {
    char low[RP_NUMBER_TEXT_SIZE], high[RP_NUMBER_TEXT_SIZE], wanted[100];
    snprintf(wanted, sizeof wanted, "%s to %s", rp_json_spell_f64(least, low),
             rp_json_spell_f64(most, high));
    return refuse(from, RP_CODE_OUT_OF_RANGE, wanted);
}

static rp_status check_range(const conversion *from, double number) {
    const rp_field *field = from->path->field;
    double least = field->range.min;
    double most = field->range.max;
    bool is_limited = least != 0 || most != 0;
    bool is_single = rp_kind_describe(field->kind)->part_kind == RP_KIND_F32;
    if (!__builtin_isfinite(number) || (is_single && __builtin_fabs(number) > FLT_MAX)) {
        return refuse(from, RP_CODE_NOT_FINITE, "only what is finite in its precision");
    }
    if (!is_limited && field->kind != RP_KIND_COLOR) {
        return RP_OK;
    }
    most = is_limited ? most : 1;
    // An end such as 0.1 lies between two floats, and the nearer of them must pass.
    bool fits = is_single ? (float)number >= (float)least && (float)number <= (float)most
                          : number >= least && number <= most;
    return fits ? RP_OK : refuse_range(from, least, most);
}

static rp_status put_real(const conversion *from, void *item) {
    rp_variant value = from->value;
    double number;
    if (value.kind == RP_VARIANT_NUMBER) {
        number = value.as_number;
    } else if (value.kind == RP_VARIANT_INTEGER) {
        number = (double)value.as_integer;
    } else if (value.kind == RP_VARIANT_UNSIGNED) {
        number = (double)value.as_unsigned;
    } else {
        return refuse(from, RP_CODE_WRONG_TYPE, "a number");
    }
    RP_TRY(check_range(from, number));
    if (from->path->field->kind == RP_KIND_F64) {
        *(double *)item = number;
    } else {
        *(float *)item = (float)number;
    }
    return RP_OK;
}

static rp_status put_integer(const conversion *from, void *item) {
    bool negative;
    uint64_t magnitude;
    if (!rp_variant_is_whole(from->value, &negative, &magnitude)) {
        return refuse(from, RP_CODE_WRONG_TYPE, "a whole number");
    }
    rp_kind kind = from->path->field->kind;
    uint32_t size = rp_kind_describe(kind)->size;
    bool is_signed = kind == RP_KIND_I32 || kind == RP_KIND_I64;
    uint64_t most = UINT64_MAX >> (64 - 8 * size + is_signed);
    uint64_t most_below_zero = is_signed ? most + 1 : 0;
    if (magnitude > (negative ? most_below_zero : most)) {
        return refuse_range(from, 0 - (double)most_below_zero, (double)most);
    }
    RP_TRY(check_range(from, negative ? -(double)magnitude : (double)magnitude));
    uint64_t bits = negative ? 0 - magnitude : magnitude;
    memcpy(item, &bits, size); // Every target is little-endian.
    return RP_OK;
}

static rp_status put_choice(const conversion *from, int32_t *item) {
    const rp_field *field = from->path->field;
    const char *name = from->value.kind == RP_VARIANT_TEXT ? from->value.as_text : NULL;
    bool negative;
    uint64_t index;
    bool is_index = rp_variant_is_whole(from->value, &negative, &index);
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (is_index ? !negative && index == i
                     : name && rp_text_equals_folded(field->choices[i], name)) {
            *item = (int32_t)i;
            return RP_OK;
        }
    }
    char wanted[200] = "one of";
    for (uint32_t i = 0; field->choices[i]; i++) {
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s %s", i ? "," : "", field->choices[i]);
    }
    return refuse(from, name || is_index ? RP_CODE_UNKNOWN_CHOICE : RP_CODE_WRONG_TYPE, wanted);
}

static rp_status put_vector(const conversion *from, float *item) {
    static const char *const wanted[] = {"a vector of 2", "a vector of 3", "a vector of 4"};
    rp_kind kind = from->path->field->kind;
    uint32_t count = rp_kind_describe(kind)->part_count;
    uint32_t given = from->value.kind == RP_VARIANT_VECTOR ? from->value.length : 0;
    if (given != count && !(kind == RP_KIND_COLOR && given == 3)) {
        return refuse(from, RP_CODE_WRONG_TYPE, wanted[count - 2]);
    }
    float parts[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < given; i++) {
        parts[i] = from->value.as_parts[i];
        RP_TRY(check_range(from, parts[i]));
    }
    if (kind == RP_KIND_QUAT && !rp_quat_parts_normalize(parts)) {
        return refuse(from, RP_CODE_OUT_OF_RANGE, "a rotation, such as [0, 0, 0, 1]");
    }
    memcpy(item, parts, count * sizeof *parts);
    return RP_OK;
}

static rp_status put_entity(const conversion *from, rp_entity *item) {
    rp_variant value = from->value;
    rp_entity entity = value.kind == RP_VARIANT_ENTITY ? value.as_entity : (rp_entity){0};
    if (value.kind == RP_VARIANT_TEXT) {
        entity = rp_actor_find(from->world, value.as_text);
        if (rp_entity_is_null(entity)) {
            return refuse(from, RP_CODE_MISSING_ACTOR, "the id of a living actor");
        }
    } else if (value.kind != RP_VARIANT_ENTITY && value.kind != RP_VARIANT_NONE) {
        return refuse(from, RP_CODE_WRONG_TYPE, "an entity or an actor's id");
    }
    *item = entity;
    return RP_OK;
}

static rp_status put_reference(const conversion *from, rp_reference *item) {
    bool negative;
    uint64_t uid;
    if (from->value.kind != RP_VARIANT_NUMBER &&
        rp_variant_is_whole(from->value, &negative, &uid)) {
        item->uid = from->value.as_unsigned; // Lua has the upper half of the uids below zero.
        return RP_OK;
    }
    rp_entity entity = {0};
    RP_TRY(put_entity(from, &entity));
    if (rp_entity_is_alive(from->world, entity) && !RP_HAS(from->world, entity, rp_actor)) {
        return refuse(from, RP_CODE_NOT_AN_ACTOR, "an actor");
    }
    *item = rp_reference_make(from->world, entity);
    return RP_OK;
}

static rp_status put_text(const conversion *from, rp_string *item) {
    if (from->value.kind != RP_VARIANT_TEXT) {
        return refuse(from, RP_CODE_WRONG_TYPE, "text");
    }
    const char *text = from->value.as_text ? from->value.as_text : "";
    uint64_t key;
    rp_status status = rp_value_store(from->world, text, strlen(text), &key);
    item->key = status == RP_OK ? key : item->key;
    return status;
}

rp_status rp_variant_to_item(rp_world *world, const rp_path *path, rp_variant value, void *item,
                             rp_path_problem *problem) {
    conversion from = {world, path, value, problem};
    if (path->target == RP_PATH_PART) {
        return put_real(&from, (float *)item + path->part);
    }
    switch (path->field->kind) {
    case RP_KIND_BOOL:
        if (value.kind != RP_VARIANT_BOOL) {
            return refuse(&from, RP_CODE_WRONG_TYPE, "true or false");
        }
        *(bool *)item = value.as_bool;
        return RP_OK;
    case RP_KIND_U8:
    case RP_KIND_I32:
    case RP_KIND_U32:
    case RP_KIND_I64:
    case RP_KIND_U64:
        return put_integer(&from, item);
    case RP_KIND_F32:
    case RP_KIND_F64:
        return put_real(&from, item);
    case RP_KIND_ENUM:
        return put_choice(&from, item);
    case RP_KIND_STRING:
    case RP_KIND_ASSET:
        return put_text(&from, item);
    case RP_KIND_ENTITY:
        return put_entity(&from, item);
    case RP_KIND_REFERENCE:
        return put_reference(&from, item);
    default:
        return put_vector(&from, item);
    }
}

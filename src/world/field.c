// The table of kinds, and questions about fields.
#include "world/field.h"

#include "base/text.h"

#include <string.h>

static const rp_kind_info kinds[RP_KIND_COUNT] = {
    [RP_KIND_BOOL] = {"bool", 1, 1, RP_KIND_BOOL, 1},
    [RP_KIND_U8] = {"u8", 1, 1, RP_KIND_U8, 1},
    [RP_KIND_I32] = {"i32", 4, 4, RP_KIND_I32, 1},
    [RP_KIND_U32] = {"u32", 4, 4, RP_KIND_U32, 1},
    [RP_KIND_I64] = {"i64", 8, 8, RP_KIND_I64, 1},
    [RP_KIND_U64] = {"u64", 8, 8, RP_KIND_U64, 1},
    [RP_KIND_F32] = {"f32", 4, 4, RP_KIND_F32, 1},
    [RP_KIND_F64] = {"f64", 8, 8, RP_KIND_F64, 1},
    [RP_KIND_ENUM] = {"enum", 4, 4, RP_KIND_ENUM, 1},
    [RP_KIND_VEC2] = {"vec2", 8, 4, RP_KIND_F32, 2},
    [RP_KIND_VEC3] = {"vec3", 12, 4, RP_KIND_F32, 3},
    [RP_KIND_VEC4] = {"vec4", 16, 4, RP_KIND_F32, 4},
    [RP_KIND_QUAT] = {"quat", 16, 4, RP_KIND_F32, 4},
    [RP_KIND_COLOR] = {"color", 16, 4, RP_KIND_F32, 4},
    [RP_KIND_STRING] = {"string", 8, 8, RP_KIND_STRING, 1},
    [RP_KIND_ASSET] = {"asset", 8, 8, RP_KIND_ASSET, 1},
    [RP_KIND_ENTITY] = {"entity", 8, 4, RP_KIND_ENTITY, 1},
    [RP_KIND_REFERENCE] = {"reference", 8, 8, RP_KIND_REFERENCE, 1},
};

const rp_kind_info *rp_kind_describe(rp_kind kind) {
    return &kinds[kind];
}

uint32_t rp_field_size(const rp_field *field) {
    if (field->shape == RP_SHAPE_LIST) {
        return sizeof(rp_list);
    }
    return kinds[field->kind].size * (field->shape == RP_SHAPE_ARRAY ? field->length : 1);
}

const void *rp_field_items(const rp_world *world, const rp_field *field, const void *component,
                           size_t *count) {
    const char *start = (const char *)component + field->offset;
    if (field->shape != RP_SHAPE_LIST) {
        *count = field->shape == RP_SHAPE_ARRAY ? field->length : 1;
        return start;
    }
    rp_list list;
    memcpy(&list, start, sizeof list);
    return rp_list_items(world, list, kinds[field->kind].size, count);
}

uint32_t rp_field_choice_count(const rp_field *field) {
    uint32_t count = 0;
    while (field->choices && field->choices[count]) {
        count++;
    }
    return count;
}

const rp_field *rp_type_find_field(const rp_type *type, const char *name) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (rp_names_contain(type->fields[i].was, name)) {
            return &type->fields[i];
        }
    }
    return NULL;
}

bool rp_quat_parts_normalize(float parts[static 4]) {
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        squared += (double)parts[i] * parts[i];
    }
    // Normalising what is already normal would change bits that were written out exactly.
    if (squared != 0 && (squared < 1 - 1e-6 || squared > 1 + 1e-6)) {
        for (int i = 0; i < 4; i++) {
            parts[i] = (float)(parts[i] / __builtin_sqrt(squared));
        }
    }
    return squared != 0;
}

uint64_t rp_fields_lay_out(rp_field *fields, uint32_t count) {
    uint64_t size = 0;
    uint64_t widest = 1;
    for (uint32_t i = 0; i < count; i++) {
        const rp_kind_info *kind = &kinds[fields[i].kind];
        uint64_t alignment = fields[i].shape == RP_SHAPE_LIST ? sizeof(rp_list) : kind->alignment;
        widest = alignment > widest ? alignment : widest;
        size = (size + alignment - 1) / alignment * alignment;
        fields[i].offset = (uint32_t)size;
        size += fields[i].shape == RP_SHAPE_ARRAY ? (uint64_t)kind->size * fields[i].length
                                                  : rp_field_size(&fields[i]);
    }
    return (size + widest - 1) / widest * widest;
}

static bool same_choices(const rp_field *a, const rp_field *b) {
    uint32_t count = rp_field_choice_count(a);
    bool same = count == rp_field_choice_count(b);
    for (uint32_t i = 0; same && i < count; i++) {
        same = strcmp(a->choices[i], b->choices[i]) == 0;
    }
    return same;
}

bool rp_field_same_form(const rp_field *a, const rp_field *b) {
    return a->kind == b->kind && a->shape == b->shape && a->length == b->length &&
           same_choices(a, b);
}

bool rp_type_same_layout(const rp_type *a, const rp_type *b) {
    bool same = a->size == b->size && a->field_count == b->field_count;
    for (uint32_t i = 0; same && i < a->field_count; i++) {
        same = strcmp(a->fields[i].name, b->fields[i].name) == 0 &&
               rp_field_same_form(&a->fields[i], &b->fields[i]);
    }
    return same;
}

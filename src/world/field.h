// Facts about reflected fields, for code that walks over any component.
#pragma once

#include "reprise/component.h"

/// What a kind is made of: a vec3 is three RP_KIND_F32, and an i32 is one of itself.
typedef struct rp_kind_info {
    const char *name;
    uint32_t size, alignment;
    rp_kind part_kind;
    uint32_t part_count;
} rp_kind_info;

enum {
    RP_KIND_COUNT = RP_KIND_REFERENCE + 1
};

const rp_kind_info *rp_kind_describe(rp_kind kind);

/// The bytes that the field takes in its component.
uint32_t rp_field_size(const rp_field *field);

/// The items of a field of `component`, whatever its shape, and through `count` how many.
const void *rp_field_items(const rp_world *world, const rp_field *field, const void *component,
                           size_t *count);

/// Gives the field its default in `defaults`, a zeroed value of its struct. Texts are stored in
/// the world.
rp_status rp_field_write_default(rp_world *world, const rp_field *field, char *defaults);

/// How many choices an enum field has.
uint32_t rp_field_choice_count(const rp_field *field);

/// The field with this name, or else with this former name. Null if there is none.
const rp_field *rp_type_find_field(const rp_type *type, const char *name);

static inline bool rp_kind_is_text(rp_kind kind) {
    return kind == RP_KIND_STRING || kind == RP_KIND_ASSET;
}

static inline bool rp_kind_names_entity(rp_kind kind) {
    return kind == RP_KIND_ENTITY || kind == RP_KIND_REFERENCE;
}

/// Brings a quaternion to length 1, unless it is there but for rounding. False if it is all zero.
bool rp_quat_parts_normalize(float parts[static 4]);

/// Sets the offsets that a C compiler gives to these fields, and returns the struct's size.
uint64_t rp_fields_lay_out(rp_field *fields, uint32_t count);

/// Whether the same bytes mean the same in both fields, or in both types.
bool rp_field_same_form(const rp_field *a, const rp_field *b);
bool rp_type_same_layout(const rp_type *a, const rp_type *b);

enum {
    RP_MAX_FIELDS = 1024,
    RP_MAX_TYPE_SIZE = 1 << 20,
};

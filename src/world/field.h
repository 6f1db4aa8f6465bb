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
    RP_KIND_COUNT = RP_KIND_ENTITY + 1
};

const rp_kind_info *rp_kind_describe(rp_kind kind);

/// The bytes that the field takes in its component.
uint32_t rp_field_size(const rp_field *field);

/// The items of a field of `component`, whatever its shape, and through `count` how many.
const void *rp_field_items(const rp_world *world, const rp_field *field, const void *component,
                           size_t *count);

/// How many choices an enum field has.
uint32_t rp_field_choice_count(const rp_field *field);

/// The field with this name, or else with this former name. Null if there is none.
const rp_field *rp_type_find_field(const rp_type *type, const char *name);

// Comparing values of different forms.
#include "world/alike.h"

#include "base/memory.h"
#include "base/text.h"
#include "world/field.h"
#include "world/migrate.h"

// Null for a kind that has no names.
static const char *name_in(const rp_world *world, const rp_field *field, const void *item) {
    if (field->kind == RP_KIND_ENUM) {
        uint32_t choice = *(const uint32_t *)item;
        return choice < rp_field_choice_count(field) ? field->choices[choice] : "";
    }
    return rp_kind_is_text(field->kind) ? rp_string_text(world, *(const rp_string *)item) : NULL;
}

static bool items_are_alike(const rp_world *const worlds[2], const rp_field *const fields[2],
                            const char *const items[2]) {
    rp_kind a = fields[0]->kind, b = fields[1]->kind;
    const char *names[2] = {name_in(worlds[0], fields[0], items[0]),
                            name_in(worlds[1], fields[1], items[1])};
    if (names[0] && names[1]) {
        return a == RP_KIND_ENUM || b == RP_KIND_ENUM ? rp_text_equals_folded(names[0], names[1])
                                                      : strcmp(names[0], names[1]) == 0;
    }
    if (a != b && a <= RP_KIND_ENUM && b <= RP_KIND_ENUM) {
        double first = rp_migration_read_real(a, items[0]),
               second = rp_migration_read_real(b, items[1]);
        bool is_single = a == RP_KIND_F32 || b == RP_KIND_F32;
        return (is_single ? (float)first == (float)second : first == second) ||
               (__builtin_isnan(first) && __builtin_isnan(second));
    }
    const rp_kind_info *kinds[2] = {rp_kind_describe(a), rp_kind_describe(b)};
    bool share_axes = kinds[0]->part_count > 1 && kinds[1]->part_count > 1 &&
                      (a == RP_KIND_QUAT) == (b == RP_KIND_QUAT);
    return (a != b && !share_axes) ||
           memcmp(items[0], items[1], RP_MIN(kinds[0]->size, kinds[1]->size)) == 0;
}

bool rp_fields_hold_alike(const rp_world *const worlds[2], const rp_field *const fields[2],
                          const void *const values[2]) {
    size_t counts[2];
    const char *items[2];
    for (int side = 0; side < 2; side++) {
        items[side] = rp_field_items(worlds[side], fields[side], values[side], &counts[side]);
    }
    bool are_lists = fields[0]->shape == RP_SHAPE_LIST && fields[1]->shape == RP_SHAPE_LIST;
    bool alike = !are_lists || counts[0] == counts[1];
    for (size_t i = 0; alike && i < RP_MIN(counts[0], counts[1]); i++) {
        alike = items_are_alike(worlds, fields, items);
        items[0] += rp_kind_describe(fields[0]->kind)->size;
        items[1] += rp_kind_describe(fields[1]->kind)->size;
    }
    return alike;
}

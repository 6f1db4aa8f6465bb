// Migration. Numbers of any kind convert to each other, to the nearest value that fits; vectors
// keep the axes that both have; enums go by name; single values, arrays and lists keep the items
// that fit. Entities and references convert to each other once the actors are there.
#include "world/migrate.h"

#include "base/text.h"
#include "world/field.h"
#include "world/references.h"
#include "world/values.h"

static bool is_number(rp_kind kind) {
    return kind <= RP_KIND_ENUM;
}

static bool is_vector(rp_kind kind) {
    return rp_kind_describe(kind)->part_count > 1;
}

static bool is_named(rp_kind kind) {
    return kind == RP_KIND_ENUM || rp_kind_is_text(kind);
}

static bool converts(rp_kind from, rp_kind to) {
    bool keeps_meaning = (from == RP_KIND_QUAT) == (to == RP_KIND_QUAT);
    return from == to || (is_number(from) && is_number(to)) || (is_named(from) && is_named(to)) ||
           (rp_kind_names_entity(from) && rp_kind_names_entity(to)) ||
           (is_vector(from) && is_vector(to) && keeps_meaning);
}

static const rp_field *find_source(const rp_type *from, const rp_type *to, const rp_field *field) {
    const rp_field *source = rp_type_find_field(from, field->name);
    for (uint32_t i = 0; !source && i < from->field_count; i++) {
        if (rp_type_find_field(to, from->fields[i].name) == field) {
            source = &from->fields[i];
        }
    }
    return source && converts(source->kind, field->kind) ? source : NULL;
}

static int32_t find_choice(const rp_field *field, const char *name) {
    for (int32_t i = 0; field->choices[i]; i++) {
        if (rp_text_equals_folded(field->choices[i], name)) {
            return i;
        }
    }
    return -1;
}

static void warn_of_losses(const rp_world *world, const char *path, const rp_migration *migration,
                           const rp_field *old) {
    RP_ASSUME(old);
    const rp_field *field = NULL;
    for (uint32_t i = 0; i < migration->to->field_count; i++) {
        field = migration->sources[i] == old ? &migration->to->fields[i] : field;
    }
    rp_place place = rp_place_of_file(path);
    const char *type = migration->from->name;
    if (!field) {
        rp_report_warning(&world->services, RP_CODE_DATA_DROPPED, place, "%s.%s is dropped: %s",
                          type, old->name,
                          rp_type_find_field(migration->to, old->name)
                              ? "its old kind does not convert to the new one"
                              : "there is no such field now; if it was renamed, say so with .was");
        return;
    }
    for (uint32_t i = 0; field->kind == RP_KIND_ENUM && i < rp_field_choice_count(old); i++) {
        if (find_choice(field, old->choices[i]) < 0) {
            rp_report_warning(&world->services, RP_CODE_DATA_DROPPED, place,
                              "%s.%s has no choice \"%s\" now, so that becomes the default", type,
                              old->name, old->choices[i]);
        }
    }
}

rp_status rp_migration_plan(rp_world *world, rp_arena *arena, const char *path, const rp_type *from,
                            const rp_type *to, rp_migration *migration) {
    *migration = (rp_migration){from, to, rp_type_same_layout(from, to), NULL};
    if (migration->is_identity) {
        return RP_OK;
    }
    migration->sources = rp_arena_zeroed(arena, to->field_count, sizeof *migration->sources);
    if (!migration->sources) {
        return rp_world_fail(world);
    }
    for (uint32_t i = 0; i < to->field_count; i++) {
        migration->sources[i] = find_source(from, to, &to->fields[i]);
    }
    for (uint32_t i = 0; i < from->field_count; i++) {
        warn_of_losses(world, path, migration, &from->fields[i]);
    }
    return RP_OK;
}

// Any number, with no loss: a sign and a whole magnitude, beside the nearest double.
typedef struct number {
    bool is_negative;
    uint64_t magnitude;
    double real;
} number;

static number number_of_signed(int64_t value) {
    return (number){value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, (double)value};
}

static number number_of_real(double value) {
    double size = value < 0 ? -value : value;
    uint64_t magnitude = size >= 0x1p64 ? UINT64_MAX : size >= 0 ? (uint64_t)size : 0;
    magnitude += size < 0x1p52 && size - (double)magnitude >= 0.5;
    return (number){value < 0, magnitude, value};
}

static number read_number(rp_kind kind, const void *item) {
    union {
        uint64_t u64;
        int64_t i64;
        int32_t i32;
        float f32;
        double f64;
    } value = {0};
    memcpy(&value, item, rp_kind_describe(kind)->size);
    switch (kind) {
    case RP_KIND_I32:
    case RP_KIND_ENUM:
        return number_of_signed(value.i32);
    case RP_KIND_I64:
        return number_of_signed(value.i64);
    case RP_KIND_F32:
        return number_of_real(value.f32);
    case RP_KIND_F64:
        return number_of_real(value.f64);
    default:
        return (number){false, value.u64, (double)value.u64};
    }
}

double rp_migration_read_real(rp_kind kind, const void *item) {
    return read_number(kind, item).real;
}

static float nearest_float(double value) {
    bool overflows = __builtin_isfinite(value) && __builtin_fabs(value) > __FLT_MAX__;
    return overflows ? (value < 0 ? -__FLT_MAX__ : __FLT_MAX__) : (float)value;
}

static void write_number(const rp_field *field, void *item, number value) {
    uint32_t size = rp_kind_describe(field->kind)->size;
    bool is_signed = field->kind == RP_KIND_I32 || field->kind == RP_KIND_I64;
    uint64_t highest = UINT64_MAX >> (64 - 8 * size + is_signed);
    uint64_t whole = !value.is_negative ? RP_MIN(value.magnitude, highest)
                     : is_signed        ? 0 - RP_MIN(value.magnitude, highest + 1)
                                        : 0;
    if (field->kind == RP_KIND_BOOL) {
        *(bool *)item = value.real != 0;
    } else if (field->kind == RP_KIND_F32) {
        *(float *)item = nearest_float(value.real);
    } else if (field->kind == RP_KIND_F64) {
        *(double *)item = value.real;
    } else if (field->kind != RP_KIND_ENUM ||
               (!value.is_negative && whole < rp_field_choice_count(field))) {
        memcpy(item, &whole, size);
    }
}

static const char *read_name(const rp_world *world, const rp_field *field, const void *item) {
    uint64_t key = 0;
    memcpy(&key, item, rp_kind_describe(field->kind)->size);
    if (field->kind == RP_KIND_ENUM) {
        return key < rp_field_choice_count(field) ? field->choices[key] : NULL;
    }
    return rp_string_text(world, (rp_string){key});
}

// An item that has no counterpart keeps what `item` holds.
static void convert_item(rp_world *world, const rp_field *to, void *item, const rp_field *from,
                         const void *old) {
    if (from->kind == RP_KIND_ENUM ? is_named(to->kind)
                                   : rp_kind_is_text(from->kind) && to->kind == RP_KIND_ENUM) {
        const char *name = read_name(world, from, old);
        if (name && to->kind != RP_KIND_ENUM) {
            *(rp_string *)item = rp_string_make(world, name);
        } else if (name && find_choice(to, name) >= 0) {
            *(int32_t *)item = find_choice(to, name);
        }
    } else if (is_number(from->kind) && from->kind != to->kind) {
        write_number(to, item, read_number(from->kind, old));
    } else {
        memcpy(item, old,
               RP_MIN(rp_kind_describe(from->kind)->size, rp_kind_describe(to->kind)->size));
    }
}

// Sets the field `to` of `value` from items of another form, by the rules of saves. What does not
// convert stays as it is. Running out of memory sets the world's failure.
static void migrate_items(rp_world *world, const rp_field *to, void *value, const rp_field *from,
                          const void *old_items, size_t count) {
    if (!converts(from->kind, to->kind)) {
        return;
    }
    const char *old = old_items;
    size_t size = rp_kind_describe(to->kind)->size;
    bool is_list = to->shape == RP_SHAPE_LIST;
    bool is_same = rp_field_same_form(from, to);
    char *place = (char *)value + to->offset;
    char *items = is_list ? rp_allocate_zeroed(rp_world_allocator(world), count, size) : place;
    if (!items) {
        rp_world_fail(world);
        return;
    }
    count = is_list ? count : RP_MIN(count, rp_field_size(to) / size);
    rp_copy(items, old, is_same ? count * size : 0);
    for (size_t i = 0; !is_same && i < count; i++) {
        convert_item(world, to, items + i * size, from,
                     old + i * rp_kind_describe(from->kind)->size);
    }
    if (is_list) {
        *(rp_list *)(void *)place = rp_list_make(world, items, count, size);
        rp_free(rp_world_allocator(world), items);
    }
}

static void convert_field(rp_world *world, const rp_field *to, char *value, const rp_field *from,
                          const char *old_value) {
    if (rp_field_same_form(from, to)) {
        memcpy(value + to->offset, old_value + from->offset, rp_field_size(to));
        return;
    }
    size_t count;
    const void *old = rp_field_items(world, from, old_value, &count);
    migrate_items(world, to, value, from, old, count);
}

// In C, a bool that holds anything but 0 or 1 makes any use of it undefined.
static void normalise_bools(const rp_type *type, uint8_t *values, size_t count) {
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        bool holds_bools = field->kind == RP_KIND_BOOL && field->shape != RP_SHAPE_LIST;
        for (size_t i = 0, size = holds_bools ? rp_field_size(field) : 0; i < size; i++) {
            for (size_t row = 0; row < count; row++) {
                uint8_t *byte = &values[row * type->size + field->offset + i];
                *byte = *byte != 0;
            }
        }
    }
}

void rp_migration_apply(rp_world *world, const rp_migration *migration, void *to, const void *from,
                        size_t count) {
    const rp_type *type = migration->to;
    if (migration->is_identity) {
        rp_copy(to, from, count * type->size);
    }
    for (size_t row = 0; !migration->is_identity && row < count; row++) {
        char *value = (char *)to + row * type->size;
        rp_copy(value, type->defaults, type->size);
        for (uint32_t i = 0; i < type->field_count; i++) {
            if (migration->sources[i]) {
                convert_field(world, &type->fields[i], value, migration->sources[i],
                              (const char *)from + row * migration->from->size);
            }
        }
    }
    normalise_bools(type, to, count);
}

static uint64_t uid_of_handle(void *world, uint64_t word) {
    return rp_handle_uid(world, rp_entity_of_word(word));
}

static uint64_t handle_of_uid(void *world, uint64_t uid) {
    return rp_entity_word(rp_handle_of_uid(world, uid));
}

static rp_status finish_field(rp_world *world, const rp_type *type, const rp_field *field) {
    rp_word_mapping *map = field->kind == RP_KIND_REFERENCE ? uid_of_handle : handle_of_uid;
    for (size_t i = 0; i < world->stores.count; i++) {
        rp_store *store = world->stores.items[i];
        for (rp_column *at = store->columns; at < store->columns + store->column_count; at++) {
            bool holds_type = at->type && &at->type->type == type;
            for (uint32_t row = 0; holds_type && row < store->count; row++) {
                RP_TRY(rp_field_map_words(world, field, rp_column_edit(at, row, world->now), map,
                                          world));
            }
        }
    }
    return RP_OK;
}

rp_status rp_migration_finish(rp_world *world, const rp_migration *migration) {
    for (uint32_t i = 0; migration->sources && i < migration->to->field_count; i++) {
        const rp_field *field = &migration->to->fields[i];
        const rp_field *source = migration->sources[i];
        if (source && source->kind != field->kind && rp_kind_names_entity(field->kind)) {
            RP_TRY(finish_field(world, migration->to, field));
        }
    }
    return RP_OK;
}

// Writing and reading descriptions of types.
#include "world/schema.h"

#include "world/field.h"

enum {
    PRESENTATION = 1,
    MANAGED = 2,
    OBSERVED = 4,
};

void rp_schema_write(rp_buffer *bytes, const rp_type *type, bool is_observed) {
    rp_buffer_put_text(bytes, type->name);
    rp_buffer_put_u8(bytes, (uint8_t)type->storage);
    rp_buffer_put_u8(bytes, (type->presentation ? PRESENTATION : 0) |
                                (type->managed ? MANAGED : 0) | (is_observed ? OBSERVED : 0));
    rp_buffer_put_u32(bytes, type->field_count);
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        uint32_t choices = rp_field_choice_count(field);
        rp_buffer_put_text(bytes, field->name);
        rp_buffer_put_u8(bytes, (uint8_t)field->kind);
        rp_buffer_put_u8(bytes, (uint8_t)field->shape);
        rp_buffer_put_u32(bytes, field->length);
        rp_buffer_put_u32(bytes, choices);
        for (uint32_t i = 0; i < choices; i++) {
            rp_buffer_put_text(bytes, field->choices[i]);
        }
    }
}

static const char *read_name(rp_reader *reader, rp_arena *arena) {
    const char *name = rp_reader_text(reader);
    return rp_arena_text(arena, name, strlen(name));
}

static bool read_field(rp_reader *reader, rp_arena *arena, rp_field *field) {
    field->name = read_name(reader, arena);
    uint8_t kind = rp_reader_u8(reader);
    uint8_t shape = rp_reader_u8(reader);
    field->length = rp_reader_u32(reader);
    uint32_t count = rp_reader_u32(reader);
    reader->failed |= kind >= RP_KIND_COUNT || shape > RP_SHAPE_LIST || count > reader->left;
    if (reader->failed || !field->name) {
        return false;
    }
    field->kind = (rp_kind)kind;
    field->shape = (rp_shape)shape;
    const char **choices = rp_arena_zeroed(arena, (size_t)count + 1, sizeof *choices);
    for (uint32_t i = 0; choices && i < count; i++) {
        choices[i] = read_name(reader, arena);
        if (!choices[i] || reader->failed) {
            return false;
        }
    }
    field->choices = choices;
    return choices != NULL;
}

rp_type *rp_schema_read(rp_reader *reader, rp_arena *arena, bool *is_observed) {
    rp_type type = {.name = read_name(reader, arena)};
    uint8_t storage = rp_reader_u8(reader);
    uint8_t flags = rp_reader_u8(reader);
    type.presentation = flags & PRESENTATION;
    type.managed = flags & MANAGED;
    *is_observed = flags & OBSERVED;
    type.field_count = rp_reader_u32(reader);
    reader->failed |= storage > RP_STORAGE_ROWS || type.field_count > RP_MAX_FIELDS;
    rp_field *fields =
        reader->failed ? NULL : rp_arena_zeroed(arena, type.field_count, sizeof *fields);
    if (!fields || !type.name) {
        return NULL;
    }
    for (uint32_t i = 0; i < type.field_count; i++) {
        if (!read_field(reader, arena, &fields[i])) {
            return NULL;
        }
    }
    uint64_t size = rp_fields_lay_out(fields, type.field_count);
    reader->failed |= size > RP_MAX_TYPE_SIZE;
    type.storage = (rp_storage)storage;
    type.fields = fields;
    type.size = (uint32_t)size;
    return reader->failed ? NULL : rp_arena_copy(arena, &type, sizeof type);
}

// References to actors by uid, and replacing the entities and references that values hold.
#include "world/references.h"

#include "world/absence.h"
#include "world/field.h"
#include "world/state.h"

rp_reference rp_reference_make(const rp_world *world, rp_entity actor) {
    const rp_actor *identity = RP_GET(world, actor, rp_actor);
    return (rp_reference){identity ? identity->uid : 0};
}

rp_entity rp_reference_resolve(const rp_world *world, rp_reference reference) {
    return reference.uid ? rp_actor_find_uid(world, reference.uid) : (rp_entity){0};
}

static_assert(RP_ROW_BITS == 25 && RP_LAST_GENERATION < 1 << 20, "as in rp_entity_is_stand_in");

// The first keeps the small uids that people write clear of real handles. Of other uids, one in
// half a million still looks like one, and gets the second as well.
#define STAND_IN_BITS UINT64_C(0x35a1c97be3779b97)
#define SPARE_BIT (UINT64_C(1) << 62)

rp_entity rp_stand_in_handle(uint64_t uid) {
    rp_entity plain = rp_entity_of_word(uid ^ STAND_IN_BITS);
    return rp_entity_is_stand_in(plain) ? plain
                                        : rp_entity_of_word(uid ^ STAND_IN_BITS ^ SPARE_BIT);
}

uint64_t rp_handle_uid(const rp_world *world, rp_entity entity) {
    if (!rp_entity_is_stand_in(entity)) {
        return rp_reference_make(world, entity).uid;
    }
    uint64_t word = rp_entity_word(entity);
    uint64_t uid = word ^ STAND_IN_BITS;
    bool had_spare = !rp_entity_is_stand_in(rp_entity_of_word(word ^ SPARE_BIT)) &&
                     !rp_entity_is_null(rp_actor_find_uid(world, uid ^ SPARE_BIT));
    return had_spare ? uid ^ SPARE_BIT : uid;
}

rp_entity rp_handle_of_uid(const rp_world *world, uint64_t uid) {
    rp_entity actor = rp_reference_resolve(world, (rp_reference){uid});
    return uid && rp_entity_is_null(actor) ? rp_stand_in_handle(uid) : actor;
}

rp_status rp_field_map_words(rp_world *world, const rp_field *field, void *value,
                             rp_word_mapping *map, void *context) {
    size_t count;
    const char *old = rp_field_items(world, field, value, &count);
    char *place = (char *)value + field->offset;
    bool is_list = field->shape == RP_SHAPE_LIST;
    if (count == 0) {
        return RP_OK;
    }
    char *items =
        is_list ? rp_allocate(rp_world_allocator(world), count * sizeof(uint64_t)) : place;
    if (!items) {
        return rp_world_fail(world);
    }
    for (size_t at = 0; at < count * sizeof(uint64_t); at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, old + at, sizeof word);
        word = map(context, word);
        memcpy(items + at, &word, sizeof word);
    }
    if (!is_list) {
        return RP_OK;
    }
    rp_status status = rp_value_store(world, items, count * sizeof(uint64_t), (void *)place);
    rp_free(rp_world_allocator(world), items);
    return status;
}

rp_status rp_value_map_words(rp_world *world, const rp_type *type, rp_kind kind, void *value,
                             rp_word_mapping *map, void *context) {
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        RP_TRY(field->kind == kind ? rp_field_map_words(world, field, value, map, context) : RP_OK);
    }
    return RP_OK;
}

typedef struct entity_mapping {
    rp_entity_mapping *map;
    void *context;
} entity_mapping;

static uint64_t map_entity(void *context, uint64_t word) {
    const entity_mapping *mapping = context;
    return rp_entity_word(mapping->map(mapping->context, rp_entity_of_word(word)));
}

rp_status rp_value_map_entities(rp_world *world, const rp_type *type, void *value,
                                rp_entity_mapping *map, void *context) {
    return rp_value_map_words(world, type, RP_KIND_ENTITY, value, map_entity,
                              &(entity_mapping){map, context});
}

static uint64_t map_unless_null(void *context, uint64_t word) {
    return word ? map_entity(context, word) : 0;
}

static rp_status map_column(rp_world *world, rp_column *column, uint32_t rows,
                            const rp_field *field, entity_mapping *with) {
    for (uint32_t row = 0; row < rows; row++) {
        size_t count = 1;
        const char *value = rp_column_at(column, row);
        const rp_entity *items = field->shape == RP_SHAPE_SINGLE
                                     ? (const void *)(value + field->offset)
                                     : rp_field_items(world, field, value, &count);
        bool changes = false;
        for (size_t i = 0; i < count && !changes; i++) {
            changes = map_unless_null(with, rp_entity_word(items[i])) != rp_entity_word(items[i]);
        }
        if (changes) {
            RP_TRY(rp_field_map_words(world, field, rp_column_edit(column, row, world->now),
                                      map_unless_null, with));
        }
    }
    return RP_OK;
}

static rp_status map_field(rp_world *world, const rp_type_info *info, const rp_field *field,
                           entity_mapping *with) {
    if (info->type.storage != RP_STORAGE_EMBEDDED) {
        return map_column(world, rp_type_values(info), info->store.count, field, with);
    }
    for (size_t i = 0; i < world->tables.count; i++) {
        uint32_t rows = info->columns[i] ? world->tables.items[i]->store.count : 0;
        RP_TRY(map_column(world, info->columns[i], rows, field, with));
    }
    return RP_OK;
}

rp_status rp_world_map_entities(rp_world *world, rp_entity_mapping *map, void *context) {
    for (size_t i = 0; i < world->types.count; i++) {
        const rp_type_info *info = world->types.items[i];
        const rp_type *type = &info->type;
        bool is_mapped = info->holds_entities && (!type->managed || type->message);
        for (uint32_t f = 0; is_mapped && f < type->field_count; f++) {
            if (type->fields[f].kind == RP_KIND_ENTITY) {
                RP_TRY(map_field(world, info, &type->fields[f], &(entity_mapping){map, context}));
            }
        }
    }
    return RP_OK;
}

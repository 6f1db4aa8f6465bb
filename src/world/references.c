// References to actors by uid, and replacing the entities and references that a value holds.
#include "world/references.h"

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

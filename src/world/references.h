// Replacing the entities and references that a value holds. An item of either is one 64-bit word.
#pragma once

#include "base/hash.h"
#include "world/engine.h"

static inline uint64_t rp_entity_word(rp_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

static inline rp_entity rp_entity_of_word(uint64_t word) {
    return (rp_entity){(uint32_t)word, (uint32_t)(word >> 32)};
}

/// A handle that is not null and never alive, for an actor that is not loaded.
static inline rp_entity rp_stand_in_handle(uint64_t uid) {
    uint64_t mixed = rp_hash_mix(uid);
    return (rp_entity){(uint32_t)mixed | 1u << 31, (uint32_t)(mixed >> 33)};
}

typedef uint64_t rp_word_mapping(void *context, uint64_t word);
typedef rp_entity rp_entity_mapping(void *context, rp_entity entity);

/// Replaces every item of one such field of `value`, whatever its shape.
rp_status rp_field_map_words(rp_world *world, const rp_field *field, void *value,
                             rp_word_mapping *map, void *context);

/// The same for every field of this kind, in a value of the world's `type`.
rp_status rp_value_map_words(rp_world *world, const rp_type *type, rp_kind kind, void *value,
                             rp_word_mapping *map, void *context);
rp_status rp_value_map_entities(rp_world *world, const rp_type *type, void *value,
                                rp_entity_mapping *map, void *context);

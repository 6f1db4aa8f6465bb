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

/// A handle that is not null and never alive, for an actor that is not loaded. It holds the uid.
rp_entity rp_stand_in_handle(uint64_t uid);

/// Whether its index or its generation is one that no entity can have.
static inline bool rp_entity_is_stand_in(rp_entity entity) {
    return entity.index >> 25 || entity.generation >> 21;
}

/// The uid that a stand-in holds, or that of a living actor. Otherwise 0.
uint64_t rp_handle_uid(const rp_world *world, rp_entity entity);

/// The actor if it is there, and else its stand-in. Null for 0.
rp_entity rp_handle_of_uid(const rp_world *world, uint64_t uid);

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

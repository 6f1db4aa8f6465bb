// What rp_accessor_get is made of. No game names any of this, and RP_ABI_VERSION covers it.
#pragma once

#include "reprise/component.h"

enum {
    RP_ACCESSOR_ROW_BITS_ = 25,
    RP_ACCESSOR_TABLE_BITS_ = 16,
};

// Each pointer is to a member of the world, which says where things are now.
typedef struct rp_accessor_parts_ {
    const uint32_t *slot_count;
    char *const *slots;
    char *const *const *const *columns; // By table. A column starts with the address of its rows.
    size_t stride;
} rp_accessor_parts_;

// rp_component_get. That may report a misuse, but changes no world, and saying so lets a compiler
// keep the parts in registers.
RP_API const void *rp_accessor_search_(const rp_world *world, rp_entity entity, const rp_type *type)
    __attribute__((pure));

static inline const void *rp_accessor_find_(rp_accessor_parts_ parts, const rp_world *world,
                                            rp_entity entity, const rp_type *type) {
    const int64_t *slots = (const int64_t *)(const void *)*parts.slots;
    char *const *const *columns = *parts.columns;
    if (__builtin_expect(entity.index < *parts.slot_count, 1)) {
        int64_t slot = slots[entity.index];
        int64_t generation = slot >> (RP_ACCESSOR_ROW_BITS_ + RP_ACCESSOR_TABLE_BITS_ + 1);
        char *const *column = columns[(uint16_t)(slot >> RP_ACCESSOR_ROW_BITS_)];
        if (__builtin_expect(generation == (int64_t)entity.generation && column, 1)) {
            return *column + ((size_t)slot & ((1u << RP_ACCESSOR_ROW_BITS_) - 1)) * parts.stride;
        }
    }
    return rp_accessor_search_(world, entity, type);
}

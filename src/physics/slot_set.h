// A set of body slots, as bits. It gives them back in order, whatever order they came in.
#pragma once

#include "reprise/base.h"

typedef struct rp_slot_set {
    uint64_t *items;
    size_t count, capacity; ///< In words.
} rp_slot_set;

#define RP_NO_SLOT UINT32_MAX

static inline uint64_t rp_slot_bit(uint32_t slot) {
    return (uint64_t)1 << (slot % 64);
}

/// `slot` may be any number.
static inline bool rp_slot_set_has(const rp_slot_set *set, uint32_t slot) {
    return slot / 64 < set->count && (set->items[slot / 64] & rp_slot_bit(slot)) != 0;
}

/// The set must have room for `slot`.
static inline void rp_slot_set_put(rp_slot_set *set, uint32_t slot, bool member) {
    uint64_t *word = &set->items[slot / 64];
    *word = member ? *word | rp_slot_bit(slot) : *word & ~rp_slot_bit(slot);
}

static inline void rp_slot_set_clear(rp_slot_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        set->items[i] = 0;
    }
}

/// The first slot from `from` on that is a member, or that is not. RP_NO_SLOT if there is none.
static inline uint32_t rp_slot_set_find(const rp_slot_set *set, uint32_t from, bool member) {
    uint64_t wanted = ~(rp_slot_bit(from) - 1);
    for (uint32_t i = from / 64; i < set->count; i++) {
        uint64_t found = (member ? set->items[i] : ~set->items[i]) & wanted;
        if (found) {
            return i * 64 + (uint32_t)__builtin_ctzll(found);
        }
        wanted = UINT64_MAX;
    }
    return RP_NO_SLOT;
}

#define RP_EACH_SLOT(slot, set) \
    for (uint32_t slot = rp_slot_set_find(set, 0, true); slot != RP_NO_SLOT; \
         slot = rp_slot_set_find(set, slot + 1, true))

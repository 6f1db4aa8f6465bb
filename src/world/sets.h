// Sparse sets: the storage of attachable components.
#pragma once

#include "world/state.h"

enum {
    RP_ROW_PAGE_SIZE = 1024
};

#define RP_NO_ROW UINT32_MAX

/// Where the guess at this entity's row is kept, or null if it has no page yet.
static inline uint32_t *rp_set_guess(const rp_type_info *info, uint32_t index) {
    uint32_t page = index / RP_ROW_PAGE_SIZE;
    uint32_t *rows = page < info->row_pages.count ? info->row_pages.items[page] : NULL;
    return rows ? &rows[index % RP_ROW_PAGE_SIZE] : NULL;
}

/// The entity's row in the set, or RP_NO_ROW.
static inline uint32_t rp_set_find(const rp_type_info *info, uint32_t index) {
    const uint32_t *guess = rp_set_guess(info, index);
    bool found = guess && *guess < info->store.count &&
                 rp_store_entities(&info->store)[*guess].index == index;
    return found ? *guess : RP_NO_ROW;
}

bool rp_set_add_page(const rp_allocator *allocator, rp_type_info *info, uint32_t index);

/// Makes room for this entity and no other.
static inline bool rp_set_reserve(rp_world *world, rp_type_info *info, uint32_t index) {
    return rp_store_reserve(rp_world_allocator(world), &info->store, 1) &&
           (RP_LIKELY(rp_set_guess(info, index)) ||
            rp_set_add_page(rp_world_allocator(world), info, index));
}

static inline void rp_set_point_to(rp_type_info *info, uint32_t index, uint32_t row) {
    info->row_pages.items[index / RP_ROW_PAGE_SIZE][index % RP_ROW_PAGE_SIZE] = row;
}

/// Adds an entity that is not in the set, in room that was reserved. Returns its value.
static inline void *rp_set_insert(rp_world *world, rp_type_info *info, rp_entity entity,
                                  const void *value) {
    uint32_t row = rp_store_append(&info->store, world->now);
    rp_set_point_to(info, entity.index, row);
    rp_store_entities(&info->store)[row] = entity;
    if (!(rp_world_slots(world)[entity.index] & RP_SLOT_ATTACHED)) {
        *rp_slot_edit(world, entity.index) |= RP_SLOT_ATTACHED;
    }
    void *stored = rp_column_at(&info->store.columns[1], row);
    rp_value_copy(stored, value, info->type.size);
    return stored;
}

/// Removes the entity if it is in the set.
static inline void rp_set_erase(rp_world *world, rp_type_info *info, uint32_t index) {
    uint32_t row = rp_set_find(info, index);
    if (row == RP_NO_ROW) {
        return;
    }
    rp_store_remove(&info->store, row, world->now);
    if (row < info->store.count) {
        rp_set_point_to(info, rp_store_entities(&info->store)[row].index, row);
    }
    // Not needed for a right answer, but it spares the next lookup a read of a stranger's row.
    rp_set_point_to(info, index, RP_NO_ROW);
}

/// Renews the guesses for rows that were overwritten since `moment`.
void rp_sets_reindex(rp_world *world, uint64_t moment);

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

static inline rp_entity *rp_set_entities(const rp_type_info *info) {
    return (rp_entity *)(void *)info->own_columns[0].data;
}

/// The entity's row in the set, or RP_NO_ROW.
static inline uint32_t rp_set_find(const rp_type_info *info, uint32_t index) {
    const uint32_t *guess = rp_set_guess(info, index);
    bool found =
        guess && *guess < info->store.count && rp_set_entities(info)[*guess].index == index;
    return found ? *guess : RP_NO_ROW;
}

bool rp_set_add_page(const rp_allocator *allocator, rp_type_info *info, uint32_t index);

/// Makes room for this entity and no other.
static inline bool rp_set_reserve(rp_world *world, rp_type_info *info, uint32_t index) {
    return rp_store_reserve(rp_world_allocator(world), &info->store, 1) &&
           (RP_LIKELY(rp_set_guess(info, index)) ||
            rp_set_add_page(rp_world_allocator(world), info, index));
}

/// As rp_set_guess, for an entity that is known to have a page.
static inline uint32_t *rp_set_page_entry(const rp_type_info *info, uint32_t index) {
    return &info->row_pages.items[index / RP_ROW_PAGE_SIZE][index % RP_ROW_PAGE_SIZE];
}

/// Adds an entity that is not in the set, in room that was reserved, and whose slot says that it
/// has attachments. Returns its value.
static inline void *rp_set_append(rp_world *world, rp_type_info *info, rp_entity entity,
                                  uint32_t *guess, const void *value) {
    size_t size = rp_type_values(info)->stride;
    uint32_t row = rp_store_append(&info->store, world->now);
    void *stored = rp_type_values(info)->data + (size_t)row * size;
    *guess = row;
    rp_set_entities(info)[row] = entity;
    rp_value_copy(stored, value, size);
    return stored;
}

/// The same for any entity that is not in the set.
void *rp_set_insert(rp_world *world, rp_type_info *info, rp_entity entity, const void *value);

/// Removes the entity whose guess this is, and is right.
static inline void rp_set_remove_row(rp_world *world, rp_type_info *info, uint32_t *guess) {
    uint32_t row = *guess;
    uint32_t last = --info->store.count;
    uint64_t now = world->now;
    info->store.chunk_rearranged[row / RP_CHUNK_ROWS] = now;
    rp_store_stamp(&info->store, last, now);
    rp_entity moved = rp_set_entities(info)[row] = rp_set_entities(info)[last];
    *rp_set_page_entry(info, moved.index) = row;
    // Not needed for a right answer, but it spares the next lookup a read of a stranger's row.
    *guess = RP_NO_ROW;
    if (row != last) {
        const rp_column *values = rp_type_values(info);
        rp_value_copy(rp_column_at(values, row), rp_column_at(values, last), values->stride);
    }
}

/// Removes the entity if it is in the set.
static inline void rp_set_erase(rp_world *world, rp_type_info *info, uint32_t index) {
    if (rp_set_find(info, index) != RP_NO_ROW) {
        rp_set_remove_row(world, info, rp_set_guess(info, index));
    }
}

/// Whether entities can go in and out of this type's set with nothing else to do or to check.
static inline bool rp_set_is_direct(const rp_world *world, const rp_type_info *info) {
    return info && info->is_simple_set && world->mode == RP_WORLD_OPEN;
}

/// Adds to a direct set, in the common case. Otherwise null, with nothing changed.
static inline void *rp_set_try_add(rp_world *world, rp_type_info *info, rp_entity entity,
                                   const void *value) {
    rp_slot slot;
    uint32_t *guess = rp_set_guess(info, entity.index);
    bool is_common = guess && *guess >= info->store.count &&
                     info->store.count < info->store.capacity &&
                     rp_slot_find_settled(world, entity, &slot);
    if (RP_UNLIKELY(!is_common)) {
        return NULL;
    }
    if (RP_UNLIKELY(!(slot & RP_SLOT_ATTACHED))) {
        *rp_slot_edit(world, entity.index) |= RP_SLOT_ATTACHED;
    }
    return rp_set_append(world, info, entity, guess, value);
}

/// Removes from a direct set, in the common case. Otherwise false, with nothing changed.
static inline bool rp_set_try_remove(rp_world *world, rp_type_info *info, rp_entity entity) {
    // Besides the living, only the dying are in sets. With none of those, the slot need not be
    // read.
    uint32_t *guess = rp_set_guess(info, entity.index);
    bool is_common = guess && *guess < info->store.count &&
                     memcmp(&rp_set_entities(info)[*guess], &entity, sizeof entity) == 0 &&
                     world->core.dying_handles->store.count == 0;
    if (RP_LIKELY(is_common)) {
        rp_set_remove_row(world, info, guess);
    }
    return is_common;
}

/// Renews the guesses for rows that were overwritten since `moment`.
void rp_sets_reindex(rp_world *world, uint64_t moment);

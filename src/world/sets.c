// The pages through which a sparse set finds an entity's row.
#include "world/sets.h"

bool rp_set_add_page(const rp_allocator *allocator, rp_type_info *info, uint32_t index) {
    uint32_t page = index / RP_ROW_PAGE_SIZE;
    while (info->row_pages.count <= page) {
        if (!RP_ARRAY_PUSH(allocator, &info->row_pages, NULL)) {
            return false;
        }
    }
    uint32_t *rows = rp_allocate(allocator, RP_ROW_PAGE_SIZE * sizeof *rows);
    if (rows) {
        memset(rows, 0xff, RP_ROW_PAGE_SIZE * sizeof *rows);
    }
    info->row_pages.items[page] = rows;
    return rows != NULL;
}

void *rp_set_insert(rp_world *world, rp_type_info *info, rp_entity entity, const void *value) {
    if (!(rp_world_slots(world)[entity.index] & RP_SLOT_ATTACHED)) {
        *rp_slot_edit(world, entity.index) |= RP_SLOT_ATTACHED;
    }
    return rp_set_append(world, info, entity, rp_set_page_entry(info, entity.index), value);
}

// Pages are never freed, so every entity that was once in the set still has one.
static void reindex_set(rp_type_info *info, uint64_t moment) {
    const rp_store *store = &info->store;
    const rp_entity *entities = rp_store_entities(store);
    for (uint32_t chunk = 0; chunk < rp_chunk_count(store->count); chunk++) {
        if (rp_chunk_changed(store, store->columns, chunk, moment)) {
            uint32_t first = chunk * RP_CHUNK_ROWS;
            for (uint32_t row = first; row < first + rp_chunk_rows(store->count, chunk); row++) {
                *rp_set_page_entry(info, entities[row].index) = row;
            }
        }
    }
}

void rp_sets_reindex(rp_world *world, uint64_t moment) {
    for (size_t i = 0; i < world->attachables.count; i++) {
        rp_type_info *info = world->attachables.items[i];
        if (rp_column_changed(&info->store, info->store.columns, moment)) {
            reindex_set(info, moment);
        }
    }
}

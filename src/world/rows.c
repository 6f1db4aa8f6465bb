// Rows, and questions about what changed.
#include "world/rows.h"

#include "world/state.h"

rp_store *rp_rows_store(const rp_world *world, const rp_type *type) {
    return &rp_type_lookup(world, type)->store;
}

const rp_world_mode *rp_world_mode_place(const rp_world *world) {
    return &world->mode;
}

const uint64_t *rp_world_now_place(const rp_world *world) {
    return &world->now;
}

const void *rp_rows_get(const rp_world *world, const rp_type *type, size_t *count) {
    const rp_type_info *info = rp_type_lookup(world, type);
    *count = info->store.count;
    return rp_type_values(info)->data;
}

void *rp_rows_edit(rp_world *world, const rp_type *type, size_t first, size_t count) {
    const rp_type_info *info = rp_type_lookup(world, type);
    assert(first + count <= info->store.count);
    rp_column_edit_rows(rp_type_values(info), (uint32_t)first, (uint32_t)count, world->now);
    return rp_column_at(rp_type_values(info), (uint32_t)first);
}

rp_status rp_rows_resize(rp_world *world, const rp_type *type, size_t count) {
    rp_type_info *info = rp_type_lookup(world, type);
    uint32_t old = info->store.count;
    if (count > old) {
        if (!rp_store_reserve(rp_world_allocator(world), &info->store, count - old)) {
            return rp_world_fail(world);
        }
        rp_column_fill(rp_type_values(info), old, (uint32_t)count - old, info->type.defaults);
    }
    rp_store_set_count(&info->store, (uint32_t)count, world->now);
    return RP_OK;
}

rp_status rp_rows_insert(rp_world *world, const rp_type *type, size_t row, const void *value) {
    size_t count = rp_rows_store(world, type)->count;
    RP_TRY(rp_rows_resize(world, type, count + 1));
    char *rest = rp_rows_edit(world, type, row, count + 1 - row);
    memmove(rest + type->size, rest, (count - row) * type->size);
    memcpy(rest, value, type->size);
    return RP_OK;
}

void rp_rows_remove(rp_world *world, const rp_type *type, size_t row) {
    rp_store *store = rp_rows_store(world, type);
    char *rest = rp_rows_edit(world, type, row, store->count - row);
    memmove(rest, rest + type->size, (store->count - row - 1) * type->size);
    rp_store_set_count(store, store->count - 1, world->now);
}

uint64_t rp_world_moment(rp_world *world) {
    return world->now++;
}

bool rp_rows_changed(const rp_world *world, const rp_type *type, uint32_t chunk, uint64_t since) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return chunk >= rp_chunk_count(info->store.capacity) ||
           rp_chunk_changed(&info->store, rp_type_values(info), chunk, since);
}

bool rp_type_changed(const rp_world *world, const rp_type *type, uint64_t since) {
    const rp_type_info *info = rp_type_lookup(world, type);
    if (!info) {
        return false;
    }
    if (info->type.storage != RP_STORAGE_EMBEDDED) {
        return rp_column_changed(&info->store, info->store.columns, since) ||
               rp_type_values(info)->written > since;
    }
    for (size_t i = 0; i < world->tables.count; i++) {
        const rp_store *store = &world->tables.items[i]->store;
        const rp_column *column = info->columns[i];
        if (column &&
            (column->written > since || rp_column_changed(store, store->columns, since))) {
            return true;
        }
    }
    return false;
}

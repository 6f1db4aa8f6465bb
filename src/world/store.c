// Growing and filling stores.
#include "world/store.h"

enum {
    MOST_ROWS = 1 << 30
};

void rp_store_free(const rp_allocator *allocator, rp_store *store) {
    for (uint32_t i = 0; i < store->column_count; i++) {
        rp_free(allocator, store->columns[i].data);
        rp_free(allocator, store->columns[i].chunk_written);
        rp_free(allocator, store->columns[i].chunk_hashes);
    }
    rp_free(allocator, store->chunk_rearranged);
    *store = (rp_store){0};
}

static bool grow_by_chunk(const rp_allocator *allocator, uint64_t **numbers, uint32_t old_rows,
                          uint32_t rows) {
    uint32_t old_chunks = rp_chunk_count(old_rows);
    uint32_t chunks = rp_chunk_count(rows);
    if (chunks == old_chunks) {
        return true;
    }
    uint64_t *grown = rp_reallocate(allocator, *numbers, chunks * sizeof(uint64_t));
    if (grown) {
        memset(grown + old_chunks, 0, (chunks - old_chunks) * sizeof(uint64_t));
        *numbers = grown;
    }
    return grown != NULL;
}

static bool grow_column(const rp_allocator *allocator, rp_column *column, uint32_t old_rows,
                        uint32_t rows) {
    size_t size;
    if (__builtin_mul_overflow((size_t)rows, column->stride, &size)) {
        return false;
    }
    char *data = rp_reallocate(allocator, column->data, size);
    column->data = data ? data : column->data;
    return data && grow_by_chunk(allocator, &column->chunk_written, old_rows, rows) &&
           grow_by_chunk(allocator, &column->chunk_hashes, old_rows, rows);
}

bool rp_store_grow(const rp_allocator *allocator, rp_store *store, size_t rows) {
    if (rows > MOST_ROWS) {
        return false;
    }
    uint32_t capacity = RP_MAX((uint32_t)rows, RP_MIN(store->capacity * 2, (uint32_t)MOST_ROWS));
    for (uint32_t i = 0; i < store->column_count; i++) {
        if (!grow_column(allocator, &store->columns[i], store->capacity, capacity)) {
            return false;
        }
    }
    if (!grow_by_chunk(allocator, &store->chunk_rearranged, store->capacity, capacity)) {
        return false;
    }
    store->capacity = capacity;
    return true;
}

void rp_store_set_count(rp_store *store, uint32_t count, uint64_t now) {
    if (count == store->count) {
        return;
    }
    uint32_t end = rp_chunk_count(RP_MAX(count, store->count));
    for (uint32_t chunk = RP_MIN(count, store->count) / RP_CHUNK_ROWS; chunk < end; chunk++) {
        store->chunk_rearranged[chunk] = now;
    }
    store->rearranged = now;
    store->count = count;
}

void rp_column_edit_rows(rp_column *column, uint32_t first, uint32_t count, uint64_t now) {
    if (count == 0) {
        return;
    }
    // Threads that share a chunk all write the same moment.
    uint32_t end = rp_chunk_count(first + count);
    for (uint32_t chunk = first / RP_CHUNK_ROWS; chunk < end; chunk++) {
        __atomic_store_n(&column->chunk_written[chunk], now, __ATOMIC_RELAXED);
    }
    if (__atomic_load_n(&column->written, __ATOMIC_RELAXED) != now) {
        __atomic_store_n(&column->written, now, __ATOMIC_RELAXED);
    }
    if (column->row_marks) {
        memset(column->row_marks->data + first, 1, count);
    }
}

void rp_column_fill(rp_column *column, uint32_t first, uint32_t count, const void *value) {
    size_t size = (size_t)count * column->stride;
    if (size == 0) {
        return;
    }
    // Copies from the start in steps that double, up to a size that stays in the cache.
    char *start = rp_column_at(column, first);
    memcpy(start, value, column->stride);
    for (size_t filled = column->stride, step = filled; filled < size;) {
        memcpy(start + filled, start, RP_MIN(step, size - filled));
        filled += step;
        step = filled <= 16384 ? filled : step;
    }
}

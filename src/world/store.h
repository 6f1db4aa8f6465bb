// A store: columns of plain values that share one row count, with changes tracked by chunk.
//
// All of a world's state lies in stores: tables, sparse sets, resources, the handle allocator and
// the indexes. Checkpoint, restore and hash know nothing else, so they cannot miss anything.
//
// A change stamps its chunk with the world's current moment. Whoever remembers an earlier moment
// can then tell which chunks to look at.
#pragma once

#include "base/memory.h"
#include "world/engine.h"

typedef struct rp_type_info rp_type_info;
typedef struct rp_page rp_page;

typedef enum rp_column_role {
    RP_COLUMN_STATE,    ///< Checkpointed and hashed.
    RP_COLUMN_UNHASHED, ///< Only checkpointed: it is incidental, or follows from hashed state.
    RP_COLUMN_DERIVED,  ///< Neither: it is computed again after a restore.
} rp_column_role;

typedef struct rp_column {
    char *data;
    size_t stride;
    rp_column_role role;
    uint64_t *chunk_written;     ///< The moment of each chunk's last write.
    uint64_t written;            ///< The latest of those.
    struct rp_column *row_marks; ///< If set, a column of bytes in which writes mark their rows.
    const rp_type_info *type;    ///< Null for a column of handles or of the world's own numbers.

    uint64_t *chunk_hashes;
    uint64_t hash; ///< The sum of the chunks' hashes.

    rp_page *spare_pages; ///< Of destroyed checkpoints, for the next to use.
    uint32_t spare_page_count;
} rp_column;

typedef struct rp_store {
    uint32_t count, capacity;
    rp_column *columns; ///< Its owner's.
    uint32_t column_count;
    uint32_t hashed_chunks;
    uint64_t *chunk_rearranged; ///< When rows last came or went, which changes every column.
    uint64_t rearranged;
    uint64_t key; ///< Says in the hash which store this is. It comes from names alone.
} rp_store;

static inline uint32_t rp_chunk_count(uint32_t rows) {
    return (rows + RP_CHUNK_ROWS - 1) / RP_CHUNK_ROWS;
}

/// How many of `rows` rows lie in this chunk.
static inline uint32_t rp_chunk_rows(uint32_t rows, uint32_t chunk) {
    return RP_MIN(rows - chunk * RP_CHUNK_ROWS, (uint32_t)RP_CHUNK_ROWS);
}

static inline void *rp_column_at(const rp_column *column, uint32_t row) {
    return column->data + (size_t)row * column->stride;
}

static inline bool rp_column_changed(const rp_store *store, const rp_column *column,
                                     uint64_t since) {
    return column->written > since || store->rearranged > since;
}

static inline bool rp_chunk_changed(const rp_store *store, const rp_column *column, uint32_t chunk,
                                    uint64_t since) {
    return column->chunk_written[chunk] > since || store->chunk_rearranged[chunk] > since;
}

/// Records a write to one row, without marking it in `row_marks`.
static inline void rp_column_stamp(rp_column *column, uint32_t row, uint64_t now) {
    column->chunk_written[row / RP_CHUNK_ROWS] = now;
    column->written = now;
}

/// Records a write to one row, and returns the row.
static inline void *rp_column_edit(rp_column *column, uint32_t row, uint64_t now) {
    void *value = rp_column_at(column, row);
    rp_column_stamp(column, row, now);
    if (column->row_marks) {
        column->row_marks->data[row] = 1;
    }
    return value;
}

/// Records a write to `count` rows. Threads may do so at once for different rows.
void rp_column_edit_rows(rp_column *column, uint32_t first, uint32_t count, uint64_t now);

/// Copies one value. Most are a few words long, which a call to memcpy would make slow.
static inline void rp_value_copy(void *to, const void *from, size_t size) {
    char *target = to;
    const char *source = from;
    if (RP_LIKELY(size >= 8 && size <= 16)) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else if (size >= 4 && size < 8) {
        memcpy(target, source, 4);
        memcpy(target + size - 4, source + size - 4, 4);
    } else if (size > 16 && size <= 32) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else {
        rp_copy(target, source, size);
    }
}

/// The same for a value that has just been written field by field. A load that spans two stores
/// must wait until both reach the cache, so this loads no more than a float at a time.
static inline void rp_value_copy_fresh(void *to, const void *from, size_t size) {
    if (RP_UNLIKELY(size < 8 || size > 16)) {
        rp_value_copy(to, from, size);
        return;
    }
    char *target = to;
    const char *source = from;
    memcpy(target, source, 4);
    memcpy(target + size - 4, source + size - 4, 4);
    memcpy(target + 4, source + 4, 4);
    if (size > 12) {
        memcpy(target + 8, source + 8, 4);
    }
}

/// Sets `count` rows from `first` on to one value. Records nothing.
void rp_column_fill(rp_column *column, uint32_t first, uint32_t count, const void *value);

void rp_store_free(const rp_allocator *allocator, rp_store *store);

bool rp_store_grow(const rp_allocator *allocator, rp_store *store, size_t rows);

/// Makes room for `extra` more rows. Capacity never shrinks, so that a restore needs no memory.
static inline bool rp_store_reserve(const rp_allocator *allocator, rp_store *store, size_t extra) {
    return RP_LIKELY(extra <= store->capacity - store->count) ||
           rp_store_grow(allocator, store, store->count + extra);
}

static inline void rp_store_stamp(rp_store *store, uint32_t row, uint64_t now) {
    store->chunk_rearranged[row / RP_CHUNK_ROWS] = now;
    store->rearranged = now;
}

/// Adds an uninitialised row, in room that was reserved.
static inline uint32_t rp_store_append(rp_store *store, uint64_t now) {
    rp_store_stamp(store, store->count, now);
    return store->count++;
}

/// Changes the row count, within the capacity. New rows are uninitialised.
void rp_store_set_count(rp_store *store, uint32_t count, uint64_t now);

/// The handles of a table or a sparse set, which are its first column.
static inline rp_entity *rp_store_entities(const rp_store *store) {
    return (rp_entity *)(void *)store->columns[0].data;
}

/// Removes a row of a table, by moving the last one into its place.
static inline void rp_store_remove(rp_store *store, uint32_t row, uint64_t now) {
    uint32_t last = --store->count;
    rp_store_stamp(store, last, now);
    if (row == last) {
        return;
    }
    rp_store_stamp(store, row, now);
    rp_entity *entities = rp_store_entities(store);
    entities[row] = entities[last];
    const rp_column *end = store->columns + store->column_count;
    for (const rp_column *column = store->columns + 1; column < end; column++) {
        rp_value_copy(rp_column_at(column, row), rp_column_at(column, last), column->stride);
    }
}

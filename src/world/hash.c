// The world's hash: a sum over stores, of a sum over columns, of a sum over chunks.
//
// Each term says by names and numbers what it is for, so the sums lose nothing. They let one chunk
// be swapped for its new hash, and they keep the order in which stores were made out of the result.
#include "base/hash.h"

#include "reprise/checkpoint.h"
#include "world/state.h"

static uint64_t hash_chunk(rp_world *world, const rp_store *store, const rp_column *column,
                           uint32_t chunk) {
    uint32_t rows = rp_chunk_rows(store->count, chunk);
    const void *bytes = rp_column_at(column, chunk * RP_CHUNK_ROWS);
    if (column->type && column->type->mask) {
        rp_type_copy_unpadded(column->type, world->unpadded.bytes, bytes, rows);
        bytes = world->unpadded.bytes;
    }
    return rp_hash_pair(chunk, rp_hash_bytes(bytes, (size_t)rows * column->stride));
}

static void update_column(rp_world *world, const rp_store *store, rp_column *column) {
    uint32_t chunks = rp_chunk_count(store->count);
    for (uint32_t chunk = 0; chunk < RP_MAX(chunks, store->hashed_chunks); chunk++) {
        if (rp_chunk_changed(store, column, chunk, world->hash_moment)) {
            uint64_t hash = chunk < chunks ? hash_chunk(world, store, column, chunk) : 0;
            column->hash += hash - column->chunk_hashes[chunk];
            column->chunk_hashes[chunk] = hash;
        }
    }
}

static uint64_t hash_store(rp_world *world, rp_store *store) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < store->column_count; i++) {
        rp_column *column = &store->columns[i];
        if (column->role != RP_COLUMN_STATE) {
            continue;
        }
        if (rp_column_changed(store, column, world->hash_moment)) {
            update_column(world, store, column);
        }
        sum += rp_hash_pair(column->type ? column->type->key : 0, column->hash);
    }
    store->hashed_chunks = rp_chunk_count(store->count);
    return store->count > 0 && sum != 0 ? rp_hash_pair(store->key, sum) : 0;
}

uint64_t rp_world_hash(rp_world *world) {
    if (rp_world_capture(world, "hash the world") != RP_OK) {
        return 0;
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < world->stores.count; i++) {
        rp_store *store = world->stores.items[i];
        sum += store->count || store->hashed_chunks ? hash_store(world, store) : 0;
    }
    world->hash_moment = rp_world_moment(world);
    return rp_hash_mix(sum);
}

uint64_t rp_world_hash_afresh(rp_world *world) {
    world->hash_moment = 0;
    return rp_world_hash(world);
}

// Keeps what was made on the GPU from assets, for as long as frames hold those assets.
#pragma once

#include "present/frame.h"

/// The first member of whatever is kept.
typedef struct rp_resident {
    uint64_t key;   ///< Not 0.
    uint64_t asset; ///< The id of what it was made from, or 0 if it stays.
    bool is_recent; ///< Whether it was wanted since the last sweep.
} rp_resident;

/// Start one with the first two members.
typedef struct rp_residents {
    const rp_allocator *allocator;
    void (*release)(rp_resident *resident); ///< Deletes its OpenGL objects.
    rp_map by_key;
    RP_ARRAY(rp_resident *) all;
} rp_residents;

/// Null if there is none.
void *rp_residents_find(rp_residents *residents, uint64_t key);

/// A new one of `size` bytes, zeroed after its first member. Null if memory ran out.
void *rp_residents_add(rp_residents *residents, uint64_t key, uint64_t asset, size_t size);

/// Drops those that were not wanted since the sweep before, unless `frame` holds their asset.
void rp_residents_sweep(rp_residents *residents, const rp_frame *frame);

/// Drops all, and can be used again.
void rp_residents_free(rp_residents *residents);

// Keeps what was made on the GPU from assets, for as long as frames hold those assets.
#include "render/residents.h"

void *rp_residents_find(rp_residents *residents, uint64_t key) {
    rp_resident *found = rp_map_get(&residents->by_key, key);
    if (found) {
        found->is_recent = true;
    }
    return found;
}

void *rp_residents_add(rp_residents *residents, uint64_t key, uint64_t asset, size_t size) {
    const rp_allocator *allocator = residents->allocator;
    size_t count = residents->all.count + 1;
    if (!RP_ARRAY_RESERVE(allocator, &residents->all, count) ||
        !rp_map_reserve(allocator, &residents->by_key, count)) {
        return NULL;
    }
    rp_resident *added = rp_allocate(allocator, size);
    if (added) {
        memset(added, 0, size);
        *added = (rp_resident){key, asset, true};
        residents->all.items[residents->all.count++] = added;
        rp_map_put(allocator, &residents->by_key, key, added);
    }
    return added;
}

void rp_residents_sweep(rp_residents *residents, const rp_frame *frame) {
    size_t kept = 0;
    for (size_t i = 0; i < residents->all.count; i++) {
        rp_resident *resident = residents->all.items[i];
        if (resident->is_recent || !resident->asset || rp_map_get(&frame->held, resident->asset)) {
            resident->is_recent = false;
            residents->all.items[kept++] = resident;
        } else {
            rp_map_remove(&residents->by_key, resident->key);
            residents->release(resident);
            rp_free(residents->allocator, resident);
        }
    }
    residents->all.count = kept;
}

void rp_residents_free(rp_residents *residents) {
    for (size_t i = 0; i < residents->all.count; i++) {
        residents->release(residents->all.items[i]);
        rp_free(residents->allocator, residents->all.items[i]);
    }
    RP_ARRAY_FREE(residents->allocator, &residents->all);
    rp_map_free(residents->allocator, &residents->by_key);
}

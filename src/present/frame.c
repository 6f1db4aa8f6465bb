// The memory of a frame.
#include "present/frame.h"

bool rp_frame_hold(const rp_allocator *allocator, rp_frame *frame, const rp_asset_data *asset) {
    if (!asset) {
        return true;
    }
    // Assets with the same bytes have one id, and each must be kept. The later ones go by address.
    const rp_asset_data *first = rp_map_get(&frame->held, asset->id);
    uint64_t key = first ? (uintptr_t)asset : asset->id;
    if (first == asset || (first && rp_map_get(&frame->held, key))) {
        return true;
    }
    if (!rp_map_put(allocator, &frame->held, key, (void *)asset)) {
        return false;
    }
    rp_asset_retain(asset);
    return true;
}

static void release_assets(rp_map *held) {
    for (size_t i = 0; held->count > 0; i++) {
        if (held->entries[i].key) {
            rp_asset_release(held->entries[i].value);
            held->entries[i] = (rp_map_entry){0};
            held->count--;
        }
    }
}

void rp_frame_clear(rp_frame *frame) {
    release_assets(&frame->held);
    frame->is_blank = frame->is_onlooker = false;
    frame->coming.count = 0;
    frame->batch_count = 0;
    if (frame->batch_by_key.count > 0) {
        memset(frame->batch_by_key.entries, 0, frame->batch_by_key.capacity * sizeof(rp_map_entry));
        frame->batch_by_key.count = 0;
    }
    frame->materials.count = 0;
    frame->poses.count = 0;
    frame->lights.count = 0;
    frame->spot_view_count = 0;
    frame->dots.count = 0;
    rp_frame_scenery_clear(&frame->scenery);
    rp_frame_flats_clear(&frame->flats);
    rp_frame_canvas_clear(&frame->canvas);
}

void rp_frame_free(const rp_allocator *allocator, rp_frame *frame) {
    for (size_t i = 0; i < frame->batches.count; i++) {
        for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
            RP_ARRAY_FREE(allocator, &frame->batches.items[i].instances[passes]);
        }
    }
    RP_ARRAY_FREE(allocator, &frame->batches);
    rp_map_free(allocator, &frame->batch_by_key);
    RP_ARRAY_FREE(allocator, &frame->materials);
    RP_ARRAY_FREE(allocator, &frame->poses);
    release_assets(&frame->held);
    rp_map_free(allocator, &frame->held);
    RP_ARRAY_FREE(allocator, &frame->coming);
    RP_ARRAY_FREE(allocator, &frame->lights);
    RP_ARRAY_FREE(allocator, &frame->dots);
    rp_frame_scenery_free(allocator, &frame->scenery);
    rp_frame_flats_free(allocator, &frame->flats);
    rp_frame_canvas_free(allocator, &frame->canvas);
}

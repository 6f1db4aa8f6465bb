// The memory of a frame.
#include "present/frame.h"

void rp_frame_clear(rp_frame *frame) {
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
            frame->instances[shape][passes].count = 0;
        }
    }
    frame->light_count = 0;
    frame->dots.count = 0;
    rp_frame_scenery_clear(&frame->scenery);
    rp_frame_flats_clear(&frame->flats);
    rp_frame_canvas_clear(&frame->canvas);
}

void rp_frame_free(const rp_allocator *allocator, rp_frame *frame) {
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
            RP_ARRAY_FREE(allocator, &frame->instances[shape][passes]);
        }
    }
    RP_ARRAY_FREE(allocator, &frame->dots);
    rp_frame_scenery_free(allocator, &frame->scenery);
    rp_frame_flats_free(allocator, &frame->flats);
    rp_frame_canvas_free(allocator, &frame->canvas);
}

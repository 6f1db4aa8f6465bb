// The memory of a frame's scenery.
#include "present/scenery/frame.h"

void rp_frame_scenery_clear(rp_frame_scenery *scenery) {
    (void)scenery;
}

void rp_frame_scenery_free(const rp_allocator *allocator, rp_frame_scenery *scenery) {
    (void)allocator, (void)scenery;
}

// The memory of a frame's scenery.
#include "present/scenery/frame.h"

void rp_frame_scenery_clear(rp_frame_scenery *scenery) {
    scenery->look = (rp_frame_look){0};
    scenery->sky = (rp_drawn_sky){0};
    scenery->decals.count = scenery->fogs.count = 0;
    scenery->emitters.count = scenery->particles.count = 0;
}

void rp_frame_scenery_free(const rp_allocator *allocator, rp_frame_scenery *scenery) {
    RP_ARRAY_FREE(allocator, &scenery->decals);
    RP_ARRAY_FREE(allocator, &scenery->fogs);
    RP_ARRAY_FREE(allocator, &scenery->emitters);
    RP_ARRAY_FREE(allocator, &scenery->particles);
}

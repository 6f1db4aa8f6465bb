// The memory of a frame's flats.
#include "present/flats/frame.h"

void rp_frame_flats_clear(rp_frame_flats *flats) {
    (void)flats;
}

void rp_frame_flats_free(const rp_allocator *allocator, rp_frame_flats *flats) {
    (void)allocator, (void)flats;
}

// The memory of a frame's flats.
#include "present/frame.h"

void rp_frame_flats_clear(rp_frame_flats *flats) {
    flats->items.count = flats->turns.count = flats->letters.count = flats->lines.count = 0;
}

void rp_frame_flats_free(const rp_allocator *allocator, rp_frame_flats *flats) {
    RP_ARRAY_FREE(allocator, &flats->items);
    RP_ARRAY_FREE(allocator, &flats->turns);
    RP_ARRAY_FREE(allocator, &flats->letters);
    RP_ARRAY_FREE(allocator, &flats->lines);
}

void rp_flat_paint(uint8_t bytes[static 4], rp_color color) {
    bytes[0] = rp_unit_to_byte(color.r);
    bytes[1] = rp_unit_to_byte(color.g);
    bytes[2] = rp_unit_to_byte(color.b);
    bytes[3] = rp_unit_to_byte(color.a);
}

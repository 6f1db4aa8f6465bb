// The memory of a frame's canvas.
#include "present/ui/frame.h"

void rp_frame_canvas_clear(rp_frame_canvas *canvas) {
    canvas->items.count = 0;
    canvas->text.count = 0;
}

void rp_frame_canvas_free(const rp_allocator *allocator, rp_frame_canvas *canvas) {
    RP_ARRAY_FREE(allocator, &canvas->items);
    RP_ARRAY_FREE(allocator, &canvas->text);
}

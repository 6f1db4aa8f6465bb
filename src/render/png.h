// Writing pictures to files.
#pragma once

#include "base/buffer.h"

/// Appends the bytes of the file that rp_png_write makes.
rp_status rp_png_put(const rp_services *services, const uint8_t *pixels, uint32_t width,
                     uint32_t height, rp_buffer *file);

/// Replaces the file in one step. `pixels` is as rp_renderer_read leaves it.
rp_status rp_png_write(const rp_services *services, const char *path, const uint8_t *pixels,
                       uint32_t width, uint32_t height);

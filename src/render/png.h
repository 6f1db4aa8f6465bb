// Writing pictures to files.
#pragma once

#include "reprise/services.h"

/// Replaces the file in one step. `pixels` is as rp_renderer_read leaves it.
rp_status rp_png_write(const rp_services *services, const char *path, const uint8_t *pixels,
                       uint32_t width, uint32_t height);

// PNG files, through stb_image_write. Its working memory comes from malloc, because its allocation
// hooks take no context.
#include "render/png.h"

#include "base/files.h"
#include "base/report.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

enum {
    MAX_PIXELS = 1 << 27 ///< stb counts bytes in an int.
};

static void append(void *file, void *bytes, int size) {
    rp_buffer_append(file, bytes, (size_t)size);
}

rp_status rp_png_put(const rp_services *services, const uint8_t *pixels, uint32_t width,
                     uint32_t height, rp_buffer *file) {
    if ((uint64_t)width * height > MAX_PIXELS) {
        rp_report_error(services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "%u by %u is more than the %d pixels that a PNG file may have", width,
                        height, MAX_PIXELS);
        return RP_BAD_INPUT;
    }
    bool encoded = stbi_write_png_to_func(append, file, (int)width, (int)height, 4, pixels, 0);
    return encoded && !file->failed ? RP_OK : rp_report_out_of_memory(services);
}

rp_status rp_png_write(const rp_services *services, const char *path, const uint8_t *pixels,
                       uint32_t width, uint32_t height) {
    rp_buffer file = {.allocator = &services->allocator};
    rp_status status = rp_png_put(services, pixels, width, height, &file);
    status = status == RP_OK ? rp_file_write(services, path, file.bytes, file.size) : status;
    rp_buffer_free(&file);
    return status;
}

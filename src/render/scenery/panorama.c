// A skybox's picture, boiled down to what is needed for its light.
#include "render/scenery/panorama.h"

#include "base/memory.h"
#include "present/scenery/fields.h"

#include <math.h>

enum {
    SAMPLES = 16 ///< Along each side of a cell.
};

rp_panorama_layout rp_panorama_layout_of(const rp_texture_data *picture) {
    uint64_t width = picture->width, height = picture->height;
    return 3 * width == 4 * height ? RP_PANORAMA_CROSS
           : width == 6 * height   ? RP_PANORAMA_STRIP
                                   : RP_PANORAMA_SPHERE;
}

rp_vec3 rp_panorama_ray(float column, float row) {
    float around = (column / RP_PANORAMA_COLUMNS - 0.5f) * 2 * (float)M_PI;
    float down = row / RP_PANORAMA_ROWS * (float)M_PI;
    return rp_vec3_make(sinf(down) * sinf(around), cosf(down), -sinf(down) * cosf(around));
}

// As on_cube() in shaders/sky.glsl.
static rp_vec2 on_cube(rp_vec3 ray, rp_panorama_layout layout) {
    static const rp_vec2 in_cross[6] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    float x = fabsf(ray.x), y = fabsf(ray.y), z = fabsf(ray.z);
    int face;
    rp_vec2 at;
    if (x >= y && x >= z) {
        face = ray.x < 0;
        at = (rp_vec2){ray.z / ray.x, -ray.y / x};
    } else if (y >= z) {
        face = 2 + (ray.y < 0);
        at = (rp_vec2){ray.x / y, -ray.z / ray.y};
    } else {
        face = 4 + (ray.z > 0);
        at = (rp_vec2){-ray.x / ray.z, -ray.y / z};
    }
    at = (rp_vec2){(at.x + 1) / 2, (at.y + 1) / 2};
    return layout == RP_PANORAMA_CROSS
               ? (rp_vec2){(in_cross[face].x + at.x) / 4, (in_cross[face].y + at.y) / 3}
               : (rp_vec2){((float)face + at.x) / 6, at.y};
}

/// What is negative or not finite counts as 0.
static float from_half(uint16_t half) {
    int exponent = half >> 10;
    return exponent >= 31
               ? 0
               : ldexpf((float)((half & 1023) + (exponent ? 1024 : 0)), RP_MAX(exponent, 1) - 25);
}

static rp_vec3 read_pixel(const rp_texture_data *picture, rp_vec2 at, const float *from_srgb) {
    size_t x = RP_MIN((uint32_t)(at.x * (float)picture->width), picture->width - 1);
    size_t y = RP_MIN((uint32_t)(at.y * (float)picture->height), picture->height - 1);
    size_t first = 4 * (y * picture->width + x);
    if (picture->format == RP_PIXELS_RGBA16F) {
        const uint16_t *halves = (const uint16_t *)picture->pixels + first;
        return rp_vec3_make(from_half(halves[0]), from_half(halves[1]), from_half(halves[2]));
    }
    const uint8_t *bytes = (const uint8_t *)picture->pixels + first;
    return rp_vec3_make(from_srgb[bytes[0]], from_srgb[bytes[1]], from_srgb[bytes[2]]);
}

void rp_panorama_read(rp_panorama *panorama, const rp_asset_data *texture) {
    if (panorama->id == texture->id) {
        return;
    }
    *panorama = (rp_panorama){.id = texture->id};
    float from_srgb[256];
    for (int i = 0; i < 256; i++) {
        from_srgb[i] = rp_linear_rgb((rp_color){.r = (float)i / 255}).x;
    }
    rp_panorama_layout layout = rp_panorama_layout_of(&texture->texture);
    for (int y = 0; y < RP_PANORAMA_ROWS * SAMPLES; y++) {
        for (int x = 0; x < RP_PANORAMA_COLUMNS * SAMPLES; x++) {
            float column = ((float)x + 0.5f) / SAMPLES, row = ((float)y + 0.5f) / SAMPLES;
            rp_vec2 at = layout == RP_PANORAMA_SPHERE
                             ? (rp_vec2){column / RP_PANORAMA_COLUMNS, row / RP_PANORAMA_ROWS}
                             : on_cube(rp_panorama_ray(column, row), layout);
            rp_vec3 color = read_pixel(&texture->texture, at, from_srgb);
            rp_vec3 *cell = &panorama->cells[y / SAMPLES][x / SAMPLES];
            *cell = rp_vec3_add(*cell, rp_vec3_scale(color, 1.0f / (SAMPLES * SAMPLES)));
        }
    }
}

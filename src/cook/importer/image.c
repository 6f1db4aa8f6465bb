// Images, through stb_image.
#include "cook/importer/readers.h"
#include "reprise/math.h"

#include <stb_image.h>

/// stb_image goes on for ever in some HDR files that are cut short, so it reads them through this.
typedef struct hdr_stream {
    rp_source *source;
    size_t at;
} hdr_stream;

static int read_hdr(void *user, char *bytes, int capacity) {
    hdr_stream *stream = user;
    rp_bytes file = stream->source->contents;
    size_t size = RP_MIN((size_t)capacity, file.size - stream->at);
    if (size == 0) {
        rp_source_fail(stream->source, "it is cut short");
    }
    memcpy(bytes, (const char *)file.bytes + stream->at, size);
    stream->at += size;
    return (int)size;
}

static void skip_hdr(void *user, int size) {
    hdr_stream *stream = user;
    stream->at = RP_MIN(stream->at + (size_t)size, stream->source->contents.size);
}

static int hdr_has_ended(void *user) {
    const hdr_stream *stream = user;
    return stream->at == stream->source->contents.size;
}

/// The nearest half-precision number that is finite and not negative.
static uint16_t half_of(float value) {
    // Scaling moves the exponent to a half's bias, and deals with its subnormal numbers too.
    float scaled = rp_clamp(value, 0, 65504) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

static const char *size_problem(rp_source *source, rp_bytes file) {
    int width, height, channels;
    if (!stbi_info_from_memory(file.bytes, (int)file.size, &width, &height, &channels)) {
        return "it is damaged, or is not a PNG, JPEG or HDR image";
    }
    if (width < 1 || height < 1 || RP_MAX(width, height) > RP_TEXTURE_SIDE_LIMIT) {
        return rp_arena_format(&source->arena,
                               "it is %d by %d pixels, and a side must be from 1 to %d", width,
                               height, RP_TEXTURE_SIDE_LIMIT);
    }
    return NULL;
}

static const char *damage(rp_source *source) {
    const char *reason = stbi_failure_reason();
    return rp_arena_format(&source->arena, "the image is damaged (%s)", reason ? reason : "");
}

const char *rp_decode_image(rp_source *source, rp_bytes file, rp_texture_data *texture) {
    const char *problem = size_problem(source, file);
    if (problem) {
        return problem;
    }
    int width, height, channels;
    void *pixels = stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, &channels, 4);
    if (!pixels) {
        return damage(source);
    }
    *texture = (rp_texture_data){(uint32_t)width, (uint32_t)height, RP_PIXELS_RGBA8, pixels};
    return NULL;
}

static const char *decode_hdr(rp_source *source, rp_texture_data *texture) {
    const char *problem = size_problem(source, source->contents);
    if (problem) {
        return problem;
    }
    stbi_io_callbacks callbacks = {read_hdr, skip_hdr, hdr_has_ended};
    hdr_stream stream = {source, 0};
    int width, height, channels;
    float *floats = stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
    if (!floats) {
        return damage(source);
    }
    size_t count = (size_t)width * (size_t)height * 4;
    uint16_t *halves = RP_TAKE(source, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        halves[i] = half_of(floats[i]);
    }
    stbi_image_free(floats);
    *texture = (rp_texture_data){(uint32_t)width, (uint32_t)height, RP_PIXELS_RGBA16F, halves};
    return NULL;
}

void rp_bleed_image(rp_source *source, rp_texture_data *texture) {
    uint32_t *pixels = (uint32_t *)texture->pixels;
    size_t width = texture->width, count = width * texture->height, end = 0;
    bool *is_blank = RP_TAKE(source, bool, count);
    for (size_t i = 0; i < count; i++) {
        is_blank[i] = pixels[i] == 0 || pixels[i] == 0x00ffffff;
    }
    if (!memchr(is_blank, true, count)) {
        return;
    }
    uint32_t *queue = RP_TAKE(source, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        queue[end] = (uint32_t)i;
        end += !is_blank[i];
    }
    for (size_t next = 0; next < end; next++) {
        size_t at = queue[next], x = at % width;
        const size_t beside[] = {x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width,
                                 at + width};
        for (size_t i = 0; i < RP_COUNT(beside); i++) {
            if (beside[i] < count && is_blank[beside[i]]) {
                is_blank[beside[i]] = false;
                pixels[beside[i]] = pixels[at] & 0x00ffffff;
                queue[end++] = (uint32_t)beside[i];
            }
        }
    }
}

rp_texture_data rp_read_image(rp_source *source) {
    rp_bytes file = source->contents;
    rp_texture_data texture = {0};
    const char *problem = stbi_is_hdr_from_memory(file.bytes, (int)file.size)
                              ? decode_hdr(source, &texture)
                              : rp_decode_image(source, file, &texture);
    if (problem) {
        rp_source_fail(source, "%s", problem);
    }
    if (texture.format == RP_PIXELS_RGBA8) {
        rp_bleed_image(source, &texture);
    }
    return texture;
}

float rp_linear_of_srgb(float channel) {
    return channel <= 0.04045f ? channel / 12.92f
                               : (float)rp_pow_f64((channel + 0.055) / 1.055, 2.4);
}

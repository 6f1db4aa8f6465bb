// The OpenGL textures of assets.
#include "render/textures.h"

#include "base/hash.h"

enum {
    SMALL_SIDE = 64, ///< The budget takes nothing from a texture of this size.
    MAX_HALVINGS = 6,
    CHEQUER_SIDE = 8,
};

typedef struct texture {
    rp_resident resident;
    GLuint name;
    size_t bytes;
    uint32_t sampling; ///< A digest of its parameters, or 0 before they are set.
} texture;

static void release(rp_resident *resident) {
    glDeleteTextures(1, &((texture *)resident)->name);
}

void rp_textures_create(const rp_services *services, rp_textures *textures) {
    GLint max_size = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_size);
    *textures = (rp_textures){
        .residents = {.allocator = &services->allocator, .release = release},
        .max_size = (uint32_t)max_size,
        .has_anisotropy = rp_gl_has_extension("GL_EXT_texture_filter_anisotropic"),
        .anisotropy = 1,
    };
}

void rp_textures_destroy(rp_textures *textures) {
    rp_residents_free(&textures->residents);
}

void rp_textures_configure(rp_textures *textures, const rp_graphics *graphics) {
    textures->anisotropy = graphics->anisotropy;
    uint64_t budget = (uint64_t)graphics->texture_budget_mb << 20, used = 0;
    for (size_t i = 0; budget && i < textures->residents.all.count; i++) {
        used += ((const texture *)textures->residents.all.items[i])->bytes;
    }
    uint32_t halvings = budget ? textures->halvings : 0;
    for (; used > budget && halvings < MAX_HALVINGS; used /= 4) {
        halvings++;
    }
    // Doubling makes four times as much. The margin keeps two sizes from taking turns.
    halvings -= halvings == textures->halvings && halvings > 0 && used > 0 && 5 * used < budget;
    if (halvings != textures->halvings) {
        textures->halvings = halvings;
        rp_residents_free(&textures->residents);
    }
}

static size_t pixel_size(const rp_texture_data *image) {
    return image->format == RP_PIXELS_RGBA8 ? 4 : 8;
}

/// Bytes are averaged. Half floats are only picked from, which is enough for so rare a case.
static void shrink_pixel(const rp_texture_data *from, uint32_t x, uint32_t y, uint32_t step,
                         uint8_t *to) {
    const uint8_t *pixels = from->pixels;
    if (from->format != RP_PIXELS_RGBA8) {
        memcpy(to, pixels + ((size_t)y * from->width + x) * 8, 8);
        return;
    }
    uint64_t sums[4] = {0}, count = 0;
    for (size_t row = y; row < RP_MIN(y + step, from->height); row++) {
        for (size_t column = x; column < RP_MIN(x + step, from->width); column++, count++) {
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += pixels[(row * from->width + column) * 4 + (size_t)channel];
            }
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        to[channel] = (uint8_t)((sums[channel] + count / 2) / RP_MAX(count, 1));
    }
}

/// Makes an image `step` times smaller, and returns its new pixels. Null if memory ran out.
static void *shrink(const rp_allocator *allocator, rp_texture_data *image, uint32_t step) {
    uint32_t width = RP_MAX(image->width / step, 1), height = RP_MAX(image->height / step, 1);
    uint8_t *pixels = rp_allocate(allocator, (size_t)width * height * pixel_size(image));
    for (uint32_t y = 0; pixels && y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            shrink_pixel(image, x * step, y * step, step,
                         pixels + ((size_t)y * width + x) * pixel_size(image));
        }
    }
    *image = (rp_texture_data){width, height, image->format, pixels};
    return pixels;
}

static void upload(const rp_textures *textures, texture *made, rp_texture_data image, bool srgb) {
    uint32_t side = RP_MAX(image.width, image.height), step = 1;
    while (side / step > textures->max_size ||
           (step < 1u << textures->halvings && side / step > SMALL_SIDE)) {
        step *= 2;
    }
    void *smaller = step > 1 ? shrink(textures->residents.allocator, &image, step) : NULL;
    if (!image.pixels) {
        return;
    }
    bool is_bytes = image.format == RP_PIXELS_RGBA8;
    GLint format = !is_bytes ? GL_RGBA16F : srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    glGenTextures(1, &made->name);
    glBindTexture(GL_TEXTURE_2D, made->name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)image.width, (GLsizei)image.height, 0, GL_RGBA,
                 is_bytes ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT, image.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    made->bytes = (size_t)image.width * image.height * pixel_size(&image) * 4 / 3;
    rp_free(textures->residents.allocator, smaller);
}

static void upload_chequer(const rp_textures *textures, texture *made, bool srgb) {
    uint8_t pixels[CHEQUER_SIDE][CHEQUER_SIDE][4];
    for (int y = 0; y < CHEQUER_SIDE; y++) {
        for (int x = 0; x < CHEQUER_SIDE; x++) {
            uint8_t level = (x + y) % 2 ? 48 : 240;
            memcpy(pixels[y][x], (const uint8_t[]){level, 0, level, 255}, 4);
        }
    }
    upload(textures, made, (rp_texture_data){CHEQUER_SIDE, CHEQUER_SIDE, RP_PIXELS_RGBA8, pixels},
           srgb);
}

static texture *find(rp_textures *textures, const rp_texture_use *use) {
    const rp_asset_data *asset = use->asset;
    uint64_t id = asset ? asset->id : 0;
    uint32_t index = asset && asset->kind == RP_ASSET_MODEL ? use->index : 0;
    uint64_t key = rp_hash_pair(id, (uint64_t)index * 2 + use->is_srgb) | 1;
    texture *found = rp_residents_find(&textures->residents, key);
    if (found) {
        return found;
    }
    found = rp_residents_add(&textures->residents, key, id, sizeof *found);
    if (found && !asset) {
        upload_chequer(textures, found, use->is_srgb);
    } else if (found) {
        upload(textures, found,
               asset->kind == RP_ASSET_MODEL ? asset->model.textures[index] : asset->texture,
               use->is_srgb);
    }
    return found;
}

void rp_textures_upload(rp_textures *textures, rp_texture_use use) {
    find(textures, &use);
}

static void set_sampling(const rp_textures *textures, texture *bound, const rp_texture_use *use) {
    static const GLint wraps[] = {[RP_WRAP_REPEAT] = GL_REPEAT,
                                  [RP_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [RP_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    bool is_pixelated = use->is_pixelated || !use->asset;
    // Some drivers blur whatever is anisotropic.
    uint32_t anisotropy = is_pixelated ? 1 : textures->anisotropy;
    uint32_t sampling = anisotropy << 8 | use->wrap_u << 4 | use->wrap_v << 1 | is_pixelated;
    if (sampling == bound->sampling) {
        return;
    }
    bound->sampling = sampling;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[use->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[use->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_pixelated ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    textures->anisotropy > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    if (textures->has_anisotropy) {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, (float)anisotropy);
    }
}

void rp_textures_bind(rp_textures *textures, GLuint unit, rp_texture_use use) {
    glActiveTexture(GL_TEXTURE0 + unit);
    texture *found = find(textures, &use);
    glBindTexture(GL_TEXTURE_2D, found ? found->name : 0);
    if (found && found->name) {
        set_sampling(textures, found, &use);
    }
    glActiveTexture(GL_TEXTURE0);
}

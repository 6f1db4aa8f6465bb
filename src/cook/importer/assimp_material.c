// The materials of FBX and OBJ files, as near as metallic and roughness come to them.
#include "cook/importer/assimp.h"
#include "reprise/math.h"

#include <assimp/material.h>
#include <stdio.h>

/// Null if the scene does not hold it.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        char number[16];
        snprintf(number, sizeof number, "*%u", i);
        const struct aiTexture *texture = scene->mTextures[i];
        bool is_file = texture->mHeight == 0;
        if (is_file && (!strcmp(path, number) || !strcmp(path, texture->mFilename.data))) {
            return texture;
        }
    }
    return NULL;
}

static uint32_t texture_at(rp_assimp *a, const char *path) {
    for (size_t i = 0; i < a->images.count; i++) {
        if (strcmp(a->images.items[i].path, path) == 0) {
            return a->images.items[i].texture;
        }
    }
    const struct aiTexture *embedded = find_embedded(a->scene, path);
    rp_bytes file = embedded ? (rp_bytes){embedded->pcData, embedded->mWidth} : (rp_bytes){0};
    const char *problem = embedded ? NULL : rp_assimp_fetch_texture(a, path, &file);
    rp_assimp_image image = {rp_arena_text(&a->source->arena, path, strlen(path)),
                             rp_model_add_image(&a->model, path, file, problem)};
    (void)RP_APPEND(a->source, &a->images, image);
    return image.texture;
}

static rp_wrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? RP_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? RP_WRAP_MIRROR
                                             : RP_WRAP_CLAMP;
}

/// False, leaving `map` alone, if the material has no texture of this type.
static bool read_map(rp_assimp *a, const struct aiMaterial *material, enum aiTextureType type,
                     rp_material_map *map) {
    struct aiString path = {0};
    unsigned set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &path, NULL, &set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0) {
        return false;
    }
    struct aiUVTransform uv = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(material, AI_MATKEY_UVTRANSFORM(type, 0), &uv);
    *map = (rp_material_map){
        .texture = texture_at(a, path.data),
        .uv_set = set == 1,
        .wrap_u = wrap_of(modes[0]),
        .wrap_v = wrap_of(modes[1]),
        // These formats count V from the bottom.
        .transform = {uv.mScaling.x, 0, uv.mTranslation.x, 0, uv.mScaling.y,
                      1 - uv.mScaling.y - uv.mTranslation.y},
    };
    return true;
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float usual) {
    float value = usual;
    aiGetMaterialFloatArray(material, key, type, index, &value, NULL);
    return rp_is_finite(value) ? value : usual;
}

static rp_vec3 color_of(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, float usual) {
    struct aiColor4D c = {usual, usual, usual, 1};
    aiGetMaterialColor(material, key, type, index, &c);
    return rp_vec3_make(rp_clamp(c.r, 0, 1e4f), rp_clamp(c.g, 0, 1e4f), rp_clamp(c.b, 0, 1e4f));
}

/// Null for a map that is absent or missing.
static const rp_texture_data *pixels_of(const rp_assimp *a, const rp_material_map *map) {
    return map->texture < a->model.textures.count ? &a->model.textures.items[map->texture] : NULL;
}

static uint32_t mean_of(const rp_texture_data *texture, size_t channel) {
    size_t size = rp_texture_size(texture);
    uint64_t sum = 0;
    for (size_t i = channel; i < size; i += 4) {
        sum += ((const uint8_t *)texture->pixels)[i];
    }
    return (uint32_t)(sum * 4 / RP_MAX(size, 4));
}

/// Adds a copy of `base`, or a white texture for null, with one channel taken from `from`.
static uint32_t merge(rp_assimp *a, const rp_texture_data *base, size_t channel,
                      const rp_texture_data *from, size_t from_channel) {
    rp_texture_data merged = base ? *base : *from;
    uint8_t *pixels = RP_TAKE(a->source, uint8_t, rp_texture_size(&merged));
    memset(pixels, 255, rp_texture_size(&merged));
    rp_copy(pixels, merged.pixels, base ? rp_texture_size(base) : 0);
    for (size_t y = 0; y < merged.height; y++) {
        size_t row = y * from->height / merged.height * from->width;
        for (size_t x = 0; x < merged.width; x++) {
            size_t pixel = row + x * from->width / merged.width;
            pixels[(y * merged.width + x) * 4 + channel] =
                ((const uint8_t *)from->pixels)[pixel * 4 + from_channel];
        }
    }
    merged.pixels = pixels;
    return RP_APPEND(a->source, &a->model.textures, merged);
}

/// Puts a grey map of the material's into one channel of `into`. False if it has no such map.
static bool read_channel(rp_assimp *a, const struct aiMaterial *material, enum aiTextureType type,
                         rp_material_map *into, size_t channel) {
    rp_material_map map;
    if (!read_map(a, material, type, &map)) {
        return false;
    }
    const rp_texture_data *from = pixels_of(a, &map), *base = pixels_of(a, into);
    if (!from || into->texture == RP_MISSING_TEXTURE) {
        into->texture = RP_MISSING_TEXTURE;
    } else if (channel != 3 || from != base) {
        size_t from_channel = channel == 3 && mean_of(from, 3) < 255 ? 3 : 0;
        *into = base ? *into : map;
        into->texture = merge(a, base, channel, from, from_channel);
    }
    return true;
}

static void read_color(rp_assimp *a, const struct aiMaterial *material, rp_material_data *m) {
    rp_material_map *map = &m->maps[RP_MAP_COLOR];
    // In the tools that write these formats, a texture takes the place of the colour.
    if (!read_map(a, material, aiTextureType_BASE_COLOR, map) &&
        !read_map(a, material, aiTextureType_DIFFUSE, map)) {
        rp_vec3 color = color_of(material, AI_MATKEY_COLOR_DIFFUSE, 0.8f);
        m->color = (rp_color){color.x, color.y, color.z, 1};
    }
    if (pixels_of(a, map) && mean_of(pixels_of(a, map), 3) < 255) {
        m->alpha_mode = RP_ALPHA_CUTOUT;
    }
    // Nobody makes a model to be invisible, but several exporters write 0 for "not transparent".
    float opacity = number_of(material, AI_MATKEY_OPACITY, 1);
    m->color.a = opacity > 0 ? rp_min(opacity, 1) : 1;
    if (read_channel(a, material, aiTextureType_OPACITY, map, 3) || m->color.a < 1) {
        m->alpha_mode = RP_ALPHA_BLEND;
    }
}

static void read_shine(rp_assimp *a, const struct aiMaterial *material, rp_material_data *m) {
    rp_vec3 specular = color_of(material, AI_MATKEY_COLOR_SPECULAR, 0);
    float exponent = rp_max(0, number_of(material, AI_MATKEY_SHININESS, 0));
    // The roughness whose highlight is as wide as that of a Phong exponent.
    float roughness = rp_vec3_length(specular) > 0 ? rp_sqrt(rp_sqrt(2 / (exponent + 2))) : 1;
    // Assimp gives every OBJ material a roughness and a metallic of 0, stated or not.
    float stated = number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 0);
    m->roughness = rp_clamp(stated > 0 && stated < 1 ? stated : roughness, 0, 1);
    m->metallic = rp_clamp(number_of(material, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    rp_material_map *map = &m->maps[RP_MAP_METALLIC_ROUGHNESS];
    if (read_channel(a, material, aiTextureType_DIFFUSE_ROUGHNESS, map, 1)) {
        m->roughness = 1;
    }
    if (read_channel(a, material, aiTextureType_METALNESS, map, 2)) {
        m->metallic = 1;
    }
}

static void read_normal_map(rp_assimp *a, const struct aiMaterial *material, rp_material_map *map) {
    rp_material_map bump;
    if (read_map(a, material, aiTextureType_NORMALS, map) ||
        read_map(a, material, aiTextureType_NORMAL_CAMERA, map) ||
        !read_map(a, material, aiTextureType_HEIGHT, &bump)) {
        return;
    }
    // Blender writes a normal map as a bump map. A real one is grey, where this is blue.
    const rp_texture_data *texture = pixels_of(a, &bump);
    if (!texture || mean_of(texture, 2) > mean_of(texture, 0) + 64) {
        *map = bump;
    }
}

uint32_t rp_assimp_material(rp_assimp *a, unsigned index) {
    if (!a->materials[index]) {
        const struct aiMaterial *material = a->scene->mMaterials[index];
        rp_material_data m = rp_material_default();
        read_color(a, material, &m);
        read_shine(a, material, &m);
        read_normal_map(a, material, &m.maps[RP_MAP_NORMAL]);
        read_map(a, material, aiTextureType_AMBIENT_OCCLUSION, &m.maps[RP_MAP_OCCLUSION]);
        m.emissive = read_map(a, material, aiTextureType_EMISSIVE, &m.maps[RP_MAP_EMISSIVE])
                         ? rp_vec3_make(1, 1, 1)
                         : color_of(material, AI_MATKEY_COLOR_EMISSIVE, 0);
        m.is_double_sided = number_of(material, AI_MATKEY_TWOSIDED, 0) != 0;
        a->materials[index] = rp_model_add_material(&a->model, m) + 1;
    }
    return a->materials[index] - 1;
}

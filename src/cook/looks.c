// Thinning models, and finding the mean colours of materials.
#include "cook/looks.h"

#include "assets/affine.h"
#include "assets/store.h"
#include "base/hash.h"
#include "base/vectors.h"
#include "reprise/math.h"

enum {
    SAMPLES_ACROSS = 16,
    /// Up to so many parts are thinned each by itself, which keeps a thin trunk under a wide crown.
    MOST_SEPARATE_PARTS = 4,
    LEAST_FINE_SHAPE = 6,
};

void rp_looks_note(rp_looks *looks, const char *address) {
    rp_arena *arena = &looks->import->arena;
    uint64_t key = rp_hash_text(address) | 1;
    if (!rp_map_get(&looks->noted, key)) {
        const char *kept = rp_arena_text(arena, address, strlen(address));
        looks->failed |= !kept || !rp_map_put(arena->allocator, &looks->noted, key, looks) ||
                         !RP_ARRAY_PUSH(arena->allocator, &looks->import->addresses, kept);
    }
}

static const rp_asset_data *find(rp_looks *looks, const char *address, rp_asset_kind kind) {
    rp_looks_note(looks, address);
    return rp_assets_find_address(looks->world, address, kind);
}

// `model` has the material, or is null. The result is null if there is no texture of bytes.
static const rp_texture_data *find_color_map(rp_looks *looks, const rp_material_data *material,
                                             const rp_model_data *model) {
    const rp_material_map *map = &material->maps[RP_MAP_COLOR];
    const rp_asset_data *asset = map->address ? find(looks, map->address, RP_ASSET_TEXTURE) : NULL;
    const rp_texture_data *texture = asset ? &asset->texture
                                     : model && map->texture != RP_NO_INDEX
                                         ? &model->textures[map->texture]
                                         : NULL;
    return texture && texture->format == RP_PIXELS_RGBA8 ? texture : NULL;
}

static size_t texel_on_axis(float coordinate, uint32_t side) {
    float wrapped = coordinate - rp_floor(coordinate);
    return (size_t)RP_MIN(RP_MAX(rp_to_int(wrapped * (float)side), 0), (int32_t)side - 1);
}

// Adds to a sum of colours, each weighted by its alpha, and in `w` of those weights.
static void sample(const rp_texture_data *texture, rp_vec2 uv, rp_vec4 *sum) {
    size_t texel =
        texel_on_axis(uv.y, texture->height) * texture->width + texel_on_axis(uv.x, texture->width);
    const uint8_t *bytes = (const uint8_t *)texture->pixels + 4 * texel;
    float weight = (float)(bytes[3] + 1) / 256;
    rp_vec3 color = rp_sketch_color(
        (rp_color){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255, 1});
    *sum = (rp_vec4){sum->x + color.x * weight, sum->y + color.y * weight,
                     sum->z + color.z * weight, sum->w + weight};
}

static rp_vec3 painted(const rp_material_data *material, rp_vec4 sum) {
    rp_vec3 mean =
        sum.w > 0 ? rp_vec3_scale((rp_vec3){sum.x, sum.y, sum.z}, 1 / sum.w) : RP_SKETCH_WHITE;
    return rp_vec3_multiply(mean,
                            (rp_vec3){material->color.r, material->color.g, material->color.b});
}

static float opacity_of(const rp_material_data *material) {
    return material->alpha_mode == RP_ALPHA_BLEND ? material->color.a : 1;
}

// The texture is looked at half way from the middle to each corner.
static rp_vec3 color_of_triangle(const rp_material_data *material, const rp_texture_data *texture,
                                 const rp_mesh_data *mesh, const uint32_t *indices) {
    const rp_material_map *map = &material->maps[RP_MAP_COLOR];
    const float *t = map->transform;
    rp_vec4 sum = {0};
    rp_vec3 own = {0};
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *bytes = mesh->vertices[indices[i]].color;
        own = rp_vec3_add(own, (rp_vec3){bytes[0], bytes[1], bytes[2]});
        float u = 0, v = 0;
        for (size_t k = 0; texture && k < 3; k++) {
            rp_vec2 uv = mesh->vertices[indices[k]].uv[map->uv_set];
            u += uv.x * (k == i ? 4.0f : 1.0f) / 6;
            v += uv.y * (k == i ? 4.0f : 1.0f) / 6;
        }
        if (texture) {
            sample(texture, (rp_vec2){t[0] * u + t[1] * v + t[2], t[3] * u + t[4] * v + t[5]},
                   &sum);
        }
    }
    return rp_vec3_multiply(painted(material, sum), rp_vec3_scale(own, 1.0f / (3 * 255)));
}

static void thin_part(rp_looks *looks, rp_thinner *thinner, const rp_model_data *model,
                      const rp_model_part *part, bool has_materials) {
    const rp_mesh_data *mesh = &model->meshes[part->mesh];
    rp_material_data plain = rp_material_default();
    const rp_material_data *material = has_materials ? &model->materials[part->material] : &plain;
    if (mesh->topology != RP_TRIANGLES || opacity_of(material) < RP_LEAST_FAR_OPACITY) {
        return;
    }
    const rp_texture_data *texture = find_color_map(looks, material, model);
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        rp_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = rp_model_rest_point(model, part, mesh->indices[i + k]);
        }
        rp_thinner_add(thinner, corners,
                       color_of_triangle(material, texture, mesh, mesh->indices + i));
    }
}

static rp_box box_of_part(const rp_model_data *model, const rp_model_part *part) {
    rp_box box = RP_NO_BOX;
    for (uint32_t i = 0; i < model->meshes[part->mesh].vertex_count; i++) {
        rp_box_include(&box, rp_model_rest_point(model, part, i));
    }
    return box;
}

static void thin_model(rp_looks *looks, rp_sketch *sketch, const rp_model_data *model,
                       bool has_materials, uint32_t across) {
    bool are_separate = model->part_count <= MOST_SEPARATE_PARTS;
    rp_thinner thinner = {sketch, {model->low, model->high}, .boxes = across};
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (are_separate) {
            rp_thinner_finish(&thinner);
            thinner = (rp_thinner){sketch, box_of_part(model, &model->parts[i]), .boxes = across};
        }
        thin_part(looks, &thinner, model, &model->parts[i], has_materials);
    }
    rp_thinner_finish(&thinner);
}

const rp_sketch *rp_looks_sketch(rp_looks *looks, const rp_render *render, uint32_t across) {
    rp_arena *arena = &looks->import->arena;
    uint64_t key = rp_hash_pair(rp_hash_pair(render->mesh.key, render->model.key), across) | 1;
    rp_sketch *sketch = rp_map_get(&looks->sketches, key);
    if (sketch) {
        return sketch;
    }
    sketch = rp_arena_copy(arena, &(rp_sketch){.allocator = arena->allocator}, sizeof *sketch);
    if (!sketch || !rp_map_put(arena->allocator, &looks->sketches, key, sketch)) {
        looks->failed = true;
        return NULL;
    }
    const char *address = rp_render_address(looks->world, render);
    rp_mesh_shape shape = rp_shape_at(address);
    const rp_asset_data *asset =
        shape == RP_MESH_SHAPE_COUNT ? find(looks, address, RP_ASSET_MODEL) : NULL;
    if (asset) {
        thin_model(looks, sketch, &asset->model, render->model.key != 0, across);
    } else if (shape != RP_MESH_SHAPE_COUNT) {
        rp_sketch_add_shape(sketch, shape, across < LEAST_FINE_SHAPE);
    }
    return sketch;
}

static rp_vec4 mean_of_material(rp_looks *looks, const char *address) {
    const rp_asset_data *asset = find(looks, address, RP_ASSET_MATERIAL);
    if (!asset) {
        return (rp_vec4){0.8f, 0.05f, 0.4f, 1}; // As it is drawn.
    }
    const rp_texture_data *texture = find_color_map(looks, &asset->material, NULL);
    rp_vec4 sum = {0};
    for (int i = 0; texture && i < SAMPLES_ACROSS * SAMPLES_ACROSS; i++) {
        // A slanted lattice, which no pattern of stripes or squares lines up with.
        float step = ((float)i + 0.5f) / (SAMPLES_ACROSS * SAMPLES_ACROSS);
        sample(texture, (rp_vec2){step, (float)i * 0.618034f}, &sum);
    }
    return rp_vec3_extend(painted(&asset->material, sum), opacity_of(&asset->material));
}

static rp_vec4 coat_of_material(rp_looks *looks, rp_asset material) {
    rp_arena *arena = &looks->import->arena;
    const rp_vec4 *known = rp_map_get(&looks->coats, material.key);
    if (known) {
        return *known;
    }
    rp_vec4 coat = mean_of_material(looks, rp_asset_address(looks->world, material));
    void *kept = rp_arena_copy(arena, &coat, sizeof coat);
    looks->failed |= !kept || !rp_map_put(arena->allocator, &looks->coats, material.key, kept);
    return coat;
}

rp_vec4 rp_looks_coat(rp_looks *looks, const rp_render *render, bool has_own_materials,
                      bool is_colored) {
    bool is_plain =
        !render->material.key ||
        strcmp(rp_asset_address(looks->world, render->material), RP_MATERIAL_DEFAULT) == 0;
    rp_color tint = render->tint, own = render->color;
    if (is_plain && !has_own_materials && !is_colored) {
        tint = (rp_color){tint.r * own.r, tint.g * own.g, tint.b * own.b, tint.a};
    }
    rp_vec3 color = rp_sketch_color(tint);
    rp_vec4 coat = is_plain || has_own_materials ? (rp_vec4){1, 1, 1, 1}
                                                 : coat_of_material(looks, render->material);
    return (rp_vec4){color.x * coat.x, color.y * coat.y, color.z * coat.z, tint.a * coat.w};
}

void rp_looks_free(rp_looks *looks) {
    if (!looks->import) {
        return;
    }
    const rp_allocator *allocator = looks->import->arena.allocator;
    for (size_t i = 0; i < looks->sketches.capacity; i++) {
        if (looks->sketches.entries[i].key) {
            rp_sketch_free(looks->sketches.entries[i].value);
        }
    }
    rp_map_free(allocator, &looks->sketches);
    rp_map_free(allocator, &looks->coats);
    rp_map_free(allocator, &looks->noted);
}

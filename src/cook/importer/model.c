// Putting a model together, whatever format it comes from.
#include "cook/importer/model.h"

#include "assets/affine.h"
#include "cook/importer/readers.h"
#include "reprise/math.h"

#include <math.h>

enum {
    CHEQUER_SIDE = 8
};

static const char *name_or_number(rp_source *source, const char *name, const char *noun,
                                  size_t number) {
    return *name ? rp_arena_text(&source->arena, name, strlen(name))
                 : rp_arena_format(&source->arena, "%s_%zu", noun, number);
}

uint32_t rp_model_add_node(rp_model_draft *model, const char *name, uint32_t parent,
                           rp_transform rest) {
    rest.rotation = rp_quat_normalize(rest.rotation);
    rp_model_node node = {name_or_number(model->source, name, "node", model->nodes.count), parent,
                          rest, rp_affine_of(rest)};
    if (parent != RP_NO_INDEX) {
        node.placed = rp_affine_after(&model->nodes.items[parent].placed, &node.placed);
    }
    return RP_APPEND(model->source, &model->nodes, node);
}

uint32_t rp_model_add_image(rp_model_draft *model, const char *label, rp_bytes file,
                            const char *problem) {
    rp_texture_data texture = {0};
    problem = problem ? problem : rp_decode_image(model->source, file, &texture);
    if (problem) {
        rp_source_warn(model->source, "a chequer stands in for the texture \"%.200s\": %s", label,
                       problem);
        return RP_MISSING_TEXTURE;
    }
    return RP_APPEND(model->source, &model->textures, texture);
}

static uint32_t add_chequer(rp_model_draft *model) {
    uint32_t *pixels = RP_TAKE(model->source, uint32_t, (size_t)CHEQUER_SIDE * CHEQUER_SIDE);
    for (size_t i = 0; i < (size_t)CHEQUER_SIDE * CHEQUER_SIDE; i++) {
        pixels[i] = (i + i / CHEQUER_SIDE) % 2 ? 0xff000000u : 0xffff00ffu; // Black and magenta.
    }
    return RP_APPEND(model->source, &model->textures,
                     (rp_texture_data){CHEQUER_SIDE, CHEQUER_SIDE, RP_PIXELS_RGBA8, pixels});
}

uint32_t rp_model_add_material(rp_model_draft *model, rp_material_data material) {
    rp_material_map none = rp_material_default().maps[0];
    bool lacks_texture = false;
    for (rp_material_map *map = material.maps; map < material.maps + RP_MAP_COUNT; map++) {
        if (map->texture == RP_MISSING_TEXTURE) {
            lacks_texture = true;
            *map = none;
        }
    }
    if (lacks_texture) {
        none.texture = add_chequer(model);
        none.is_pixelated = true;
        material.maps[RP_MAP_COLOR] = none;
        material.color = (rp_color){1, 1, 1, 1};
        material.emissive = rp_vec3_make(0, 0, 0);
        material.metallic = 0;
    }
    return RP_APPEND(model->source, &model->materials, material);
}

rp_model_part rp_model_add_mesh(rp_model_draft *model, rp_mesh_draft *draft, uint32_t material) {
    rp_model_part part = {RP_NO_INDEX, material, RP_NO_INDEX, RP_NO_INDEX};
    rp_material_data surface = model->materials.items[material];
    bool has_normals = draft->vertex_count && rp_vec3_length(draft->vertices[0].normal) > 0;
    draft->tangent_uv_set = surface.maps[RP_MAP_NORMAL].uv_set;
    rp_mesh_data mesh = rp_mesh_finish(model->source, draft);
    if (mesh.index_count == 0) {
        return part;
    }
    if (mesh.topology != RP_TRIANGLES && !has_normals && !surface.is_unlit) {
        surface.is_unlit = true;
        part.material = RP_APPEND(model->source, &model->materials, surface);
    }
    part.mesh = RP_APPEND(model->source, &model->meshes, mesh);
    return part;
}

/// Gives each length 1, and the sign that is nearer to the key before it.
static void align_rotations(float *values, uint32_t count) {
    rp_quat last = {0};
    for (float *key = values; key < values + (size_t)count * 4; key += 4) {
        rp_quat q = rp_quat_normalize((rp_quat){key[0], key[1], key[2], key[3]});
        bool is_far = q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < 0;
        last = is_far ? (rp_quat){-q.x, -q.y, -q.z, -q.w} : q;
        memcpy(key, &last, sizeof last);
    }
}

static bool is_constant(const float *values, uint32_t count, uint32_t width) {
    for (size_t i = width; i < (size_t)count * width; i++) {
        if (values[i] != values[i - width]) {
            return false;
        }
    }
    return true;
}

void rp_model_add_track(rp_model_draft *model, uint32_t node, rp_track_target target,
                        bool is_stepped, float *times, float *values, uint32_t key_count) {
    if (key_count == 0) {
        return;
    }
    // Two keys at one time are how some tools write a jump.
    for (uint32_t i = 1; i < key_count; i++) {
        times[i] = times[i] <= times[i - 1] ? nextafterf(times[i - 1], RP_INFINITY) : times[i];
    }
    if (target == RP_TRACK_ROTATION) {
        align_rotations(values, key_count);
    }
    // Exporters key every joint in every frame, moving or not. The last key keeps the duration.
    if (is_constant(values, key_count, rp_track_width(target))) {
        times += key_count - 1;
        key_count = 1;
    }
    (void)RP_APPEND(model->source, &model->tracks,
                    (rp_track){node, target, is_stepped, key_count, times, values});
}

static bool has_clip(const rp_model_draft *model, const char *name) {
    for (size_t i = 0; i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void rp_model_add_clip(rp_model_draft *model, const char *name, float duration) {
    rp_source *source = model->source;
    name = name_or_number(source, name, "clip", model->clips.count);
    while (has_clip(model, name)) {
        name = rp_arena_format(&source->arena, "%s_%zu", name, model->clips.count);
    }
    rp_clip_data clip = {name, rp_max(0, duration), model->tracks.items,
                         (uint32_t)model->tracks.count};
    for (uint32_t i = 0; i < clip.track_count; i++) {
        clip.duration = rp_max(clip.duration, clip.tracks[i].times[clip.tracks[i].key_count - 1]);
    }
    (void)RP_APPEND(source, &model->clips, clip);
    memset(&model->tracks, 0, sizeof model->tracks);
}

static void check_joints(rp_source *source, const rp_model_data *model, const rp_model_part *part) {
    const rp_mesh_data *mesh = &model->meshes[part->mesh];
    uint32_t count = model->skins[part->skin].joint_count;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * 4; i++) {
        if (mesh->skin[i / 4].joints[i % 4] >= count) {
            rp_source_fail(source, "a vertex of \"%s\" follows joint %u, but its skin has %u",
                           model->nodes[part->node].name, mesh->skin[i / 4].joints[i % 4], count);
        }
    }
}

static void find_bounds(rp_source *source, rp_model_data *model) {
    rp_vec3 box[2] = RP_BOX_EMPTY;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const rp_model_part *part = &model->parts[i];
        if (part->skin != RP_NO_INDEX) {
            check_joints(source, model, part);
        }
        for (uint32_t k = 0; k < model->meshes[part->mesh].vertex_count; k++) {
            rp_box_include(box, rp_model_rest_point(model, part, k));
        }
    }
    if (model->part_count) {
        model->low = box[0];
        model->high = box[1];
    }
}

/// Any use but as the colour of what is cut out or blended shows the transparent pixels too.
static void bleed_textures(rp_model_draft *model) {
    bool *is_all_shown = RP_TAKE(model->source, bool, model->textures.count);
    for (size_t i = 0; i < model->materials.count; i++) {
        const rp_material_data *material = &model->materials.items[i];
        for (size_t slot = 0; slot < RP_MAP_COUNT; slot++) {
            uint32_t texture = material->maps[slot].texture;
            if (texture < model->textures.count) {
                is_all_shown[texture] |=
                    slot != RP_MAP_COLOR || material->alpha_mode == RP_ALPHA_OPAQUE;
            }
        }
    }
    for (size_t i = 0; i < model->textures.count; i++) {
        if (!is_all_shown[i]) {
            rp_bleed_image(model->source, &model->textures.items[i]);
        }
    }
}

rp_model_data rp_model_finish(rp_model_draft *model) {
    bleed_textures(model);
    rp_model_data result = {
        .meshes = model->meshes.items,
        .materials = model->materials.items,
        .textures = model->textures.items,
        .nodes = model->nodes.items,
        .parts = model->parts.items,
        .skins = model->skins.items,
        .clips = model->clips.items,
        .mesh_count = (uint32_t)model->meshes.count,
        .material_count = (uint32_t)model->materials.count,
        .texture_count = (uint32_t)model->textures.count,
        .node_count = (uint32_t)model->nodes.count,
        .part_count = (uint32_t)model->parts.count,
        .skin_count = (uint32_t)model->skins.count,
        .clip_count = (uint32_t)model->clips.count,
    };
    find_bounds(model->source, &result);
    return result;
}

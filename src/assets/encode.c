// Writing an asset as cooked bytes.
#include "assets/codec.h"
#include "base/buffer.h"

static void put_array(rp_buffer *cooked, const void *items, size_t count, size_t item_size) {
    size_t size = count * item_size;
    rp_buffer_append(cooked, items, size);
    rp_buffer_append(cooked, "\0\0\0", rp_align_up(size, 4) - size);
}

#define PUT(cooked, value) put_array(cooked, &(value), 1, sizeof(value))

static void put_bytes(rp_buffer *cooked, const void *bytes, size_t size) {
    rp_buffer_put_u64(cooked, size);
    rp_buffer_append(cooked, bytes, size);
    // From one to four zeros, so that text ends.
    rp_buffer_append(cooked, "\0\0\0", 4 - size % 4);
}

static void put_text(rp_buffer *cooked, const char *text) {
    put_bytes(cooked, text, text ? strlen(text) : 0);
}

static void put_texture(rp_buffer *cooked, const rp_texture_data *texture) {
    rp_buffer_put_u32(cooked, texture->width);
    rp_buffer_put_u32(cooked, texture->height);
    rp_buffer_put_u32(cooked, texture->format);
    put_array(cooked, texture->pixels, rp_texture_size(texture), 1);
}

static void put_material(rp_buffer *cooked, const rp_material_data *material) {
    PUT(cooked, material->color);
    PUT(cooked, material->emissive);
    PUT(cooked, material->metallic);
    PUT(cooked, material->roughness);
    PUT(cooked, material->normal_scale);
    PUT(cooked, material->occlusion_strength);
    PUT(cooked, material->alpha_cutoff);
    rp_buffer_put_u32(cooked, material->alpha_mode);
    rp_buffer_put_u32(cooked, material->is_double_sided);
    rp_buffer_put_u32(cooked, material->is_unlit);
    for (const rp_material_map *map = material->maps; map < material->maps + RP_MAP_COUNT; map++) {
        rp_buffer_put_u32(cooked, map->texture);
        put_text(cooked, map->address);
        rp_buffer_put_u32(cooked, map->uv_set);
        rp_buffer_put_u32(cooked, map->wrap_u);
        rp_buffer_put_u32(cooked, map->wrap_v);
        rp_buffer_put_u32(cooked, map->is_pixelated);
        PUT(cooked, map->transform);
    }
}

static void put_mesh(rp_buffer *cooked, const rp_mesh_data *mesh) {
    rp_buffer_put_u32(cooked, mesh->vertex_count);
    rp_buffer_put_u32(cooked, mesh->index_count);
    rp_buffer_put_u32(cooked, mesh->topology);
    rp_buffer_put_u32(cooked, mesh->skin != NULL);
    PUT(cooked, mesh->low);
    PUT(cooked, mesh->high);
    put_array(cooked, mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
    put_array(cooked, mesh->skin, mesh->skin ? mesh->vertex_count : 0, sizeof *mesh->skin);
    put_array(cooked, mesh->indices, mesh->index_count, sizeof *mesh->indices);
}

static void put_node(rp_buffer *cooked, const rp_model_node *node) {
    put_text(cooked, node->name);
    rp_buffer_put_u32(cooked, node->parent);
    PUT(cooked, node->rest);
    PUT(cooked, node->placed);
}

static void put_skin(rp_buffer *cooked, const rp_skin_data *skin) {
    rp_buffer_put_u32(cooked, skin->joint_count);
    put_array(cooked, skin->nodes, skin->joint_count, sizeof *skin->nodes);
    put_array(cooked, skin->inverse_binds, skin->joint_count, sizeof *skin->inverse_binds);
}

static void put_clip(rp_buffer *cooked, const rp_clip_data *clip) {
    put_text(cooked, clip->name);
    PUT(cooked, clip->duration);
    rp_buffer_put_u32(cooked, clip->track_count);
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const rp_track *track = &clip->tracks[i];
        rp_buffer_put_u32(cooked, track->node);
        rp_buffer_put_u32(cooked, track->target);
        rp_buffer_put_u32(cooked, track->is_stepped);
        rp_buffer_put_u32(cooked, track->key_count);
        put_array(cooked, track->times, track->key_count, sizeof(float));
        put_array(cooked, track->values, track->key_count,
                  rp_track_width(track->target) * sizeof(float));
    }
}

static void put_model(rp_buffer *cooked, const rp_model_data *model) {
    rp_model_counts counts = {
        model->mesh_count, model->material_count, model->texture_count, model->node_count,
        model->part_count, model->skin_count,     model->clip_count,    0,
    };
    for (uint32_t i = 0; i < model->clip_count; i++) {
        counts.tracks += model->clips[i].track_count;
    }
    PUT(cooked, counts);
    PUT(cooked, model->low);
    PUT(cooked, model->high);
    for (uint32_t i = 0; i < model->texture_count; i++) {
        put_texture(cooked, &model->textures[i]);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        put_material(cooked, &model->materials[i]);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        put_mesh(cooked, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        put_node(cooked, &model->nodes[i]);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        put_skin(cooked, &model->skins[i]);
    }
    put_array(cooked, model->parts, model->part_count, sizeof *model->parts);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        put_clip(cooked, &model->clips[i]);
    }
}

static void put_sound(rp_buffer *cooked, const rp_sound_data *sound) {
    rp_buffer_put_u32(cooked, sound->rate);
    rp_buffer_put_u32(cooked, sound->channels);
    rp_buffer_put_u64(cooked, sound->frames);
    rp_buffer_put_u32(cooked, sound->samples != NULL);
    if (sound->samples) {
        put_array(cooked, sound->samples, sound->frames, sound->channels * sizeof(int16_t));
    } else {
        put_bytes(cooked, sound->vorbis.bytes, sound->vorbis.size);
    }
}

void rp_asset_encode(const rp_asset_data *asset, rp_buffer *cooked) {
    rp_buffer_put_u32(cooked, RP_COOKED_VERSION);
    rp_buffer_put_u32(cooked, asset->kind);
    switch (asset->kind) {
    case RP_ASSET_MODEL:
        put_model(cooked, &asset->model);
        break;
    case RP_ASSET_MATERIAL:
        put_material(cooked, &asset->material);
        break;
    case RP_ASSET_TEXTURE:
        put_texture(cooked, &asset->texture);
        break;
    case RP_ASSET_SOUND:
        put_sound(cooked, &asset->sound);
        break;
    default:
        put_bytes(cooked, asset->file.bytes, asset->file.size);
    }
}

// Uploading what a frame has coming, a share at a time.
#include "render/coming.h"

typedef struct uploader {
    rp_residents *meshes;
    rp_textures *textures;
    size_t budget, spent;
} uploader;

// The functions here that return a bool give false if they had to stop.

static bool upload_texture(uploader *state, rp_texture_use use, const rp_texture_data *image) {
    if (state->spent >= state->budget) {
        return false;
    }
    size_t before = state->textures->residents.all.count;
    rp_textures_upload(state->textures, use);
    state->spent += state->textures->residents.all.count > before ? rp_texture_size(image) : 0;
    return true;
}

static bool upload_mesh(uploader *state, const rp_asset_data *model, uint32_t index) {
    if (state->spent >= state->budget) {
        return false;
    }
    const rp_mesh_data *mesh = &model->model.meshes[index];
    size_t before = state->meshes->all.count;
    rp_mesh_of_model(state->meshes, model, index);
    if (state->meshes->all.count > before) {
        state->spent +=
            mesh->vertex_count * sizeof(rp_vertex) + mesh->index_count * sizeof(uint32_t);
    }
    return true;
}

static bool upload_model(uploader *state, const rp_asset_data *asset) {
    const rp_model_data *model = &asset->model;
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < model->mesh_count; i++) {
        goes_on = upload_mesh(state, asset, i);
    }
    for (uint32_t i = 0; goes_on && i < model->material_count; i++) {
        for (int slot = 0; goes_on && slot < RP_MAP_COUNT; slot++) {
            const rp_material_map *map = &model->materials[i].maps[slot];
            rp_texture_use use = {asset, map->texture, .is_srgb = rp_map_is_srgb(slot)};
            goes_on = map->address || map->texture == RP_NO_INDEX ||
                      upload_texture(state, use, &model->textures[map->texture]);
        }
    }
    return goes_on;
}

bool rp_upload_coming(const rp_frame *frame, rp_residents *meshes, rp_textures *textures,
                      size_t bytes) {
    uploader state = {meshes, textures, .budget = bytes};
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < frame->coming.count; i++) {
        rp_coming_asset coming = frame->coming.items[i];
        if (coming.asset->kind == RP_ASSET_MODEL) {
            goes_on = upload_model(&state, coming.asset);
        } else if (coming.asset->kind == RP_ASSET_TEXTURE) {
            rp_texture_use use = {coming.asset, .is_srgb = !coming.is_linear};
            goes_on = upload_texture(&state, use, &coming.asset->texture);
        }
    }
    return goes_on;
}

// Hashing a model's shape, skeleton and clips.
#include "cook/rules_id.h"

#include "base/hash.h"

static void mix(uint64_t *hash, const void *items, size_t count, size_t size) {
    *hash = rp_hash_pair(*hash, rp_hash_bytes(count ? items : "", count * size));
}

#define MIX_VALUE(hash, value) mix(hash, &(value), 1, sizeof(value))

static void mix_mesh(uint64_t *hash, const rp_mesh_data *mesh) {
    MIX_VALUE(hash, mesh->topology);
    mix(hash, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    mix(hash, mesh->skin, mesh->skin ? mesh->vertex_count : 0, sizeof *mesh->skin);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        MIX_VALUE(hash, mesh->vertices[i].position);
    }
}

static void mix_node(uint64_t *hash, const rp_model_node *node) {
    *hash = rp_hash_pair(*hash, rp_hash_text(node->name));
    MIX_VALUE(hash, node->parent);
    MIX_VALUE(hash, node->rest.position);
    MIX_VALUE(hash, node->rest.rotation);
    MIX_VALUE(hash, node->rest.scale);
    MIX_VALUE(hash, node->placed);
}

static void mix_clip(uint64_t *hash, const rp_clip_data *clip) {
    *hash = rp_hash_pair(*hash, rp_hash_text(clip->name));
    MIX_VALUE(hash, clip->duration);
    for (const rp_track *track = clip->tracks; track != clip->tracks + clip->track_count; track++) {
        uint32_t head[] = {track->node, track->target, track->is_stepped};
        MIX_VALUE(hash, head);
        mix(hash, track->times, track->key_count, sizeof(float));
        mix(hash, track->values, track->key_count, rp_track_width(track->target) * sizeof(float));
    }
}

static void mix_model(uint64_t *hash, const rp_model_data *model) {
    MIX_VALUE(hash, model->low);
    MIX_VALUE(hash, model->high);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        mix_mesh(hash, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        mix_node(hash, &model->nodes[i]);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        uint32_t part[] = {model->parts[i].mesh, model->parts[i].node, model->parts[i].skin};
        MIX_VALUE(hash, part);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const rp_skin_data *skin = &model->skins[i];
        mix(hash, skin->nodes, skin->joint_count, sizeof *skin->nodes);
        mix(hash, skin->inverse_binds, skin->joint_count, sizeof *skin->inverse_binds);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        mix_clip(hash, &model->clips[i]);
    }
}

// Line endings are left out, since version control may change them.
static void mix_text(uint64_t *hash, rp_bytes text) {
    const char *bytes = text.bytes;
    for (size_t i = 0; i < text.size; i++) {
        *hash = bytes[i] == '\r' ? *hash : rp_hash_pair(*hash, (uint8_t)bytes[i]);
    }
}

uint64_t rp_rules_id_of(const rp_asset_data *asset) {
    uint64_t hash = asset->kind;
    if (asset->kind == RP_ASSET_MODEL) {
        mix_model(&hash, &asset->model);
    } else {
        mix_text(&hash, asset->file);
    }
    return hash ? hash : 1;
}
